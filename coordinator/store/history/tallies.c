#include "coordinator/store/history/tallies.h"

#define DAY_HOURS 24

Tally tally_of_run(const PbRun *run)
{
    /* One whose process died ends only when the next finds it. */
    gboolean is_timed = run->started_ms != 0 && run->outcome != PB_OUTCOME_CANCELLED &&
                        run->outcome != PB_OUTCOME_ERROR;
    Tally tally = {{
        [TALLY_RUNS] = 1,
        [TALLY_TIMED_RUNS] = is_timed,
        [TALLY_DURATION_MS] = is_timed ? run->finished_ms - run->started_ms : 0,
        [TALLY_PASSED] = run->passed - run->carried,
        [TALLY_FAILED] = run->failed - run->errors,
        [TALLY_FLAKY] = run->flaky,
        [TALLY_ERRORS] = run->errors,
        [TALLY_INPUT_TOKENS] = (gint64)run->input_tokens,
        [TALLY_OUTPUT_TOKENS] = (gint64)run->output_tokens,
    }};
    for (gsize i = 0; i < run->n_tiers; i++)
        if (run->tiers[i]->tier >= PB_TIER_BUILT_IN && run->tiers[i]->tier <= PB_TIER_MODEL)
            tally.of[TALLY_BUILT_IN_STEPS + run->tiers[i]->tier - PB_TIER_BUILT_IN] =
                run->tiers[i]->steps;
    return tally;
}

#define ADD(table, column) #column " = " #table "." #column " + excluded." #column

/* clang-format off */
static const char add_to_hour[] =
    "INSERT INTO run_tallies VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) "
    "ON CONFLICT (hour, project) DO UPDATE SET "
    ADD(run_tallies, runs) ", " ADD(run_tallies, timed_runs) ", " ADD(run_tallies, duration_ms) ", "
    ADD(run_tallies, passed) ", " ADD(run_tallies, failed) ", " ADD(run_tallies, flaky) ", "
    ADD(run_tallies, errors) ", " ADD(run_tallies, input_tokens) ", "
    ADD(run_tallies, output_tokens) ", " ADD(run_tallies, built_in_steps) ", "
    ADD(run_tallies, cache_steps) ", " ADD(run_tallies, model_steps);

static const char add_to_tests[] =
    "INSERT INTO test_tallies SELECT ?4, ?5, history, ?6, "
    "?7 * count(*) FILTER (WHERE outcome <= 3), ?7 * count(*) FILTER (WHERE outcome > 3), "
    "?7 * count(*) FILTER (WHERE outcome = 3), ?7 * sum(least(duration_ms, 86400000)) FROM tests "
    "WHERE " IN_RANGE " AND outcome BETWEEN 1 AND 5 AND carried = 0 GROUP BY history "
    "ON CONFLICT (hours, hour, history) DO UPDATE SET "
    ADD(test_tallies, passed) ", " ADD(test_tallies, failed) ", " ADD(test_tallies, flaky) ", "
    ADD(test_tallies, duration_ms);
/* clang-format on */

static void add_to_span(Database *database, const TestRange *tests, gint64 hours, gint64 sign)
{
    if (tests->counted_ms == 0)
        return;
    gint64 hour = tests->counted_ms / HOUR_MS / hours * hours;
    database_execute(database, add_to_tests, "liillsl", tests->run_key, tests->first, tests->end,
                     hours, hour, tests->project, sign);
    if (sign < 0)
        database_execute(database,
                         "DELETE FROM test_tallies WHERE hours = ?4 AND hour = ?5 AND history IN "
                         "(SELECT history FROM tests WHERE " IN_RANGE ") AND passed + failed = 0",
                         "liill", tests->run_key, tests->first, tests->end, hours, hour);
}

static void count_run(Database *database, const PbRun *run, gint64 sign)
{
    Tally tally = tally_of_run(run);
    gint64 *n = tally.of, hour = run->finished_ms / HOUR_MS;
    for (gsize i = 0; i < TALLY_COUNT; i++)
        n[i] *= sign;
    database_execute(database, add_to_hour, "lsllllllllllll", hour, run->project, n[0], n[1], n[2],
                     n[3], n[4], n[5], n[6], n[7], n[8], n[9], n[10], n[11]);
    database_execute(database, "DELETE FROM run_tallies WHERE hour = ? AND runs = 0", "l", hour);
}

static TestRange add_run(Database *database, gint64 key, gint64 sign)
{
    g_autoptr(Rows) rows = database_query(
        database, "SELECT summary, counted FROM runs WHERE key = ? AND outcome != 0", "l", key);
    if (!database_next_row(database, rows))
        return (TestRange){key};
    g_autoptr(PbRun) run = database_column_message(database, rows, 0, &pb_run__descriptor);
    gboolean counted = database_column_int(rows, 1);
    if (counted)
        count_run(database, run, sign);
    return (TestRange){key, g_strdup(run->project), counted ? run->finished_ms : 0, 0,
                       (int)run->test_count};
}

TestRange tallies_add_run(Database *database, gint64 key)
{
    return add_run(database, key, +1);
}

TestRange tallies_remove_run(Database *database, gint64 key)
{
    return add_run(database, key, -1);
}

void tallies_add_tests(Database *database, const TestRange *tests)
{
    add_to_span(database, tests, 1, +1);
    add_to_span(database, tests, DAY_HOURS, +1);
    database_execute(database,
                     "INSERT INTO test_names SELECT ?4, " NAMES_OF_TESTS ", ?1, ?1 "
                     "FROM tests WHERE " IN_RANGE " GROUP BY 2, 3, 4 "
                     "ON CONFLICT (project, id, name, target) DO UPDATE "
                     "SET first_run = least(test_names.first_run, ?1), "
                     "last_run = greatest(test_names.last_run, ?1)",
                     "liis", tests->run_key, tests->first, tests->end, tests->project);
}

void tallies_remove_tests(Database *database, const TestRange *tests)
{
    add_to_span(database, tests, 1, -1);
    add_to_span(database, tests, DAY_HOURS, -1);
    /* A run that began earlier may end later, and so outlive this one. */
    database_execute(
        database,
        "DELETE FROM test_names WHERE (project, id, name, target) IN (SELECT ?4, " NAMES_OF_TESTS
        " FROM tests WHERE " IN_RANGE ") AND NOT EXISTS (SELECT 1 FROM runs "
        "WHERE runs.project = test_names.project AND key BETWEEN first_run AND last_run "
        "AND key != ?1)",
        "liis", tests->run_key, tests->first, tests->end, tests->project);
}

/* Returns: the key of the next run after @key, or 0. */
static gint64 complete_next_summary(Database *database, gint64 key)
{
    g_autoptr(Rows) rows = database_query(
        database,
        "SELECT key, summary, (SELECT min(started_ms) FROM attempts WHERE run = key), "
        "(SELECT count(*) FROM tests WHERE run = key AND tests.outcome = ?2), "
        "(SELECT count(*) FROM tests WHERE run = key AND tests.outcome = ?3) "
        "FROM runs WHERE key > ?1 ORDER BY key LIMIT 1",
        "lii", key, PB_OUTCOME_ERROR, PB_OUTCOME_CANCELLED);
    if (!database_next_row(database, rows))
        return 0;
    key = database_column_int64(rows, 0);
    g_autoptr(PbRun) run = database_column_message(database, rows, 1, &pb_run__descriptor);
    run->started_ms = database_column_int64(rows, 2);
    run->errors = database_column_int(rows, 3);
    run->cancelled = database_column_int(rows, 4);
    g_clear_pointer(&rows, rows_free);
    database_execute(database,
                     "UPDATE runs SET summary = ?, build = substr(?, 1, 200) WHERE key = ?", "msl",
                     run, run->build_tag, key);
    g_auto(TestRange) tests = tallies_add_run(database, key);
    if (tests.project != NULL)
        tallies_add_tests(database, &tests);
    return key;
}

void tallies_add_old_runs(Database *database)
{
    if (database_execute(database, "SELECT 1 FROM test_names LIMIT 1", "") != 0)
        return;
    for (gint64 key = 0; (key = complete_next_summary(database, key)) != 0;)
        continue;
}

void tallies_read(Database *database, const char *project, gint64 since_ms, gint64 period_ms,
                  Tally *periods, gsize count)
{
    g_autoptr(Rows) rows =
        database_query(database, "SELECT * FROM run_tallies WHERE hour >= ? AND ? IN ('', project)",
                       "ls", since_ms / HOUR_MS, project);
    while (database_next_row(database, rows)) {
        gsize period = (database_column_int64(rows, 0) * HOUR_MS - since_ms) / period_ms;
        for (int i = 0; period < count && i < TALLY_COUNT; i++)
            periods[period].of[i] += database_column_int64(rows, i + 2);
    }
}

GArray *tallies_read_tests(Database *database, const char *project, gint64 since_ms)
{
    gint64 hour = since_ms / HOUR_MS, whole_day = (hour + DAY_HOURS - 1) / DAY_HOURS * DAY_HOURS;
    g_autoptr(Rows) rows = database_query(
        database,
        "SELECT history, sum(passed), sum(failed), sum(flaky), sum(duration_ms) FROM ("
        "SELECT * FROM test_tallies WHERE hours = 1 AND hour >= ?1 AND hour < ?2 UNION ALL "
        "SELECT * FROM test_tallies WHERE hours = 24 AND hour >= ?2) AS spans "
        "WHERE ?3 IN ('', project) AND history NOT IN (SELECT key FROM histories WHERE replaced != 0) "
        "GROUP BY history",
        "lls", hour, whole_day, project);
    GArray *tests = g_array_new(FALSE, FALSE, sizeof(TestTally));
    while (database_next_row(database, rows)) {
        TestTally test = {"", database_column_int64(rows, 1), database_column_int64(rows, 2),
                          database_column_int64(rows, 3), database_column_int64(rows, 4)};
        g_strlcpy(test.history, database_column_text(rows, 0), sizeof test.history);
        g_array_append_val(tests, test);
    }
    return tests;
}
