#pragma once

#include "cli/plan/plan.h"
#include "cli/report/reporter.h"

typedef enum {
    LIST_NOTHING,
    LIST_FILES,
    LIST_TESTS,
    LIST_SETTINGS,
} Listing;

typedef struct {
    PlanOptions plan;
    ReporterChoice reporters;
    char **attributes; /* NAME=VALUE */
    Listing listing;   /* In place of running. */
    char *screenshot_dir;
    gboolean bail, last_failed, debug, headless, gate_run, excluded_from_outcomes;
} RunOptions;

/* What `agent-qa run` does once it has its workspace. Returns: the exit code. */
int run_tests(const Workspace *workspace, const RunOptions *options, GError **error);

/* flags.c */
extern const GOptionEntry run_flags[];
/* Returns: (transfer none): what the flags ask for, or NULL if they make no sense. */
RunOptions *run_flags_read(GError **error);

/* listing.c */
void print_listing(const Workspace *workspace, const Plan *plan, Listing listing);
