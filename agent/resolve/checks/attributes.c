/* Claims about what a subject is, shows or has. */
#include "agent/resolve/checks/browser_claims.h"
#include "agent/resolve/checks/claim.h"
#include "agent/resolve/checks/places.h"
#include "agent/resolve/checks/sighting.h"
#include "agent/resolve/checks/states.h"
#include "agent/resolve/checks/verdict.h"
#include "agent/resolve/english/boundaries.h"
#include "agent/resolve/english/text.h"
#include "agent/resolve/page/find.h"

#define VALUE_OPENERS \
    "set_to|equal_to|shown_as|displayed_as|listed_as|filled_with|prefilled_with|the_value|" \
    "a_value_of|value"

static Expectation expectation_of(const Predicate *predicate)
{
    Comparison comparison = predicate->kind == PREDICATE_CONTAINS ? COMPARE_CONTAINS
                            : predicate->kind == PREDICATE_STARTS ? COMPARE_STARTS
                            : predicate->kind == PREDICATE_ENDS   ? COMPARE_ENDS
                                                                  : COMPARE_IS;
    Expectation expectation = {comparison, predicate->negated, .words = predicate->rest};
    Span *words = &expectation.words;
    if (words->to - words->from > 1 && !span_is_capitalised(*words)) {
        span_eat(words, VALUE_OPENERS);
        expectation.exactly = span_eat(words, "exactly") || span_eat_last(words, "exactly");
        if (predicate->kind == PREDICATE_IS)
            span_eat_bound(words, &expectation.comparison);
    }
    if (words->to - words->from > 1)
        span_eat_last(words, "selected|again");
    /* "Ann is an Admin." */
    if (predicate->kind == PREDICATE_IS && words->to - words->from == 2 && !span_is_name(*words) &&
        span_is_name((Span){words->from + 1, words->to}))
        span_eat(words, "a|an");
    return expectation;
}

static Expectation expectation_to_contain(const Predicate *predicate)
{
    Expectation expectation = expectation_of(predicate);
    if (!expectation.exactly)
        expectation.comparison = COMPARE_CONTAINS;
    return expectation;
}

/* "March is Paid": an entry of a list is what any of its cells says, not only the next. */
static Intent *check_entry(Context *context, Span subject, Expectation expectation)
{
    const View *view = context->view;
    g_autoptr(GArray) things = find_all(context, subject, WANT_ANYTHING);
    g_autofree char *value = span_value(expectation.words), *name = span_text(subject);
    if (value == NULL || expectation.comparison != COMPARE_IS ||
        (!expectation.negated && (things->len != 1 || text_read_amount(value, &(double){0}, NULL))))
        return NULL;
    for (guint i = 0; i < things->len; i++) {
        int node = g_array_index(things, Match, i).node;
        gboolean has_own_value = view_is_field(view, node) && !view_is_control(view, node);
        int item = has_own_value ? NO_NODE : item_around(view, node, NULL);
        int cell = item != NO_NODE
                       ? find_whole_text(view, region_of(view, item), value, expectation.exactly)
                       : NO_NODE;
        if (cell != NO_NODE && !view_contains(view, cell, node) &&
            !view_contains(view, node, cell) &&
            (expectation.negated || view_pressed_by(view, cell) <= item))
            return value_judge(context, cell, name, value, expectation);
    }
    return NULL;
}

Intent *judge_status(Context *context, const Predicate *predicate)
{
    const View *view = context->view;
    Span rest = predicate->rest;
    if (rest.to - rest.from != 2 || !span_starts(rest, "in") ||
        span_is_name((Span){rest.from + 1, rest.to}))
        return NULL;
    g_autofree char *status = span_text(rest), *name = span_text(predicate->subject);
    g_autoptr(GArray) things = find_all(context, predicate->subject, WANT_ANYTHING);
    int item =
        things->len == 1 ? item_around(view, g_array_index(things, Match, 0).node, NULL) : NO_NODE;
    int said = item != NO_NODE
                   ? find_whole_text(view, region_of(view, view_parent(view, item)), status, FALSE)
                   : NO_NODE;
    int entry = said != NO_NODE ? item_around(view, said, NULL) : NO_NODE;
    if (entry == NO_NODE || view_parent(view, entry) != view_parent(view, item) ||
        view_closest(view, said, "heading") != NO_NODE || view_pressed_by(view, said) > entry)
        return NULL;
    gboolean holds = find_whole_text(view, region_of(view, item), status, FALSE) != NO_NODE;
    g_autofree char *text = view_text(view, item);
    g_autofree char *found = text_quote(text);
    g_autofree char *expected =
        g_strdup_printf("%s %sto be %s", name, predicate->negated ? "not " : "", status);
    return verdict(context, item, holds != predicate->negated, expected, found);
}

/* "… is 27 in the row for Rita", and "… is Paid rather than Open". */
static Intent *check_value(Context *context, Span subject, Expectation expectation,
                           gboolean labelled_only)
{
    g_autoptr(Intent) whole = value_check(context, subject, expectation, labelled_only);
    if (whole != NULL && (expectation.negated ? verdict_is_false(whole) : verdict_holds(whole)))
        return g_steal_pointer(&whole);
    Span words = expectation.words;
    const Token *contrast = span_find_contrast(words);
    if (contrast != NULL && contrast > words.from && !expectation.negated) {
        expectation.words.to = contrast - (contrast[-1].kind == TOKEN_COMMA);
        g_autoptr(Intent) first = value_check(context, subject, expectation, labelled_only);
        expectation.negated = TRUE;
        expectation.words = (Span){contrast + 2, words.to};
        return first == NULL || !verdict_holds(first)
                   ? g_steal_pointer(&first)
                   : value_check(context, subject, expectation, labelled_only);
    }
    for (const Token *at = words.from + 1; at + 1 < words.to; at++) {
        Span place = {at, words.to};
        Region outer = context->scope, region;
        int node = NO_NODE;
        gboolean beside = span_eat(&place, BESIDE_WORDS);
        if (!beside && !span_eat(&place, PLACE_WORDS))
            continue;
        g_autoptr(Intent) missing = beside ? NULL : place_find(context, place, &region, &node);
        if (beside ? !place_around(context, place, &region) : missing != NULL)
            continue;
        expectation.words.to = at;
        context->scope = region;
        Intent *placed = value_check(context, subject, expectation, labelled_only);
        context->scope = outer;
        return placed;
    }
    /* Words left over would make any negated claim true. */
    gboolean runs_on =
        !span_is_literal(words) && span_find((Span){words.from + !span_is_empty(words), words.to},
                                             "or|nor|and|" PLACE_WORDS) != NULL;
    return expectation.negated && runs_on ? NULL : g_steal_pointer(&whole);
}

static Intent *judge_within(Context *context, Region region, const Predicate *predicate)
{
    Region outer = context->scope;
    context->scope = region;
    Presence presence = {predicate->negated, .as_text = predicate->kind == PREDICATE_SAYS};
    Intent *intent = judge_presence(context, predicate->rest, (Span){0}, presence);
    context->scope = outer;
    return intent;
}

/* Several alerts or headings may be there. Any may show it; none may, if that is the claim. */
static Intent *judge_within_any(Context *context, const GArray *regions, const Predicate *predicate)
{
    g_autoptr(Intent) each = NULL;
    for (guint i = 0; i < regions->len; i++) {
        g_clear_pointer(&each, intent_free);
        each = judge_within(context, g_array_index(regions, Match, i).region, predicate);
        if (each == NULL || verdict_holds(each) != predicate->negated)
            break;
    }
    return g_steal_pointer(&each);
}

/* "Every row shows Paid" is false of no rows at all. */
static Intent *judge_within_each(Context *context, const Predicate *predicate)
{
    Span things = predicate->subject;
    span_eat(&things, "every|each|all_of_the|all_the|all");
    span_eat(&things, "visible|listed|remaining");
    g_autoptr(GArray) regions = find_all(context, things, WANT_REGION);
    if (things.to - things.from == 1 && kind_eat_last(&(Span){things.from, things.to}) == NULL) {
        g_array_set_size(regions, 0);
        match_entries(context, things.from->word, regions);
    }
    g_autoptr(Intent) each = regions->len > 0 ? refuse_if_incomplete(context) : NULL;
    for (guint i = 0; i < regions->len && (each == NULL ? i == 0 : verdict_holds(each)); i++) {
        g_clear_pointer(&each, intent_free);
        each = judge_within(context, g_array_index(regions, Match, i).region, predicate);
    }
    return g_steal_pointer(&each);
}

static Intent *judge_contents(Context *context, const Predicate *predicate, const Kind *kind,
                              gboolean kind_alone)
{
    g_autoptr(GArray) regions = find_all(context, predicate->subject, WANT_REGION);
    if (kind_alone && kind == kind_named("heading") &&
        !span_starts((Span){predicate->subject.to - 1, predicate->subject.to}, "header"))
        keep_main_headings(context->view, regions);
    gboolean one_of_many = kind == kind_named("heading") || kind == kind_named("error") ||
                           (kind != NULL && (kind->traits & KIND_TEXT));
    if (regions->len > 0 && (kind_alone && one_of_many))
        return judge_within_any(context, regions, predicate);
    if (regions->len > 1 && span_starts(predicate->subject, "a|an"))
        return judge_within_any(context, regions, predicate);
    Region region;
    int node = NO_NODE;
    if (kind == NULL && place_around(context, predicate->subject, &region))
        return judge_within(context, region, predicate);
    g_autoptr(Intent) missing = place_find(context, predicate->subject, &region, &node);
    if (missing == NULL)
        return judge_within(context, region, predicate);
    return kind != NULL && (kind->traits & (KIND_CONTAINER | KIND_ITEM | KIND_VIEW)) &&
                   !(kind->traits & KIND_FIELD)
               ? g_steal_pointer(&missing)
               : NULL;
}

/* "Country includes France", "has the options A, B and C": what a dropdown offers. */
static Intent *judge_options(Context *context, int field, const Predicate *predicate)
{
    const View *view = context->view;
    Span names = predicate->rest;
    Span verb = {predicate->subject.to, names.from};
    if (!view_has_role(view, MIN(field + 1, view->count - 1), "option") ||
        !(span_eat(&names, "the_options|options") ||
          (span_find(verb, "include|includes|offer|offers") != NULL && span_is_name(names))) ||
        span_is_empty(names))
        return NULL;
    g_autoptr(GArray) parts = span_split_list(names);
    g_autofree char *subject = span_text(predicate->subject);
    g_autoptr(Intent) each = NULL;
    for (guint i = 0; i < parts->len && (each == NULL || verdict_holds(each)); i++) {
        g_autofree char *name = span_value(g_array_index(parts, Span, i));
        gboolean offered = FALSE;
        if (name == NULL || !span_is_name(g_array_index(parts, Span, i)))
            return NULL;
        for (int at = field + 1; at < view_end(view, field); at++)
            offered |=
                view_has_role(view, at, "option") && text_is_value(view_node(view, at)->name, name);
        g_autofree char *expected = g_strdup_printf("%s %sto offer \"%s\"", subject,
                                                    predicate->negated ? "not " : "", name);
        g_clear_pointer(&each, intent_free);
        each = verdict(context, field, offered != predicate->negated, expected,
                       offered ? "that option" : "no such option");
    }
    return g_steal_pointer(&each);
}

/* What follows a field, up to the next control or its label. */
static Region messages_of(const View *view, int field)
{
    int end = view_end(view, field);
    int limit = MIN(end + 12, view_end(view, MAX(view_closest(view, field, "form|dialog|row"), 0)));
    while (end < limit && !view_is_field(view, end) && !view_has_role(view, end, "label|button"))
        end++;
    return (Region){field, end, NO_NODE};
}

/* "The cart has 2 items", where all there is of the cart is a link with a number on it. */
static Intent *judge_badge(Context *context, const Predicate *predicate)
{
    const View *view = context->view;
    Expectation count = {COMPARE_IS, predicate->negated, .words = predicate->rest};
    if (!span_eat_last(&count.words, "item|items") || count.words.to - count.words.from != 1)
        return NULL;
    g_autoptr(GArray) things = find_all(context, predicate->subject, WANT_ANYTHING);
    int node = things->len == 1 ? g_array_index(things, Match, 0).node : NO_NODE;
    g_autofree char *text = view_has_role(view, node, "link|button") ? view_text(view, node) : NULL;
    double amount = 0;
    if (text == NULL || !text_read_amount(text, &amount, NULL) || strpbrk(text, "$.") != NULL)
        return NULL;
    g_autofree char *name = span_text(predicate->subject), *found = g_strdup_printf("%g", amount);
    return value_judge(context, NO_NODE, name, found, count);
}

static Intent *judge_text_shown(Context *context, const Predicate *predicate)
{
    Expectation expectation = expectation_of(predicate);
    Span subject = predicate->subject, bare = subject;
    span_eat(&bare, DETERMINERS);
    Intent *intent = NULL;
    const Kind *kind = kind_eat_last(&bare);
    g_autoptr(GArray) regions = find_all(context, subject, WANT_REGION);
    g_autoptr(GArray) fields = find_all(context, subject, WANT_FIELD);
    if (fields->len > 0 && g_array_index(fields, Match, 0).score < SCORE_SURE && regions->len > 0)
        g_array_set_size(fields, 0);
    /* A row's checkbox goes by the row's name, but holds no value. */
    if (fields->len > 0 &&
        view_has_role(context->view, g_array_index(fields, Match, 0).node, "checkbox") &&
        kind == NULL && regions->len > 0)
        g_array_set_size(fields, 0);
    if (fields->len == 1 &&
        (intent = judge_options(context, g_array_index(fields, Match, 0).node, predicate)) != NULL)
        return intent;
    Span message = predicate->rest;
    span_eat(&message, "the|a|an");
    if (fields->len == 1 && kind_eat_first(&message) == kind_named("error"))
        return judge_within(
            context, messages_of(context->view, g_array_index(fields, Match, 0).node), predicate);
    gboolean is_container =
        (kind != NULL && (kind->traits & (KIND_CONTAINER | KIND_ITEM | KIND_VIEW)) &&
         !(kind->traits & KIND_FIELD)) ||
        (kind == kind_named("heading") && span_is_empty(bare) && fields->len == 0) ||
        span_is((Span){subject.to - 1, subject.to}, "header") ||
        (regions->len > 0 && fields->len == 0 &&
         g_array_index(regions, Match, 0).score > SCORE_WHOLE + 6);
    Span things = predicate->rest;
    gboolean of_options = kind_eat_last(&things) == kind_named("option") ||
                          kind_eat_first(&things) == kind_named("option");
    /* "Rice has 15 jars" is about its row, where "Status shows Paid" is about its value. */
    gboolean of_owner = fields->len == 0 && span_find((Span){subject.to, predicate->rest.from},
                                                      "has|have|with") != NULL;
    /* "The cart" may be both a badge with a number and a panel. Neither may contain it. */
    if (predicate->negated && predicate->kind == PREDICATE_CONTAINS && fields->len == 0) {
        g_autoptr(Intent) inside = judge_within_any(context, regions, predicate);
        if (inside != NULL && verdict_is_false(inside))
            return g_steal_pointer(&inside);
    }
    if ((intent = judge_badge(context, predicate)) != NULL)
        return intent;
    if (!is_container && !of_options && !of_owner &&
        (intent = check_value(context, subject, expectation, TRUE)) != NULL)
        return intent;
    gboolean holds_things =
        is_container || of_options || of_owner || kind == NULL || kind == kind_named("error");
    if (holds_things &&
        (intent = judge_contents(context, predicate, kind, span_is_empty(bare))) != NULL)
        return intent;
    return check_value(context, subject, expectation_to_contain(predicate), FALSE);
}

static gboolean is_text_shown(Context *context, Predicate predicate)
{
    predicate.negated = FALSE;
    g_autoptr(Intent) shown = judge_text_shown(context, &predicate);
    return shown != NULL && verdict_holds(shown);
}

/* "status=500" and "class A" may be an attribute or text. They are absent only if they are neither,
 * and no attribute but a placeholder is ever shown. */
static Intent *judge_attribute_or_text(Context *context, const Predicate *predicate)
{
    Span rest = predicate->rest;
    gboolean is_announced = span_find(rest, "attribute") != NULL;
    gboolean has = span_find((Span){predicate->subject.to, rest.from}, "has|have") != NULL ||
                   span_find(rest, "placeholder") != NULL;
    g_autoptr(Intent) attribute =
        is_announced || has || predicate->kind == PREDICATE_CONTAINS
            ? attribute_check(context, predicate->subject, rest, predicate->negated)
            : NULL;
    gboolean is_absent = attribute != NULL && (predicate->negated ? verdict_holds(attribute)
                                                                  : verdict_is_false(attribute));
    if (attribute == NULL || (is_absent && !is_announced && is_text_shown(context, *predicate)))
        return judge_text_shown(context, predicate);
    return g_steal_pointer(&attribute);
}

Intent *judge_shows(Context *context, const Predicate *predicate)
{
    Span subject = predicate->subject, bare = subject;
    span_eat(&bare, DETERMINERS);
    if (span_is(bare, WHOLE_PAGE) ||
        (span_is(subject, "it") && context->memory->name == NULL && context->memory->element == 0))
        return judge_within(context, context->scope, predicate);
    if (span_starts(subject, "every|each|all") && !span_is_name(subject))
        return judge_within_each(context, predicate);
    Span any = subject;
    if (!span_is_name(subject) && !predicate->negated && span_eat(&any, "no|none_of_the")) {
        g_autoptr(GArray) entries = find_all(context, any, WANT_REGION);
        Predicate denied = {predicate->kind, any, predicate->rest, .negated = TRUE};
        return judge_within_any(context, entries, &denied);
    }
    if (span_is(predicate->rest, "focus|the_focus|keyboard_focus")) {
        static const Token focused = FIXED_WORD("focused");
        return state_check(context, subject, (Span){&focused, &focused + 1}, predicate->negated);
    }
    Intent *intent = browser_value_check(context, subject, expectation_to_contain(predicate));
    return intent != NULL ? intent : judge_attribute_or_text(context, predicate);
}

static Intent *judge_where_we_are(Context *context, Span page, gboolean negated)
{
    static const Token url = FIXED_WORD("url");
    if (page.to - page.from == 1 && strchr(page.from->text, '/') != NULL)
        return browser_value_check(context, (Span){&url, &url + 1},
                                   (Expectation){COMPARE_IS, negated, .words = page});
    return judge_page(context, page, negated);
}

/* "Is disabled", "is the active tab", "is selected in Delivery", "is open". */
static Intent *judge_state(Context *context, const Predicate *predicate)
{
    Span subject = predicate->subject, rest = predicate->rest, place = rest;
    if (span_eat(&place, "selected_in|selected_for|selected_as|chosen_in|chosen_for"))
        return value_check(context, place,
                           (Expectation){COMPARE_IS, predicate->negated, .words = subject}, TRUE);
    if (span_eat(&rest, "the") && kind_eat_last(&rest) == NULL && !span_eat_last(&rest, "one"))
        return NULL;
    span_eat_last(&rest, "again");
    Intent *intent = state_check(context, subject, rest, predicate->negated);
    /* "Is highlighted in the sidebar". */
    Span where = {rest.from + !span_is_empty(rest), rest.to};
    Region outer = context->scope, region;
    if (intent == NULL && span_eat(&where, "in|inside|within")) {
        g_autoptr(Intent) missing = place_find(context, where, &region, &(int){NO_NODE});
        context->scope = missing == NULL ? region : outer;
        if (missing == NULL)
            intent =
                state_check(context, subject, (Span){rest.from, rest.from + 1}, predicate->negated);
        context->scope = outer;
    }
    gboolean closes = span_is(rest, "close|closes|closed");
    if (intent != NULL || !(closes || span_is(rest, "open|opens|opened|available")))
        return intent;
    /* Only of a thing: "the status is open" is about a value. */
    Span bare = subject, label = subject;
    span_eat(&label, DETERMINERS);
    if (kind_eat_last(&bare) != NULL || kind_eat_first(&label) != NULL ||
        span_is(subject, PRONOUNS) || (label.from != subject.from && span_has_literal(label)))
        return judge_presence(context, subject, (Span){0},
                              (Presence){predicate->negated != closes});
    return NULL;
}

Intent *judge_is(Context *context, const Predicate *predicate)
{
    Span subject = predicate->subject, rest = predicate->rest;
    if (span_is(subject, "there")) {
        span_eat_last(&rest, "shown|displayed|listed|visible");
        return judge_presence(context, rest, (Span){0}, (Presence){predicate->negated});
    }
    if (span_is(subject, ACTORS) && span_eat(&rest, "on|at|taken_to|redirected_to|back_on|sent_to"))
        return judge_where_we_are(context, rest, predicate->negated);
    if (span_eat(&rest, "marked|marked_as|tagged|tagged_as|tagged_with|flagged|flagged_as") &&
        span_is_name(rest))
        return judge_contents(context,
                              &(Predicate){PREDICATE_CONTAINS, subject, rest, predicate->negated},
                              NULL, FALSE);
    Expectation expectation = expectation_of(predicate);
    Intent *intent = browser_value_check(context, subject, expectation);
    if (intent == NULL && predicate->kind == PREDICATE_IS && !span_is_capitalised(predicate->rest))
        intent = judge_state(context, predicate);
    if (intent == NULL && predicate->kind == PREDICATE_IS)
        intent = check_entry(context, subject, expectation);
    return intent != NULL ? intent : check_value(context, subject, expectation, FALSE);
}
