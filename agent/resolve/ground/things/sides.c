/* Narrows things to a side of the window, or of a place. */
#include "agent/resolve/ground/things/places.h"
#include "agent/resolve/text/text.h"

static gboolean is_at_side(const View *view, const Thing *thing, const char *side)
{
    const PbBox *box = view_box(view, thing->node), *page = view_box(view, 0);
    const PbBox *window = view->screen->viewport != NULL ? view->screen->viewport : page;
    float x = (box->x + box->width / 2) / window->width, top = box->y + box->height / 2 - page->y;
    float height = MAX(page->height, 1);
    if (view_node(view, thing->node)->floating) {
        top += page->y;
        height = window->height;
    }
    return (strstr(side, "left") == NULL || x < 0.4f) &&
           (strstr(side, "right") == NULL || x > 0.6f) &&
           (strstr(side, "top") == NULL || top < MAX(MIN(height, window->height) * 0.45f, 100)) &&
           (strstr(side, "bottom") == NULL || top > height * 0.5f);
}

static gboolean is_at_side_of(const Outline *outline, const Thing *thing, const char *side,
                              const Thing *place)
{
    const Thing *item = outline_item_around(outline, thing->node);
    gboolean is_early = key_is(side, "top|left|start");
    if (item != NULL && item->holder == place && strchr(side, '-') == NULL)
        return item == thing_part(place, is_early ? 0 : thing_part_count(place) - 1);
    const PbBox *box = view_box(outline->view, thing->node),
                *frame = view_box(outline->view, place->node);
    float x = (box->x + box->width / 2 - frame->x) / MAX(frame->width, 1),
          y = (box->y + box->height / 2 - frame->y) / MAX(frame->height, 1);
    side = key_is(side, "start|end") ? (is_early ? "left" : "right") : side;
    return (strstr(side, "left") == NULL || x < 0.4f) &&
           (strstr(side, "right") == NULL || x > 0.6f) &&
           (strstr(side, "top") == NULL || y < 0.45f) &&
           (strstr(side, "bottom") == NULL || y > 0.55f);
}

Found *keep_side(Finder *finder, const Found *base, const char *side, const Thing *place)
{
    Found *found = found_like(finder, base);
    for (guint i = 0; i < base->matches->len; i++)
        if (place != NULL && place != finder->outline->page
                ? is_at_side_of(finder->outline, MATCH_AT(base->matches, i)->thing, side, place)
                : is_at_side(finder->outline->view, MATCH_AT(base->matches, i)->thing, side))
            g_array_append_val(found->matches, *MATCH_AT(base->matches, i));
    for (guint i = 0; place != NULL && i < found->matches->len; i++)
        MATCH_AT(found->matches, i)->assumed = MATCH_AT(found->matches, i)->generic = FALSE;
    found->conclusive = FALSE;
    return found;
}
