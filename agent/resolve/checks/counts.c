/* Claims about how many there are. */
#include "agent/resolve/checks/presence.h"
#include "agent/resolve/checks/values.h"
#include "agent/resolve/checks/verdict.h"
#include "agent/resolve/english/predicate.h"
#include "agent/resolve/english/text.h"
#include "agent/resolve/page/find.h"

#define UNKNOWN (-1)

/* The entries of the scope's one list or table. */
static int count_entries(const Context *context, const char *roles)
{
    const View *view = context->view;
    Region content = context->scope;
    content.content_only = region_is_page(view, content);
    int count = UNKNOWN;
    for (int at = content.from; at < content.to; at++) {
        if (!view_has_role(view, at, roles) || !region_has(view, content, at))
            continue;
        if (count != UNKNOWN)
            return UNKNOWN;
        g_autoptr(GArray) entries = entries_of(view, at);
        count = (int)entries->len;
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

static int count_things(Context *context, Span things)
{
    span_eat(&things, "data");
    Span label = things;
    const Kind *kind = kind_eat_last(&label);
    gboolean bare = kind != NULL && span_is_empty(label);
    if (bare && kind == kind_named("row"))
        return count_entries(context, "table|grid|treegrid");
    if (bare && (kind == kind_named("item") || kind == kind_named("option"))) {
        int count = count_entries(context, "list|listbox|combobox|table|grid|tree");
        if (count != UNKNOWN)
            return count;
    }
    if (things.to - things.from == 1 && !span_is_name(things) &&
        (kind == NULL || (kind->traits & KIND_ITEM))) {
        g_autoptr(GArray) entries = matches_new();
        match_entries(context, things.from->word, entries);
        if (entries->len > 0)
            return (int)entries->len;
        int listed = region_is_page(context->view, context->scope) || kind != NULL
                         ? UNKNOWN
                         : count_entries(context, "list|table|grid");
        if (listed != UNKNOWN || kind != kind_named("card"))
            return listed != UNKNOWN                              ? listed
                   : may_have_entries(context, things.from->word) ? UNKNOWN
                                                                  : 0;
    }
    g_autoptr(GArray) matches = find_all(context, things, WANT_ANYTHING);
    if (kind == NULL)
        return span_is_name(things) && matches->len > 0 ? count_named(context, matches) : UNKNOWN;
    return matches->len > 0 || bare || span_is_name(label) ? (int)matches->len : UNKNOWN;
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
    /* "No error" and "no Save button" are about presence. */
    Span label = things;
    const Kind *kind = kind_eat_last(&label);
    if (is_no &&
        (span_is_name(subject) || things.to - things.from > 1 ||
         (kind != NULL ? !(kind->traits & KIND_ITEM) : !g_str_has_suffix(things.from->word, "s"))))
        return NULL;

    int count = count_things(context, things);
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
    return refusal != NULL
               ? refusal
               : verdict(context, NO_NODE, number_meets(count, comparison, expected) != negated,
                         wanted, found);
}
