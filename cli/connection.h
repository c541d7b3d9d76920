/* The way to a coordinator: one on a fleet, or one started in this process. */
#pragma once

#include "agent/agent.h"
#include "coordinator/coordinator.h"
#include "proto/rpc.h"

#define CALL_TIMEOUT_MS 60000

/* --coordinator and its like. */
extern const GOptionEntry connection_options[];

/* From the options and the environment. The address is NULL if none names a coordinator. */
RpcEndpoint connection_endpoint(void);

typedef struct {
    RpcChannel *channel;
    const char *project;

    /* Set only when embedded. */
    char *socket_folder;
    Coordinator *coordinator;
    Agent *agent;
} Connection;

/* Without a named coordinator, starts one on the store under @root, and an agent if @slots is
 * positive. @root may be NULL to use the workspace that the global options name.
 * Returns: (transfer full) */
Connection *connection_open(const char *root, guint slots, GError **error);
void connection_close(Connection *connection);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Connection, connection_close)

/* Completes @plan's header and submits it. Returns: (transfer full) */
PbRun *connection_submit(Connection *connection, PbSubmitRequest *plan, GError **error);

/* Returns: (transfer full): a call that yields Events. */
RpcCall *connection_watch(Connection *connection, const char *run_id, guint64 after_sequence,
                          gboolean snapshot);

/* Returns: (transfer full): the run as it stands now. */
PbRunReport *connection_read_run(Connection *connection, const char *run_id, GError **error);

gboolean connection_cancel(Connection *connection, const char *run_id, GError **error);
