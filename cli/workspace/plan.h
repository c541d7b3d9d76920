/* Turns a workspace's files into what is submitted. */
#pragma once

#include "cli/workspace/workspace.h"
#include "proto/message.h"

/* What the command line asks for. It beats every file. */
typedef struct {
    char **patterns;
    char **variables; /* NAME=VALUE */
    gboolean headless, headed;
    int workers;
    gboolean screenshot_every_step;
} PlanOptions;

/* Returns: (transfer full): the header and every job. */
PbSubmitRequest *plan_build(const Workspace *workspace, const PlanOptions *options, GError **error);
