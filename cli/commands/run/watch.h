#pragma once

#include "cli/commands/run/run.h"

/* Runs the tests, and then whatever each saved file affects, until an interrupt.
 * Returns: the exit code. */
int run_watching(const RunOptions *options, GError **error);
