/* The methods that block, each on a thread of its own. */
#pragma once

#include "coordinator/state.h"
#include "coordinator/store/access/tokens.h"

/* In place of roles, for what needs no token. */
#define ANYONE 0

/* How long a caller may keep a handler waiting for its next message. */
#define CALLER_TIMEOUT_MS 60000

/* One call, whose token has the role that its method needs. Its project is for the handler to
 * check, with grant_project(). */
typedef struct {
    Coordinator *coordinator;
    RpcCall *call;      /* NULL if the dashboard calls a unary method; its reply is then @answer. */
    Database *database; /* For reading. */
    Grant grant;
    guint roles;
    json_t *answer;
} Visit;

/* @request is the call's first message, which is borrowed. The result becomes its status. */
typedef gboolean Handler(Visit *visit, gpointer request, GError **error);

Handler serve_submit, serve_rerun, serve_watch, serve_cancel, serve_list, serve_interact;
Handler serve_purge_cache, serve_spend_tokens;
Handler serve_list_histories, serve_find_last_pass;
/* As serve_rerun(), but with the jobs that the workspace's present files make. */
Handler serve_rerun_present;
Handler serve_put_blob, serve_get_blob;
Handler serve_list_queue, serve_list_nodes, serve_drain_node;
Handler serve_create_token, serve_list_tokens, serve_revoke_token;
Handler serve_check_health, serve_watch_health;

/* Runs @work on the coordinator thread. Returns: TRUE if it succeeded and is on disk. */
gboolean visit_commit(Visit *visit, gboolean (*work)(Coordinator *, gpointer, GError **),
                      gpointer data, GError **error);

/* Sends @response unless it is NULL or a read failed. */
gboolean visit_reply(Visit *visit, gconstpointer response, GError **error);

/* For long streams, whose token may be revoked. */
gboolean visit_is_still_allowed(Visit *visit, GError **error);

/* Returns: (transfer full): the run, if it is the caller's to see. @name and @key may be NULL. */
PbRun *visit_find_run(Visit *visit, const PbRunName *name, gint64 *key, GError **error);

/* @spoken is the @peer's protocol version. */
gboolean protocol_check(const char *peer, guint64 spoken, GError **error);
