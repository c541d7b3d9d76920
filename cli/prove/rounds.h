/* Runs altered copies of a plan's jobs, many at a time. */
#pragma once

#include "cli/client/connection.h"
#include "cli/plan/plan.h"

typedef struct Rounds Rounds;

/* Borrows @plan, and uploads its files. Returns: (transfer full) */
Rounds *rounds_open(const Workspace *workspace, Plan *plan, GError **error);
void rounds_close(Rounds *rounds);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rounds, rounds_close)

/* One run of one job. */
typedef struct {
    PbJob *job;
    GPtrArray *tests; /* Once it has run: a PbTestReport for each. */
} Go;

/* Returns: (transfer full): a copy of @job that is tried once, and keeps little evidence. */
Go *go_new(const PbJob *job);
void go_free(gpointer data);
/* Returns: (transfer none): empty if that test did not run. */
const PbTry *go_try(const Go *go, guint test);
/* Returns: (transfer none) (nullable) */
const PbStepResult *go_step(const Go *go, guint test, guint step);
gboolean go_passed(const Go *go, guint test);

/* Runs each Go, after the jobs that it needs a sign-in from. @doing is shown meanwhile. */
gboolean rounds_run(Rounds *rounds, const GPtrArray *goes, const char *doing, GError **error);

/* Returns: (transfer none) (nullable): valid until rounds_forget_screens(). */
const PbScreen *rounds_screen(Rounds *rounds, const char *digest);
void rounds_forget_screens(Rounds *rounds);
/* Returns: (transfer full) (nullable) */
json_t *rounds_trace(Rounds *rounds, const PbTry *try);
