#include "agent/resolve/outline/sections.h"

#include <math.h>

#include "agent/resolve/outline/facts.h"
#include "agent/resolve/text/gist.h"
#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"

/* Beside its title, a bar may hold a count or a short subtitle. */
#define LONGEST_BAR_TEXT 100
#define DEEPEST_BAR 6
#define FURTHEST_TITLE 200
#define TALLEST_BAR 130

static Thing *derive_text(Outline *outline, int node)
{
    const View *view = outline->view;
    Thing *text = outline_new_derived(outline, node, node, view_end(view, node), KIND_TEXT);
    const Line *first = outline_line_at(outline, node);
    text->is_fragment = first->first < node || (first->first < text->to && first->last >= text->to);
    return text;
}

Thing *outline_text(Outline *outline, int node)
{
    return outline_derive(outline, node, derive_text);
}

static Thing *derive_line(Outline *outline, int run)
{
    const Line *line = outline_line_at(outline, run);
    int around = view_common_ancestor(outline->view, line->first, line->last);
    if (view_runs(outline->view, around) ==
        outline->view->index[line->last + 1].runs - outline->view->index[line->first].runs)
        return outline_text(outline, around);
    return outline_new_derived(outline, line->first, line->first, line->last + 1, KIND_TEXT);
}

Thing *outline_line(Outline *outline, const Line *line)
{
    return outline_derive(outline, line->first, derive_line);
}

/* Lower is more important. Text that only looks like a heading ranks by its size. */
static double rank_of(const Outline *outline, const Thing *heading)
{
    const char *tag = view_attribute(outline->view, heading->node, "tag");
    if (tag[0] == 'h' && g_ascii_isdigit(tag[1]))
        return tag[1] - '0';
    return heading->inferred ? 100 - view_node(outline->view, heading->node)->font_size : 3;
}

static const Thing *heading_of(const Outline *outline, int run)
{
    return run != NO_NODE ? outline_around(outline, run, KIND_HEADING) : NULL;
}

/* Whether @block starts with a title that ends the section of @title. */
static gboolean starts_with_rival(const Outline *outline, int block, int title)
{
    const View *view = outline->view;
    int run = view_first_run(view, block), own_run = view_first_run(view, title);
    const Thing *own = heading_of(outline, own_run), *other = heading_of(outline, run);
    if (run == NO_NODE || other == NULL || other->node < block)
        return FALSE;
    if (own == NULL)
        return !thing_is(outline->at[block], KIND_ITEM | KINDS_COLLECTION);
    if (own->inferred != other->inferred)
        return own->inferred;
    /* The title of a card says nothing of the section that the card is in. */
    const Thing *item = outline_around(outline, run, KIND_ITEM);
    return rank_of(outline, other) <= rank_of(outline, own) &&
           (item == NULL || item->node < block ||
            thing_holds_node(outline, item->holder != NULL ? item->holder : item, title));
}

static gboolean is_bar(const Outline *outline, int wrapper, int title)
{
    const View *view = outline->view;
    const Thing *thing = outline->at[wrapper];
    if (wrapper <= 0 || view_parent(view, wrapper) <= 0 ||
        thing_is(thing, (KINDS_REGION & ~(KIND_HEADER | KIND_TOOLBAR)) | KINDS_ENTRY | KIND_CELL))
        return FALSE;
    if (view_runs(view, wrapper) == view_runs(view, title) && view_fields(view, wrapper) == 0)
        return TRUE;
    if (view_text_length(view, wrapper) > view_text_length(view, title) + LONGEST_BAR_TEXT ||
        view->index[title].runs - view->index[wrapper].runs > 1)
        return FALSE;
    if (view_has_tag(view, wrapper, "header|summary|hgroup") ||
        view_marks(view, wrapper, MARK_TITLE) || thing_is(thing, KINDS_PRESSED | KIND_HEADING))
        return TRUE;
    for (int at = view_end(view, title); at < view_end(view, wrapper); at++)
        if (view_states(view, at, KIND_HEADING) &&
            g_str_equal(view_attribute(view, at, "tag"), view_attribute(view, title, "tag")))
            return FALSE;
    int lines_below = 0;
    FOR_CHILDREN(child, view, wrapper)
    if (!view_contains(view, child, title) && !view_on_same_line(view, child, title) &&
        view_runs(view, child) + view_fields(view, child) > 0)
        lines_below += view_has_tag(view, child, "p|small") && view_runs(view, child) == 1 ? 1 : 2;
    int next = view_end(view, wrapper);
    return lines_below == 0 || (lines_below == 1 && !view_node(view, wrapper)->outlined &&
                                !(next < view->count && view_same_shape(view, wrapper, next)));
}

static Thing *derive_section(Outline *outline, int title)
{
    const View *view = outline->view;
    int bar = title;
    for (int depth = 0; depth < DEEPEST_BAR && is_bar(outline, view_parent(view, bar), title);
         depth++)
        bar = view_parent(view, bar);
    int parent = view_parent(view, bar), end = view_end(view, bar);
    if (parent == NO_NODE)
        return NULL;
    gboolean is_first = view->index[bar].runs == view->index[parent].runs;
    gboolean is_heading = heading_of(outline, view_first_run(view, title)) != NULL;
    if (!is_heading && !is_first)
        return NULL;
    while (end < view_end(view, parent) && !starts_with_rival(outline, end, title) &&
           !(bar != title && view_same_shape(view, bar, end) &&
             heading_of(outline, view_first_run(view, end)) != NULL &&
             (view_on_same_line(view, bar, end) || view_has_attribute(view, end, "class"))))
        end = view_end(view, end);
    /* A card's own second title, such as its figure, does not end it. */
    gboolean is_whole =
        is_first && (end == view_end(view, parent) ||
                     thing_is(outline->at[parent], KIND_CARD | KIND_ITEM | KINDS_OVERLAY));
    if (!is_heading && (parent <= 1 || view_text_length(view, parent) > 2000))
        return NULL;
    Thing *section = is_whole ? outline_new_derived(outline, parent, parent, view_end(view, parent),
                                                    KIND_SECTION)
                              : outline_new_derived(outline, bar, bar, end, KIND_SECTION);
    section->label = title;
    section->inferred = !is_heading;
    thing_name_by_node(outline, section, title, NAME_STATED);
    return section;
}

Thing *outline_section(Outline *outline, int node)
{
    return outline_derive(outline, node, derive_section);
}

static Thing *derive_panel(Outline *outline, int node)
{
    return outline->at[node] != NULL
               ? outline->at[node]
               : outline_new_derived(outline, node, node, view_end(outline->view, node),
                                     KIND_PANEL);
}

static Thing *derive_block(Outline *outline, int node)
{
    return outline_new_derived(outline, node, node, view_end(outline->view, node), KIND_SECTION);
}

Thing *outline_block(Outline *outline, int node)
{
    return outline_derive(outline, node, derive_block);
}

/* A bar at the bottom floats there, or else is the first thing after the page's list. */
static Thing *derive_bar(Outline *outline, int at_top)
{
    const View *view = outline->view;
    const PbBox *window =
        view->screen->viewport != NULL ? view->screen->viewport : view_box(view, 0);
    const Thing *list = at_top ? NULL : outline_main_collection(outline, outline->page);
    int found = NO_NODE;
    for (int at = 1; at < view->count; at++) {
        const PbBox *box = view_box(view, at);
        if (!view_node(view, at)->block || view_runs(view, at) == 0 || box->height > TALLEST_BAR ||
            box->width < window->width / 3)
            continue;
        gboolean is_at_edge =
            at_top ? MIN(fabsf(box->y), box->y - view_box(view, 0)->y) < 8
                   : view_node(view, at)->floating && box->y + box->height > window->height - 48;
        gboolean follows_list =
            list != NULL && at >= list->to && view->index[at].runs == view->index[list->to].runs;
        found = is_at_edge || (follows_list && found == NO_NODE) ? at : found;
        if (is_at_edge)
            break;
    }
    Thing *bar = found != NO_NODE
                     ? outline_new_derived(outline, found, found, view_end(view, found),
                                           at_top ? KIND_HEADER : KIND_FOOTER)
                     : NULL;
    if (bar != NULL)
        bar->inferred = TRUE;
    return bar;
}

Thing *outline_bar(Outline *outline, gboolean at_top)
{
    return outline_derive(outline, at_top, derive_bar);
}

/* What follows a strip of tabs, for want of a panel. */
static Thing *derive_content(Outline *outline, int tab)
{
    const View *view = outline->view;
    int strip = view_parent(view, view_unit(view, tab));
    const Thing *navigation =
        outline_around(outline, tab, KIND_NAVIGATION | KIND_MENU | KIND_SIDEBAR);
    strip = view_unit(view, navigation != NULL ? navigation->node : MAX(strip, 0));
    for (int at = view_end(view, strip); at < view->count; at++)
        if (thing_is(outline->at[at], view_states(view, tab, KIND_TAB) ? KIND_PANEL : KIND_MAIN))
            return outline->at[at];
    const Thing *main = outline_around(outline, tab, KIND_MAIN | KIND_DIALOG);
    int end = main != NULL ? main->to : view->count;
    /* Filters may stand under the list that they filter. */
    if (view->index[view_end(view, strip)].runs == view->index[end].runs)
        return outline_new_derived(outline, main != NULL ? main->node : 0,
                                   main != NULL ? main->from : 0, strip, KIND_PANEL);
    return outline_new_derived(outline, view_end(view, strip), view_end(view, strip), end,
                               KIND_PANEL);
}

Thing *outline_popup(const Outline *outline)
{
    for (int at = outline->view->count; at-- > 0;) {
        Thing *popup = outline->at[at];
        if (!thing_is(popup, KIND_POPUP) || view_node(outline->view, at)->transparent)
            continue;
        for (Thing *outer; (outer = outline_around(outline, view_parent(outline->view, popup->node),
                                                   KIND_POPUP)) != NULL;)
            popup = outer;
        return popup;
    }
    return NULL;
}

static float indent_of(const View *view, int node)
{
    int run = view_first_run(view, node);
    return run != NO_NODE ? view_box(view, run)->x : 0;
}

/* A tree may be drawn as one flat list, in which only the indent tells what is under what. */
static Thing *derive_branch(Outline *outline, int item)
{
    const View *view = outline->view;
    int from = outline_line_at(outline, item)->last + 1, to = view_end(view, item);
    while (to < view_end(view, view_parent(view, item)) &&
           indent_of(view, to) > indent_of(view, item) + 4)
        to = view_end(view, to);
    return outline_new_derived(outline, item, MIN(from, to), to, KIND_PANEL);
}

Thing *outline_opened_by(Outline *outline, const Thing *control)
{
    const View *view = outline->view;
    if (thing_is(control, KIND_TREE_ITEM) &&
        thing_state(outline, control, STATE_EXPANDED) != TRUTH_FALSE)
        return outline_derive(outline, control->node, derive_branch);
    gboolean opens = thing_is(control, KIND_OPENER | KIND_SELECT);
    if (thing_state(outline, control, opens ? STATE_EXPANDED : STATE_SELECTED) != TRUTH_TRUE)
        return NULL;
    int controlled = view_find_ref(view, view_node(view, control->handle)->controls);
    if (controlled != NO_NODE && view_runs(view, controlled) + view_fields(view, controlled) > 0)
        return outline_derive(outline, controlled, derive_panel);
    if (!opens)
        return outline_derive(outline, control->node, derive_content);
    Thing *popup = outline_popup(outline);
    return popup != NULL ? popup : outline_section(outline, control->node);
}

static double area_of(const Outline *outline, const Thing *collection)
{
    double area = 0;
    for (guint i = 0; i < thing_part_count(collection); i++) {
        const PbBox *box = view_box(outline->view, thing_part(collection, i)->node);
        area += box->width * box->height;
    }
    return area;
}

static int precedence_of(const Outline *outline, const Thing *collection)
{
    const Thing *overlay = outline_around(outline, collection->node, KINDS_OVERLAY);
    return (overlay != NULL ? 8 : 0) +
           (outline_around(outline, collection->node, KIND_SIDEBAR) == NULL ? 4 : 0) +
           (thing_is(collection, KIND_TABLE) && collection->label != NO_NODE ? 2 : 0) +
           (!collection->inferred && thing_part_count(collection) > 0);
}

Thing *outline_main_collection(const Outline *outline, const Thing *within)
{
    Thing *best = NULL;
    double best_area = 0, second_area = -1;
    for (guint i = 0; i < outline->things->len; i++) {
        Thing *thing = outline->things->pdata[i];
        if (!thing_is(thing, KINDS_COLLECTION) || thing->furniture ||
            !thing_holds(outline, within, thing))
            continue;
        /* A list of tags in a card is part of the card. */
        const Thing *item =
            outline_around(outline, view_parent(outline->view, thing->from), KIND_ITEM);
        if (item != NULL && !item->inferred && item->from > within->from)
            continue;
        int lead = best != NULL ? precedence_of(outline, thing) - precedence_of(outline, best) : 1;
        double area = area_of(outline, thing);
        if (lead > 0 || (lead == 0 && area > best_area)) {
            second_area = lead > 0 ? -1 : best_area;
            best = thing;
            best_area = area;
        } else if (lead == 0) {
            second_area = MAX(second_area, area);
        }
    }
    return second_area < 0 || best_area > 4 * second_area ? best : NULL;
}

Thing *outline_item_around(const Outline *outline, int node)
{
    Thing *item = outline_around(outline, node, KIND_ITEM);
    while (item != NULL && (item->holder == NULL || item->holder->furniture))
        item = outline_around(outline, view_parent(outline->view, item->from), KIND_ITEM);
    return item;
}

gboolean outline_is_reply(const Outline *outline, const Thing *item, int node)
{
    const View *view = outline->view;
    for (const Thing *inner = outline_item_around(outline, node);
         thing_is(item, KIND_ITEM) && inner != NULL && inner->from > item->from;
         inner = outline_item_around(outline, view_parent(view, inner->from)))
        if (!thing_is(inner, KIND_TREE_ITEM) && view_runs(view, inner->node) > 1 &&
            g_str_equal(view_attribute(view, inner->node, "tag"),
                        view_attribute(view, item->node, "tag")) &&
            g_str_equal(view_attribute(view, inner->node + 1, "tag"),
                        view_attribute(view, item->node + 1, "tag")) &&
            (!inner->holder->inferred || view_same_shape(view, inner->node, item->node)) &&
            view->index[inner->from].runs - view->index[item->from].runs > 1)
            return TRUE;
    return FALSE;
}

gboolean outline_has_merged_cells(const Outline *outline, const Thing *thing)
{
    const Thing *table = outline_around(outline, thing->node, KIND_TABLE);
    return table != NULL && table->doubtful;
}

Thing *outline_partial_collection(const Outline *outline, const Thing *within)
{
    for (guint i = 0; i < outline->things->len; i++) {
        Thing *thing = outline->things->pdata[i];
        if (thing->partial && thing_holds(outline, within, thing))
            return thing;
    }
    return NULL;
}

int collection_scroller(const Outline *outline, const Thing *collection)
{
    int at = thing_part_count(collection) > 0 ? thing_part(collection, 0)->node : collection->node;
    while (at > 0 && !view_node(outline->view, at)->more_above &&
           !view_node(outline->view, at)->more_below)
        at = view_parent(outline->view, at);
    return at;
}

gboolean collection_shows_end(const Outline *outline, const Thing *collection, gboolean last)
{
    const PbNode *scroller = view_node(outline->view, collection_scroller(outline, collection));
    return last ? !scroller->more_below : !scroller->more_above;
}

Thing *outline_end_of_range(const Outline *outline, const Thing *start)
{
    for (int at = start->handle + 1;
         thing_is(start, KIND_DATE) && at < MIN(outline->view->count, start->to + 16); at++)
        if (thing_is(outline->at[at], KINDS_FIELD) && outline->at[at] != start &&
            outline->at[at]->holder != start)
            return thing_is(outline->at[at], KIND_DATE) &&
                           view_closest(outline->view, outline->at[at]->label, "label") ==
                               NO_NODE &&
                           view_on_same_line(outline->view, at, start->node)
                       ? outline->at[at]
                       : NULL;
    return NULL;
}

gboolean place_says_empty(const Outline *outline, const Thing *place)
{
    int seen = 0;
    for (const Line *line = outline_line_at(outline, place->from);
         line->first < place->to && seen++ < 2000; line++) {
        g_autofree char *text = line_text(outline, line);
        if (outline_around(outline, line->first, KINDS_CONTROL & ~KIND_CLICKABLE) == NULL &&
            text_says_empty(text))
            return TRUE;
    }
    return FALSE;
}

gboolean outline_is_aside(const Outline *outline, int node)
{
    for (int at = node; at > MAX(node - FURTHEST_TITLE, 0); at--) {
        if (!thing_is(outline->at[at], KIND_HEADING) ||
            outline_around(outline, at, KIND_ITEM) != NULL)
            continue;
        g_autofree char *title = view_text(outline->view, at), *key = text_key(title, -1);
        return at != outline->page->label && lexicon_has_any("aside-titles", key) &&
               view_contains(outline->view,
                             MAX(view_parent(outline->view, view_unit(outline->view, at)), 0),
                             node);
    }
    return FALSE;
}

gboolean is_beside_named_question(const Outline *outline, const Thing *text)
{
    const Thing *dialog = outline_around(outline, text->node, KIND_DIALOG);
    return dialog != NULL && outline_around(outline, text->node, KIND_HEADING) == NULL &&
           g_regex_match_simple(" (\\p{Lu}|[\"“]|\\S+\\.\\w).*\\?$", thing_name(dialog), 0, 0);
}

gboolean control_follows_its_object(const Outline *outline, const Thing *control)
{
    const View *view = outline->view;
    int block = view_parent(view, view_unit(view, control->node));
    int first = block != NO_NODE ? view_first_run(view, block) : NO_NODE;
    return first != NO_NODE && first < control->from &&
           view_on_same_line(view, first, control->node) &&
           outline_around(outline, first, KINDS_CONTROL | KIND_HEADING | KIND_BREADCRUMB) == NULL;
}
