/* What the commands that manage a fleet share. */
#pragma once

#include "cli/client/connection.h"
#include "cli/command.h"

extern const Command runs_watch_command, runs_cancel_command, runs_rerun_command,
    runs_download_command, queue_list_command, nodes_list_command, nodes_drain_command,
    tokens_create_command, tokens_list_command, tokens_revoke_command, backup_command,
    restore_command, copy_store_command;

extern gboolean fleet_json;
#define FLEET_JSON_OPTION \
    { \
        "json", 0, 0, G_OPTION_ARG_NONE, &fleet_json, "Print JSON" \
    }

/* Takes @connection, which may be NULL, calls @method, and prints the answer as JSON or with
 * @print. Returns: the exit code. */
int fleet_ask(Connection *connection, const RpcMethod *method, gconstpointer request,
              void (*print)(gconstpointer answer), GError **error);

/* Returns: (transfer full): NULL unless the options name a coordinator. */
Connection *fleet_connect(GError **error);

gboolean has_one_argument(char **arguments, const char *complaint, GError **error);
