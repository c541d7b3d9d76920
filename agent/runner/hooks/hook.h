/* Runs the project's scripts, and takes in the variables that they set. */
#pragma once

#include "agent/runner/state/running_job.h"

typedef enum {
    HOOK_SUITE_SETUP,
    HOOK_SETUP,
    HOOK_INLINE,
    HOOK_TEARDOWN,
} HookPhase;

/* Each returns: (transfer full): NULL on success. */

/* Gets every hook's files now, so that teardown can run without the coordinator. */
PbFailure *hooks_fetch(RunningJob *job);

/* In order, up to the first that fails. In teardown all run, even after a cancel. */
PbFailure *hooks_run(RunningJob *job, char *const *ids, gsize count, HookPhase phase);

/* For a hook that a step names. The variables that it sets are also added to @step. */
PbFailure *hook_run_inline(RunningJob *job, const char *id, const PbStep *spec, PbStepResult *step);
