/* Finds the tests that pass on a build that they have failed on. A build is what a build tag names;
 * a run with none is a build of its own. */
#pragma once

#include "coordinator/store/database.h"

typedef struct Flips Flips;

/* For the verdicts of one run. */
Flips *flips_new(Database *database, gint64 run_key, const PbRun *run);
void flips_free(Flips *flips);

/* Remembers a failure, and makes a pass after one flaky. @result is about to be a verdict. */
void flips_judge(Flips *flips, guint test_index, PbTestResult *result);
