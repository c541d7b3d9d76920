/* Prints the parts of a run for people. Shared by the live console and `runs overview`. */
#pragma once

#include "cli/report/reporter.h"

void print_step(const PbStepResult *step);
void print_hook(const PbHookResult *hook);
/* Its setup, steps and teardown. @try may be NULL. */
void print_try(const PbTry *try);
/* Only before the first test of a suite. */
void print_suite_heading(const PbRunReport *report, guint index);
void print_verdict(const PbTestResult *result);
/* Why each failed test failed. Tests that could not start for one reason are listed together. */
void print_failures(const RunView *view);
void print_totals(const RunView *view);
