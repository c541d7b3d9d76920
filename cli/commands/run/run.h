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
    gboolean bail, last_failed, debug, watches, headless, gate_run, excluded_from_outcomes;
} RunOptions;

/* What `agent-qa run` does once it has its workspace. Returns: the exit code. */
int run_tests(const Workspace *workspace, const RunOptions *options, GError **error);

/* Its parts, in order, for commands that run more than once. Return: (transfer full) */
Plan *run_plan(const Workspace *workspace, const RunOptions *options, GError **error);
gboolean run_prepare(Plan *plan, const RunOptions *options, GError **error);
Connection *run_connect(const Workspace *workspace, const Plan *plan, GError **error);
/* Takes @instead, which unless NULL replaces the chosen reporters. Returns: the exit code. */
int run_submit(const Workspace *workspace, Plan *plan, const RunOptions *options,
               Connection *connection, Reporter *instead, GError **error);

/* flags.c */
extern const GOptionEntry run_flags[];
/* Returns: (transfer none): what the flags ask for, or NULL if they make no sense. */
RunOptions *run_flags_read(GError **error);

/* listing.c */
void print_listing(const Workspace *workspace, const Plan *plan, Listing listing);
