/* The coordinators of one database must be able to read each other's secrets and evidence. */
#pragma once

#include "coordinator/state.h"

/* Returns: (transfer full): what those that can have in common. It gives nothing away. */
char *replica_label(const Coordinator *coordinator, GError **error);

/* Whether this one is like the one that leads. */
gboolean replica_check(Coordinator *coordinator, GError **error);
