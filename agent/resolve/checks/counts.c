/* Claims about how many there are. */
#include "agent/resolve/checks/presence.h"
#include "agent/resolve/checks/values.h"
#include "agent/resolve/checks/verdict.h"
#include "agent/resolve/deeds.h"
#include "agent/resolve/english/predicate.h"
#include "agent/resolve/english/text.h"
#include "agent/resolve/page/find.h"

#define UNKNOWN (-1)

/* What was counted, if it was elements. */
typedef struct {
    int list;
    GArray *entries;
} Counted;

static int count_matches(const GArray *matches, Counted *counted)
{
    g_clear_pointer(&counted->entries, g_array_unref);
    *counted = (Counted){NO_NODE, g_array_new(FALSE, FALSE, sizeof(int))};
    for (guint i = 0; i < matches->len; i++)
        g_array_append_val(counted->entries, g_array_index(matches, Match, i).node);
    return (int)matches->len;
}

/* The entries of the scope's one list or table. */
static int count_entries(const Context *context, const char *roles, Counted *counted)
{
    const View *view = context->view;
    Region content = context->scope;
    content.content_only = region_is_page(view, content);
    int count = UNKNOWN;
    for (int at = content.from; at < content.to; at++) {
        if (!view_has_role(view, at, roles) || !region_has(view, content, at))
            continue;
        if (count != UNKNOWN) {
            g_clear_pointer(&counted->entries, g_array_unref);
            return UNKNOWN;
        }
        g_clear_pointer(&counted->entries, g_array_unref);
        *counted = (Counted){at, entries_of(view, at)};
        count = (int)counted->entries->len;
        at = view_end(view, at) - 1;
    }
    return count;
}

/* Finding no entries proves that there are none only if nothing else could be one. */
static gboolean may_have_entries(const Context *context, const char *noun)
{
    const View *view = context->view;
    Region content = context->scope;
    content.content_only = TRUE;
    for (int at = content.from + 1; at < content.to; at++) {
        if (!view_has_role(view, at, "text") || !region_has(view, content, at) ||
            view_closest(view, at, "columnheader|button|label") != NO_NODE)
            continue;
        if (view_closest(view, at, "heading") != NO_NODE &&
            item_around(view, at, NULL) <= content.from)
            continue;
        g_autofree char *key = text_key(view_node(view, at)->name, -1);
        if ((key_has_noun(key, noun) && !key_has_noun(key, "no") && !key_has_noun(key, "0")) ||
            item_around(view, at, NULL) > content.from)
            return TRUE;
    }
    return FALSE;
}

/* "Two Blue Kettle": the quantity in its row, or else how often it is listed. */
static int count_named(Context *context, const GArray *matches)
{
    const View *view = context->view;
    int item = matches->len == 1 ? item_around(view, g_array_index(matches, Match, 0).node, NULL)
                                 : NO_NODE;
    int quantity = UNKNOWN;
    for (int at = item; item != NO_NODE && at < view_end(view, item); at++) {
        const PbNode *node = view_node(view, at);
        g_autofree char *text = text_fold(view_is_field(view, at)           ? node->value
                                          : g_str_equal(node->role, "text") ? node->name
                                                                            : "",
                                          -1);
        g_auto(GStrv) parts = g_regex_split_simple(
            "^(?:qty:? ?|quantity:? ?|[x×] ?)?(\\d{1,4})(?: ?[x×])?$", text, 0, 0);
        if (g_strv_length(parts) < 2)
            continue;
        if (quantity != UNKNOWN)
            return UNKNOWN;
        quantity = (int)g_ascii_strtoll(parts[1], NULL, 10);
    }
    return quantity != UNKNOWN ? quantity : (int)matches->len;
}

static int count_things(Context *context, Span things, Counted *counted)
{
    span_eat(&things, "data");
    Span label = things;
    const Kind *kind = kind_eat_last(&label);
    gboolean bare = kind != NULL && span_is_empty(label);
    if (bare && kind == kind_named("row"))
        return count_entries(context, "table|grid|treegrid", counted);
    if (bare && (kind == kind_named("item") || kind == kind_named("option"))) {
        int count = count_entries(context, "list|listbox|combobox|table|grid|tree", counted);
        if (count != UNKNOWN)
            return count;
    }
    if (things.to - things.from == 1 && !span_is_name(things) &&
        (kind == NULL || (kind->traits & KIND_ITEM))) {
        g_autoptr(GArray) entries = matches_new();
        match_entries(context, things.from->word, entries);
        if (entries->len > 0)
            return count_matches(entries, counted);
        int listed = region_is_page(context->view, context->scope) || kind != NULL
                         ? UNKNOWN
                         : count_entries(context, "list|table|grid", counted);
        if (listed != UNKNOWN || kind != kind_named("card"))
            return listed != UNKNOWN                              ? listed
                   : may_have_entries(context, things.from->word) ? UNKNOWN
                                                                  : 0;
    }
    g_autoptr(GArray) matches = find_all(context, things, WANT_ANYTHING);
    if (kind == NULL)
        return span_is_name(things) && matches->len > 0 ? count_named(context, matches) : UNKNOWN;
    return matches->len > 0 || bare || span_is_name(label) ? count_matches(matches, counted)
                                                           : UNKNOWN;
}

char *count_value(Context *context, Span subject)
{
    if (!span_eat(&subject, "the_number_of|the_count_of") || span_is_empty(subject) ||
        *context->view->screen->incomplete != '\0' || *context->view->screen->pending != '\0')
        return NULL;
    Counted counted = {NO_NODE};
    int count = count_things(context, subject, &counted);
    g_clear_pointer(&counted.entries, g_array_unref);
    return count != UNKNOWN ? g_strdup_printf("%d", count) : NULL;
}

/* Turns "more rows than 4", after a count of 1, into "rows" and 5. */
static void add_baseline(Span *things, int *expected)
{
    Span rest = *things;
    gboolean more = span_eat(&rest, "more");
    if ((!more && !span_eat(&rest, "fewer|less")) || rest.to - rest.from < 3)
        return;
    g_autofree char *last = span_text((Span){rest.to - 1, rest.to});
    gint64 baseline = 0;
    rest.to--;
    if (span_eat_last(&rest, "than") &&
        g_ascii_string_to_signed(last, 10, 0, G_MAXINT / 2, &baseline, NULL)) {
        *things = rest;
        *expected = (int)baseline + (more ? *expected : -*expected);
    }
}

Intent *count_check(Context *context, Span subject, gboolean negated)
{
    Span things = subject;
    Comparison comparison = COMPARE_IS;
    int expected = 0;
    gboolean qualified =
        span_eat_bound(&things, &comparison) || span_eat(&things, "exactly|only|just");
    gboolean is_no = span_starts(things, "no");
    if (span_is_capitalised(things) || !span_eat_count(&things, &expected) ||
        span_is_empty(things) || span_has_literal((Span){subject.from, things.from}))
        return NULL;
    add_baseline(&things, &expected);
    /* "No error" and "no Save button" are about presence. */
    Span label = things;
    const Kind *kind = kind_eat_last(&label);
    if (is_no &&
        (span_is_name(subject) || things.to - things.from > 1 ||
         (kind != NULL ? !(kind->traits & KIND_ITEM) : !g_str_has_suffix(things.from->word, "s"))))
        return NULL;

    Counted counted = {NO_NODE};
    int count = count_things(context, things, &counted);
    g_autoptr(GArray) entries = counted.entries;
    g_autofree char *claim = span_text(subject);
    if (count == UNKNOWN && !qualified && !is_no && g_ascii_isdigit(*claim) && !negated)
        return NULL;
    if (count == UNKNOWN)
        return verdict_refused(
            "It is not clear what to count for \"%s\". Name the list or table: \"the … list has 3 items\".",
            claim);
    Intent *refusal = refuse_if_incomplete(context);
    g_autofree char *found = g_strdup_printf("%d", count);
    g_autofree char *wanted = g_strconcat(negated ? "not " : "", claim, NULL);
    if (refusal != NULL)
        return refusal;
    gboolean holds = number_meets(count, comparison, expected) != negated;
    return deed_for_count(context, verdict(context, NO_NODE, holds, wanted, found), counted.list,
                          entries, expected, (Expectation){comparison, negated});
}
