/* Folds a run's events into the one message that every report reads. */
#pragma once

#include "proto/message.h"

/* Events must come in order, starting with run_started. */
void run_report_add(PbRunReport *report, const PbEvent *event);

/* Returns: (transfer none) (nullable) */
const PbTry *test_report_last_try(const PbTestReport *test);

/* Adds one to passed, failed or skipped. */
void run_count_verdict(PbRun *run, PbOutcome outcome);
