/* The parts of a page that a tester names: sections, dialogs, rows, cards and lists. */
#include "agent/resolve/english/text.h"
#include "agent/resolve/page/find.h"

#define CONTAINERS \
    "region|group|radiogroup|form|search|dialog|alertdialog|navigation|complementary|table|grid|" \
    "list|listbox|menu|menubar|tablist|tabpanel|toolbar|article|tree|figure|iframe|alert|status"
#define ENTRY_ROLES "row|listitem|article|treeitem|option"

gboolean has_twin(const View *view, int node)
{
    int parent = view_parent(view, node);
    int seen = 0;
    for (int at = parent + 1; parent != NO_NODE && at < view_end(view, parent) && seen++ < 40;
         at = view_end(view, at))
        if (view_same_shape(view, node, at))
            return TRUE;
    return FALSE;
}

static gboolean holds_more_than(const View *view, int outer, int inner)
{
    if (view_text_length(view, outer) > view_text_length(view, inner) + 2)
        return TRUE;
    for (int at = outer + 1; at < view_end(view, outer); at++)
        if (!view_contains(view, inner, at) && !view_contains(view, at, inner) &&
            (view_is_field(view, at) || view_is_pressable(view, at)))
            return TRUE;
    return FALSE;
}

int item_around(const View *view, int node, const Kind *kind)
{
    /* Outermost of a run of hints, since "card-title" and "card-body" lie inside "card". */
    int hinted = NO_NODE;
    for (int at = node; kind != NULL && at > 0; at = view_parent(view, at)) {
        if (hinted == NO_NODE && view_has_role(view, at, kind->roles))
            return at;
        if (kind_fit(view, at, kind) == 2 && holds_more_than(view, at, node)) {
            if (has_twin(view, at))
                return at;
            hinted = at;
        } else if (hinted != NO_NODE) {
            break;
        }
    }
    if (hinted != NO_NODE)
        return hinted;
    for (int at = node; at > 0; at = view_parent(view, at))
        if (view_has_role(view, at, ENTRY_ROLES) ||
            (holds_more_than(view, at, node) && has_twin(view, at)))
            return at;
    return NO_NODE;
}

static int heading_level(const View *view, int node)
{
    const char *tag = view_attribute(view, node, "tag");
    const char *level = view_attribute(view, node, "aria-level");
    return *level != '\0'                             ? *level - '0'
           : tag[0] == 'h' && g_ascii_isdigit(tag[1]) ? tag[1] - '0'
                                                      : 2;
}

/* Whether @outer has content after @inner, as opposed to more of the same title line. */
static gboolean continues_below(const View *view, int outer, int inner)
{
    for (int at = view_end(view, inner); at < view_end(view, outer); at++)
        if ((view_has_role(view, at, "text") || view_is_field(view, at)) &&
            !g_str_equal(view_node(view, at)->name, " ") && !view_on_same_line(view, inner, at))
            return TRUE;
    return FALSE;
}

/* One of several panels, with a title and room for more, such as an empty column of a board. */
static gboolean is_empty_panel(const View *view, int node, int title)
{
    const PbBox *outer = view_node(view, node)->box, *inner = view_node(view, title)->box;
    return node != title && outer != NULL && inner != NULL && outer->height > inner->height * 3 &&
           !continues_below(view, node, title) && has_twin(view, node);
}

static gboolean has_rival_heading(const View *view, int container, int heading)
{
    for (int at = view_end(view, heading); at < view_end(view, container); at++)
        if (view_has_role(view, at, "heading") &&
            heading_level(view, at) <= heading_level(view, heading))
            return TRUE;
    return FALSE;
}

/* The outermost box that starts with @title and is marked, or repeated, as a unit. A title bar
 * with a subtitle must not be taken for the whole panel. */
static int panel_titled(const View *view, int title)
{
    gboolean is_heading = view_has_role(view, title, "heading");
    int panel = NO_NODE;
    for (int at = view_parent(view, title), depth = 0; at > 0 && depth < 5;
         at = view_parent(view, at), depth++) {
        int own = title_of(view, at);
        if (own == NO_NODE ||
            !(view_contains(view, own, title) || view_contains(view, title, own)) ||
            (is_heading && has_rival_heading(view, at, title)))
            break;
        gboolean marked = view_has_role(view, at, "region|article|group|dialog|complementary|form");
        if (continues_below(view, at, title) && (marked || has_twin(view, at)))
            panel = at;
        if (panel == at && (marked || !is_heading))
            break;
    }
    return panel;
}

/* From a title to the next of its rank, within the nearest element that holds more. */
static Region section_under(const View *view, int title)
{
    int panel = panel_titled(view, title);
    if (panel != NO_NODE)
        return region_of(view, panel);
    int top = title;
    while (view_parent(view, top) > 0 && !continues_below(view, view_parent(view, top), title) &&
           !has_twin(view, top))
        top = view_parent(view, top);
    gboolean is_heading = view_has_role(view, title, "heading");
    if (is_empty_panel(view, top, title) ||
        (!is_heading && top != title && has_twin(view, top) && holds_more_than(view, top, title)))
        return region_of(view, top);
    while (view_parent(view, top) > 0 && !continues_below(view, view_parent(view, top), title))
        top = view_parent(view, top);
    int parent = MAX(view_parent(view, top), 0);
    Region region = {top, view_end(view, parent), NO_NODE};
    for (int at = view_end(view, title); at < region.to; at++) {
        gboolean next_heading =
            view_has_role(view, at, "heading") &&
            (!is_heading || heading_level(view, at) <= heading_level(view, title));
        gboolean next_title = !is_heading && view_parent(view, at) == parent &&
                              *view_attribute(view, top, "class") != '\0' &&
                              view_same_shape(view, top, at);
        if (next_heading || next_title)
            region.to = at;
    }
    return region;
}

static void add_region(GArray *matches, int node, int score, Region region)
{
    Match match = {node, score, region};
    g_array_append_val(matches, match);
}

/* The element of @kind that @title heads: around it, or the first after it in its section. */
static int container_titled(const View *view, int title, const Kind *kind)
{
    for (int at = view_parent(view, title); at > 0; at = view_parent(view, at)) {
        int own = title_of(view, at);
        if (own == NO_NODE || !(view_contains(view, own, title) || view_contains(view, title, own)))
            break;
        if (kind_fit(view, at, kind) == 2 &&
            (continues_below(view, at, title) || is_empty_panel(view, at, title)))
            return at;
    }
    Region section = section_under(view, title);
    if (key_is(kind->roles, "") ||
        !(kind == kind_named("table") || kind == kind_named("list") || kind == kind_named("form")))
        return NO_NODE;
    for (int at = view_end(view, title); at < section.to; at++)
        if (view_has_role(view, at, kind->roles))
            return at;
    return NO_NODE;
}

static void add_titled(const View *view, int title, int score, const Kind *kind, GArray *matches)
{
    int heading = view_closest(view, title, "heading|legend|caption|columnheader|term");
    int control = view_pressed_by(view, title);
    int panel = control != NO_NODE && !view_is_field(view, control)
                    ? view_find_ref(view, view_node(view, control)->controls)
                    : NO_NODE;
    gboolean opens = control != NO_NODE && view_node(view, control)->expanded != 0;
    gboolean column = view_has_role(view, heading, "columnheader");
    if (column && (kind == NULL || kind == kind_named("column"))) {
        Region region = region_of(view, MAX(view_closest(view, heading, "table|grid|treegrid"), 0));
        region.column = heading;
        add_region(matches, heading, score + 4, region);
        return;
    }
    /* A link or a button is not the title of what happens to follow it. */
    gboolean names_item = kind == NULL && view_closest(view, title, "row|article") != NO_NODE;
    if (heading == NO_NODE && control != NO_NODE && !opens && panel == NO_NODE && !names_item &&
        view_is_control(view, control))
        return;
    title = heading != NO_NODE ? heading : title;
    score += heading != NO_NODE || opens ? 8 : 0;
    int container = kind != NULL ? container_titled(view, title, kind) : NO_NODE;
    gboolean strict = kind == kind_named("dialog") || kind == kind_named("table") ||
                      kind == kind_named("frame") || kind == kind_named("message");
    if (container != NO_NODE) {
        add_region(matches, container, score + 6, region_of(view, container));
    } else if (panel != NO_NODE && !strict) {
        add_region(matches, panel, score, region_of(view, panel));
    } else if (!strict && !view_has_role(view, control, "tab")) {
        int entry = heading == NO_NODE ? view_closest(view, title, "row|listitem") : NO_NODE;
        Region region = entry != NO_NODE ? region_of(view, entry) : section_under(view, title);
        add_region(matches, region.from, score, region);
    }
}

static void match_kind_alone(Context *context, const Kind *kind, GArray *matches)
{
    const View *view = context->view;
    if (kind == kind_named("result")) {
        match_entries(context, "result", matches);
        return;
    }
    for (int at = context->scope.from; at < context->scope.to; at++) {
        if (kind_fit(view, at, kind) < 2 || view_node(view, at)->transparent ||
            view_node(view, at)->offered || view_end(view, at) == at + 1)
            continue;
        gboolean is_header =
            view_has_role(view, at, "row") && view_has_role(view, at + 1, "columnheader");
        int score = SCORE_WHOLE + (view_has_role(view, at, kind->roles) ? 6 : 0) +
                    (view_contains(view, view->modal, at) ? 5 : 0);
        /* "The list" is the page's content, not its menus. */
        if (kind != kind_named("navigation") && kind != kind_named("menu") &&
            view_closest(view, view_parent(view, at), "navigation|banner|contentinfo") != NO_NODE)
            score -= 8;
        if (!is_header)
            matches_add(matches, view, at, score);
    }
}

static gboolean is_hinted_by(const View *view, int node, const Label *label)
{
    const char *identifiers = view_identifiers(view, node);
    if (label->quoted || *identifiers == '\0' || view_end(view, node) == node + 1 || node < 2)
        return FALSE;
    g_autofree char *canonical = key_canonical(identifiers);
    for (char **word = label->words; *word != NULL; word++)
        if (!key_has_noun(canonical, *word))
            return FALSE;
    return TRUE;
}

static gboolean wraps_control(const View *view, int node)
{
    for (int at = node + 1; at < MIN(view_end(view, node), node + 4); at++)
        if (view_is_control(view, at) &&
            view_text_length(view, at) + 3 >= view_text_length(view, node))
            return TRUE;
    return FALSE;
}

void match_region(Context *context, const Label *label, const Kind *kind, GArray *matches)
{
    const View *view = context->view;
    if (label == NULL) {
        match_kind_alone(context, kind, matches);
        return;
    }
    gboolean is_item = kind != NULL && (kind->traits & KIND_ITEM);
    if (kind != NULL && !is_item && !(kind->traits & (KIND_CONTAINER | KIND_VIEW))) {
        match_label(context, label, kind, WANT_ANYTHING, matches);
        return;
    }
    for (int at = context->scope.from; at < context->scope.to; at++) {
        if (view_node(view, at)->transparent || view_node(view, at)->offered)
            continue;
        /* A wrapper says only what the link inside it says. */
        if (!is_item && at + 1 < view_end(view, at) && *view_node(view, at)->name == '\0' &&
            wraps_control(view, at))
            continue;
        gboolean container = view_has_role(view, at, CONTAINERS) && !is_item;
        gboolean in_part = container ? *view_node(view, at)->name != '\0'
                                     : view_has_role(view, at, "heading|legend|caption");
        int score = label_score(view, at, label, in_part);
        int fit = kind != NULL ? kind_fit(view, at, kind) : 0;
        if (score > 0 && is_item) {
            int item = item_around(view, at, kind);
            if (item != NO_NODE)
                matches_add(matches, view, item, score + kind_fit(view, item, kind) * 3);
        } else if (score > 0 && container && *view_node(view, at)->name != '\0') {
            if (fit == 2 || kind != kind_named("dialog"))
                matches_add(matches, view, at, score + 10 + fit * 3);
        } else if (score > 70 || (score > 0 && in_part && !container)) {
            if (!view_is_field(view, at))
                add_titled(view, at, score, kind, matches);
        } else if (!is_item && is_hinted_by(view, at, label) &&
                   (fit == 2 || kind != kind_named("dialog"))) {
            matches_add(matches, view, at, 56 + (score > 0 ? 6 : 0) + fit * 2);
        }
    }
}

GArray *entries_of(const View *view, int node)
{
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(int));
    gboolean by_role = view_has_role(view, node, "table|grid|treegrid|list|listbox|combobox|tree");
    for (int at = node + 1; at < view_end(view, node);) {
        gboolean is_entry = by_role ? view_has_role(view, at, ENTRY_ROLES) : has_twin(view, at);
        gboolean is_header =
            view_has_role(view, at, "row") &&
            (view_has_role(view, at + 1 < view->count ? at + 1 : at, "columnheader") ||
             key_is(view_attribute(view, view_parent(view, at), "tag"), "thead|tfoot"));
        if (is_entry && !is_header)
            g_array_append_val(entries, at);
        at = is_entry || !by_role ? view_end(view, at) : at + 1;
    }
    return entries;
}

/* Whether a node's own class says that it is one @noun, as "search-result" does. */
static gboolean is_classed_as(const View *view, int node, const char *noun)
{
    g_auto(GStrv) classes = g_strsplit(view_attribute(view, node, "class"), " ", -1);
    for (char **class = classes; *class != NULL; class ++) {
        g_autofree char *key = text_identifier_key(*class);
        g_autofree char *bare = g_regex_match_simple(" (item|card|row|tile|entry)$", key, 0, 0)
                                    ? g_strndup(key, strrchr(key, ' ') - key)
                                    : g_strdup(key);
        const char *last = strrchr(bare, ' ') != NULL ? strrchr(bare, ' ') + 1 : bare;
        if (word_same_noun(last, noun) && !g_str_has_suffix(last, "s"))
            return TRUE;
    }
    return FALSE;
}

/* "Showing 3 of 12 products", just above the list. */
static gboolean caption_mentions(const View *view, int list, const char *noun)
{
    int before = list - 1;
    while (before > 0 && view_parent(view, before) > view_parent(view, list))
        before = view_parent(view, before);
    if (before <= view_parent(view, list) || view_text_length(view, before) > 60)
        return FALSE;
    g_autofree char *text = view_text(view, before);
    g_autofree char *key = text_key(text, -1);
    return strpbrk(key, "0123456789") != NULL && key_has_noun(key, noun);
}

void match_entries(Context *context, const char *noun, GArray *matches)
{
    const View *view = context->view;
    Region content = context->scope;
    content.content_only = region_is_page(view, content);
    guint before = matches->len;
    for (int at = content.from; at < content.to; at++) {
        if (key_has_noun(view_identifiers(view, at), noun) && is_classed_as(view, at, noun) &&
            region_has(view, content, at) && view_text_length(view, at) > 0) {
            matches_add(matches, view, at, SCORE_WHOLE);
            at = view_end(view, at) - 1;
        }
    }
    if (matches->len > before)
        return;

    /* Otherwise the one list whose surroundings speak of such things. */
    int list = NO_NODE, lists = 0;
    for (int at = content.from; at < content.to; at++) {
        gboolean named = key_has_noun(view_identifiers(view, at), noun) &&
                         at + 1 < view_end(view, at) && has_twin(view, at + 1);
        if ((named || view_has_role(view, at, "table|grid|list|listbox|feed")) &&
            region_has(view, content, at) &&
            (surroundings_mention(view, at, noun) || caption_mentions(view, at, noun) ||
             word_same_noun(noun, "result"))) {
            list = at;
            lists++;
            at = view_end(view, at) - 1;
        }
    }
    g_autoptr(GArray) entries = lists == 1 ? entries_of(view, list) : NULL;
    for (guint i = 0; entries != NULL && i < entries->len; i++)
        matches_add(matches, view, g_array_index(entries, int, i), SCORE_WHOLE);
}
