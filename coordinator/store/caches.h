/* Each test's latest cache entries, for checkouts that do not last. */
#pragma once

#include "coordinator/store/database.h"

/* Appends what is kept to the entries that each test of @job came with. */
void caches_add_to_job(Database *database, const char *project, PbJob *job);

/* Keeps @cache under the key that @test was submitted with, whatever key it has itself. */
void caches_save(Database *database, const char *project, const PbTest *test, const PbCache *cache);

/* Returns: how many tests had entries. */
guint caches_purge(Database *database, const char *project);
