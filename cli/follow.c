#include "cli/follow.h"

#include "cli/command.h"
#include "cli/interrupt.h"
#include "common/clock.h"
#include "proto/run_report.h"

#define TICK_MS 100
#define CANCEL_GRACE_MS 3000
#define RECONNECT_MS 60000

typedef struct {
    Connection *connection;
    GPtrArray *reporters;
    RunView view;
    guint64 sequence;
    gint64 give_up_at; /* Set once the run has been cancelled. */
    gint64 reconnect_until;
} Follower;

static void take_event(Follower *follower, const PbEvent *event)
{
    follower->sequence = event->sequence;
    run_report_add(follower->view.report, event);
    if (event->kind_case == PB_EVENT__KIND_VERDICT)
        run_view_save_screenshot(&follower->view, follower->connection, event->test_index);
    for (guint i = 0; i < follower->reporters->len; i++) {
        Reporter *reporter = follower->reporters->pdata[i];
        if (reporter->ops->event != NULL)
            reporter->ops->event(reporter, &follower->view, event);
    }
}

/* Returns: FALSE once a cancelled run has had its time to end. */
static gboolean tick(Follower *follower)
{
    for (guint i = 0; i < follower->reporters->len; i++) {
        Reporter *reporter = follower->reporters->pdata[i];
        if (reporter->ops->tick != NULL)
            reporter->ops->tick(reporter, &follower->view);
    }
    if (interrupt_requested() && follower->give_up_at == 0) {
        connection_cancel(follower->connection, follower->view.report->run->id, NULL);
        follower->give_up_at = deadline_in_ms(CANCEL_GRACE_MS);
    }
    return follower->give_up_at == 0 || !deadline_passed(follower->give_up_at);
}

static gboolean watch(Follower *follower, GError **error)
{
    const PbRunReport *report = follower->view.report;
    g_autoptr(RpcCall) call = NULL;
    while (report->run->finished_ms == 0 && tick(follower)) {
        if (call == NULL)
            call =
                connection_watch(follower->connection, report->run->id, follower->sequence, FALSE);
        g_autoptr(GError) problem = NULL;
        g_autoptr(PbEvents) batch = rpc_call_expect(call, deadline_in_ms(TICK_MS), &problem);
        for (gsize i = 0; batch != NULL && i < batch->n_events; i++)
            take_event(follower, batch->events[i]);
        if (batch != NULL || error_is(problem, QA_ERROR_DEADLINE)) {
            follower->reconnect_until = deadline_in_ms(RECONNECT_MS);
        } else if ((error_is(problem, QA_ERROR_UNAVAILABLE) ||
                    error_is(problem, QA_ERROR_CANCELLED)) &&
                   !deadline_passed(follower->reconnect_until)) {
            g_clear_pointer(&call, rpc_call_free);
            g_usleep(TICK_MS * 1000);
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

int follow_run(Connection *connection, const PbRun *run, const char *artifacts_dir,
               GPtrArray *reporters, GError **error)
{
    g_autoptr(PbRunReport) report = pb_run_report_new();
    PbEvent started = PB_EVENT__INIT;
    started.kind_case = PB_EVENT__KIND_RUN_STARTED;
    started.run_started = (PbRun *)run;
    run_report_add(report, &started);
    report->run->finished_ms = 0;

    Follower follower = {connection,
                         reporters,
                         {report, artifacts_dir},
                         .reconnect_until = deadline_in_ms(RECONNECT_MS)};
    gboolean whole = watch(&follower, error);
    for (guint i = 0; i < reporters->len; i++) {
        Reporter *reporter = reporters->pdata[i];
        whole &= reporter->ops->finish(reporter, &follower.view, whole ? error : NULL);
    }
    return whole ? exit_code_of(report->run) : EXIT_SETUP;
}
