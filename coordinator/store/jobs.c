#include "coordinator/store/jobs.h"

#include "coordinator/store/history/history.h"

#define TESTS_ASKED_AT_ONCE 64

static Rows *ask_about(Database *database, const char *project, const PbJob *job,
                       const PbTest *test)
{
    const PbTestInfo *info = test->info;
    g_autofree char *history = history_key(project, job, info);
    return database_query(
        database,
        "SELECT (SELECT duration_ms FROM durations WHERE project = ? AND id = substr(?, 1, 200) "
        "AND name = substr(?, 1, 200) AND target = substr(?, 1, 200)), "
        "(SELECT failing != 0 AND quarantined = 0 OR revision != ? FROM histories WHERE key = ?)",
        "ssssls", project, info->id, info->name, info->target, history_revision(test), history);
}

static Outlook read_outlook(Database *database, const PbJob *job, GQueue *answers)
{
    Outlook outlook = {0};
    gboolean timed = TRUE;
    for (gsize i = 0; i < job->n_tests; i++) {
        g_autoptr(Rows) rows = g_queue_pop_head(answers);
        database_next_row(database, rows);
        gboolean skipped = *job->tests[i]->skip_reason != '\0';
        timed &= skipped || database_column_int64(rows, 0) != 0;
        outlook.expected_ms += database_column_int64(rows, 0);
        outlook.suspect |= !skipped && database_column_int(rows, 1);
    }
    outlook.expected_ms *= timed;
    return outlook;
}

Outlook *jobs_foresee(Database *database, const char *project, const GPtrArray *jobs)
{
    Outlook *outlooks = g_new(Outlook, jobs->len);
    GQueue answers = G_QUEUE_INIT;
    for (guint asked = 0, read = 0; read < jobs->len;) {
        for (; asked < jobs->len && answers.length < TESTS_ASKED_AT_ONCE; asked++) {
            const PbJob *job = jobs->pdata[asked];
            for (gsize i = 0; i < job->n_tests; i++)
                g_queue_push_tail(&answers, ask_about(database, project, job, job->tests[i]));
        }
        for (; read < asked; read++)
            outlooks[read] = read_outlook(database, jobs->pdata[read], &answers);
    }
    return outlooks;
}

void jobs_add(Database *database, const char *project, gint64 run_key, guint index,
              guint first_test, const PbJob *job, Outlook outlook)
{
    /* A suite retries its members by itself. */
    gint64 retries = job->suite == NULL && job->n_tests == 1 ? job->tests[0]->retries : 0;
    database_execute(database,
                     "INSERT INTO jobs (run, job_index, first_test, test_count, interactive, "
                     "expected_ms, suspect, placement, retries) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                     "liiiiliml", run_key, index, first_test, (int)job->n_tests,
                     job->interaction != PB_INTERACTION_UNSPECIFIED, outlook.expected_ms,
                     outlook.suspect, job->placement, retries);
    database_execute(database, "INSERT INTO specs (run, job_index, spec) VALUES (?, ?, ?)", "lim",
                     run_key, index, job);
    for (guint i = 0; i < job->n_tests; i++) {
        const PbTestInfo *info = job->tests[i]->info;
        g_autofree char *history = history_key(project, job, info);
        database_execute(database,
                         "INSERT INTO tests (run, test_index, job_index, id, name, target, "
                         "history, revision, info) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                         "liisssslm", run_key, first_test + i, index, info->id, info->name,
                         info->target, history, history_revision(job->tests[i]), info);
    }
}

guint jobs_count(Database *database, gint64 run_key)
{
    return database_execute(database, "SELECT max(job_index) + 1 FROM jobs WHERE run = ?", "l",
                            run_key);
}

void jobs_each(Database *database, gint64 run_key, guint first, guint count,
               void (*visit)(gpointer data, const StoredJob *job), gpointer data)
{
    g_autoptr(Rows) rows = database_query(
        database,
        "SELECT placement, first_test, test_count, interactive, reports_seen, state, attempt, "
        "retries, failures, losses, moved, expected_ms, node_id, suspect FROM jobs "
        "WHERE run = ? AND job_index >= ? AND job_index < ? ORDER BY job_index",
        "lii", run_key, first, first + count);
    while (database_next_row(database, rows)) {
        g_autoptr(PbPlacement) placement =
            database_column_message(database, rows, 0, &pb_placement__descriptor);
        const StoredJob job = {
            .placement = placement,
            .row.first_test = database_column_int(rows, 1),
            .row.test_count = database_column_int(rows, 2),
            .row.interactive = database_column_int(rows, 3),
            .row.reports_seen = database_column_int64(rows, 4),
            .progress.state = database_column_int(rows, 5),
            .progress.attempt = database_column_int(rows, 6),
            .progress.retries = database_column_int(rows, 7),
            .progress.failures = database_column_int(rows, 8),
            .progress.losses = database_column_int(rows, 9),
            .progress.moved = database_column_int(rows, 10),
            .outlook = {database_column_int64(rows, 11), database_column_int(rows, 13)},
            .node_id = database_column_text(rows, 12),
        };
        visit(data, &job);
    }
}

Rows *jobs_ask_for_spec(Database *database, gint64 run_key, guint job_index)
{
    return database_query(database, "SELECT spec FROM specs WHERE run = ? AND job_index = ?", "li",
                          run_key, job_index);
}

PbJob *jobs_take_spec(Database *database, Rows *asked)
{
    g_autoptr(Rows) rows = asked;
    database_next_row(database, rows);
    return database_column_message(database, rows, 0, &pb_job__descriptor);
}

PbJob *jobs_read_spec(Database *database, gint64 run_key, guint job_index)
{
    return jobs_take_spec(database, jobs_ask_for_spec(database, run_key, job_index));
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
        int index = database_column_int(rows, 0);
        again[index] |= database_column_int(rows, 1) != JOB_PASSED;
        g_autoptr(PbPlacement) placement =
            database_column_message(database, rows, 2, &pb_placement__descriptor);
        for (gsize i = 0; again[index] && i < placement->n_after; i++)
            again[placement->after[i]] = TRUE;
    }
    return again;
}
