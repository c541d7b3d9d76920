/* Relays commands between a client and the node that holds an interactive job. */
#include "common/clock.h"
#include "coordinator/attempts.h"
#include "coordinator/live_nodes.h"
#include "coordinator/live_runs.h"
#include "coordinator/loop.h"
#include "coordinator/service/handlers.h"
#include "proto/limits.h"

#define POLL_MS 100

typedef struct {
    const PbInteractRequest *first;
    GAsyncQueue *replies;
    const PbCommand *unsent;
    guint attempt;
    gboolean gone;
} Relay;

/* Sends the unsent command once the job has a node, and notices when the attempt has ended. */
static void advance(Coordinator *coordinator, gpointer data)
{
    Relay *relay = data;
    const PbRunName *name = relay->first->run;
    /* A standby may have accepted it a moment ago. */
    if (relay->attempt == 0 && coordinator->election != NULL &&
        coordinator_leads(coordinator, NULL))
        live_runs_find_new(coordinator);
    ScheduledJob *job = live_runs_find_job(coordinator, name->run_id, relay->first->job_index);
    LiveJob *live = job != NULL ? job->data : NULL;
    const LiveRun *run = g_hash_table_lookup(coordinator->runs, name->run_id);
    if (run != NULL && !run->scheduled->started)
        return;
    relay->gone = job == NULL || !live->row.interactive || job->progress.state > JOB_LEASED ||
                  (relay->attempt != 0 && relay->attempt != job->progress.attempt);
    if (relay->gone || job->progress.state != JOB_LEASED || relay->unsent == NULL)
        return;

    relay->attempt = job->progress.attempt;
    g_clear_pointer(&live->replies, g_async_queue_unref);
    live->replies = g_async_queue_ref(relay->replies);
    PbLeaseCommand *command = pb_lease_command_new();
    command->lease = attempt_lease(job);
    command->command = message_copy(g_steal_pointer(&relay->unsent));
    PbCoordinatorMessage *mail = node_mail(coordinator, job->node->data);
    APPEND(mail, commands, command);
}

/* The job's own time limits bound the wait. */
static gboolean relay_command(Visit *visit, Relay *relay, const PbCommand *command, GError **error)
{
    relay->unsent = command;
    while (!rpc_call_is_over(visit->call)) {
        if (!visit_is_still_allowed(visit, error) ||
            !loop_call(visit->coordinator->loop, advance, relay, error))
            return FALSE;
        g_autoptr(PbCommandReply) reply = g_async_queue_timeout_pop(relay->replies, POLL_MS * 1000);
        if (reply != NULL) {
            rpc_call_send(visit->call, reply);
            return TRUE;
        }
        if (relay->gone)
            break;
    }
    return fail(error, QA_ERROR_PRECONDITION, "the job is not running, or is not interactive");
}

static gboolean ends_interaction(const PbInteractRequest *request)
{
    return request == NULL ||
           (request->command != NULL && request->command->request == PB_REQUEST_END);
}

gboolean serve_interact(Visit *visit, gpointer request, GError **error)
{
    const PbInteractRequest *first = request;
    g_autoptr(PbRun) run = visit_find_run(visit, first->run, NULL, error);
    if (run == NULL || !coordinator_leads(visit->coordinator, error))
        return FALSE;

    g_autoptr(GAsyncQueue) replies = g_async_queue_new_full(message_free);
    Relay relay = {.first = first, .replies = replies};
    g_autoptr(PbInteractRequest) next = message_copy(first);
    while (!ends_interaction(next) &&
           (next->command == NULL || relay_command(visit, &relay, next->command, error))) {
        message_free(next);
        next = rpc_call_receive(visit->call, deadline_in_ms(INTERACTION_IDLE_MS), error);
    }

    PbCommand end = PB_COMMAND__INIT;
    end.request = PB_REQUEST_END;
    relay.unsent = &end;
    loop_call(visit->coordinator->loop, advance, &relay, NULL);
    return *error == NULL;
}
