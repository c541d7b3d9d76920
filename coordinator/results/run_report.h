/* Folds a run's events into the one message that every report reads. */
#pragma once

#include "proto/message.h"

/* Events must come in order, starting with run_started. */
void run_report_add(PbRunReport *report, const PbEvent *event);

/* Returns: (transfer none) (nullable) */
const PbTry *test_report_last_try(const PbTestReport *test);

/* The same fold, for the events of one test. Returns: (transfer full) */
PbTestReport *test_report_new(void);
void test_report_add(PbTestReport *test, const PbEvent *event);

/* Adds one to passed, failed or skipped, and to any count within that. */
void run_count_verdict(PbRun *run, const PbTestResult *result);

/* From when its first test left the queue, to its end or to now. */
gint64 run_duration_ms(const PbRun *run);

/* Returns: (transfer full): such as "step 3, POST /api/save answered 500". */
char *trouble_line(const PbTrouble *trouble);
/* Returns: (transfer full): such as "7 of 9 passed, 1 failed, 1 cancelled". */
char *run_totals_line(const PbRun *run);

/* Returns: (transfer full): such as "Remote farm: in line (4 ahead)". */
char *remote_update_line(const PbRemoteUpdate *update);
