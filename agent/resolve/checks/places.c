#include "agent/resolve/checks/places.h"

#include "agent/resolve/checks/verdict.h"
#include "agent/resolve/english/text.h"
#include "agent/resolve/page/find.h"

static gboolean leads_here(const View *view, int link)
{
    const char *href = view_attribute(view, link, "href");
    g_autofree char *url =
        *href != '\0' && !g_str_equal(href, "#")
            ? g_uri_resolve_relative(view->screen->url, href,
                                     G_URI_FLAGS_ENCODED | G_URI_FLAGS_PARSE_RELAXED, NULL)
            : NULL;
    return url != NULL && g_str_equal(url, view->screen->url);
}

/* Whether another entry of the same row of tabs is marked as the current one. */
static gboolean has_current_sibling(const View *view, int control)
{
    int group = view_parent(view, control);
    while (group > 0 && view_text_length(view, group) <= view_text_length(view, control) + 4)
        group = view_parent(view, group);
    for (int at = group; at != NO_NODE && at < view_end(view, group); at++)
        if (at != control && view_is_pressable(view, at) && !view_contains(view, at, control) &&
            !view_contains(view, control, at) && view_selected(view, at) == PB_TOGGLE_ON)
            return TRUE;
    return FALSE;
}

static gboolean control_is_current(const Context *context, int control)
{
    const View *view = context->view;
    PbToggle state = view_selected(view, control);
    if (state == PB_TOGGLE_UNSPECIFIED)
        state = view_checked(view, control);
    if (state != PB_TOGGLE_UNSPECIFIED)
        return state == PB_TOGGLE_ON;
    return leads_here(view, control) ||
           (context->progress->opened_view != 0 && !has_current_sibling(view, control) &&
            context->progress->page_before != g_str_hash(view->text->str));
}

static int find_page_heading(const View *view, const Label *label)
{
    for (int at = 0, seen = 0; at < view->count; at++) {
        if (!view_has_role(view, at, "heading") ||
            view_closest(view, at, "navigation|complementary") != NO_NODE)
            continue;
        gboolean is_main = g_str_equal(view_attribute(view, at, "tag"), "h1") ||
                           (view_closest(view, at, "banner") == NO_NODE && seen++ == 0);
        if (is_main && label_score(view, at, label, FALSE) >= SCORE_SURE)
            return at;
    }
    return NO_NODE;
}

static GArray *find_view_controls(Context *context, const Label *label)
{
    GArray *controls = matches_new();
    match_label(context, label, kind_named("tab"), WANT_PRESSABLE, controls);
    for (guint i = controls->len; i-- > 0;)
        if (g_array_index(controls, Match, i).score < 80)
            g_array_remove_index(controls, i);
    matches_keep_best(context->view, controls);
    return controls;
}

/* Whether @label is one whole part of a title such as "Invoices · Acme". */
static gboolean title_names(const char *title, const Label *label)
{
    g_auto(GStrv) parts = g_regex_split_simple("\\s[-–—·|:]\\s|[\\[\\]|]|: ", title, 0, 0);
    for (char **part = parts; *part != NULL; part++) {
        g_autofree char *key = text_key(*part, -1);
        g_autofree char *canonical = key_canonical(key);
        if (g_str_equal(canonical, label->canonical))
            return TRUE;
    }
    return FALSE;
}

gboolean place_is_current(Context *context, Span words)
{
    g_auto(Label) label = label_from_span(words);
    g_autoptr(GArray) controls = find_view_controls(context, &label);
    for (guint i = 0; i < controls->len; i++)
        if (control_is_current(context, g_array_index(controls, Match, i).node))
            return TRUE;
    return find_page_heading(context->view, &label) != NO_NODE ||
           title_names(context->view->screen->title, &label);
}

static Region content_of(const View *view, int control)
{
    int panel =
        control != NO_NODE ? view_find_ref(view, view_node(view, control)->controls) : NO_NODE;
    for (int at = control;
         panel == NO_NODE && view_has_role(view, control, "tab") && at < view->count; at++)
        panel = view_has_role(view, at, "tabpanel") ? at : NO_NODE;
    if (panel != NO_NODE)
        return region_of(view, panel);
    int main = 0;
    for (int at = 0; main == 0 && at < view->count; at++)
        main = view_has_role(view, at, "main") ? at : 0;
    Region region = region_of(view, main);

    region.content_only = TRUE;
    return region;
}

/* Returns: TRUE if @words name a view, with @detour set unless it is current. */
static gboolean find_view(Context *context, Span phrase, Span words, Region *region,
                          Intent **detour)
{
    const View *view = context->view;
    g_auto(Label) label = label_from_span(words);
    g_autoptr(GArray) controls = find_view_controls(context, &label);
    Match control = {NO_NODE};
    if (controls->len > 0 && !choose_one(context, phrase, controls, &control))
        return FALSE;
    gboolean is_tab = view_has_role(view, control.node, "tab");
    if ((control.node != NO_NODE && control_is_current(context, control.node)) ||
        (!is_tab && find_page_heading(view, &label) != NO_NODE)) {
        *region = content_of(view, control.node);
    } else if (control.node == NO_NODE) {
        return FALSE;
    } else if (context->progress->opened_view == 0 &&
               (is_tab || !view_has_role(view, control.node, "button") ||
                has_current_sibling(view, control.node))) {
        context->progress->page_before = g_str_hash(view->text->str);
        *detour = verdict_after(context, action_new(PB_VERB_CLICK, view, control.node, NULL));
    } else {
        g_autofree char *expected = g_strdup_printf("the %s view to be open", label.text);
        *detour = verdict(context, control.node, FALSE, expected, "that it is not");
    }
    return TRUE;
}

static gboolean has_view_tab(Context *context, Span words)
{
    g_auto(Label) label = label_from_span(words);
    g_autoptr(GArray) controls = find_view_controls(context, &label);
    return controls->len == 1 &&
           view_has_role(context->view, g_array_index(controls, Match, 0).node, "tab");
}

Intent *place_find(Context *context, Span phrase, Region *region, int *node)
{
    Span words = phrase;
    span_eat(&words, DETERMINERS);
    *region = context->scope;
    *node = NO_NODE;
    if (span_is(words, WHOLE_PAGE))
        return NULL;
    Span name = words;
    const Kind *kind = kind_eat_last(&name);
    g_autoptr(GArray) matches = find_all(context, phrase, WANT_REGION);
    gboolean said_view =
        kind != NULL && !span_is_empty(name) &&
        ((kind->traits & KIND_VIEW) || (kind == kind_named("list") && matches->len == 0));
    Intent *detour = NULL;
    if (said_view ? find_view(context, phrase, name, region, &detour)
                  : has_view_tab(context, kind == kind_named("list") ? name : words) &&
                        find_view(context, phrase, kind == kind_named("list") ? name : words,
                                  region, &detour))
        return detour;

    g_autoptr(GArray) fields = find_all(context, phrase, WANT_FIELD);
    if (fields->len > 0 &&
        (matches->len == 0 || (kind != NULL && (kind->traits & KIND_FIELD)) ||
         (kind == NULL && g_array_index(fields, Match, 0).score >= SCORE_WHOLE))) {
        g_array_set_size(matches, 0);
        g_array_append_vals(matches, fields->data, fields->len);
    }
    if (matches->len == 0 && span_is(words, "results|search_results|list|content")) {
        g_autoptr(GArray) entries = matches_new();
        match_entries(context, "result", entries);
        if (entries->len > 0) {
            *region =
                region_of(context->view, g_array_index(entries, Match, entries->len - 1).node);
            region->from = g_array_index(entries, Match, 0).node;
            return NULL;
        }
    }
    Match match;
    if (choose_one(context, phrase, matches, &match)) {
        *region = match.region;
        *node = match.node;
        return NULL;
    }
    if (matches->len > 0)
        return verdict_refused("%s", context->failure->message);
    g_autofree char *expected = span_text(phrase);
    return verdict(context, NO_NODE, FALSE, expected, "no such part of the page");
}

gboolean place_is_known(const Context *context, Span words)
{
    g_auto(Label) label = label_from_span(words);
    return memory_has_seen(context->memory, label.key, FALSE);
}

gboolean place_around(Context *context, Span anchor, Region *region)
{
    const View *view = context->view;
    g_autoptr(GArray) things = find_all(context, anchor, WANT_ANYTHING);
    g_autoptr(GArray) sections = find_all(context, anchor, WANT_REGION);
    if (sections->len == 1 &&
        (things->len != 1 ||
         view_closest(view, g_array_index(things, Match, 0).node, "row|listitem") == NO_NODE)) {
        const Match *section = &g_array_index(sections, Match, 0);
        if (section->score > SCORE_WHOLE + 6 || things->len == 0 ||
            view_is_control(view, g_array_index(things, Match, 0).node)) {
            *region = section->region;
            return TRUE;
        }
    }
    if (things->len != 1)
        return FALSE;
    int node = g_array_index(things, Match, 0).node;
    int item = item_around(view, node, NULL);
    if (view_is_control(view, node) && view_closest(view, node, "banner|navigation") != NO_NODE)
        return FALSE;
    /* With no row, the small box that it shares with other text. */
    for (int at = node; item == NO_NODE && at > 0; at = view_parent(view, at)) {
        g_autofree char *text = view_text(view, at);
        if (view_text_length(view, at) > view_text_length(view, node) + 2 && strlen(text) > 200)
            return FALSE;
        if (view_text_length(view, at) > view_text_length(view, node) + 2)
            item = at;
    }
    if (item != NO_NODE)
        *region = region_of(view, item);
    return item != NO_NODE;
}

static int heading_rank(const View *view, int node)
{
    const char *tag = view_attribute(view, node, "tag");
    int level = tag[0] == 'h' && g_ascii_isdigit(tag[1]) ? tag[1] - '0' : 7;
    gboolean aside =
        view_closest(view, node, "banner|navigation|complementary|contentinfo") != NO_NODE;
    return level + (aside ? 10 : 0) +
           (view->modal != NO_NODE && !view_contains(view, view->modal, node) ? 100 : 0);
}

void keep_main_headings(const View *view, GArray *headings)
{
    int best = G_MAXINT;
    for (guint i = 0; i < headings->len; i++)
        best = MIN(best, heading_rank(view, g_array_index(headings, Match, i).node));
    for (guint i = headings->len; i-- > 0;)
        if (heading_rank(view, g_array_index(headings, Match, i).node) > best)
            g_array_remove_index(headings, i);
}
