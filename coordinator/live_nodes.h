/* The nodes that this coordinator knows, connected or not. For the coordinator thread only. */
#pragma once

#include "coordinator/state.h"

/* Returns: (transfer none) */
LiveNode *nodes_find_or_add(Coordinator *coordinator, const char *id);
void live_node_free(LiveNode *node);

/* Returns: (transfer none): what the node will be sent after the next commit. */
PbCoordinatorMessage *node_mail(Coordinator *coordinator, LiveNode *node);
/* The same, for what can wait until there is another reason to send it. */
PbCoordinatorMessage *node_slow_mail(LiveNode *node);
