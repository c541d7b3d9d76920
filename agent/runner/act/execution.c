#include "agent/runner/act/execution.h"

#include "common/clock.h"

/* Enough for what a browser does by itself, such as decoding an image. */
#define DORMANT_AFTER_MS 1000

PbFailure *execution_look(Execution *execution)
{
    if (!execution->stale)
        return NULL;
    g_autoptr(GError) error = NULL;
    execution->looked_us = g_get_monotonic_time();
    PbScreen *screen = step_look(execution->step, step_settle_by(execution->step), &error);
    if (screen == NULL)
        return failure_from_error(error);
    step_free_look(execution->step, execution->screen);
    execution->screen = screen;
    execution->stale = FALSE;
    return NULL;
}

Move execution_next_move(Execution *execution, Reading *reading)
{
    return reading_next_in(reading, test_outline_of(execution->step->test, execution->screen));
}

/* Whoever asks for more than the usual wait may know of something that the page does not show. */
static gboolean is_usual_wait(const RunningStep *step, gboolean patient)
{
    return !patient && step->spec->timeout_ms == 0 && step->limits.expect_ms <= USUAL_EXPECT_MS &&
           step->job->spec->interaction == PB_INTERACTION_UNSPECIFIED;
}

void execution_spare_idle_wait(Execution *execution, gboolean patient)
{
    const RunningStep *step = execution->step;
    Driver *driver = step->test->session->driver;
    gint64 waited_ms = elapsed_ms(execution->waiting_since_us);
    if (execution->waiting_since_us != 0 && waited_ms >= DORMANT_AFTER_MS &&
        is_usual_wait(step, patient) && driver->ops->is_dormant != NULL &&
        driver->ops->is_dormant(driver, DORMANT_AFTER_MS + elapsed_ms(execution->looked_us),
                                step->limits.expect_ms - waited_ms))
        execution->waiting_since_us -= step->limits.expect_ms * 1000;
}

PbFailure *execution_wait(Execution *execution, gboolean patient, gint64 wake_us, PbFailure *reason)
{
    RunningStep *step = execution->step;
    const StepLimits *limits = &step->limits;
    if (execution->waiting_since_us == 0)
        execution->waiting_since_us = g_get_monotonic_time();
    gint64 left_ms =
        (patient ? limits->wait_ms : limits->expect_ms) - elapsed_ms(execution->waiting_since_us);
    if ((left_ms <= 0 || deadline_passed(limits->deadline_us)) && step->delivered &&
        step_try_again(step, reason)) {
        execution->waiting_since_us = 0;
        return execution_wait(execution, patient, wake_us, reason);
    }
    if (left_ms <= 0)
        return reason;
    if (deadline_passed(limits->deadline_us)) {
        reason->cause =
            reason->cause == PB_CAUSE_ENVIRONMENT || reason->cause == PB_CAUSE_NOT_UNDERSTOOD
                ? reason->cause
                : PB_CAUSE_TIMEOUT;
        return reason;
    }
    message_free(reason);
    gint64 until_us = MIN(deadline_in_ms(left_ms), limits->deadline_us);
    Driver *driver = step->test->session->driver;
    driver->ops->wait_for_change(driver, wake_us != 0 ? MIN(wake_us, until_us) : until_us);
    execution->stale = TRUE;
    return NULL;
}

static PbFailure *act(Execution *execution, Reading *reading, const Move *move)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *answer = NULL;
    const PbAction *action = move->action;
    gint64 deadline_us = execution->step->limits.deadline_us;
    execution->stale = TRUE;
    gboolean done = step_act(execution->step, action, &answer, &error);
    if (action->verb != PB_VERB_INSPECT && !error_is(error, QA_ERROR_ABORTED)) {
        execution->actions_delivered++;
        execution->waiting_since_us = 0;
    }
    execution->sees_whole_lists =
        action->verb == PB_VERB_INSPECT && g_str_equal(action->text, "lists");
    if (done) {
        reading_acted(reading, action, answer);
        return NULL;
    }
    if (*action->target != '\0') {
        g_autofree char *verb =
            g_strdelimit(g_strdup(enum_word(&pb_verb__descriptor, action->verb)), "_", ' ');
        g_prefix_error(&error, "cannot %s %s: ", verb, action->target);
    }
    PbFailure *failure = failure_from_error(error);
    if (error_is(error, QA_ERROR_DEADLINE) && deadline_passed(deadline_us))
        failure->cause = PB_CAUSE_TIMEOUT;
    return error_is(error, QA_ERROR_ABORTED) ? execution_wait(execution, move->patient, 0, failure)
                                             : failure;
}

PbFailure *execution_follow(Execution *execution, Reading *reading, Move *move)
{
    if (move->kind == MOVE_FAIL)
        return g_steal_pointer(&move->failure);
    if (move->kind == MOVE_WAIT) {
        execution_spare_idle_wait(execution, move->patient);
        return execution_wait(execution, move->patient, 0, g_steal_pointer(&move->failure));
    }
    if (deadline_passed(execution->step->limits.deadline_us))
        return failure_new(PB_CAUSE_TIMEOUT, "The time ran out.");
    if (move->kind == MOVE_ACT)
        return act(execution, reading, move);
    execution->stale |= execution->sees_whole_lists;
    execution->sees_whole_lists = FALSE;
    execution->waiting_since_us = 0;
    return NULL;
}

static void add_to_record(PbClause *record, const PbClause *part)
{
    for (gsize i = 0; i < part->n_actions; i++)
        APPEND(record, actions, message_copy(part->actions[i]));
    if (part->box == NULL)
        return;
    set_text(&record->target, part->target);
    message_free(record->box);
    record->box = message_copy(part->box);
}

static PbFailure *finish(Execution *execution, Reading *reading, gboolean may_wait)
{
    PbFailure *failure = NULL;
    while (failure == NULL && !reading_is_finished(reading) &&
           (failure = execution_look(execution)) == NULL) {
        g_auto(Move) move = execution_next_move(execution, reading);
        if (move.kind == MOVE_WAIT && !may_wait)
            move.kind = MOVE_FAIL;
        failure = execution_follow(execution, reading, &move);
    }
    return failure;
}

PbFailure *execution_obey(Execution *execution, const PbOrder *order, gboolean may_wait,
                          PbClause *record)
{
    g_autoptr(PbStepResult) own = pb_step_result_new();
    g_autoptr(Reading) reading = reading_new_for_order(order, execution->step->test->memory, own);
    PbFailure *failure = finish(execution, reading, may_wait);
    if (own->n_clauses > 0)
        add_to_record(record, own->clauses[0]);
    return failure;
}

PbFailure *execution_read(Execution *execution, const char *words, PbClause *record)
{
    g_autoptr(PbStepResult) own = pb_step_result_new();
    g_autoptr(Reading) reading = reading_new(words, execution->step->test->memory, NULL, 0, own);
    PbFailure *failure = finish(execution, reading, TRUE);
    for (gsize i = 0; i < own->n_clauses; i++) {
        add_to_record(record, own->clauses[i]);
        set_textf(&record->reading, "%s%s%s", i > 0 ? record->reading : "", i > 0 ? "; " : "",
                  own->clauses[i]->reading);
    }
    return failure;
}
