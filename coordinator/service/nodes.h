/* The Nodes service: each agent's one stream. */
#pragma once

#include "coordinator/state.h"

void nodes_accept(RpcCall *call, gpointer data);

/* The rest is for the coordinator thread. */

/* Returns: (transfer none): what the node will be sent after the next commit. */
PbCoordinatorMessage *node_mail(Coordinator *coordinator, LiveNode *node);
void nodes_send_mail(Coordinator *coordinator);

/* Takes back the jobs of nodes that have been silent too long. */
void nodes_expire(Coordinator *coordinator);

void live_node_free(gpointer node);
