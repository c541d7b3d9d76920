#pragma once

#include "coordinator/store/database.h"

/* Works out, from each run's jobs and events, what version 1 of the store did not keep: histories,
 * analyses, timelines and the columns that lists are filtered by. Call inside a transaction. */
void backfill_runs(Database *database);
