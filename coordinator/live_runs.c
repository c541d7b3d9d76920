#include "coordinator/live_runs.h"

#include "coordinator/live_nodes.h"
#include "coordinator/loop.h"

#define JOBS_AT_ONCE 1000

static void load_job(gpointer data, const StoredJob *stored)
{
    LiveRun *run = data;
    Coordinator *coordinator = run->coordinator;
    LiveJob *job = &run->jobs[run->scheduled->jobs->len];
    job->row = stored->row;
    /* An embedded agent is the only one there will be: its error says more than waiting would. */
    PbPlacement placement = *stored->placement;
    if (!coordinator->options.fleet)
        placement.n_capabilities = 0;
    ScheduledNode *holder = stored->progress.state == JOB_LEASED
                                ? nodes_find_or_add(coordinator, stored->node_id)->scheduled
                                : NULL;
    scheduler_add_job(coordinator->scheduler, run->scheduled, &placement, stored->outlook,
                      stored->progress, holder)
        ->data = job;
}

void live_runs_add(Coordinator *coordinator, gint64 key)
{
    LiveRun *run = g_new0(LiveRun, 1);
    run->coordinator = coordinator;
    run->ledger = ledger_open(coordinator->database, key);
    g_autoptr(PbRunHeader) header = ledger_read_header(coordinator->database, key);
    run->orphan_timeout_ms = header->orphan_timeout_ms;
    run->attended_ms = coordinator->now_ms;
    run->job_count = jobs_count(coordinator->database, key);
    run->jobs = g_new0(LiveJob, run->job_count);
    run->scheduled = scheduler_add_run(coordinator->scheduler, header);
    run->scheduled->data = run;
    g_hash_table_insert(coordinator->runs, run->ledger->run->id, run);
    g_queue_push_tail(&coordinator->loading_runs, run);
}

void live_runs_find_new(Coordinator *coordinator)
{
    Database *database = coordinator->database;
    g_autoptr(Rows) rows = database_query(
        database, "SELECT key, id FROM runs WHERE outcome = 0 AND owner = ? ORDER BY key + 0", "s",
        coordinator->owner->name);
    while (database_next_row(database, rows))
        if (!g_hash_table_contains(coordinator->runs, database_column_text(rows, 1)))
            live_runs_add(coordinator, database_column_int64(rows, 0));
}

void live_runs_load_some(Coordinator *coordinator)
{
    /* By turns, so that a small run does not wait for a huge one. */
    for (guint turns = coordinator->loading_runs.length; turns > 0; turns--) {
        LiveRun *run = g_queue_pop_head(&coordinator->loading_runs);
        const GPtrArray *jobs = run->scheduled->jobs;
        guint had = jobs->len;
        if (had < run->job_count)
            jobs_each(coordinator->database, run->ledger->key, had, JOBS_AT_ONCE, load_job, run);
        /* After an error no more come, and the failed commit will forget the run. */
        if (!database_is_sound(coordinator->database))
            continue;
        if ((jobs->len < run->job_count && jobs->len > had) ||
            !scheduler_start_run(coordinator->scheduler, run->scheduled, JOBS_AT_ONCE))
            g_queue_push_tail(&coordinator->loading_runs, run);
    }
}

static void live_run_free(LiveRun *run)
{
    for (guint i = 0; i < run->job_count; i++)
        g_clear_pointer(&run->jobs[i].replies, g_async_queue_unref);
    ledger_free(run->ledger);
    g_free(run->jobs);
    g_free(run);
}

void live_runs_remove(Coordinator *coordinator, ScheduledRun *scheduled)
{
    g_hash_table_remove(coordinator->runs, live_run_ledger(scheduled)->run->id);
    live_run_free(scheduled->data);
    scheduler_remove_run(coordinator->scheduler, scheduled);
}

void live_runs_forget(Coordinator *coordinator)
{
    GHashTableIter runs;
    g_hash_table_iter_init(&runs, coordinator->runs);
    for (gpointer run; g_hash_table_iter_next(&runs, NULL, &run);)
        live_run_free(run);
    g_hash_table_remove_all(coordinator->runs);
    g_queue_clear(&coordinator->loading_runs);
    g_ptr_array_set_size(coordinator->unsaved_jobs, 0);
    g_ptr_array_set_size(coordinator->unsaved_runs, 0);
}

Ledger *live_run_write(const ScheduledRun *scheduled)
{
    LiveRun *run = scheduled->data;
    if (!run->unsaved)
        g_ptr_array_add(run->coordinator->unsaved_runs, run);
    run->unsaved = TRUE;
    return run->ledger;
}

void live_job_mark_unsaved(ScheduledJob *job)
{
    LiveJob *live = job->data;
    if (!live->unsaved)
        g_ptr_array_add(((LiveRun *)job->run->data)->coordinator->unsaved_jobs, job);
    live->unsaved = TRUE;
}

void live_runs_save(Coordinator *coordinator)
{
    for (guint i = 0; i < coordinator->unsaved_jobs->len; i++) {
        const ScheduledJob *job = coordinator->unsaved_jobs->pdata[i];
        LiveJob *live = job->data;
        live->unsaved = FALSE;
        jobs_save_progress(
            coordinator->database, live_run_ledger(job->run)->key, job->index, &job->progress,
            job->node != NULL ? ((LiveNode *)job->node->data)->id : "", live->row.reports_seen);
    }
    for (guint i = 0; i < coordinator->unsaved_runs->len; i++) {
        LiveRun *run = coordinator->unsaved_runs->pdata[i];
        run->unsaved = FALSE;
        ledger_save(run->ledger);
        loop_announce_run(coordinator->loop, run->ledger->key);
    }
    g_ptr_array_set_size(coordinator->unsaved_jobs, 0);
    g_ptr_array_set_size(coordinator->unsaved_runs, 0);
}

ScheduledJob *live_runs_find_job(Coordinator *coordinator, const char *run_id, guint job_index)
{
    const LiveRun *run = g_hash_table_lookup(coordinator->runs, run_id);
    if (run == NULL || job_index >= run->scheduled->jobs->len)
        return NULL;
    return run->scheduled->jobs->pdata[job_index];
}
