#include "coordinator/store/history/summing.h"

#include "coordinator/store/history/renames.h"
#include "coordinator/store/history/tallies.h"

#define TESTS_AT_ONCE 1000

/* A test that is repeated is expected to take as long as its longest pass. */
static void keep_durations(Database *database, const TestRange *tests)
{
    database_execute(
        database,
        "INSERT INTO durations SELECT ?4, " NAMES_OF_TESTS ", "
        "least(greatest(max(duration_ms), 1), 86400000), ?1 FROM tests "
        "WHERE " IN_RANGE " AND outcome IN (?5, ?6, ?7) GROUP BY 2, 3, 4 "
        "ON CONFLICT (project, id, name, target) DO UPDATE SET run = ?1, duration_ms = "
        "greatest(excluded.duration_ms, CASE WHEN durations.run = ?1 THEN durations.duration_ms "
        "ELSE 0 END)",
        "liisiii", tests->run_key, tests->first, tests->end, tests->project, PB_OUTCOME_PASSED,
        PB_OUTCOME_HEALED, PB_OUTCOME_FLAKY);
}

static void add_tests(Database *database, const TestRange *tests)
{
    tallies_add_tests(database, tests);
    renames_mark_histories(database, tests);
    keep_durations(database, tests);
}

static void remove_tests(Database *database, const TestRange *tests)
{
    tallies_remove_tests(database, tests);
    database_execute(database,
                     "DELETE FROM histories WHERE last_run = ?1 "
                     "AND key IN (SELECT history FROM tests WHERE " IN_RANGE ")",
                     "lii", tests->run_key, tests->first, tests->end);
}

static void do_first_part(Database *database, const TestRange *tests, gboolean removing)
{
    TestRange part = *tests;
    part.end = MIN(tests->end, tests->first + TESTS_AT_ONCE);
    (removing ? remove_tests : add_tests)(database, &part);
    if (part.end < tests->end)
        database_execute(database, "INSERT INTO summings VALUES (?, ?, ?, ?, ?, ?)", "lsliii",
                         tests->run_key, tests->project, tests->counted_ms, part.end, tests->end,
                         removing);
}

/* @key is 0 for any run. */
static gboolean do_next_part(Database *database, gint64 key)
{
    g_autoptr(Rows) rows = database_query(
        database, "SELECT * FROM summings WHERE run = ?1 OR ?1 = 0 ORDER BY run LIMIT 1", "l", key);
    if (!database_next_row(database, rows))
        return FALSE;
    g_auto(TestRange) tests = {
        database_column_int64(rows, 0), g_strdup(database_column_text(rows, 1)),
        database_column_int64(rows, 2), database_column_int(rows, 3), database_column_int(rows, 4)};
    gboolean removing = database_column_int(rows, 5);
    g_clear_pointer(&rows, rows_free);
    database_execute(database, "DELETE FROM summings WHERE run = ?", "l", tests.run_key);
    do_first_part(database, &tests, removing);
    return TRUE;
}

void summing_add_run(Database *database, gint64 key)
{
    g_auto(TestRange) tests = tallies_add_run(database, key);
    do_first_part(database, &tests, FALSE);
}

void summing_remove_run(Database *database, gint64 key)
{
    while (do_next_part(database, key))
        continue;
    g_auto(TestRange) tests = tallies_remove_run(database, key);
    if (tests.project != NULL)
        do_first_part(database, &tests, TRUE);
}

gboolean summing_continue(Database *database)
{
    return do_next_part(database, 0);
}
