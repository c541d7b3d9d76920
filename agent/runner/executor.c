#include "agent/runner/executor.h"

#include "agent/runner/consult.h"
#include "agent/runner/step.h"
#include "common/clock.h"

typedef struct {
    Session *session;
    StepLimits limits;
    Reading *reading;
    PbScreen *screen;
    gboolean stale;
    /* When the clause began to wait for what it needs; 0 while it makes progress. */
    gint64 waiting_since_us;
} Execution;

static PbFailure *look(Execution *execution)
{
    g_autoptr(GError) error = NULL;
    gint64 settle_by = deadline_in_ms(MAX(execution->limits.expect_ms, SETTLE_MS));
    PbScreen *screen =
        session_look(execution->session, MIN(settle_by, execution->limits.deadline_us), &error);
    if (screen == NULL)
        return failure_from_error(error);
    message_free(execution->screen);
    execution->screen = screen;
    execution->stale = FALSE;
    return NULL;
}

/* Takes @reason. Returns: (transfer full): @reason once the time is up, else NULL. */
static PbFailure *wait_or_give_up(Execution *execution, gboolean patient, PbFailure *reason)
{
    if (execution->waiting_since_us == 0)
        execution->waiting_since_us = g_get_monotonic_time();
    gint64 allowed_ms = patient ? execution->limits.wait_ms : execution->limits.expect_ms;
    gint64 left_ms = allowed_ms - elapsed_ms(execution->waiting_since_us);
    Session *session = execution->session;
    if ((left_ms <= 0 || deadline_passed(execution->limits.deadline_us)) &&
        session->step.delivered && step_try_again(session, reason)) {
        execution->limits = session->step.limits;
        execution->waiting_since_us = 0;
        return wait_or_give_up(execution, patient, reason);
    }
    if (left_ms <= 0)
        return reason;
    if (deadline_passed(execution->limits.deadline_us)) {
        reason->cause = PB_CAUSE_TIMEOUT;
        return reason;
    }
    message_free(reason);
    Driver *driver = execution->session->driver;
    driver->ops->wait_for_change(driver,
                                 MIN(deadline_in_ms(left_ms), execution->limits.deadline_us));
    execution->stale = TRUE;
    return NULL;
}

static PbFailure *act(Execution *execution, const Move *move)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *answer = NULL;
    const PbAction *action = move->action;
    execution->stale = TRUE;
    if (session_act(execution->session, action, &answer, execution->limits.deadline_us, &error)) {
        reading_acted(execution->reading, action, answer);
        if (action->verb != PB_VERB_INSPECT)
            execution->waiting_since_us = 0;
        return NULL;
    }
    if (*action->target != '\0') {
        g_autofree char *verb =
            g_strdelimit(g_strdup(enum_word(&pb_verb__descriptor, action->verb)), "_", ' ');
        g_prefix_error(&error, "cannot %s %s: ", verb, action->target);
    }
    PbFailure *failure = failure_from_error(error);
    if (error_is(error, QA_ERROR_DEADLINE) && deadline_passed(execution->limits.deadline_us))
        failure->cause = PB_CAUSE_TIMEOUT;
    return error_is(error, QA_ERROR_ABORTED) ? wait_or_give_up(execution, move->patient, failure)
                                             : failure;
}

static PbFailure *execute(Execution *execution)
{
    PbFailure *failure = NULL;
    while (failure == NULL && !reading_is_finished(execution->reading)) {
        if (execution->stale && (failure = look(execution)) != NULL)
            break;
        g_auto(Move) move = reading_next(execution->reading, execution->screen);
        if (move.kind == MOVE_FAIL)
            failure = g_steal_pointer(&move.failure);
        else if (move.kind == MOVE_WAIT)
            failure = wait_or_give_up(execution, move.patient, g_steal_pointer(&move.failure));
        else if (deadline_passed(execution->limits.deadline_us))
            failure = failure_new(PB_CAUSE_TIMEOUT, "The time ran out.");
        else if (move.kind == MOVE_ACT)
            failure = act(execution, &move);
        else
            execution->waiting_since_us = 0;
    }
    return failure;
}

/* The project's phrases do not apply to a model's sentences. */
static PbFailure *execute_answer(Execution *execution, char *const *sentences)
{
    Session *session = execution->session;
    Reading *own = execution->reading;
    PbFailure *failure = NULL;
    /* The page may have changed while the model thought. */
    execution->stale = TRUE;
    for (; failure == NULL && *sentences != NULL; sentences++) {
        g_autoptr(Reading) reading =
            reading_new(*sentences, session->memory, NULL, 0, session->step.result);
        execution->reading = reading;
        execution->waiting_since_us = 0;
        failure = execute(execution);
    }
    execution->reading = own;
    return failure;
}

static gboolean may_consult(const Execution *execution, const PbFailure *failure)
{
    const Session *session = execution->session;
    return failure != NULL && session->test != NULL && session->test->model != NULL &&
           session->step.result != NULL && execution->screen != NULL &&
           execution->screen->dialog == NULL &&
           (failure->cause == PB_CAUSE_NOT_UNDERSTOOD || failure->cause == PB_CAUSE_ACTION);
}

static PbFailure *past_limit(const char *key, guint limit)
{
    return failure_new(PB_CAUSE_ACTION,
                       "The step needs more than use.planner.%s (%u). Split it, or raise that.",
                       key, limit);
}

static PbFailure *execute_with_model(Execution *execution)
{
    for (guint turns = 0, actions = 0;; turns++) {
        g_autoptr(PbFailure) own = execute(execution);
        Declined declined = {0};
        if (!may_consult(execution, own) || !reading_declined(execution->reading, &declined))
            return g_steal_pointer(&own);
        G_GNUC_UNUSED g_autofree char *words = declined.words;
        const PbModel *model = execution->session->test->model;
        if (turns == model->max_turns)
            return past_limit("maxPlanningTurns", model->max_turns);
        g_auto(GStrv) sentences = NULL;
        PbFailure *failure = consult_model(execution->session, &declined, execution->screen,
                                           execution->limits.deadline_us, &sentences);
        if (failure == NULL && !declined.is_check &&
            (actions += g_strv_length(sentences)) > model->max_actions)
            return past_limit("maxActions", model->max_actions);
        if (failure != NULL || (failure = execute_answer(execution, sentences)) != NULL)
            return failure;
        reading_skip_clause(execution->reading);
    }
}

PbScreen *executor_run(Session *session, const char *sentence, StepLimits limits,
                       PbStepResult *result)
{
    g_autoptr(Reading) reading =
        reading_new(sentence, session->memory, (PbPhrase *const *)session->step.phrases->pdata,
                    session->step.phrases->len, result);
    Execution execution = {session, limits, reading, .stale = TRUE};
    result->failure = execute_with_model(&execution);
    return execution.screen;
}
