/* Takes a finished run's tests into what is kept across runs, and out again when the run goes. A
 * huge run is done in parts, between which jobs are dispatched. What is left is in the store, so
 * whoever leads next goes on with it. */
#pragma once

#include "coordinator/store/database.h"

/* Call the first once a run's row says that it has finished, and the second before that row goes.
 * Each does the first part. */
void summing_add_run(Database *database, gint64 key);
void summing_remove_run(Database *database, gint64 key);

/* Does one part of any run. Returns: FALSE if there was none. */
gboolean summing_continue(Database *database);
