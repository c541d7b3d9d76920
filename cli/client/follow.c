#include "cli/client/follow.h"

#include <stdio.h>
#include <unistd.h>

#include "cli/command.h"
#include "cli/interrupt.h"
#include "common/clock.h"
#include "coordinator/results/run_report.h"

#define TICK_MS 100
/* Teardown may take 60 s after a cancel. */
#define CANCEL_GRACE_MS 65000
#define RECONNECT_MS (15 * 60 * 1000)
/* A call that has lasted this long got through, even if the run was quiet. */
#define CONNECTED_AFTER_MS 30000

typedef struct {
    Connection *connection;
    GPtrArray *reporters;
    RunView view;
    WatchMode mode;
    guint64 sequence;
    gint64 give_up_at; /* Set once interrupted. */
    gboolean cancelled;
    gint64 reconnect_until; /* Set during an outage. */
} Follower;

static gint64 cancel_grace_ms(void)
{
    gint64 grace_ms = CANCEL_GRACE_MS;
    const char *given = g_getenv("AGENT_QA_CANCEL_GRACE_MS");
    if (given != NULL && !g_ascii_string_to_signed(given, 10, 0, G_MAXINT32, &grace_ms, NULL))
        g_printerr(
            "Warning: AGENT_QA_CANCEL_GRACE_MS is ignored; write a number of milliseconds\n");
    return grace_ms;
}

static void take_event(Follower *follower, const PbEvent *event)
{
    follower->sequence = event->sequence;
    run_report_add(follower->view.report, event);
    if (event->kind_case == PB_EVENT__KIND_VERDICT)
        run_view_save_evidence(&follower->view, follower->connection, event->test_index);
    for (guint i = 0; i < follower->reporters->len; i++) {
        Reporter *reporter = follower->reporters->pdata[i];
        if (reporter->ops->event != NULL)
            reporter->ops->event(reporter, &follower->view, event);
    }
}

static void cancel(Follower *follower)
{
    g_autoptr(GError) problem = NULL;
    follower->cancelled =
        connection_cancel(follower->connection, follower->view.report->run->id, &problem);
    if (!follower->cancelled && follower->give_up_at == 0)
        g_printerr("Warning: the run is not cancelled yet: %s. Trying again; a second Ctrl+C stops "
                   "trying, and `agent-qa runs cancel %s` cancels it later.\n",
                   problem->message, follower->view.report->run->id);
    if (follower->cancelled || follower->give_up_at == 0)
        follower->give_up_at = deadline_in_ms(cancel_grace_ms());
}

/* Returns: FALSE once a cancelled run has had its time to end. */
static gboolean tick(Follower *follower)
{
    for (guint i = 0; i < follower->reporters->len; i++) {
        Reporter *reporter = follower->reporters->pdata[i];
        if (reporter->ops->tick != NULL)
            reporter->ops->tick(reporter, &follower->view);
    }
    if (!interrupt_requested())
        return TRUE;
    if (follower->mode != WATCH_ATTENDING)
        return FALSE;
    if (!follower->cancelled)
        cancel(follower);
    return !deadline_passed(follower->give_up_at);
}

static gboolean rides_out(Follower *follower, const GError *problem)
{
    if (!rpc_error_is_outage(problem))
        return FALSE;
    if (follower->reconnect_until == 0) {
        g_printerr(
            "Warning: lost the coordinator; the run goes on. Reconnecting for up to %d minutes.\n",
            RECONNECT_MS / 60000);
        follower->reconnect_until = deadline_in_ms(RECONNECT_MS);
    }
    g_usleep(TICK_MS * 1000);
    return !deadline_passed(follower->reconnect_until);
}

static gboolean watch(Follower *follower, GError **error)
{
    const PbRunReport *report = follower->view.report;
    g_autoptr(RpcCall) call = NULL;
    gint64 called_us = 0;
    while (report->run->finished_ms == 0 && tick(follower)) {
        if (call == NULL) {
            call = connection_watch(follower->connection, report->run->id, follower->sequence,
                                    follower->mode);
            called_us = g_get_monotonic_time();
        }
        g_autoptr(GError) problem = NULL;
        g_autoptr(PbEvents) batch = rpc_call_expect(call, deadline_in_ms(TICK_MS), &problem);
        for (gsize i = 0; batch != NULL && i < batch->n_events; i++)
            take_event(follower, batch->events[i]);
        if (batch != NULL || error_is(problem, QA_ERROR_DEADLINE)) {
            if (batch != NULL || elapsed_ms(called_us) > CONNECTED_AFTER_MS)
                follower->reconnect_until = 0;
        } else if (rides_out(follower, problem)) {
            g_clear_pointer(&call, rpc_call_free);
        } else {
            g_propagate_error(error, g_steal_pointer(&problem));
            return FALSE;
        }
    }
    return TRUE;
}

static int exit_code_of(const PbRun *run)
{
    if (interrupt_requested() || run->outcome == PB_OUTCOME_CANCELLED)
        return EXIT_INTERRUPTED;
    if (run->outcome == PB_OUTCOME_PASSED)
        return EXIT_PASSED;
    return run->outcome == PB_OUTCOME_FAILED ? EXIT_FAILED : EXIT_SETUP;
}

static int follow(Connection *connection, const PbRun *run, const char *artifacts_dir,
                  GPtrArray *reporters, WatchMode mode, GError **error)
{
    /* The events will count the verdicts again, whatever @run has seen. */
    PbRun fresh = *run;
    fresh.finished_ms = fresh.passed = fresh.failed = fresh.skipped = 0;
    fresh.flaky = fresh.quarantined = fresh.errors = fresh.cancelled = fresh.carried = 0;
    g_autoptr(PbRunReport) report = pb_run_report_new();
    PbEvent started = PB_EVENT__INIT;
    started.kind_case = PB_EVENT__KIND_RUN_STARTED;
    started.run_started = &fresh;
    run_report_add(report, &started);

    Follower follower = {connection, reporters, {report, artifacts_dir, run->link}, mode};
    gboolean whole = watch(&follower, error);
    for (guint i = 0; i < reporters->len; i++) {
        Reporter *reporter = reporters->pdata[i];
        whole &= reporter->ops->finish(reporter, &follower.view, whole ? error : NULL);
    }
    /* Closing an embedded agent would wait for the teardown that has just been given up on. */
    if (follower.give_up_at != 0 && report->run->finished_ms == 0) {
        fflush(stdout);
        if (!follower.cancelled)
            g_printerr("Error: the run was not cancelled, and its tests may still be running. Once "
                       "the coordinator is back, run `agent-qa runs cancel %s`\n",
                       run->id);
        _exit(EXIT_INTERRUPTED);
    }
    return whole ? exit_code_of(report->run) : EXIT_SETUP;
}

int follow_run(Connection *connection, const PbRun *run, const char *artifacts_dir,
               GPtrArray *reporters, GError **error)
{
    return follow(connection, run, artifacts_dir, reporters, WATCH_ATTENDING, error);
}

int follow_as_onlooker(Connection *connection, const char *run_id, const char *artifacts_dir,
                       GPtrArray *reporters, GError **error)
{
    g_autoptr(RpcCall) call = connection_watch(connection, run_id, 0, WATCH_SNAPSHOT);
    g_autoptr(PbEvents) batch = rpc_call_expect(call, deadline_in_ms(CALL_TIMEOUT_MS), error);
    if (batch == NULL)
        return EXIT_SETUP;
    rpc_call_cancel(call);
    if (batch->n_events == 0 || batch->events[0]->kind_case != PB_EVENT__KIND_RUN_STARTED) {
        fail(error, QA_ERROR_INTERNAL, "the run's first event is missing");
        return EXIT_SETUP;
    }
    return follow(connection, batch->events[0]->run_started, artifacts_dir, reporters, WATCH_TO_END,
                  error);
}
