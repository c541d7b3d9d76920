/* The way to a coordinator: one on a fleet, or one started in this process. */
#pragma once

#include "agent/agent.h"
#include "cli/client/endpoint.h"
#include "coordinator/coordinator.h"
#include "proto/rpc.h"

#define CALL_TIMEOUT_MS 60000

typedef struct {
    RpcChannel *channel;
    const char *project; /* Empty for the token's own, or the default. */

    /* Set only when embedded. */
    char *socket_folder;
    Coordinator *coordinator;
    Agent *agent;
} Connection;

/* Without a named coordinator, starts one on the store under @root, and an agent if @slots is
 * positive. @root may be NULL to use the workspace that the global options name.
 * Returns: (transfer full) */
Connection *connection_open(const char *root, guint slots, GError **error);
/* The same for the project at @root, but a store that it starts is in @data_dir. */
Connection *connection_open_apart(const char *root, const char *data_dir, guint slots,
                                  GError **error);
/* Starts a coordinator with no agent on a fleet's store. Returns: (transfer full) */
Connection *connection_open_store(const char *data_dir, GError **error);
/* Starts a coordinator with @options but for where it listens, whatever the command line names.
 * With a database it needs no data folder. Returns: (transfer full) */
Connection *connection_embed(CoordinatorOptions options, guint slots, GError **error);
void connection_close(Connection *connection);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Connection, connection_close)

/* Both complete the request, and send it again if the connection breaks.
 * Return: (transfer full) */
PbRun *connection_submit(Connection *connection, PbSubmitRequest *plan, GError **error);
PbRun *connection_rerun(Connection *connection, const char *run_id, PbRerunRequest *request,
                        GError **error);

typedef enum {
    WATCH_TO_END,
    WATCH_SNAPSHOT,
    /* To the end, as its submitter, without whom the run is cancelled. */
    WATCH_ATTENDING,
} WatchMode;

/* Returns: (transfer full): a call that yields Events. */
RpcCall *connection_watch(Connection *connection, const char *run_id, guint64 after_sequence,
                          WatchMode mode);

/* Returns: (transfer full): the run as it stands now. */
PbRunReport *connection_read_run(Connection *connection, const char *run_id, GError **error);

gboolean connection_cancel(Connection *connection, const char *run_id, GError **error);
