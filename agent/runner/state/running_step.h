/* What lasts for one step, with all its tries. */
#pragma once

#include "agent/runner/state/running_test.h"

/* A page gets at least this long to settle, however short the wait for a condition is. */
#define SETTLE_MS 10000

typedef struct {
    gint64 deadline_us; /* For the whole step. */
    gint64 expect_ms, wait_ms;
} StepLimits;

typedef struct {
    RunningJob *job;
    RunningTest *test;
    const PbStep *spec;
    PbStepResult *result;
    StepSecrets *secrets;
    StepLimits limits;
    guint retries_spent;
    guint model_turns, model_actions, healings;
    gboolean delivered; /* An action has reached the application. */
    /* Since when each look has had a Screen.expecting, and the latest; empty if the last had none.
     */
    gint64 expecting_since_us;
    char expecting[512];
} RunningStep;

/* Sets its limits, counting from now. */
void step_start_clock(RunningStep *step);

/* Returns: when a look that begins now stops waiting for the page to settle. */
gint64 step_settle_by(const RunningStep *step);

/* Whether it may go on after @failure. If so, one of its further tries is spent, and its clock
 * starts afresh. */
gboolean step_try_again(RunningStep *step, const PbFailure *failure);

/* Sets a variable that also reaches later members of the suite, and adds it to the result. */
void step_keep_capture(RunningStep *step, const char *name, const char *value);
