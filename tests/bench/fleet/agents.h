/* Agents without browsers, each with its own connection. A job takes as many milliseconds as its
 * test's context says, then sends what a test of six steps sends. */
#pragma once

#include "proto/rpc.h"

/* Returns once the coordinator has answered every one. They last as long as the process. */
void agents_start(const RpcEndpoint *endpoint, guint count, guint slots);

/* Returns: (transfer none): the times, in microseconds and sorted, from the end of a job to the
 * arrival of that slot's next. Call once the run has ended. */
GArray *agents_handovers(void);
