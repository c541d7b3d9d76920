#include "cli/client/interaction.h"

#include "cli/interrupt.h"
#include "common/clock.h"

#define INTERRUPT_POLL_MS 100
#define END_TIMEOUT_MS 2000

RpcCall *interaction_start(Connection *connection, const char *run_id, guint job_index)
{
    PbRunName name = PB_RUN_NAME__INIT;
    name.project = (char *)connection->project;
    name.run_id = (char *)run_id;
    PbInteractRequest request = PB_INTERACT_REQUEST__INIT;
    request.run = &name;
    request.job_index = job_index;
    if (connection->coordinator == NULL)
        rpc_channel_find_leader(connection->channel);
    RpcCall *call = rpc_call_start(connection->channel, &runs_interact);
    rpc_call_send(call, &request);
    return call;
}

PbCommandReply *interaction_ask(RpcCall *call, const PbCommand *command, GError **error)
{
    PbInteractRequest request = PB_INTERACT_REQUEST__INIT;
    request.command = (PbCommand *)command;
    rpc_call_send(call, &request);
    /* The job's own limits bound the wait. */
    while (!interrupt_requested()) {
        g_autoptr(PbCommandReply) reply =
            rpc_call_expect(call, deadline_in_ms(INTERRUPT_POLL_MS), error);
        if (reply != NULL && *reply->error == '\0')
            return g_steal_pointer(&reply);
        if (reply != NULL)
            fail(error, QA_ERROR_UNAVAILABLE, "%s", reply->error);
        if (!error_is(*error, QA_ERROR_DEADLINE))
            return NULL;
        g_clear_error(error);
    }
    fail(error, QA_ERROR_CANCELLED, "interrupted");
    return NULL;
}

PbStepResult *interaction_run_step(RpcCall *call, const char *text, GError **error)
{
    return interaction_run_step_within(call, text, 0, error);
}

PbStepResult *interaction_run_step_within(RpcCall *call, const char *text, gint64 timeout_ms,
                                          GError **error)
{
    g_autoptr(PbCommand) command = pb_command_new();
    command->request = PB_REQUEST_RUN_STEP;
    command->step = pb_step_new();
    set_text(&command->step->text, text);
    command->step->timeout_ms = timeout_ms;
    g_autoptr(PbCommandReply) reply = interaction_ask(call, command, error);
    if (reply != NULL && reply->step == NULL)
        fail(error, QA_ERROR_INTERNAL, "the agent's reply has no result");
    return reply != NULL ? g_steal_pointer(&reply->step) : NULL;
}

void interaction_end(RpcCall *call)
{
    rpc_call_finish(call, NULL);
    message_free(rpc_call_receive(call, deadline_in_ms(END_TIMEOUT_MS), NULL));
}
