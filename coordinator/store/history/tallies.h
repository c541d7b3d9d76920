/* Finished runs, added up ahead of time, so that a question about a period costs the same however
 * many runs it had. */
#pragma once

#include "coordinator/store/database.h"
#include "coordinator/store/history/test_range.h"

#define HOUR_MS (G_GINT64_CONSTANT(60) * 60 * 1000)

/* In the order of their columns. */
typedef enum {
    TALLY_RUNS,
    TALLY_TIMED_RUNS, /* Those that started, and were not cancelled. */
    TALLY_DURATION_MS,
    TALLY_PASSED,
    TALLY_FAILED,
    TALLY_FLAKY,
    TALLY_ERRORS,
    TALLY_INPUT_TOKENS,
    TALLY_OUTPUT_TOKENS,
    TALLY_BUILT_IN_STEPS,
    TALLY_CACHE_STEPS,
    TALLY_MODEL_STEPS,
    TALLY_COUNT,
} TallyColumn;

typedef struct {
    gint64 of[TALLY_COUNT];
} Tally;

/* Carried passes are left out. */
Tally tally_of_run(const PbRun *run);

/* The run as a whole. Both return: its tests, which are still to be added or removed; none, and no
 * project, unless it has finished. */
TestRange tallies_add_run(Database *database, gint64 key);
TestRange tallies_remove_run(Database *database, gint64 key);
void tallies_add_tests(Database *database, const TestRange *tests);
void tallies_remove_tests(Database *database, const TestRange *tests);
/* For a store from before there were tallies. Also completes its runs' summaries. */
void tallies_add_old_runs(Database *database);

/* Adds each hour since @since_ms to its one of @count periods. An empty @project is any. */
void tallies_read(Database *database, const char *project, gint64 since_ms, gint64 period_ms,
                  Tally *periods, gsize count);

typedef struct {
    char history[17];
    gint64 passed, failed, flaky, duration_ms;
} TestTally;

/* From the hour that holds @since_ms on, without tests that were renamed since.
 * Returns: (transfer full): of TestTally. */
GArray *tallies_read_tests(Database *database, const char *project, gint64 since_ms);
