#pragma once

#include "cli/workspace/plan.h"

typedef struct {
    PlanOptions plan;
    char *junit_output;
    gboolean bail, debug;
} RunOptions;

/* What `agent-qa run` does once it has its workspace. Returns: the exit code. */
int run_tests(const Workspace *workspace, const RunOptions *options, GError **error);
