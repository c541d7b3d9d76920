#include "coordinator/store/jobs.h"

#include "coordinator/store/history.h"

/* Returns: 0 unless every test has passed before. */
static gint64 expected_duration(Database *database, const char *project, const PbJob *job)
{
    gint64 total_ms = 0;
    for (gsize i = 0; i < job->n_tests; i++) {
        const PbTestInfo *info = job->tests[i]->info;
        gint64 duration_ms = database_execute(
            database,
            "SELECT duration_ms FROM durations WHERE (project, id, name, target) = (?, ?, ?, ?)",
            "ssss", project, info->id, info->name, info->target);
        if (duration_ms == 0 && *job->tests[i]->skip_reason == '\0')
            return 0;
        total_ms += duration_ms;
    }
    return total_ms;
}

void jobs_add(Database *database, gint64 run_key, const char *project, const GPtrArray *jobs)
{
    for (guint index = 0, test_index = 0; index < jobs->len; index++) {
        const PbJob *job = jobs->pdata[index];
        /* A suite retries its members by itself. */
        gint64 retries = job->suite == NULL && job->n_tests == 1 ? job->tests[0]->retries : 0;
        database_execute(database,
                         "INSERT INTO jobs (run, job_index, first_test, test_count, interactive, "
                         "expected_ms, placement, retries) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                         "liiiilml", run_key, index, test_index, (int)job->n_tests,
                         job->interaction != PB_INTERACTION_UNSPECIFIED,
                         expected_duration(database, project, job), job->placement, retries);
        database_execute(database, "INSERT INTO specs (run, job_index, spec) VALUES (?, ?, ?)",
                         "lim", run_key, index, job);
        for (gsize i = 0; i < job->n_tests; i++) {
            const PbTestInfo *info = job->tests[i]->info;
            g_autofree char *history = history_key(project, job, info);
            database_execute(database,
                             "INSERT INTO tests (run, test_index, job_index, id, name, target, "
                             "history, revision, info) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                             "liisssslm", run_key, test_index++, index, info->id, info->name,
                             info->target, history, history_revision(job->tests[i]), info);
        }
    }
}

guint jobs_count(Database *database, gint64 run_key)
{
    return database_execute(database, "SELECT count(*) FROM jobs WHERE run = ?", "l", run_key);
}

void jobs_each(Database *database, gint64 run_key,
               void (*visit)(gpointer data, const StoredJob *job), gpointer data)
{
    g_autoptr(Rows) rows = database_query(
        database,
        "SELECT placement, first_test, test_count, interactive, reports_seen, state, attempt, "
        "retries, failures, losses, moved, expected_ms, node_id FROM jobs WHERE run = ? "
        "ORDER BY job_index",
        "l", run_key);
    while (database_next_row(database, rows)) {
        g_autoptr(PbPlacement) placement =
            database_column_message(database, rows, 0, &pb_placement__descriptor);
        const StoredJob job = {
            .placement = placement,
            .row.first_test = sqlite3_column_int(rows, 1),
            .row.test_count = sqlite3_column_int(rows, 2),
            .row.interactive = sqlite3_column_int(rows, 3),
            .row.reports_seen = sqlite3_column_int64(rows, 4),
            .progress.state = sqlite3_column_int(rows, 5),
            .progress.attempt = sqlite3_column_int(rows, 6),
            .progress.retries = sqlite3_column_int(rows, 7),
            .progress.failures = sqlite3_column_int(rows, 8),
            .progress.losses = sqlite3_column_int(rows, 9),
            .progress.moved = sqlite3_column_int(rows, 10),
            .expected_ms = sqlite3_column_int64(rows, 11),
            .node_id = database_column_text(rows, 12),
        };
        visit(data, &job);
    }
}

PbJob *jobs_read_spec(Database *database, gint64 run_key, guint job_index)
{
    g_autoptr(Rows) rows =
        database_query(database, "SELECT spec FROM specs WHERE run = ? AND job_index = ?", "li",
                       run_key, job_index);
    return database_next_row(database, rows)
               ? database_column_message(database, rows, 0, &pb_job__descriptor)
               : pb_job_new();
}

void jobs_save_progress(Database *database, gint64 run_key, guint job_index,
                        const JobProgress *progress, const char *node_id, guint64 reports_seen)
{
    database_execute(database,
                     "UPDATE jobs SET state = ?, attempt = ?, failures = ?, losses = ?, moved = ?, "
                     "node_id = ?, reports_seen = ? WHERE run = ? AND job_index = ?",
                     "iiiiislli", progress->state, progress->attempt, progress->failures,
                     progress->losses, progress->moved, node_id, reports_seen, run_key, job_index);
}

gboolean *jobs_to_run_again(Database *database, gint64 run_key)
{
    guint count = jobs_count(database, run_key);
    gboolean *again = g_new0(gboolean, count + 1);
    g_autoptr(Rows) rows = database_query(
        database, "SELECT job_index, state, placement FROM jobs WHERE run = ? ORDER BY 1 DESC", "l",
        run_key);
    while (count > 0 && database_next_row(database, rows)) {
        int index = sqlite3_column_int(rows, 0);
        again[index] |= sqlite3_column_int(rows, 1) != JOB_PASSED;
        g_autoptr(PbPlacement) placement =
            database_column_message(database, rows, 2, &pb_placement__descriptor);
        for (gsize i = 0; again[index] && i < placement->n_after; i++)
            again[placement->after[i]] = TRUE;
    }
    return again;
}
