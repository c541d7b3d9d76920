/* A made-up Screen, and running a sentence against it, for tests of the resolver. */
#pragma once

#include "agent/resolve/resolve.h"

/* Returns: (transfer full): a page with a form, a table, tabs and some text. */
PbScreen *sample_page_new(void);

/* Runs @sentence as if every action were delivered and changed nothing.
 * Returns: (transfer full): its clauses, and the first failure. */
PbStepResult *sample_page_run(const PbScreen *screen, const char *sentence);
