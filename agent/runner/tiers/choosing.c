#include "agent/runner/tiers/choosing.h"

#include "agent/model/audit.h"
#include "agent/model/ballot.h"
#include "agent/model/wording.h"
#include "agent/resolve/form/order.h"
#include "agent/resolve/ground/locators/locator.h"
#include "agent/runner/tiers/ask_model.h"
#include "agent/runner/tiers/cache.h"

static PbFailure *follow(Handover *handover, const PbOrder *order, PbTier tier)
{
    Execution *execution = handover->execution;
    Memory *memory = execution->step->test->memory;
    g_autoptr(PbTerm) term = term_supposing(order->value, order->element);
    g_autofree char *element = locator_describe(order->element);
    execution->waiting_since_us = 0;
    memory_suppose(memory, term);
    PbFailure *failure = execution_read(execution, handover->clause, handover->record);
    memory_withdraw(memory);
    handover_add_done(handover, order);
    handover->record->tier = tier;
    /* A mismatch is also what a wrong choice would give, unless the choice has passed before. */
    if (failure != NULL && failure->cause == PB_CAUSE_CHECK && tier == PB_TIER_MODEL)
        failure->cause = PB_CAUSE_NOT_UNDERSTOOD;
    if (failure != NULL)
        set_textf(&failure->hint,
                  "A model took \"%s\" to be the %s. If that is wrong, use the page's own words.",
                  order->value, element);
    else
        cache_learn(handover);
    return failure;
}

static PbFailure *cast(Handover *handover, const Choices *choices, gboolean reversed, int *vote)
{
    g_autofree char *instructions = ballot_instructions(handover->brief.rules);
    g_autofree char *prompt =
        ballot_prompt(handover->background, handover->clause, choices, reversed);
    g_autoptr(json_t) schema = ballot_schema(choices);
    g_autoptr(json_t) answer = NULL;
    PbFailure *failure = ask_model_in_words(handover, instructions, prompt, schema, &answer);
    *vote = ballot_read(choices, reversed, answer);
    return failure;
}

/* A model that is guessing picks by position, and so picks another from the list turned round. */
static PbFailure *elect(Handover *handover, const Choices *choices, int *vote)
{
    PbFailure *failure = cast(handover, choices, FALSE, vote);
    int second = *vote;
    if (failure == NULL && *vote >= 0 && choices->candidates->len > 1)
        failure = cast(handover, choices, TRUE, &second);
    *vote = second == *vote ? *vote : VOTE_NONE;
    return failure;
}

static Choices *find_choices(const Handover *handover, const PbOrder *lost)
{
    const char *clause = handover->clause;
    if (handover->model == NULL || wording_compares(clause) || wording_is_fleeting(clause) ||
        wording_branches(clause) || wording_is_optional(clause))
        return NULL;
    g_autoptr(Choices) choices =
        choices_find(handover->execution->screen, handover->execution->step->test->memory, clause);
    for (guint i = choices != NULL && lost != NULL ? choices->candidates->len : 0; i-- > 0;)
        if (audit_is_other_control(lost->element, CANDIDATE_AT(choices, i)->term->element))
            g_array_remove_index(choices->candidates, i);
    return choices != NULL && choices->candidates->len > 0 ? g_steal_pointer(&choices) : NULL;
}

static PbFailure *report_loss(const PbOrder *lost)
{
    g_autofree char *element = locator_describe(lost->element);
    PbFailure *failure = failure_new(PB_CAUSE_ACTION, "The page has no %s.", element);
    set_text(
        &failure->hint,
        "It was there when this step was cached. If the page changed on purpose, run once with a model and --refresh-cache.");
    return failure;
}

static void note_healing(PbClause *record, const PbOrder *lost, const PbOrder *order)
{
    g_autofree char *before = locator_describe(lost->element),
                    *after = locator_describe(order->element);
    set_text(&record->healed_from, before);
    set_text(&record->healed_to, after);
}

gboolean choosing_run(Handover *handover, const PbOrder *cached, PbFailure **failure)
{
    RunningStep *step = handover->execution->step;
    if (cached != NULL && order_is_located(cached, handover->execution->screen)) {
        *failure = follow(handover, cached, PB_TIER_CACHE);
        return TRUE;
    }
    gboolean may_ask =
        cached == NULL || (handover->brief.task != TASK_JUDGE && handover->model != NULL &&
                           step->healings++ < handover->model->max_healing);
    g_autoptr(Choices) choices = may_ask ? find_choices(handover, cached) : NULL;
    int vote = VOTE_PAGE;
    if (choices != NULL && (*failure = elect(handover, choices, &vote)) != NULL)
        return TRUE;
    if (vote >= 0) {
        PbOrder order = PB_ORDER__INIT;
        order.verb = ORDER_MEANS;
        order.value = choices->words;
        order.element = CANDIDATE_AT(choices, vote)->term->element;
        if (cached != NULL)
            note_healing(handover->record, cached, &order);
        *failure = follow(handover, &order, PB_TIER_MODEL);
    } else if (cached != NULL) {
        *failure = report_loss(cached);
    } else if (vote == VOTE_NONE) {
        handover->record->tier = PB_TIER_MODEL;
        *failure = failure_new(PB_CAUSE_NOT_UNDERSTOOD,
                               "The model could not tell which element is \"%s\".", choices->words);
        set_text(&(*failure)->hint, "Use the page's own words, or try a stronger model.");
    }
    return vote != VOTE_PAGE || cached != NULL;
}
