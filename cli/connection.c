#include "cli/connection.h"

#include "cli/command.h"
#include "cli/workspace/workspace.h"
#include "common/clock.h"
#include "common/files.h"
#include "common/names.h"
#include "proto/run_report.h"

#define JOBS_PER_MESSAGE 64

static char *coordinator_address;

const GOptionEntry connection_options[] = {
    {"coordinator", 0, 0, G_OPTION_ARG_STRING, &coordinator_address,
     "A fleet's coordinator (or set AGENT_QA_COORDINATOR)", "HOST:PORT"},
    {NULL},
};

RpcEndpoint connection_endpoint(void)
{
    const char *address =
        coordinator_address != NULL ? coordinator_address : g_getenv("AGENT_QA_COORDINATOR");
    return (RpcEndpoint){.address = address != NULL && *address != '\0' ? address : NULL};
}

static gboolean embed(Connection *connection, const char *root, guint slots, GError **error)
{
    g_autoptr(Workspace) workspace =
        root == NULL ? workspace_open(global_options.config_path, error) : NULL;
    if (root == NULL && workspace == NULL)
        return FALSE;
    /* Not $TMPDIR: a socket's path is limited to about 100 bytes. */
    g_autofree char *folder = g_strdup("/tmp/agent-qa-XXXXXX");
    if (g_mkdtemp(folder) == NULL)
        return fail_with_errno(error, "create", folder);
    connection->socket_folder = g_steal_pointer(&folder);

    g_autofree char *address = g_strconcat("unix:", connection->socket_folder, "/socket", NULL);
    g_autofree char *data_dir =
        g_build_filename(root != NULL ? root : workspace->root, ".agent-qa", NULL);
    connection->coordinator =
        coordinator_start(&(CoordinatorOptions){.listen = address, .data_dir = data_dir}, error);
    if (connection->coordinator == NULL)
        return FALSE;
    RpcEndpoint endpoint = {.address = address};
    connection->channel = rpc_channel_new(&endpoint);
    if (slots > 0)
        connection->agent = agent_start(
            &(AgentOptions){.coordinator = endpoint, .slots = slots, .embedded = TRUE}, error);
    return slots == 0 || connection->agent != NULL;
}

Connection *connection_open(const char *root, guint slots, GError **error)
{
    g_autoptr(Connection) connection = g_new0(Connection, 1);
    connection->project = DEFAULT_PROJECT;
    RpcEndpoint endpoint = connection_endpoint();
    if (endpoint.address != NULL)
        connection->channel = rpc_channel_new(&endpoint);
    else if (!embed(connection, root, slots, error))
        return NULL;
    return g_steal_pointer(&connection);
}

void connection_close(Connection *connection)
{
    g_clear_pointer(&connection->agent, agent_stop);
    g_clear_pointer(&connection->channel, rpc_channel_free);
    g_clear_pointer(&connection->coordinator, coordinator_stop);
    if (connection->socket_folder != NULL)
        remove_tree(connection->socket_folder);
    g_free(connection->socket_folder);
    g_free(connection);
}

PbRun *connection_submit(Connection *connection, PbSubmitRequest *plan, GError **error)
{
    g_autofree char *key = random_name("");
    plan->header->protocol_version = PROTOCOL_VERSION;
    plan->header->job_count = plan->n_jobs;
    set_text(&plan->header->project, connection->project);
    set_text(&plan->header->submission_key, key);

    g_autoptr(RpcCall) call = rpc_call_start(connection->channel, &runs_submit);
    PbSubmitRequest part = PB_SUBMIT_REQUEST__INIT;
    part.header = plan->header;
    for (gsize sent = 0; sent < plan->n_jobs; sent += part.n_jobs, part.header = NULL) {
        if (!rpc_call_wait_sent(call, deadline_in_ms(CALL_TIMEOUT_MS)))
            break;
        part.jobs = plan->jobs + sent;
        part.n_jobs = MIN(plan->n_jobs - sent, JOBS_PER_MESSAGE);
        rpc_call_send(call, &part);
    }
    rpc_call_finish(call, NULL);
    return rpc_call_expect(call, deadline_in_ms(CALL_TIMEOUT_MS), error);
}

static PbRunName name_run(const Connection *connection, const char *run_id)
{
    PbRunName name = PB_RUN_NAME__INIT;
    name.project = (char *)connection->project;
    name.run_id = (char *)run_id;
    return name;
}

RpcCall *connection_watch(Connection *connection, const char *run_id, guint64 after_sequence,
                          gboolean snapshot)
{
    PbRunName name = name_run(connection, run_id);
    PbWatchRequest request = PB_WATCH_REQUEST__INIT;
    request.run = &name;
    request.after_sequence = after_sequence;
    request.snapshot = snapshot;
    RpcCall *call = rpc_call_start(connection->channel, &runs_watch);
    rpc_call_send(call, &request);
    rpc_call_finish(call, NULL);
    return call;
}

PbRunReport *connection_read_run(Connection *connection, const char *run_id, GError **error)
{
    g_autoptr(RpcCall) call = connection_watch(connection, run_id, 0, TRUE);
    g_autoptr(PbRunReport) report = pb_run_report_new();
    for (;;) {
        g_autoptr(PbEvents) batch = rpc_call_receive(call, deadline_in_ms(CALL_TIMEOUT_MS), error);
        if (batch == NULL)
            return *error == NULL ? g_steal_pointer(&report) : NULL;
        for (gsize i = 0; i < batch->n_events; i++)
            run_report_add(report, batch->events[i]);
    }
}

gboolean connection_cancel(Connection *connection, const char *run_id, GError **error)
{
    PbRunName name = name_run(connection, run_id);
    g_autoptr(PbRun) run =
        rpc_unary(connection->channel, &runs_cancel, &name, deadline_in_ms(2000), error);
    return run != NULL;
}
