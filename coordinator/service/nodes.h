/* The Nodes service: each agent's one stream. */
#pragma once

#include "coordinator/state.h"

void nodes_accept(RpcCall *call, gpointer coordinator);

/* The rest is for the coordinator thread. */

void nodes_send_mail(Coordinator *coordinator);

/* Takes back the jobs that it can, and frees the node if that was all of them. */
void nodes_expire(Coordinator *coordinator, LiveNode *node);
/* Hangs up on agents whose tokens no longer hold. */
void nodes_check_tokens(Coordinator *coordinator);
/* Hangs up on every agent, and frees every node. */
void nodes_forget(Coordinator *coordinator);

/* For a call beside the node's stream. Returns: NULL unless the node holds that job of @project. */
ScheduledJob *node_prove_job(Coordinator *coordinator, const char *project, const char *node_id,
                             const PbLease *lease, GError **error);
