#include "coordinator/store/history/flips.h"

#include "coordinator/store/history/history.h"

struct Flips {
    Database *database;
    gint64 run_key;
    char *build;
    GHashTable *failed_names; /* Other tests' passes need no query. */
};

Flips *flips_new(Database *database, gint64 run_key, const PbRun *run)
{
    g_autofree char *named =
        g_strjoin("\n", run->project, run->build_tag, *run->build_tag == '\0' ? run->id : "", NULL);
    Flips flips = {database, run_key, g_compute_checksum_for_string(G_CHECKSUM_SHA256, named, -1),
                   g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    g_autoptr(Rows) rows = database_query(
        database, "SELECT name FROM build_failures WHERE build = ?", "s", flips.build);
    while (database_next_row(database, rows))
        g_hash_table_add(flips.failed_names, g_strdup(database_column_text(rows, 0)));
    return g_memdup2(&flips, sizeof flips);
}

void flips_free(Flips *flips)
{
    g_free(flips->build);
    g_hash_table_unref(flips->failed_names);
    g_free(flips);
}

static void remember_failure(Flips *flips, guint test_index, const char *name)
{
    g_hash_table_add(flips->failed_names, g_strdup(name));
    database_execute(flips->database,
                     "INSERT INTO build_failures SELECT ?, history, revision, ?, run FROM tests "
                     "WHERE run = ? AND test_index = ? ON CONFLICT (build, history) DO UPDATE SET "
                     "revision = excluded.revision, name = excluded.name, "
                     "failed_run = excluded.failed_run",
                     "ssli", flips->build, name, flips->run_key, test_index);
}

static void judge_pass(const Flips *flips, guint test_index, PbTestResult *result)
{
    g_autoptr(Rows) rows = database_query(
        flips->database,
        "DELETE FROM build_failures WHERE build = ? AND (history, revision) IN (SELECT history, "
        "revision FROM tests WHERE run = ? AND test_index = ?) "
        "RETURNING (SELECT id FROM runs WHERE key = failed_run)",
        "sli", flips->build, flips->run_key, test_index);
    while (database_next_row(flips->database, rows)) {
        if (result->outcome == PB_OUTCOME_FLAKY)
            continue;
        result->outcome = PB_OUTCOME_FLAKY;
        result->analysis = pb_analysis_new();
        result->analysis->blame = PB_BLAME_FLAKY;
        set_textf(&result->analysis->cause, "It passed, but had failed on the same build in %s.",
                  database_column_text(rows, 0));
        set_text(&result->analysis->next_step,
                 "Find what it races with. If the app had changed, give each build its own tag.");
    }
}

void flips_judge(Flips *flips, guint test_index, PbTestResult *result)
{
    if (!history_counts(result))
        return;
    g_autofree char *name = history_name(result->info);
    /* A service that was down, or a model, says nothing about the test. */
    PbBlame blame = result->analysis != NULL ? result->analysis->blame : PB_BLAME_ENVIRONMENT;
    if (outcome_is_failure(result->outcome) && result->outcome != PB_OUTCOME_ERROR &&
        blame != PB_BLAME_ENVIRONMENT && blame != PB_BLAME_MODEL)
        remember_failure(flips, test_index, name);
    else if (outcome_is_pass(result->outcome) && g_hash_table_contains(flips->failed_names, name))
        judge_pass(flips, test_index, result);
}
