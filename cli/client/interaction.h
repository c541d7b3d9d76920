/* The client's end of an interactive job. */
#pragma once

#include "cli/client/connection.h"

/* Returns: (transfer full) */
RpcCall *interaction_start(Connection *connection, const char *run_id, guint job_index);

/* Waits until the job answers, or for an interrupt. A reply's own error is returned as one.
 * Returns: (transfer full) */
PbCommandReply *interaction_ask(RpcCall *call, const PbCommand *command, GError **error);

/* Returns: (transfer full): the result of running @text as a step. */
PbStepResult *interaction_run_step(RpcCall *call, const char *text, GError **error);
/* @timeout_ms is as a step's own in a test, or 0. */
PbStepResult *interaction_run_step_within(RpcCall *call, const char *text, gint64 timeout_ms,
                                          GError **error);

/* Lets the job go on. The call must still be freed. */
void interaction_end(RpcCall *call);
