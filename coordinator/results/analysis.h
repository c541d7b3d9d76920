/* Says by rule who is to blame for a failure, and which tests are flaky. No I/O. */
#pragma once

#include "proto/message.h"

#define RECENT_VERDICTS 20

/* What is known of a test since its steps last changed. */
typedef struct {
    const char *recent;      /* Each verdict's outcome as a digit, oldest first. */
    const char *fingerprint; /* Of its latest failure. */
} Past;

/* Its flaky results. */
guint count_recoveries(const char *recent);

/* Returns: (transfer none) (nullable): the latest try that failed other than by its environment. */
const PbTry *find_failed_try(const PbTestReport *test);

/* @test has the tries behind @verdict; it and @past may be NULL.
 * Returns: (transfer full): NULL unless the verdict is a failure, or flaky. */
PbAnalysis *analyse(const PbTestResult *verdict, const PbTestReport *test, const Past *past);
