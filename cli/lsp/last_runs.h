/* What the tests' latest runs saw, from the project's store or its fleet. */
#pragma once

#include "cli/lsp/document.h"

typedef struct LastRuns LastRuns;

LastRuns *last_runs_new(void);
void last_runs_free(LastRuns *runs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LastRuns, last_runs_free)

/* Forgets what it has read if @is_forced, or if a run has ended since. Returns: whether it did. */
gboolean last_runs_refresh(LastRuns *runs, gboolean is_forced);

/* Returns: (transfer none) (nullable): how @step failed when its test last ran, if it still has
 * those words. */
const PbStepResult *last_runs_failure(LastRuns *runs, const Document *document,
                                      const WrittenStep *step);

/* Returns: (transfer full) (nullable): the page after the steps that come before @line. */
PbScreen *last_runs_screen(LastRuns *runs, const Document *document, guint line);
