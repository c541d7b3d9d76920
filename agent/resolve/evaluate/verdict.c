#include "agent/resolve/evaluate/unseen.h"
#include "agent/resolve/text/text.h"

static Verdict with_sense(const Trial *trial, Verdict verdict)
{
    verdict.truth = trial->claim->negated ? truth_not(verdict.truth) : verdict.truth;
    return verdict;
}

/* Several things that fit the words equally must agree. */
static Verdict agree(Verdict a, Verdict b)
{
    if (a.found == NULL || a.truth == b.truth)
        return verdict_and(a, b);
    Verdict neither =
        g_str_has_prefix(a.found, "several")
            ? verdict_new(TRUTH_UNKNOWN, NULL, "%s", a.found)
            : verdict_new(TRUTH_UNKNOWN, NULL, "several things fit, with %s and with %s", a.found,
                          b.found);
    verdict_clear(&a);
    verdict_clear(&b);
    return neither;
}

static Verdict judge_thing(const Trial *trial, const Thing *thing)
{
    return trial->claim->predicate == PB_PREDICATE_STATE       ? judge_state(trial, thing)
           : trial->claim->predicate == PB_PREDICATE_ATTRIBUTE ? judge_attribute(trial, thing)
                                                               : judge_value(trial, thing);
}

static Verdict judge_counter(const Trial *trial, const Thing *control)
{
    g_autofree char *text = thing_text(trial->outline, control);
    double count = 0;
    Truth truth = TRUTH_UNKNOWN;
    /* A pager says "1-10 of 57", or "Total 57". */
    g_autoptr(GRegex) total =
        g_regex_new("(?:\\d of|\\btotal:?) (\\d[\\d,]*)\\b(?! pages| of\\b| \\S+ selected)",
                    G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *figure =
        thing_is(control, KINDS_PRESSED) ? g_strdup(text)
        : g_regex_match(total, text, 0, &match) &&
                !g_regex_match_simple("page \\d+ of", text, G_REGEX_CASELESS, 0)
            ? g_match_info_fetch(match, 1)
            : g_strdup("");
    if (text_read_amount(figure, &count, NULL))
        quantity_holds(trial->claim->amount, count, &truth);
    return verdict_quoting(truth, control, text);
}

static Verdict judge_one(const Trial *trial, const Subject *subject, guint index)
{
    const PbClaim *claim = trial->claim;
    const Thing *thing = choice_thing(&subject->things, index);
    if (subject->inner == NULL)
        return judge_thing(trial, thing);
    const Choice *inner = &g_array_index(subject->inner, Choice, index * subject->inner_count);
    Verdict all = {0};
    for (guint i = 0; claim->field != NULL && i < inner->matches->len; i++)
        all = agree(all, judge_thing(trial, choice_thing(inner, i)));
    if (claim->field == NULL && claim->amount != NULL && inner->found->within == NULL &&
        thing_is(thing, KINDS_PRESSED | KIND_PAGER | KIND_FOOTER | KIND_TOOLBAR))
        return judge_counter(trial, thing);
    g_autoptr(GPtrArray) choices = g_ptr_array_new();
    for (guint i = 0; claim->field == NULL && i < subject->inner_count; i++) {
        all = verdict_and(all, judge_presence(trial, &inner[i], claim->amount));
        g_ptr_array_add(choices, (gpointer)&inner[i]);
    }
    return claim->only && all.truth == TRUTH_TRUE ? verdict_and(all, judge_only(trial, choices))
                                                  : all;
}

static Verdict judge_many(const Trial *trial, const Subject *subject)
{
    const PbQuantity *quantity = trial->claim->quantity;
    guint total = subject->things.matches->len, held = 0, unknown = 0;
    const Thing *example = NULL, *exception = NULL;
    for (guint i = 0; i < total; i++) {
        /* "Every row is not…" and "No row is not…" are about each row. */
        g_auto(Verdict) one = with_sense(trial, judge_one(trial, subject, i));
        held += one.truth == TRUTH_TRUE;
        unknown += one.truth == TRUTH_UNKNOWN;
        example = one.truth == TRUTH_TRUE && example == NULL ? choice_thing(&subject->things, i)
                                                             : example;
        exception = one.truth == TRUTH_FALSE && exception == NULL
                        ? choice_thing(&subject->things, i)
                        : exception;
    }
    gboolean is_all = total > 0 && (quantity->number == 0 || (guint)quantity->number == total);
    Truth least = truth_of(held == total && is_all),
          most = truth_of(held + unknown == total && is_all);
    if (!quantity->every && (!quantity_holds(quantity, held, &least) ||
                             !quantity_holds(quantity, held + unknown, &most)))
        least = TRUTH_UNKNOWN;
    gboolean is_partial =
        total > 0 &&
        outline_partial_collection(
            trial->outline, outline_around(trial->outline, choice_thing(&subject->things, 0)->node,
                                           KINDS_COLLECTION | KIND_PAGE)) != NULL;
    gboolean is_sure = least == most &&
                       (total == 0 || !outline_has_merged_cells(
                                          trial->outline, choice_thing(&subject->things, 0))) &&
                       (unknown == 0 || quantity->every ||
                        quantity->comparison != PB_COMPARISON_IS || held > (guint)quantity->number);
    if (!is_sure || is_partial)
        return verdict_new(TRUTH_UNKNOWN, NULL,
                           is_partial ? "the list draws only some of its items"
                                      : "it cannot be told of each of them");
    Verdict verdict = verdict_new(least, quantity->every && exception != NULL ? exception : example,
                                  "that it is so of %u of %u", held, total);
    verdict.rests_on_absence = TRUE;
    return verdict;
}

static Verdict judge_subject(const Trial *trial, const Subject *subject)
{
    const PbClaim *claim = trial->claim;
    if (claim->predicate == PB_PREDICATE_SHOWN || claim->predicate == PB_PREDICATE_LISTED) {
        if (claim->quantity != NULL && claim->quantity->every && claim->quantity->number == 0)
            return verdict_new(TRUTH_UNKNOWN, NULL,
                               "the page does not tell how many there should be");
        if (claim->quantity != NULL && claim->negated && claim->anchor != NULL &&
            claim->quantity->comparison != PB_COMPARISON_IS)
            return verdict_new(TRUTH_UNKNOWN, NULL,
                               "\"some\" with a \"not\" can be read in two ways");
        return with_sense(trial, judge_presence(trial, &subject->things, claim->quantity));
    }
    if (claim->quantity != NULL && !g_str_equal(claim->topic, "objects"))
        return judge_many(trial, subject);
    gboolean needs_all = claim->only || (claim->amount != NULL &&
                                         claim->amount->comparison != PB_COMPARISON_AT_LEAST &&
                                         claim->amount->comparison != PB_COMPARISON_MORE);
    gboolean any_will_do = (subject->things.found->indefinite && !needs_all) ||
                           claim->quantity != NULL || g_str_equal(claim->topic, "gist");
    Verdict all = {0};
    for (guint i = 0; i < subject->things.matches->len; i++) {
        if (choice_thing(&subject->things, i)->departed && !trial->counts_departed)
            continue;
        Verdict one = judge_one(trial, subject, i);
        one.truth = any_will_do ? truth_not(one.truth) : one.truth;
        all = any_will_do ? verdict_and(all, one) : agree(all, one);
    }
    if (all.found == NULL) {
        all = verdict_new(TRUTH_FALSE, NULL, "none");
        all.rests_on_absence = TRUE;
    } else if (any_will_do) {
        all.truth = truth_not(all.truth);
    }
    return with_sense(trial, all);
}

static Verdict judge_subjects(const Trial *trial, const Case *grounded)
{
    const PbClaim *claim = trial->claim;
    Verdict all = {0};
    g_autoptr(GPtrArray) choices = g_ptr_array_new();
    for (guint i = 0; i < grounded->subjects->len; i++) {
        all = verdict_and(all, judge_subject(trial, SUBJECT_AT(grounded, i)));
        g_ptr_array_add(choices, &SUBJECT_AT(grounded, i)->things);
    }
    if (!claim->only || claim->predicate == PB_PREDICATE_HAS)
        return all;
    if (claim->negated) {
        verdict_clear(&all);
        return verdict_new(TRUTH_UNKNOWN, NULL, "\"only\" with a \"not\" can be read in two ways");
    }
    if (grounded->keys != NULL)
        return verdict_and(verdict_new(truth_of(grounded->keys->len == 1), grounded->keys->pdata[0],
                                       "%u of those", grounded->keys->len),
                           all);
    return all.truth == TRUTH_TRUE
               ? verdict_and((claim->predicate == PB_PREDICATE_STATE ? judge_only_in_state
                                                                     : judge_only)(trial, choices),
                             all)
               : all;
}

static Verdict judge(const Trial *trial, const Case *grounded)
{
    switch (trial->claim->predicate) {
    case PB_PREDICATE_FACT:
        return with_sense(trial, judge_fact(trial));
    case PB_PREDICATE_EVENT:
        return with_sense(trial, judge_event(trial));
    case PB_PREDICATE_ORDER:
        return with_sense(trial, judge_order(trial, grounded));
    case PB_PREDICATE_SORTED:
        return with_sense(trial, judge_sorted(trial, grounded->keys));
    case PB_PREDICATE_SAID:
        return judge_presence(trial, &SUBJECT_AT(grounded, 0)->things, NULL);
    default:
        return judge_subjects(trial, grounded);
    }
}

Verdict evaluate(Finder *finder, const Case *grounded, Inquiry *inquiry, gboolean is_patient)
{
    const PbClaim *claim = grounded->claim;
    const View *view = finder->outline->view;
    Trial trial = {finder, finder->outline, claim, inquiry,
                   !claim->ceased && !(is_patient && claim->negated)};
    Verdict verdict = judge(&trial, grounded);
    gboolean denies = claim->negated != (claim->quantity != NULL && !claim->quantity->every &&
                                         claim->quantity->comparison == PB_COMPARISON_IS &&
                                         claim->quantity->number == 0);
    if (grounded->is_guessed && verdict.truth == truth_of(denies)) {
        g_autofree char *found = g_steal_pointer(&verdict.found);
        verdict.truth = TRUTH_UNKNOWN;
        verdict.found = g_strconcat(found, ", in something that may not be what is meant", NULL);
    }
    gboolean needs_page = verdict.rests_on_absence && claim->predicate != PB_PREDICATE_EVENT;
    gboolean is_blank = view_runs(view, 0) + view_fields(view, 0) + view_controls(view, 0) == 0;
    const char *doubt = !needs_page || verdict.truth != TRUTH_TRUE ? ""
                        : view->screen->dialog != NULL ? "a dialog of the browser hides the page"
                        : is_blank                     ? "the page is blank"
                                                       : view->screen->incomplete;
    if (*doubt == '\0' && (!needs_page || (doubt = unseen_doubt(&trial, &verdict)) == NULL))
        return verdict;
    verdict_clear(&verdict);
    return verdict_new(TRUTH_UNKNOWN, NULL, "%s", doubt);
}
