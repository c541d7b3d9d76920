/* Shows whether tests can fail, by running each again with one fault at a time. Like a run, it acts
 * on the application. Nothing of it reaches the tests' histories. */
#pragma once

#include "cli/plan/plan.h"

/* @options select the tests, as for a run. Catch interrupts first.
 * Returns: (transfer full): NULL if they could not be planned or run, or on an interrupt. */
PbProof *prove_tests(const Workspace *workspace, const PlanOptions *options, GError **error);

/* The same for the tests in one saved @file, with the project as it is on disk now, and with only
 * the faults that can decide an outcome. `author score` counts it once proof_keep() has it. */
PbProof *prove_file(const char *file, GError **error);

gboolean test_is_proved(const PbTestProof *test);
/* Sets the outcome of @proof from those of its tests. */
void proof_conclude(PbProof *proof);
