#include "agent/runner/step/executor.h"

#include "agent/resolve/form/order.h"
#include "agent/runner/errands/errands.h"
#include "agent/runner/tiers/cache.h"
#include "agent/runner/tiers/choosing.h"
#include "agent/runner/tiers/judging.h"
#include "agent/runner/tiers/planning.h"
#include "agent/runner/tiers/term_proposals.h"
#include "common/clock.h"

/* After a "no", the model is asked again if the page has changed, each time after twice as long. */
#define FIRST_REASK_MS 1000

/* How far the other tiers have got with the clause that the built-in one declines. */
typedef struct {
    Handover *handover;
    Cached cached;
    PbFailure *refusal; /* The model's. The built-in tier may yet read the clause. */
    PbClause *refused;  /* The record as it stood then. */
    guint page_hash;
    gint64 ask_at_us, reask_ms;
} Fallback;

static void fallback_clear(Fallback *fallback)
{
    g_clear_pointer(&fallback->handover, handover_free);
    cached_clear(&fallback->cached);
    message_free(fallback->refusal);
    message_free(fallback->refused);
    *fallback = (Fallback){0};
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Fallback, fallback_clear)

/* A missing target gets its whole wait, unless that would leave the model no time. */
static gint64 end_of_wait(const Execution *execution, const Move *move)
{
    const StepLimits *limits = &execution->step->limits;
    gint64 now_us = g_get_monotonic_time();
    gint64 since_us = execution->waiting_since_us != 0 ? execution->waiting_since_us : now_us;
    return since_us + MIN((move->patient ? limits->wait_ms : limits->expect_ms) * 1000,
                          (limits->deadline_us - since_us) / 2);
}

static void fallback_begin(Fallback *fallback, Execution *execution, const Declined *declined,
                           const Move *move)
{
    fallback_clear(fallback);
    fallback->handover = handover_new(execution, declined->is_check ? TASK_JUDGE : TASK_ACT,
                                      declined->words, declined->record);
    fallback->handover->patient = move->patient;
    fallback->cached = cache_find(fallback->handover);
    gboolean worth_waiting =
        fallback->cached.plans->len > 0 || (move->kind == MOVE_WAIT && !fallback->cached.judged);
    fallback->ask_at_us = worth_waiting ? end_of_wait(execution, move) : 0;
    fallback->reask_ms = FIRST_REASK_MS;
}

/* Returns: (nullable): a cached plan that can start on this page. */
static const GPtrArray *find_ready_plan(const Fallback *fallback, const PbScreen *screen)
{
    gboolean is_check = fallback->handover->brief.task == TASK_JUDGE;
    for (guint i = 0; i < fallback->cached.plans->len; i++) {
        const GPtrArray *orders = fallback->cached.plans->pdata[i];
        gboolean ready = TRUE;
        for (guint j = 0; j < (is_check ? orders->len : 1); j++)
            ready &= order_is_located(orders->pdata[j], screen);
        if (ready)
            return orders;
    }
    return NULL;
}

static guint hash_of(const PbScreen *screen)
{
    g_autofree char *text = screen_visible_text(screen);
    return g_str_hash(text) ^ g_str_hash(screen->url);
}

static gboolean is_time_to_ask(const Fallback *fallback, const PbScreen *screen)
{
    if (fallback->refusal == NULL)
        return deadline_passed(fallback->ask_at_us);
    return fallback->refusal->cause == PB_CAUSE_CHECK && deadline_passed(fallback->ask_at_us) &&
           hash_of(screen) != fallback->page_hash;
}

static PbFailure *run_tier(Fallback *fallback, const GPtrArray *ready)
{
    Handover *handover = fallback->handover;
    const GPtrArray *plans = fallback->cached.plans;
    const GPtrArray *stale = plans->len > 0 ? plans->pdata[0] : NULL;
    const GPtrArray *known = ready != NULL ? ready : stale;
    PbFailure *failure = NULL;
    if ((known == NULL ? fallback->refusal == NULL && !fallback->cached.judged
                       : cached_choice(known) != NULL) &&
        choosing_run(handover, cached_choice(known), &failure))
        return failure;
    if (handover->brief.task != TASK_JUDGE)
        return planning_run(handover, ready != NULL ? ready : stale);
    /* Checks are never healed. With no model to ask anew, the cached ones say what is missing. */
    return judging_run(handover, handover->model == NULL && ready == NULL ? stale : ready,
                       stale != NULL);
}

/* Each look has written the built-in tier's reading over it. */
static void restore_record(const Fallback *fallback)
{
    fallback->handover->record->tier = fallback->refused->tier;
    fallback->handover->record->judged = fallback->refused->judged;
    set_text(&fallback->handover->record->reading, fallback->refused->reading);
}

static PbFailure *wait_for_either(Execution *execution, Fallback *fallback, Move *move)
{
    gint64 wake_us = deadline_passed(fallback->ask_at_us) ? 0 : fallback->ask_at_us;
    PbFailure *reason = fallback->refusal != NULL ? message_copy(fallback->refusal)
                                                  : g_steal_pointer(&move->failure);
    execution_spare_idle_wait(execution, move->patient);
    PbFailure *failure = execution_wait(execution, move->patient, wake_us, reason);
    if (failure != NULL && fallback->refusal != NULL)
        restore_record(fallback);
    /* The wait ran out a moment before the other tiers' turn. */
    if (failure != NULL && fallback->refusal == NULL && failure->cause != PB_CAUSE_TIMEOUT) {
        g_clear_pointer(&failure, message_free);
        fallback->ask_at_us = 0;
    }
    return failure;
}

static PbFailure *fall_back(Execution *execution, Reading *reading, Fallback *fallback, Move *move)
{
    Handover *handover = fallback->handover;
    if (handover->model == NULL && fallback->cached.plans->len == 0)
        return execution_follow(execution, reading, move);
    const GPtrArray *ready = find_ready_plan(fallback, execution->screen);
    if (ready == NULL && !is_time_to_ask(fallback, execution->screen))
        return wait_for_either(execution, fallback, move);

    guint delivered = execution->actions_delivered;
    gint64 waiting_since_us = execution->waiting_since_us;
    fallback->page_hash = hash_of(execution->screen);
    g_autoptr(PbScreen) before = message_copy(execution->screen);
    PbFailure *failure = run_tier(fallback, ready);
    if (failure == NULL) {
        propose_term(handover, before);
        reading_skip_clause(reading);
        execution->waiting_since_us = 0;
        fallback_clear(fallback);
        return NULL;
    }
    gboolean may_change =
        failure->cause == PB_CAUSE_CHECK ? handover->record->judged : move->kind == MOVE_WAIT;
    if (ready != NULL || !may_change || failure->cause == PB_CAUSE_CANCELLED ||
        failure->cause == PB_CAUSE_TIMEOUT ||
        (handover->brief.task != TASK_JUDGE && execution->actions_delivered != delivered))
        return failure;
    message_free(fallback->refusal);
    message_free(fallback->refused);
    fallback->refusal = failure;
    fallback->refused = message_copy(handover->record);
    handover->record->judged = FALSE;
    fallback->ask_at_us = deadline_in_ms(fallback->reask_ms);
    fallback->reask_ms *= 2;
    execution->waiting_since_us = waiting_since_us;
    return wait_for_either(execution, fallback, move);
}

/* For a test that is being proved. Returns: whether the clause has been passed over. */
static gboolean leave_out(const RunningStep *step, Reading *reading, const Move *move)
{
    const PbFault *fault = step->test->spec != NULL ? step->test->spec->fault : NULL;
    PbStepResult *result = step->result;
    return fault != NULL && fault->kind == PB_FAULT_KIND_SKIPPED && fault->step == result->index &&
           fault->clause + 1 == result->n_clauses && !result->faulted && move->kind != MOVE_DONE &&
           (result->faulted = reading_skip_instruction(reading));
}

static PbFailure *execute(Execution *execution, Reading *reading)
{
    g_auto(Fallback) fallback = {0};
    PbFailure *failure = NULL;
    while (failure == NULL && !reading_is_finished(reading)) {
        if (errand_try(execution, reading, &failure) ||
            (failure = execution_look(execution)) != NULL)
            continue;
        g_auto(Move) move = execution_next_move(execution, reading);
        if (leave_out(execution->step, reading, &move))
            continue;
        g_auto(Declined) declined = {0};
        if ((move.kind != MOVE_WAIT && move.kind != MOVE_FAIL) ||
            !reading_declined(reading, &declined)) {
            failure = execution_follow(execution, reading, &move);
            continue;
        }
        if (declined.only_reads && execution->step->spec->capture != NULL) {
            set_text(&declined.record->reading, "left to the step's capture");
            reading_skip_clause(reading);
            continue;
        }
        if (fallback.handover == NULL || fallback.handover->record != declined.record ||
            !g_str_equal(fallback.handover->clause, declined.words))
            fallback_begin(&fallback, execution, &declined, &move);
        failure = fall_back(execution, reading, &fallback, &move);
    }
    return failure;
}

static void explain_lost_terms(const PbStepResult *result)
{
    for (gsize i = 0; result->failure != NULL && i < result->n_terms; i++) {
        const PbTerm *term = result->terms[i]->term;
        if (result->terms[i]->fit == PB_TERM_FIT_LOST)
            set_textf(
                &result->failure->hint,
                "The project's term \"the %s\" no longer fits this page. Point at it again in "
                "Studio, or remove it with `agent-qa terms forget`.",
                term->words);
    }
}

static gboolean can_pass_look(const Execution *execution)
{
    return !execution->stale && *execution->screen->pending == '\0' &&
           !step_secrets_any_spelled(execution->step->secrets);
}

PbScreen *executor_run(RunningStep *step, const char *sentence, const GPtrArray *phrases)
{
    RunningTest *test = step->test;
    PbStepResult *result = step->result;
    g_autoptr(Reading) reading = reading_new(
        sentence, test->memory, (PbPhrase *const *)phrases->pdata, phrases->len, result);
    /* A check gets a look of its own, unless one has just followed an action. */
    if (!test->passed.follows_action && !reading_is_at_instruction(reading))
        test_drop_look(test);
    Execution execution = {step, step_take_passed_look(step)};
    execution.stale = execution.screen == NULL;
    memory_report_terms(test->memory, NULL);
    result->failure = execute(&execution, reading);
    memory_report_terms(test->memory, result);
    explain_lost_terms(result);
    if (result->failure != NULL)
        reading_place_failure(reading, result->failure);
    if (result->failure != NULL && execution.screen != NULL)
        reading_suggest(reading, execution.screen, result->failure);
    if (result->failure != NULL || !can_pass_look(&execution))
        return execution.screen;
    step_pass_look(step, execution.screen, execution.actions_delivered > 0);
    return NULL;
}
