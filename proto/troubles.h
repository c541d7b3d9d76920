/* Which log entries mean that something went wrong. An agent asks it to know when to take a
 * picture, and reports to know what to mark. */
#pragma once

#include "proto/message.h"

PbTrouble *trouble_new(int step_index, PbTroubleKind kind, const char *text);

/* A URL of @origin, or any if that is NULL, is written as its path, unless its server is down.
 * Returns: (transfer full): of PbTrouble, requests first. */
GPtrArray *troubles_in_logs(const PbLogs *logs, const char *origin);

/* A page that no longer wants an answer has had no failure. */
gboolean request_was_cancelled(const PbNetworkEntry *entry);
