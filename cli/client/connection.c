#include "cli/client/connection.h"

#include "cli/command.h"
#include "cli/interrupt.h"
#include "cli/report/plugin_log.h"
#include "cli/workspace/files/quarantine.h"
#include "common/clock.h"
#include "common/files.h"
#include "common/names.h"
#include "common/processes/warden.h"
#include "coordinator/results/run_report.h"

#define SUBMIT_PART_BYTES (256 << 10)
#define EMBEDDED_MIN_FREE_BYTES (4 << 20)

static gboolean embed(Connection *connection, CoordinatorOptions options, const char *root,
                      guint slots, GError **error)
{
    /* Not $TMPDIR: a socket's path is limited to about 100 bytes. */
    g_autofree char *folder = g_strdup("/tmp/agent-qa-XXXXXX");
    if (g_mkdtemp(folder) == NULL)
        return fail_with_errno(error, "create", folder);
    warden_watch_path(folder);
    connection->socket_folder = g_steal_pointer(&folder);

    g_autofree char *address = g_strconcat("unix:", connection->socket_folder, "/socket", NULL);
    options.listen = address;
    if (options.data_dir == NULL)
        options.data_dir = connection->socket_folder;
    options.min_free_bytes = EMBEDDED_MIN_FREE_BYTES;
    connection->coordinator = coordinator_start(&options, error);
    if (connection->coordinator == NULL)
        return FALSE;
    RpcEndpoint endpoint = {.address = address};
    connection->channel = rpc_channel_new(&endpoint);
    g_autofree char *artifacts_dir = g_build_filename(root, ARTIFACTS_DIR, NULL);
    keep_private(artifacts_dir);
    if (slots > 0)
        connection->agent =
            agent_start(&(AgentOptions){endpoint, slots, .embedded = TRUE, .root = root,
                                        .plugin_log = plugin_log_sink()},
                        error);
    return slots == 0 || connection->agent != NULL;
}

static void mark_quarantined(const GPtrArray *infos)
{
    g_autoptr(Workspace) workspace = workspace_open(global_options.config_path, NULL);
    if (workspace == NULL)
        return;
    g_autoptr(json_t) entries = quarantine_read(workspace);
    g_autoptr(GHashTable) index = quarantine_index(entries);
    g_autoptr(GRegex) engine = g_regex_new(" \\[(chromium|firefox|webkit)\\]$", 0, 0, NULL);
    for (guint i = 0; i < infos->len; i++) {
        PbTestInfo *info = infos->pdata[i], plain = *info;
        g_autofree char *name = g_regex_replace_literal(engine, info->name, -1, 0, "", 0, NULL);
        plain.name = name != NULL ? name : info->name;
        info->quarantined = quarantine_holds(index, &plain);
    }
}

Connection *connection_embed(CoordinatorOptions options, guint slots, GError **error)
{
    options.mark_quarantined = mark_quarantined;
    g_autoptr(Connection) connection = g_new0(Connection, 1);
    connection->project = connection_project();
    g_autofree char *root = g_path_get_dirname(options.data_dir != NULL ? options.data_dir : ".");
    return embed(connection, options, root, slots, error) ? g_steal_pointer(&connection) : NULL;
}

Connection *connection_open_store(const char *data_dir, GError **error)
{
    return make_folder(data_dir, 0700, error)
               ? connection_embed((CoordinatorOptions){.data_dir = data_dir}, 0, error)
               : NULL;
}

Connection *connection_open(const char *root, guint slots, GError **error)
{
    RpcEndpoint endpoint = connection_endpoint();
    if (endpoint.address != NULL) {
        if (!endpoint_add_credentials(&endpoint, error))
            return NULL;
        Connection *connection = g_new(Connection, 1);
        *connection = (Connection){rpc_channel_new(&endpoint), connection_project()};
        return connection;
    }
    g_autoptr(Workspace) workspace =
        root == NULL ? workspace_open(global_options.config_path, error) : NULL;
    if (root == NULL && workspace == NULL)
        return NULL;
    g_autofree char *data_dir =
        g_build_filename(root != NULL ? root : workspace->root, ".agent-qa", NULL);
    return connection_embed((CoordinatorOptions){.data_dir = data_dir}, slots, error);
}

Connection *connection_open_apart(const char *root, const char *data_dir, guint slots,
                                  GError **error)
{
    if (connection_endpoint().address != NULL)
        return connection_open(root, slots, error);
    g_autoptr(Connection) connection = g_new0(Connection, 1);
    connection->project = connection_project();
    return embed(connection, (CoordinatorOptions){.data_dir = data_dir}, root, slots, error)
               ? g_steal_pointer(&connection)
               : NULL;
}

void connection_close(Connection *connection)
{
    g_clear_pointer(&connection->agent, agent_stop);
    g_clear_pointer(&connection->channel, rpc_channel_free);
    g_clear_pointer(&connection->coordinator, coordinator_stop);
    if (connection->socket_folder != NULL)
        remove_temporary_folder(connection->socket_folder);
    g_free(connection->socket_folder);
    g_free(connection);
}

static PbRunName name_run(const Connection *connection, const char *run_id)
{
    PbRunName name = PB_RUN_NAME__INIT;
    name.project = (char *)connection->project;
    name.run_id = (char *)run_id;
    return name;
}

static PbRun *send_plan(Connection *connection, gconstpointer request, GError **error)
{
    const PbSubmitRequest *plan = request;
    g_autoptr(RpcCall) call = rpc_call_start(connection->channel, &runs_submit);
    PbSubmitRequest part = PB_SUBMIT_REQUEST__INIT;
    part.header = plan->header;
    for (gsize sent = 0; sent < plan->n_jobs; sent += part.n_jobs, part.header = NULL) {
        if (!rpc_call_wait_sent(call, deadline_in_ms(CALL_TIMEOUT_MS)))
            break;
        part.jobs = plan->jobs + sent;
        part.n_jobs = 0;
        for (gsize size = 0; size < SUBMIT_PART_BYTES && sent + part.n_jobs < plan->n_jobs;)
            size += protobuf_c_message_get_packed_size(&part.jobs[part.n_jobs++]->base);
        rpc_call_send(call, &part);
    }
    rpc_call_finish(call, NULL);
    return rpc_call_expect(call, deadline_in_ms(CALL_TIMEOUT_MS), error);
}

static PbRun *send_rerun(Connection *connection, gconstpointer request, GError **error)
{
    return rpc_unary(connection->channel, &runs_rerun, request, deadline_in_ms(CALL_TIMEOUT_MS),
                     error);
}

/* The run's ID and key make a repeat harmless. */
static PbRun *send_until_answered(Connection *connection,
                                  PbRun *(*send)(Connection *, gconstpointer, GError **),
                                  gconstpointer request, GError **error)
{
    gint64 started_us = g_get_monotonic_time();
    GError *problem = NULL;
    PbRun *run = NULL;
    do
        run = send(connection, request, &problem);
    while (!interrupt_requested() &&
           rpc_channel_should_retry(connection->channel, started_us, &problem));
    if (run == NULL)
        g_propagate_error(error, problem);
    else if (*run->link != '\0' && !global_options.quiet)
        g_printerr("Dashboard: %s\n", run->link);
    return run;
}

static void identify(char **run_id, char **submission_key)
{
    g_autofree char *id = random_name("r_");
    g_autofree char *key = random_name("");
    if (**run_id == '\0')
        set_text(run_id, id);
    set_text(submission_key, key);
}

PbRun *connection_submit(Connection *connection, PbSubmitRequest *plan, GError **error)
{
    plan->header->protocol_version = PROTOCOL_VERSION;
    plan->header->job_count = plan->n_jobs;
    set_text(&plan->header->project, connection->project);
    identify(&plan->header->run_id, &plan->header->submission_key);
    return send_until_answered(connection, send_plan, plan, error);
}

PbRun *connection_rerun(Connection *connection, const char *run_id, PbRerunRequest *request,
                        GError **error)
{
    identify(&request->run_id, &request->submission_key);
    PbRunName name = name_run(connection, run_id);
    PbRerunRequest named = *request;
    named.run = &name;
    return send_until_answered(connection, send_rerun, &named, error);
}

RpcCall *connection_watch(Connection *connection, const char *run_id, guint64 after_sequence,
                          WatchMode mode)
{
    PbRunName name = name_run(connection, run_id);
    PbWatchRequest request = PB_WATCH_REQUEST__INIT;
    request.run = &name;
    request.after_sequence = after_sequence;
    request.snapshot = mode == WATCH_SNAPSHOT;
    request.attending = mode == WATCH_ATTENDING;
    RpcCall *call = rpc_call_start(connection->channel, &runs_watch);
    rpc_call_send(call, &request);
    rpc_call_finish(call, NULL);
    return call;
}

PbRunReport *connection_read_run(Connection *connection, const char *run_id, GError **error)
{
    g_autoptr(RpcCall) call = connection_watch(connection, run_id, 0, WATCH_SNAPSHOT);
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
