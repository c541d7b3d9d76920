/* Each test's latest cache entries, for checkouts that do not last. */
#pragma once

#include "coordinator/store/database.h"

/* Together these append what is kept to the entries that each test of @job came with. Ask for many
 * jobs first, then add to each in the same order. */
void caches_ask_for_job(Database *database, const char *project, const PbJob *job, GQueue *asked);
void caches_add_to_job(Database *database, PbJob *job, GQueue *asked);

/* Keeps @cache under the key that @test was submitted with, whatever key it has itself. */
void caches_save(Database *database, const char *project, const PbTest *test, const PbCache *cache);

/* Returns: how many tests had entries. */
guint caches_purge(Database *database, const char *project);
