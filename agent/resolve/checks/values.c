#include "agent/resolve/checks/values.h"

#include "agent/resolve/actions/widgets.h"
#include "agent/resolve/checks/places.h"
#include "agent/resolve/checks/verdict.h"
#include "agent/resolve/deeds.h"
#include "agent/resolve/english/boundaries.h"
#include "agent/resolve/english/dates.h"
#include "agent/resolve/english/text.h"
#include "agent/resolve/page/find.h"

#define LONGEST_VALUE 300

typedef struct {
    int node;
    char *text;
} Found;

static void found_clear(gpointer found)
{
    g_free(((Found *)found)->text);
}

/* Takes @text. */
static void add_found(GArray *values, int node, char *text)
{
    Found found = {node, text};
    g_array_append_val(values, found);
}

/* The text that a label is followed by: the rest of its line, the next cell, or the next block. */
static char *value_after(const View *view, int label)
{
    int top = label;
    while (view_parent(view, top) > 0 &&
           !view_has_role(view, top, "cell|rowheader|term|gridcell") &&
           view_text_length(view, view_parent(view, top)) <= view_text_length(view, label) + 2)
        top = view_parent(view, top);
    int parent = view_parent(view, top);
    for (int at = view_end(view, top); parent != NO_NODE && at < view_end(view, parent);
         at = view_end(view, at)) {
        g_autofree char *text = view_text(view, at);
        gboolean empty_cell = view_has_role(view, at, "cell|definition|gridcell");
        if (text[strspn(text, ": ")] == '\0' && !empty_cell)
            continue;
        if (view_node(view, at)->block || view_node(view, top)->block)
            return view_text_length(view, at) <= LONGEST_VALUE ? g_steal_pointer(&text) : NULL;
        g_autofree char *line = view_text_between(view, at, view_end(view, parent));
        const char *start = line + strspn(line, ": ");
        return g_strndup(start, strcspn(start, "\n"));
    }
    /* A figure may stand over its caption. */
    g_autofree char *before = parent != NO_NODE ? view_text_between(view, parent, top) : NULL;
    double amount = 0;
    return before != NULL && strlen(before) < 20 && text_read_amount(before, &amount, NULL)
               ? g_steal_pointer(&before)
               : NULL;
}

/* "Total: $18.50" and "Total $18.50" within one run of text. */
static char *value_in_line(const char *line, const Label *label)
{
    g_autofree char *tidy = text_tidy(line, -1);
    for (const char *at = tidy; *at != '\0' && at - tidy < 80; at++) {
        gboolean colon = *at == ':' || *at == '=';
        if (!colon && !(*at == ' ' && !g_ascii_isalpha(at[1])))
            continue;
        g_autofree char *key = text_key(tidy, at - tidy);
        if (g_str_equal(key, label->key) && at[strspn(at, ":= ")] != '\0')
            return g_strdup(at + strspn(at, ":= "));
    }
    return NULL;
}

static void add_labelled_text(Context *context, const Label *label, GArray *values)
{
    const View *view = context->view;
    for (int at = context->scope.from; at < context->scope.to; at++) {
        const PbNode *run = view_node(view, at);
        if (!g_str_equal(run->role, "text") || run->transparent ||
            !region_has(view, context->scope, at) ||
            view_closest(view, at, "columnheader|tab|navigation|menu|option") != NO_NODE)
            continue;
        g_autofree char *line = view_text_between(view, at, view_end(view, view_parent(view, at)));
        line[strcspn(line, "\n")] = '\0';
        gboolean whole = label_score(view, at, label, FALSE) >= SCORE_SURE;
        int owner = view_pressed_by(view, at);
        char *text = NULL;
        if (!whole)
            text = value_in_line(line, label);
        else if (owner == NO_NODE || !(view_is_control(view, owner) || view_is_field(view, owner)))
            text = value_after(view, at);
        if (text != NULL)
            add_found(values, at, text);
    }
}

static void add_cells(Context *context, const Label *label, GArray *values)
{
    const View *view = context->view;
    for (int at = context->scope.from; at < context->scope.to; at++) {
        int header = view_has_role(view, at, "cell|gridcell|rowheader") ? column_header_of(view, at)
                                                                        : NO_NODE;
        if (header == NO_NODE || label_score(view, header, label, FALSE) < SCORE_SURE)
            continue;
        int field = NO_NODE;
        for (int inner = at; inner < view_end(view, at); inner++)
            field = view_is_field(view, inner) && !view_is_control(view, inner) ? inner : field;
        add_found(values, at, field != NO_NODE ? widget_value(view, field) : view_text(view, at));
    }
}

static void add_matches(Context *context, Span subject, Want want, int least, GArray *values)
{
    const View *view = context->view;
    g_autoptr(GArray) matches = find_all(context, subject, want);
    if (matches->len > 0 && view_has_role(view, g_array_index(matches, Match, 0).node, "heading"))
        keep_main_headings(view, matches);
    for (guint i = 0; i < matches->len; i++) {
        const Match *match = &g_array_index(matches, Match, i);
        gboolean toggles = view_is_field(view, match->node) && view_is_control(view, match->node);
        gboolean group =
            view_has_role(view, match->node, "radiogroup|group") &&
            view_closest(view, view_end(view, match->node) - 1, "label|radio") != NO_NODE;
        /* What was found by its own words has no other value: Milk is neither "done" nor "not
         * done". */
        g_autofree char *said = span_text(match->label), *own = view_text(view, match->node);
        if (want == WANT_ANYTHING && *said != '\0' && text_is_value(own, said))
            continue;
        if (match->score >= least && !toggles && (want != WANT_REGION || group))
            add_found(values, match->node, widget_value(view, match->node));
    }
}

/* Shops seldom label a price. It is the one sum of money in an entry. */
static void add_prices(Context *context, GArray *values)
{
    const View *view = context->view;
    for (int at = context->scope.from; at < context->scope.to; at++) {
        if (key_is(view_attribute(view, at, "tag"), "del|s")) {
            at = view_end(view, at) - 1;
            continue;
        }
        g_autofree char *text =
            view_text_length(view, at) < 24 ? view_text(view, at) : g_strdup("");
        if (g_regex_match_simple("^(\\p{Sc} ?\\d[\\d.,]*|\\d[\\d.,]* ?\\p{Sc})$", text, 0, 0)) {
            add_found(values, at, g_steal_pointer(&text));
            at = view_end(view, at) - 1;
        }
    }
}

static void add_values(Context *context, Span subject, gboolean labelled_only, GArray *values)
{
    Span words = subject;
    span_eat(&words, DETERMINERS);
    if (span_is_empty(words))
        return;
    g_auto(Label) label = label_from_span(words);
    Span bare = words;
    const Kind *kind = kind_eat_last(&bare);
    add_matches(context, subject, WANT_FIELD, SCORE_SURE, values);
    if (values->len == 0)
        add_matches(context, subject, WANT_REGION, SCORE_SURE, values);
    if (values->len > 0)
        return;
    add_labelled_text(context, &label, values);
    if (values->len == 0 && !span_is_empty(bare) && kind != NULL &&
        span_is((Span){bare.to, words.to}, "value|field|cell|column|row")) {
        label_clear(&label);
        label = label_from_span(bare);
        add_labelled_text(context, &label, values);
    }
    if (values->len == 0)
        add_cells(context, &label, values);
    if (values->len == 0 && span_is(words, "price") &&
        !region_is_page(context->view, context->scope))
        add_prices(context, values);
    if (values->len == 0)
        add_matches(context, subject, WANT_FIELD, 0, values);
    if (values->len == 0 && !labelled_only)
        add_matches(context, subject, WANT_ANYTHING, 0, values);
}

static void add_values_of(Context *context, Span attribute, Span owner, gboolean labelled_only,
                          GArray *values)
{
    const View *view = context->view;
    Span bare = owner;
    g_autoptr(GArray) owners =
        find_all(context, owner, kind_eat_last(&bare) != NULL ? WANT_REGION : WANT_ANYTHING);
    Region outer = context->scope;
    for (guint i = 0; i < owners->len; i++) {
        const Match *match = &g_array_index(owners, Match, i);
        int item = bare.to == owner.to ? item_around(view, match->node, NULL) : NO_NODE;
        gboolean is_heading = view_closest(view, match->node, "heading") != NO_NODE;
        context->scope = item != NO_NODE ? region_of(view, item) : match->region;
        guint before = values->len;
        add_values(context, attribute, labelled_only, values);
        g_autofree char *name = span_text(match->label);
        if (values->len > before && span_is_name(match->label))
            context_name(context, NULL, name);
        /* On the owner's own page its attributes are simply there. */
        context->scope = outer;
        if (values->len == before && is_heading && bare.to == owner.to &&
            view_closest(view, match->node, "row|listitem") == NO_NODE)
            add_values(context, attribute, labelled_only, values);
    }
}

static GArray *values_of(Context *context, Span subject, gboolean labelled_only)
{
    static const Token it = FIXED_WORD("it");
    GArray *values = g_array_new(FALSE, FALSE, sizeof(Found));
    g_array_set_clear_func(values, found_clear);
    span_eat(&subject,
             "the_value_of|the_value_in|the_text_of|the_text_in|the_content_of|the_selected");
    if (span_eat(&subject, "its|their")) {
        add_values_of(context, subject, (Span){&it, &it + 1}, labelled_only, values);
        if (values->len == 0 && context->memory->name == NULL)
            add_values(context, subject, labelled_only, values);
        return values;
    }
    for (const Token *split = subject.from + 1; values->len == 0 && split + 1 < subject.to; split++)
        if (span_starts((Span){split, subject.to}, "of|for|in|on|from"))
            add_values_of(context, (Span){subject.from, split}, (Span){split + 1, subject.to},
                          labelled_only, values);
    const Token *mark = span_find(subject, POSSESSIVE);
    if (values->len == 0 && mark != NULL && mark > subject.from && mark + 1 < subject.to)
        add_values_of(context, (Span){mark + 1, subject.to}, (Span){subject.from, mark},
                      labelled_only, values);
    if (values->len == 0)
        add_values(context, subject, labelled_only, values);
    return values;
}

char *subject_value(Context *context, Span subject)
{
    g_autoptr(GArray) values = values_of(context, subject, FALSE);
    for (guint i = 1; i < values->len; i++)
        if (!g_str_equal(g_array_index(values, Found, i).text,
                         g_array_index(values, Found, 0).text))
            return NULL;
    return values->len > 0 ? text_tidy(g_array_index(values, Found, 0).text, -1) : NULL;
}

gboolean span_eat_bound(Span *span, Comparison *comparison)
{
    static const char *const bounds[] = {
        [COMPARE_MORE] = "more_than|greater_than|higher_than|larger_than|over|above",
        [COMPARE_LESS] = "less_than|fewer_than|lower_than|smaller_than|under|below",
        [COMPARE_AT_LEAST] = "at_least|no_less_than|no_fewer_than|a_minimum_of",
        [COMPARE_AT_MOST] = "at_most|no_more_than|up_to|a_maximum_of",
    };
    for (Comparison each = COMPARE_MORE; each <= COMPARE_AT_MOST; each++) {
        if (span_eat(span, bounds[each])) {
            *comparison = each;
            return TRUE;
        }
    }
    return FALSE;
}

gboolean number_meets(double found, Comparison comparison, double expected)
{
    return comparison == COMPARE_MORE       ? found > expected
           : comparison == COMPARE_LESS     ? found < expected
           : comparison == COMPARE_AT_LEAST ? found >= expected
           : comparison == COMPARE_AT_MOST  ? found <= expected
                                            : found == expected;
}

static gboolean is_same_value(const char *found, const char *expected, gboolean is_date)
{
    g_autofree char *iso = is_date ? date_to_iso(expected) : NULL;
    return text_is_value(found, iso != NULL ? iso : expected);
}

static gboolean compare(const char *found, const char *expected, Expectation expectation,
                        gboolean is_date)
{
    g_autofree char *ours = expectation.exactly ? text_tidy(found, -1) : text_fold(found, -1);
    g_autofree char *theirs =
        expectation.exactly ? text_tidy(expected, -1) : text_fold(expected, -1);
    const char *at = expectation.substrings ? strstr(ours, theirs) : text_find_words(ours, theirs);
    switch (expectation.comparison) {
    case COMPARE_CONTAINS:
        return at != NULL;
    case COMPARE_STARTS:
        return g_str_has_prefix(ours, theirs) &&
               (at == ours || !g_ascii_isdigit(ours[strlen(theirs)]));
    case COMPARE_ENDS:
        return g_str_has_suffix(ours, theirs) && (at != NULL || !g_ascii_isdigit(*theirs));
    default:
        return expectation.exactly || expectation.substrings
                   ? g_str_equal(ours, theirs)
                   : is_same_value(found, expected, is_date);
    }
}

Intent *value_judge(Context *context, int node, const char *subject, const char *found,
                    Expectation expectation)
{
    static const char *const verbs[] = {"be",          "contain",      "start with",
                                        "end with",    "be more than", "be less than",
                                        "be at least", "be at most"};
    Span words = expectation.words;
    g_autofree char *expected = span_value(words);
    if (expected == NULL)
        return NULL;
    if (*expected == '\0' && expectation.comparison != COMPARE_IS)
        return verdict_refused("The expected text is empty, so the check could never fail.");
    int count = 0;
    double found_amount = 0, expected_amount = 0;
    g_autofree char *found_unit = NULL, *unit = NULL;
    gboolean numeric = text_read_amount(found, &found_amount, &found_unit);
    if (numeric && !span_is(words, "no") && span_eat_count(&words, &count) &&
        span_is_empty(words)) {
        g_free(expected);
        expected = g_strdup_printf("%d", count);
    }
    gboolean bounded = expectation.comparison >= COMPARE_MORE;
    if (bounded && !(numeric && text_read_amount(expected, &expected_amount, &unit)))
        return verdict_refused("%s is \"%s\", which cannot be compared as a number.", subject,
                               found);
    if (bounded && *unit != '\0' && *found_unit != '\0' && !g_str_equal(found_unit, unit) &&
        !key_has_noun(found_unit, unit) && !key_has_noun(unit, found_unit))
        return verdict_refused("%s is \"%s\". Give the bound in that unit.", subject, found);
    gboolean is_date =
        node != NO_NODE && g_str_equal(view_attribute(context->view, node, "type"), "date");
    gboolean meets = bounded ? number_meets(found_amount, expectation.comparison, expected_amount)
                             : compare(found, expected, expectation, is_date);

    /* "Is reasonable" is no value. An unquoted small word counts as one only if the page has had
     * it. */
    g_autofree char *key = text_key(expected, -1);
    if (!meets && !span_is_name(expectation.words) && !span_has_literal(expectation.words) &&
        !expectation.substrings && g_ascii_isalpha(*expected) &&
        strpbrk(expected, "@/0123456789") == NULL &&
        !memory_has_seen(context->memory, key,
                         expectation.negated && expectation.comparison == COMPARE_IS))
        return verdict_refused(
            "%s is \"%s\". If \"%s\" is the text to expect, put it in quotes; judging it needs a model.",
            subject, found, expected);
    g_autofree char *quoted = text_quote(expected), *had = text_quote(found);
    g_autofree char *claim = g_strdup_printf(
        "%s %sto %s %s%s", subject, expectation.negated ? "not " : "",
        verbs[expectation.comparison], expectation.exactly ? "exactly " : "", quoted);
    Intent *intent = verdict(context, node, meets != expectation.negated, claim, had);
    return deed_for_value(context, intent, node, subject, expected, expectation);
}

Intent *value_check(Context *context, Span subject, Expectation expectation, gboolean labelled_only)
{
    g_autoptr(GArray) values = values_of(context, subject, labelled_only);
    g_autofree char *name = span_text(subject);
    g_autoptr(Intent) first = NULL;
    for (guint i = 0; i < values->len; i++) {
        const Found *found = &g_array_index(values, Found, i);
        if (view_node(context->view, found->node)->concealed)
            return verdict_refused("%s is a password field, whose value is never read.", name);
        g_autoptr(Intent) next = value_judge(context, found->node, name, found->text, expectation);
        if (next == NULL)
            return NULL;
        /* A page may have several main headings, and any of them is "the heading". */
        if (view_has_role(context->view, found->node, "heading") &&
            verdict_holds(next) != expectation.negated)
            return g_steal_pointer(&next);
        if (first != NULL && verdict_holds(first) != verdict_holds(next))
            return verdict_refused(
                "The page has %u values for %s, such as \"%s\" and \"%s\". Say which: add \"of …\" or \"in the … section\".",
                values->len, name, g_array_index(values, Found, 0).text, found->text);
        if (first == NULL)
            first = g_steal_pointer(&next);
    }
    return g_steal_pointer(&first);
}
