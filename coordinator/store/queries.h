/* Reads of the store, on any connection. */
#pragma once

#include "coordinator/store/database.h"

/* An empty @project is any, and @key may be NULL.
 * Returns: (transfer full): NULL with QA_ERROR_NOT_FOUND if there is none. */
PbRun *query_run(Database *database, const char *project, const char *run_id, gint64 *key,
                 GError **error);

/* Returns: (transfer full): a packed Events of those after @sequence, as many as suit one message.
 * Moves @sequence on to the last. */
GBytes *query_events(Database *database, gint64 key, guint64 *sequence);

/* Returns: (transfer full): one test's events, folded. It has no info until it has started. */
PbTestReport *query_test(Database *database, gint64 key, guint test_index);
