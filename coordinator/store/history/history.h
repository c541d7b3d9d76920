/* Each test's latest verdicts across runs. */
#pragma once

#include "coordinator/store/database.h"

/* Returns: (transfer full): its name without what --repeat adds. */
char *history_name(const PbTestInfo *info);
/* Returns: (transfer full): what names the test in every run of @project. */
char *history_key(const char *project, const PbJob *job, const PbTestInfo *info);
/* Returns: a number that changes with the test's steps. */
gint64 history_revision(const PbTest *test);

/* @tried_before may be FALSE only if its job has had no earlier attempt. */
gboolean history_must_judge(const PbTestResult *result, gboolean tried_before);
/* Completes the result that is about to be a verdict, from its test's stored events: whether it is
 * flaky, and its analysis. */
void history_judge(Database *database, gint64 run_key, guint test_index, PbTestResult *result);

gboolean history_counts(const PbTestResult *verdict);
/* @verdicts are a few Events whose verdicts count. */
void history_add(Database *database, const char *project, gint64 run_key,
                 const GPtrArray *verdicts);
