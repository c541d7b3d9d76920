/* Landmarks, overlays, headings, badges and the other things that markup or style points out. */
#include "agent/resolve/outline/passes.h"
#include "agent/resolve/outline/sections.h"
#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"

#define STATED_REGIONS (KINDS_REGION | KIND_HEADING | KIND_IMAGE | KIND_TOOLTIP | KIND_PROGRESS)
#define HINTED_REGIONS \
    (KIND_CARD | KIND_DIALOG | KIND_DRAWER | KIND_POPUP | KIND_MENU | KIND_NAVIGATION | \
     KIND_SIDEBAR | KIND_HEADER | KIND_FOOTER | KIND_TOOLBAR | KIND_BREADCRUMB | KIND_PAGER | \
     KIND_STEPS | KIND_STEP | KIND_CALENDAR | KIND_BADGE | KIND_SPINNER | KIND_TOOLTIP | \
     KIND_IMAGE)
#define LONGEST_TITLE 80
#define LONGEST_BADGE 40
#define MOST_CLASSES 12
#define LONGEST_STEPPER 800
#define DAYS_IN_CALENDAR 28
#define KEY_FIELDS 3
#define FEWEST_SIDE_LINKS 5
#define TALLEST_HEADER 170
#define TITLE_FONT_SIZE 17.5f

static gboolean floats(const View *view, int node)
{
    for (int depth = 0; node > 0 && depth < 6; node = view_parent(view, node), depth++)
        if (view_node(view, node)->floating || view_node(view, node)->modal)
            return TRUE;
    return FALSE;
}

static const PbBox *window_of(const View *view)
{
    return view->screen->viewport != NULL ? view->screen->viewport : view_box(view, 0);
}

static gboolean is_at_a_side(const View *view, int node)
{
    const PbBox *box = view_box(view, node), *window = window_of(view);
    return box->height >= window->height * 0.95f && box->width < window->width * 0.8f &&
           (box->x <= 1 || box->x + box->width >= window->width - 20);
}

static gboolean is_in_top_bar(const View *view, int node)
{
    return view_box(view, node)->width > window_of(view)->width / 2 &&
           view_box(view, node)->y - view_box(view, 0)->y < 120;
}

static gboolean holds_content(const View *view, int node)
{
    for (int at = node; view_hints(view, node, KIND_NAVIGATION | KIND_MENU | KIND_TOOLBAR) &&
                        at < MIN(view_end(view, node), node + 400);
         at++)
        if (view_states(view, at, KIND_PANEL | KIND_TABLE | KIND_MAIN))
            return TRUE;
    return FALSE;
}

/* A class is believed only where the element's look bears it out. */
static Kinds believed_hints(const Outline *outline, int node)
{
    const View *view = outline->view;
    Kinds kinds = view->index[node].hints.kinds & HINTED_REGIONS;
    if (view_hints(view, node, KIND_DATE) && view_fields(view, node) <= 2 &&
        view_runs(view, node) > DAYS_IN_CALENDAR && view_runs(view, node) < 6 * DAYS_IN_CALENDAR &&
        floats(view, node) && outline_around(outline, node, KIND_CALENDAR) == NULL)
        kinds |= KIND_CALENDAR;
    if (kinds == 0 || view_has_tag(view, node, "body|html") || view_node(view, node)->transparent)
        return 0;
    if (thing_is(outline->at[node], KINDS_PRESSED | KINDS_FIELD))
        return kinds & (KIND_BADGE | KIND_CARD | KIND_STEP);
    if (!floats(view, node))
        kinds =
            (kinds & ~(KINDS_OVERLAY | KIND_TOOLTIP)) | (kinds & KIND_DRAWER ? KIND_SIDEBAR : 0);
    else if (!view_node(view, node)->floating &&
             outline_around(outline, node, KINDS_OVERLAY) == NULL)
        kinds &= ~KIND_POPUP;
    if (view_text_length(view, node) > LONGEST_BADGE)
        kinds &= ~(KIND_BADGE | KIND_SPINNER);
    if (view_text_length(view, node) > LONGEST_STEPPER || view_fields(view, node) > 0)
        kinds &= ~KIND_STEPS;
    if (!is_in_top_bar(view, node))
        kinds &= ~KIND_HEADER;
    if (view_runs(view, node) == 0)
        kinds &=
            KIND_IMAGE | KIND_SPINNER | KIND_PAGER | KIND_TOOLBAR | KIND_MENU | KIND_NAVIGATION;
    if ((kinds & KIND_STEP) && outline_around(outline, node, KIND_STEPS) == NULL)
        kinds &= ~KIND_STEP;
    /* A class such as "tabs" may be on what holds the tabs and all their content. */
    if (view_fields(view, node) > 2 || holds_content(view, node) ||
        view_runs(view, node) > 3 * view_controls(view, node) + 12)
        kinds &= ~(KIND_NAVIGATION | KIND_MENU | KIND_TOOLBAR);
    return kinds;
}

static Kinds refine(const Outline *outline, int node, Kinds kinds)
{
    const View *view = outline->view;
    const char *name = view_node(view, node)->name;
    if ((kinds & KIND_MENU) && view_states(view, node, KIND_MENU) && floats(view, node) &&
        view_closest_kind(view, node, KIND_SIDEBAR | KIND_HEADER | KIND_NAVIGATION, 8) == NO_NODE)
        kinds |= KIND_POPUP;
    if ((kinds & KIND_POPUP) &&
        (view_hints(view, node, KIND_MENU) ||
         strstr(view_attribute(view, node, "id"), "menu") != NULL ||
         strstr(view_attribute(view, node, "class"), "dropdown-menu") != NULL))
        kinds |= KIND_MENU;
    if ((kinds & KIND_DIALOG) && is_at_a_side(view, node))
        kinds |= KIND_DRAWER;
    if ((kinds & KIND_DRAWER) && !view_states(view, node, KIND_DIALOG) &&
        view_closest_kind(view, node, KIND_SIDEBAR, 2) != NO_NODE)
        kinds = (kinds & ~KIND_DRAWER) | KIND_SIDEBAR;
    if ((kinds & KIND_TOOLTIP) && view_controls(view, node) > 0)
        kinds |= KIND_POPUP;
    if ((kinds & KIND_NAVIGATION) && is_in_top_bar(view, node) &&
        view_box(view, node)->y - view_box(view, 0)->y < 8 && view_box(view, node)->height < 120)
        kinds |= KIND_HEADER;
    if ((kinds & (KIND_NAVIGATION | KIND_MENU)) && !(kinds & KIND_POPUP) &&
        view_box(view, node)->x - view_box(view, 0)->x < 40 &&
        view_box(view, node)->width < window_of(view)->width * 0.3f &&
        view_box(view, node)->height > view_box(view, node)->width &&
        outline_around(outline, node, KIND_SIDEBAR | KINDS_OVERLAY) == NULL)
        kinds |= KIND_SIDEBAR;
    if (kinds & KIND_NAVIGATION)
        kinds |= strcasestr(name, "breadcrumb") != NULL   ? KIND_BREADCRUMB
                 : strcasestr(name, "pagination") != NULL ? KIND_PAGER
                                                          : 0;
    if ((kinds & KIND_PROGRESS) && *view_node(view, node)->value == '\0')
        kinds |= KIND_SPINNER;
    return kinds;
}

static gboolean looks_like_title(const Outline *outline, int node)
{
    const View *view = outline->view;
    const PbNode *element = view_node(view, node);
    return (view_marks(view, node, MARK_TITLE) || element->bold ||
            element->font_size >= TITLE_FONT_SIZE) &&
           view_runs(view, node) > 0 && view_text_length(view, node) <= LONGEST_TITLE &&
           view_is_one_line(view, node) && view_node(view, view_unit(view, node))->block &&
           view_closest(view, node, "label|cell|gridcell|columnheader|rowheader|term") == NO_NODE &&
           outline_around(outline, node, KINDS_PRESSED | KINDS_FIELD | KIND_HEADING | KIND_BADGE) ==
               NULL;
}

/* A few words on a small ground of their own colour. */
static gboolean looks_like_badge(const Outline *outline, int node)
{
    const View *view = outline->view;
    const PbNode *element = view_node(view, node);
    return (element->fill != 0 || element->outlined) && element->font_size > 0 &&
           element->font_size <= 14 && view_box(view, node)->height <= 28 &&
           view_box(view, node)->width <= 160 && view_runs(view, node) > 0 &&
           view_has_tag(view, node, "span|div|small|b|strong") &&
           outline_around(outline, node, KIND_BADGE) == NULL &&
           !thing_is(outline->at[node], KINDS_PRESSED | KINDS_FIELD);
}

/* A narrow column of links beside the rest of the page. */
static void find_unmarked_sidebar(Outline *outline)
{
    const View *view = outline->view;
    for (int parent = 0, depth = 0; parent != NO_NODE && depth < 10; depth++) {
        int widest = NO_NODE;
        FOR_CHILDREN(child, view, parent)
        if (view_runs(view, child) > 0 &&
            (widest == NO_NODE ||
             view_box(view, child)->width * view_box(view, child)->height >
                 view_box(view, widest)->width * view_box(view, widest)->height))
            widest = child;
        FOR_CHILDREN(child, view, parent)
        {
            const PbBox *box = view_box(view, child);
            if (widest != NO_NODE && view_node(view, child)->block &&
                !view_states(view, child, KIND_CELL | KIND_COLUMN_HEADER) &&
                view_controls(view, child) > 0 && box->x - view_box(view, 0)->x < 40 &&
                box->width < window_of(view)->width * 0.3f &&
                box->x + box->width <=
                    view_box(view,
                             widest == child ? MIN(view_end(view, child), view->count - 1) : widest)
                            ->x +
                        1 &&
                (box->height >= view_box(view, parent)->height * 0.7f ||
                 (view_node(view, child)->floating &&
                  view_controls(view, child) >= FEWEST_SIDE_LINKS &&
                  !thing_is(outline->at[child], KINDS_OVERLAY))) &&
                view_runs(view, child) <= 2 * view_controls(view, child) + 2) {
                outline_add(outline, child, KIND_SIDEBAR);
                return;
            }
        }
        parent = widest;
    }
}

void find_regions(Outline *outline)
{
    const View *view = outline->view;
    gboolean has_sidebar = FALSE;
    for (int node = 1; node < view->count; node++) {
        Kinds stated = view->index[node].stated & STATED_REGIONS;
        /* A phone's keyboard is a group whose keys are not read. */
        if (view_runs(view, node) + view_fields(view, node) == 0 &&
            (*view->screen->platform == '\0' || *view_node(view, node)->name == '\0'))
            stated &= ~KIND_SECTION;
        if (view_has_tag(view, node, "tfoot"))
            stated |= KIND_FOOTER;
        if (view_has_role(view, node, "tablist"))
            stated |= KIND_NAVIGATION;
        Kinds kinds = stated | believed_hints(outline, node);
        if (view_hints(view, node, KIND_DRAWER) && view_runs(view, node) > 0 &&
            view_node(view, node)->modal)
            kinds |= KIND_DRAWER;
        if (!(kinds & KIND_HEADING) && looks_like_badge(outline, node))
            kinds |= KIND_BADGE;
        else if (!(kinds & (KIND_HEADING | KIND_BADGE)) && looks_like_title(outline, node))
            kinds |= KIND_HEADING;
        if (kinds == 0)
            continue;
        gboolean is_new = outline->at[node] == NULL;
        Thing *thing = outline_add(outline, node, refine(outline, node, kinds));
        thing->inferred = is_new ? stated == 0 : thing->inferred;
        has_sidebar |= thing_is(thing, KIND_SIDEBAR);
        /* What is called the header may be only the logo's part of the bar. */
        int parent = view_parent(view, node);
        if ((kinds & ~stated & KIND_HEADER) && view_has_attribute(view, node, "id") && parent > 1 &&
            outline->at[parent] == NULL && view_box(view, parent)->height <= TALLEST_HEADER &&
            view_box(view, parent)->y - view_box(view, 0)->y < 48)
            outline_add(outline, parent, KIND_HEADER)->inferred = TRUE;
    }
    if (!has_sidebar)
        find_unmarked_sidebar(outline);
}

static void name_by_title(Outline *outline, Thing *region)
{
    const View *view = outline->view;
    int first = view_first_run(view, region->from);
    for (int at = region->from + 1;
         at < region->to && view->index[at].runs - view->index[region->from].runs < 3; at++) {
        if (thing_is(outline->at[at], KIND_HEADING) && view_runs(view, at) > 0) {
            thing_name_by_node(outline, region, region->label = at, NAME_STATED);
            if (view_contains(view, at, first))
                return;
            break;
        }
    }
    if (first != NO_NODE && thing_is(region, KIND_CARD | KIND_DIALOG | KIND_DRAWER | KIND_STEP) &&
        outline_around(outline, first, KINDS_PRESSED) == NULL) {
        g_autofree char *text = line_text(outline, outline_line_at(outline, first));
        thing_add_name(outline, region, text, NAME_INFERRED);
    }
}

static void name_by_address(Outline *outline, Thing *page)
{
    const char *url = outline->view->screen->url;
    const char *path = strstr(url, "://") != NULL ? strchr(strstr(url, "://") + 3, '/') : NULL;
    g_auto(GStrv) parts = g_strsplit_set(path != NULL ? path : "", "/#?", -1);
    const char *last = "home";
    for (char **part = parts; *part != NULL; part++)
        last = **part != '\0' && strchr(*part, '=') == NULL ? *part : last;
    g_autofree char *stem = g_strndup(last, strcspn(last, "."));
    g_autofree char *key = text_identifier_key(stem);
    if (path != NULL && view_runs(outline->view, 0) > 0)
        thing_add_name(outline, page, key, NAME_MARKUP);
}

static int heading_level(const View *view, int node)
{
    const char *tag = view_attribute(view, node, "tag");
    return tag[0] == 'h' && g_ascii_isdigit(tag[1]) ? tag[1] - '0' : 3;
}

static gboolean is_title_of_item(const Outline *outline, const Thing *heading)
{
    const Thing *item = outline_around(outline, heading->node, KIND_ITEM);
    return item != NULL && item->holder != NULL && thing_part_count(item->holder) > 1;
}

/* The page's subject is its main heading: the first of the highest level in its content. */
static void name_page(Outline *outline)
{
    const View *view = outline->view;
    Thing *page = outline->page;
    int best = G_MAXINT;
    for (guint i = 0; i < outline->things->len; i++) {
        const Thing *thing = outline->things->pdata[i];
        if (!thing_is(thing, KIND_HEADING) || view_runs(view, thing->node) == 0 ||
            view_has_role(view, thing->node, "legend|caption") ||
            (heading_level(view, thing->node) > 1 && is_title_of_item(outline, thing)))
            continue;
        int rank = heading_level(view, thing->node) + 10 * thing->inferred +
                   20 * (outline_around(outline, thing->node,
                                        KIND_SIDEBAR | KIND_HEADER | KINDS_FURNITURE |
                                            KINDS_OVERLAY | KIND_FOOTER) != NULL);
        if (rank < best || (rank == best && thing->node < page->label)) {
            best = rank;
            page->label = thing->node;
        }
        if (rank % 20 == 1)
            thing_name_by_node(outline, page, thing->node, NAME_STATED);
    }
    thing_name_by_node(outline, page, page->label, NAME_STATED);
    g_auto(GStrv) parts = g_regex_split_simple("\\s[-–—·•|‹›«»:/]+\\s", view->screen->title, 0, 0);
    thing_add_name(outline, page, view->screen->title, NAME_INFERRED);
    for (char **part = parts; *part != NULL; part++)
        thing_add_name(outline, page, *part, NAME_INFERRED);
    name_by_address(outline, page);
}

/* A list draws "unread" and "flagged" by a class, and often with no word. */
static void name_by_marks(Outline *outline, Thing *item)
{
    g_auto(GStrv) classes =
        g_strsplit(view_attribute(outline->view, item->node, "class"), " ", MOST_CLASSES);
    for (char **class = classes; *class != NULL; class ++) {
        const char *word = *class + (g_str_has_prefix(*class, "is-") ? strlen("is-") : 0);
        if (lexicon_has("item-marks", word))
            thing_add_name(outline, item, word, NAME_MARKUP);
    }
}

void name_regions(Outline *outline)
{
    const View *view = outline->view;
    for (guint i = 0; i < outline->things->len; i++) {
        Thing *thing = outline->things->pdata[i];
        if (thing_is(thing, KIND_ITEM))
            name_by_marks(outline, thing);
        /* A row that is being edited is known by what its first fields hold. */
        Thing *item =
            thing_is(thing, KIND_TEXTBOX) && text_has_words(view_node(view, thing->handle)->value)
                ? outline_item_around(outline, thing->from)
                : NULL;
        int before =
            item != NULL ? view->index[thing->from].fields - view->index[item->from].fields : 0;
        const char *held = view_node(view, thing->handle)->value;
        if (item != NULL && view_fields(view, item->node) > 1 &&
            (before == 0 || (thing_is(item, KIND_ROW) && before < KEY_FIELDS &&
                             g_unichar_isupper(g_utf8_get_char(held)))))
            thing_add_name(outline, item, held, NAME_INFERRED);
        if (thing_is(thing, (KINDS_CONTROL & ~KIND_CLICKABLE) | KIND_CELL) || thing->node == 0)
            continue;
        thing_add_name(outline, thing, view_node(view, thing->node)->name, NAME_STATED);
        if (thing_is(thing, KIND_HEADING | KIND_BADGE | KIND_COLUMN_HEADER))
            thing_name_by_node(outline, thing, thing->node, NAME_STATED);
        if (thing_is(thing, KIND_IMAGE | KIND_FRAME))
            thing_add_name(outline, thing, view_attribute(view, thing->node, "title"),
                           NAME_INFERRED);
        if (thing_is(thing, (KINDS_REGION | KIND_STEP) & ~(KIND_MAIN | KIND_HEADER | KIND_FOOTER)))
            name_by_title(outline, thing);
    }
    name_page(outline);
}
