#include "coordinator/decisions.h"

#include "common/clock.h"
#include "common/log.h"
#include "coordinator/attempts.h"
#include "coordinator/live_nodes.h"
#include "coordinator/live_runs.h"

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
        if (run == NULL || run->scheduled->cancelled)
            continue;
        if (*database_column_text(rows, 1) != '\0')
            ledger_add_notice(live_run_write(run->scheduled), database_column_text(rows, 1));
        scheduler_cancel_run(coordinator->scheduler, run->scheduled);
    }
    sqlite3_reset(rows);
    decisions_carry_out(coordinator);
}

void decisions_heed_watchers(Coordinator *coordinator)
{
    g_autoptr(Rows) rows =
        database_query(coordinator->database,
                       "DELETE FROM watches WHERE (SELECT owner FROM runs WHERE key = run) = ? "
                       "RETURNING (SELECT id FROM runs WHERE key = run), job_index",
                       "s", coordinator->owner->name);
    while (database_next_row(coordinator->database, rows)) {
        const ScheduledJob *job = live_runs_find_job(coordinator, database_column_text(rows, 0),
                                                     sqlite3_column_int(rows, 1));
        if (job == NULL || job->node == NULL)
            continue;
        PbCoordinatorMessage *mail = node_mail(coordinator, job->node->data);
        APPEND(mail, watched, attempt_lease(job));
    }
}

static void abandon(Coordinator *coordinator, const Decision *decision)
{
    const JobRow *row = &((LiveJob *)decision->job->data)->row;
    ledger_abandon_tests(live_run_write(decision->run), row->first_test,
                         row->first_test + row->test_count, decision->outcome, decision->reason);
    live_job_mark_unsaved(decision->job);
    counters_add_verdicts(&coordinator->counters, decision->outcome, row->test_count);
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
