#include "coordinator/decisions.h"

#include "common/clock.h"
#include "common/log.h"
#include "coordinator/attempts.h"
#include "coordinator/live_nodes.h"
#include "coordinator/live_runs.h"

/* In the watches table: the submitter is there, watching through a standby. */
#define WHOLE_RUN (-1)

static void cancel_orphans(Coordinator *coordinator)
{
    GHashTableIter runs;
    g_hash_table_iter_init(&runs, coordinator->runs);
    for (LiveRun *run; g_hash_table_iter_next(&runs, NULL, (gpointer *)&run);) {
        if (run->orphan_timeout_ms <= 0 || run->scheduled->cancelled ||
            coordinator->now_ms - run->attended_ms < run->orphan_timeout_ms)
            continue;
        g_autofree char *time = duration_format(run->orphan_timeout_ms);
        g_autofree char *reason =
            g_strdup_printf("Cancelled: the submitter has been gone for %s.", time);
        ledger_request_cancel(coordinator->database, run->ledger->key, reason);
    }
}

void decisions_heed_cancel_requests(Coordinator *coordinator)
{
    cancel_orphans(coordinator);
    g_autoptr(Rows) rows = database_query(coordinator->database,
                                          "SELECT id, cancel_reason FROM runs WHERE outcome = 0 "
                                          "AND owner = ? AND cancel_reason IS NOT NULL",
                                          "s", coordinator->owner->name);
    while (database_next_row(coordinator->database, rows)) {
        const LiveRun *run = g_hash_table_lookup(coordinator->runs, database_column_text(rows, 0));
        if (run == NULL || run->scheduled->cancelled || !run->scheduled->started)
            continue;
        if (*database_column_text(rows, 1) != '\0')
            ledger_add_notice(live_run_write(run->scheduled), database_column_text(rows, 1));
        scheduler_cancel_run(coordinator->scheduler, run->scheduled);
    }
    g_clear_pointer(&rows, rows_free);
    decisions_carry_out(coordinator);
}

void decisions_note_attendance(Coordinator *coordinator, const char *run_id)
{
    LiveRun *run = g_hash_table_lookup(coordinator->runs, run_id);
    if (run != NULL)
        run->attended_ms = coordinator->now_ms;
    else if (!coordinator_leads(coordinator, NULL))
        database_execute(coordinator->database,
                         "INSERT INTO watches SELECT key, ? FROM runs WHERE id = ? AND outcome = 0 "
                         "ON CONFLICT DO NOTHING",
                         "is", WHOLE_RUN, run_id);
}

void decisions_heed_watchers(Coordinator *coordinator)
{
    g_autoptr(Rows) rows =
        database_query(coordinator->database,
                       "DELETE FROM watches WHERE (SELECT owner FROM runs WHERE key = run) = ? "
                       "RETURNING (SELECT id FROM runs WHERE key = run), job_index",
                       "s", coordinator->owner->name);
    while (database_next_row(coordinator->database, rows)) {
        if (database_column_int(rows, 1) == WHOLE_RUN)
            decisions_note_attendance(coordinator, database_column_text(rows, 0));
        const ScheduledJob *job = live_runs_find_job(coordinator, database_column_text(rows, 0),
                                                     database_column_int(rows, 1));
        if (job == NULL || job->node == NULL)
            continue;
        PbCoordinatorMessage *mail = node_mail(coordinator, job->node->data);
        APPEND(mail, watched, attempt_lease(job));
    }
}

static void abandon(Coordinator *coordinator, const Decision *decision)
{
    const JobRow *row = &((LiveJob *)decision->job->data)->row;
    guint first_test = row->first_test;
    live_job_mark_unsaved(decision->job);
    /* A cancelled run's tests are read together. */
    for (Decision next = *decision; scheduler_next_like(coordinator->scheduler, &next);) {
        row = &((LiveJob *)next.job->data)->row;
        live_job_mark_unsaved(next.job);
    }
    guint end_test = row->first_test + row->test_count;
    ledger_abandon_tests(live_run_write(decision->run), first_test, end_test, decision->outcome,
                         decision->reason);
    counters_add_verdicts(&coordinator->counters, decision->outcome, end_test - first_test);
}

static void finish(Coordinator *coordinator, ScheduledRun *scheduled)
{
    Ledger *ledger = live_run_write(scheduled);
    ledger_finish(ledger, scheduled->cancelled);
    live_runs_save(coordinator);
    log_info("Run finished", "run", ledger->run->id, "project", ledger->run->project, "outcome",
             enum_word(&pb_outcome__descriptor, ledger->run->outcome), NULL);
    live_runs_remove(coordinator, scheduled);
}

void decisions_carry_out(Coordinator *coordinator)
{
    for (Decision decision; scheduler_next_decision(coordinator->scheduler, &decision);) {
        switch (decision.kind) {
        case DECISION_ASSIGN:
            attempt_begin(coordinator, decision.job);
            break;
        case DECISION_CANCEL: {
            PbCoordinatorMessage *mail = node_mail(coordinator, decision.job->node->data);
            APPEND(mail, cancelled, attempt_lease(decision.job));
            break;
        }
        case DECISION_ABANDON:
            abandon(coordinator, &decision);
            break;
        case DECISION_NOTICE:
            ledger_add_notice(live_run_write(decision.run), decision.reason);
            break;
        case DECISION_SET_ASIDE:
            log_warning("Node set aside: it keeps failing where others pass", "node",
                        ((LiveNode *)decision.node->data)->hello->name, NULL);
            break;
        case DECISION_FINISH_RUN:
            finish(coordinator, decision.run);
            break;
        }
    }
}
