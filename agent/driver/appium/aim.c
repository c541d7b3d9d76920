/* Where a finger may go. */
#include "agent/driver/appium/appium.h"

static Rect overlap(Rect a, Rect b)
{
    double x = MAX(a.x, b.x), y = MAX(a.y, b.y);
    return (Rect){x, y, MIN(a.x + a.width, b.x + b.width) - x,
                  MIN(a.y + a.height, b.y + b.height) - y};
}

/* Bars and keyboards float over what scrolls; otherwise what comes later is drawn on top. */
static gboolean covers(const Snapshot *snapshot, const Element *other, const Element *target,
                       Point at)
{
    const PbNode *node = other->node;
    gboolean later = other->index > target->index;
    gboolean floats = element_is_keyboard(other) || g_str_equal(node->role, "tablist") ||
                      g_str_equal(node->role, "banner") || (later && node->floating);
    gboolean under_dialog = node->modal && later;
    if (!under_dialog &&
        !((floats || (later && node->clickable)) && rect_has(rect_of(node), at.x, at.y)))
        return FALSE;
    for (int up = target->index; !later && up > other->index;
         up = snapshot->screen->nodes[up]->parent)
        if (snapshot->screen->nodes[up]->modal)
            return FALSE;
    /* A button inside a row takes the press that was meant for the row. */
    if (snapshot_contains(snapshot, target, other))
        return g_str_equal(target->node->role, "listitem") && g_str_equal(node->role, "button") &&
               other->touch.width < target->touch.width / 2;
    return !snapshot_contains(snapshot, other, target);
}

static const Element *cover_at(const Snapshot *snapshot, const Element *target, Point at)
{
    for (guint i = 0; i < snapshot->elements->len; i++) {
        const Element *other = snapshot->elements->pdata[i];
        if (other != target && covers(snapshot, other, target, at))
            return other;
    }
    return NULL;
}

gboolean appium_aim(Driver *driver, guint64 ref, gboolean enabled, Point *at, gint64 deadline_us,
                    GError **error)
{
    static const double spots[][2] = {{0.5, 0.5}, {0.2, 0.5}, {0.8, 0.5}, {0.5, 0.15}, {0.5, 0.85}};
    Appium *appium = (Appium *)driver;
    const Element *element = appium_element(appium, ref, deadline_us, error);
    if (element == NULL)
        return FALSE;
    const PbScreen *screen = appium->snapshot->screen;
    for (int up = element->index; enabled && up > 0; up = screen->nodes[up]->parent)
        if (screen->nodes[up]->disabled && (up == element->index || screen->nodes[up]->clickable))
            return fail(error, QA_ERROR_ABORTED, "it is disabled");
    Rect area = overlap(element->touch, rect_of(screen->nodes[0]));
    if (area.width <= 0 || area.height <= 0)
        return fail(error, QA_ERROR_ABORTED, "it is off the screen. Scroll to it first");
    const Element *cover = NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(spots); i++) {
        *at = (Point){area.x + area.width * spots[i][0], area.y + area.height * spots[i][1]};
        if ((cover = cover_at(appium->snapshot, element, *at)) == NULL)
            return TRUE;
    }
    if (element_is_keyboard(cover))
        return fail(error, QA_ERROR_ABORTED, "it is covered by the keyboard. Hide that first");
    return fail(error, QA_ERROR_ABORTED, "it is covered by %s \"%s\"", cover->node->role,
                cover->node->name);
}

static gboolean takes_drags(const Snapshot *snapshot, const Element *list, Point at)
{
    for (guint i = 0; i < snapshot->elements->len; i++) {
        const Element *inner = snapshot->elements->pdata[i];
        if (inner->node->assigned && rect_has(rect_of(inner->node), at.x, at.y) &&
            snapshot_contains(snapshot, list, inner))
            return TRUE;
    }
    return FALSE;
}

gboolean appium_find_grip(const Snapshot *snapshot, const Element *list, Rect area, Point *at)
{
    static const double spots[] = {0.5, 0.2, 0.8, 0.03};
    for (gsize i = 0; i < G_N_ELEMENTS(spots); i++) {
        at->x = area.x + area.width * spots[i];
        if (cover_at(snapshot, list, *at) == NULL && !takes_drags(snapshot, list, *at))
            return TRUE;
    }
    return FALSE;
}

gboolean appium_area(Appium *appium, guint64 ref, gboolean scrolling, Rect *area,
                     gint64 deadline_us, GError **error)
{
    const Element *element = ref > 1 ? appium_element(appium, ref, deadline_us, error) : NULL;
    if (ref > 1 ? element == NULL : !appium_refresh(appium, deadline_us, error))
        return FALSE;
    Rect whole = rect_of(appium->snapshot->screen->nodes[0]), largest = {0};
    for (guint i = 0; i < appium->snapshot->elements->len; i++) {
        const Element *other = appium->snapshot->elements->pdata[i];
        Rect box = rect_of(other->node);
        if (element_is_keyboard(other))
            whole.height = box.y;
        if (other->node->modal)
            largest = (Rect){0};
        if (other->scrolls && box.width * box.height >= largest.width * largest.height)
            largest = box;
    }
    *area = overlap(whole, element != NULL                  ? rect_of(element->node)
                           : scrolling && largest.width > 0 ? largest
                                                            : whole);
    return (area->width > 0 && area->height > 0) ||
           fail(error, QA_ERROR_ABORTED, "it is off the screen");
}
