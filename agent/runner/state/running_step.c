#include "agent/runner/state/running_step.h"

#include "common/clock.h"

void step_start_clock(RunningStep *step)
{
    const PbLimits *limits = &step->test->limits;
    gint64 own_ms = step->spec->timeout_ms;
    step->limits = (StepLimits){
        .deadline_us =
            MIN(deadline_in_ms(own_ms > 0 ? own_ms : limits->step_ms), step->test->deadline_us),
        .expect_ms = own_ms > 0 ? own_ms : limits->expect_ms,
        .wait_ms = own_ms > 0 ? own_ms : limits->wait_ms,
    };
}

gint64 step_settle_by(const RunningStep *step)
{
    return MIN(deadline_in_ms(MAX(step->limits.expect_ms, SETTLE_MS)), step->limits.deadline_us);
}

gboolean step_try_again(RunningStep *step, const PbFailure *failure)
{
    guint allowed = step->spec->retries;
    if (failure->cause == PB_CAUSE_ACTION && step->spec->max_attempts > 0)
        allowed = MAX(allowed, step->spec->max_attempts - 1);
    if (step->retries_spent >= allowed || deadline_passed(step->test->deadline_us) ||
        g_cancellable_is_cancelled(step->job->port->cancellable))
        return FALSE;
    step->retries_spent++;
    step_start_clock(step);
    return TRUE;
}

void step_keep_capture(RunningStep *step, const char *name, const char *value)
{
    credentials_learn_named(step->job->credentials, name, value);
    variables_set(step->job->variables, name, value, "capture", TRUE);
    APPEND(step->result, variables, variable_new(name, value, "capture"));
}
