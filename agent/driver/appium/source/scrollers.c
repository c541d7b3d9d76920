#include "agent/driver/appium/source/scrollers.h"

/* A frame may be off by this much from rounding. */
#define SLACK 4

static const char *attribute_of(const PbNode *node, const char *name)
{
    const char *value = pairs_find(node->attributes, node->n_attributes, name);
    return value != NULL ? value : "";
}

gboolean scroller_has_rows(const PbNode *node)
{
    return g_str_equal(attribute_of(node, UNDRAWN), ROWS);
}

/* iOS gives frames whole, and Android cuts them to what is in view. */
static gboolean pokes_out_sideways(xmlNode *xml, Rect box, int levels)
{
    for (xmlNode *child = xmlFirstElementChild(xml); levels > 0 && child != NULL;
         child = xmlNextElementSibling(child)) {
        Rect frame = ios_read_frame(child);
        if ((frame.width > 0 &&
             (frame.x < box.x - SLACK || frame.x + frame.width > box.x + box.width + SLACK)) ||
            pokes_out_sideways(child, box, levels - 1))
            return TRUE;
    }
    return FALSE;
}

static gboolean scrolls_sideways(const Snapshot *snapshot, const Element *element)
{
    gboolean is_list = g_str_equal(element->node->role, "list");
    if (g_str_equal(snapshot->screen->platform, "ios"))
        return pokes_out_sideways(element->xml, rect_of(element->node), is_list ? 1 : 2);
    if (!is_list)
        return g_str_equal(attribute_of(element->node, "tag"), "HorizontalScrollView");
    if (xmlChildElementCount(element->xml) < 2)
        return FALSE;
    Rect first = android_read_bounds(xmlFirstElementChild(element->xml)),
         last = android_read_bounds(xmlLastElementChild(element->xml));
    return last.y < first.y + first.height / 2 && first.y < last.y + last.height / 2;
}

/* Another tab or page is not shown, however it is reached. */
static gboolean turns_pages(const Snapshot *snapshot, const Element *element)
{
    if (strstr(attribute_of(element->node, "tag"), "ViewPager") != NULL ||
        g_str_equal(element->node->role, "tablist"))
        return TRUE;
    for (guint i = 0; i < snapshot->elements->len; i++) {
        const Element *inner = snapshot->elements->pdata[i];
        if (g_str_equal(inner->node->role, "tab") && snapshot_contains(snapshot, element, inner))
            return scrolls_sideways(snapshot, element);
    }
    return FALSE;
}

/* What scrolls around a list that fills most of it only makes room for that list. */
static gboolean wraps_another(const Snapshot *snapshot, const Element *element)
{
    Rect box = rect_of(element->node);
    for (guint i = 0; i < snapshot->elements->len; i++) {
        const Element *inner = snapshot->elements->pdata[i];
        Rect inside = rect_of(inner->node);
        if (inner != element && inner->scrolls && snapshot_contains(snapshot, element, inner) &&
            2 * inside.width * inside.height >= box.width * box.height &&
            !scrolls_sideways(snapshot, inner) && !turns_pages(snapshot, inner))
            return TRUE;
    }
    return FALSE;
}

void scrollers_mark(Snapshot *snapshot)
{
    const Element *dialog = NULL, *outer = NULL;
    for (guint i = 0; i < snapshot->elements->len; i++)
        if (((const Element *)snapshot->elements->pdata[i])->node->modal)
            dialog = snapshot->elements->pdata[i];
    for (guint i = 0; i < snapshot->elements->len; i++) {
        const Element *element = snapshot->elements->pdata[i];
        if (!element->scrolls ||
            (dialog != NULL && !snapshot_contains(snapshot, dialog, element)) ||
            turns_pages(snapshot, element) || wraps_another(snapshot, element))
            continue;
        PbNode *node = snapshot->screen->nodes[element->index];
        gboolean is_inner = outer != NULL && snapshot_contains(snapshot, outer, element);
        /* Only Android says that a thing scrolls because it holds more than it shows. */
        if (scrolls_sideways(snapshot, element) ||
            (is_inner && g_str_equal(snapshot->screen->platform, "android"))) {
            node_add_attribute(node, UNDRAWN, UNREACHABLE_ROWS);
        } else if (!is_inner) {
            node_add_attribute(node, UNDRAWN, ROWS);
            outer = element;
        }
    }
}
