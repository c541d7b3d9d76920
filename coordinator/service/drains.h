/* The nodes that an operator has drained: by ID, and by name so that it outlasts the agent's
 * restart. The leader keeps a copy in memory. For the coordinator thread only. */
#pragma once

#include "coordinator/state.h"

void drains_load(Coordinator *coordinator);
gboolean drains_cover(const Coordinator *coordinator, const LiveNode *node);

void drains_set_id(Coordinator *coordinator, const char *node_id, gboolean drained);
void drains_add_name(Coordinator *coordinator, const char *project, const char *name);
/* An empty @project is any. Returns: whether the name was drained. */
gboolean drains_remove_name(Coordinator *coordinator, const char *project, const char *name);
