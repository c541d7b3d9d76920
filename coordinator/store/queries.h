/* Reads of the store, on any connection. */
#pragma once

#include "coordinator/store/database.h"

/* Returns: (transfer full): NULL with QA_ERROR_NOT_FOUND if there is none. @key may be NULL. */
PbRun *query_run(Database *database, const PbRunName *name, gint64 *key, GError **error);

/* Returns: (transfer full): the next events, as many as suit one message. */
PbEvents *query_events(Database *database, gint64 key, guint64 after_sequence, GError **error);

/* Returns: (transfer full) */
PbListRunsResponse *query_runs(Database *database, const PbListRunsRequest *request,
                               GError **error);

const char *project_or_default(const char *project);
