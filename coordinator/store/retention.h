/* Which blobs exist and who uses them, and the deletion of old runs. */
#pragma once

#include "coordinator/store/database.h"

/* Records a blob that is already durable. One with no @run_key is kept a day for a run to use. */
void retention_add_blob(Database *database, const PbBlobName *name, gint64 size, gboolean in_s3,
                        gint64 run_key);
/* Returns: FALSE if the project has no such blob. @in_s3 may be NULL. */
gboolean retention_find_blob(Database *database, const char *project, const char *digest,
                             gboolean *in_s3);
void retention_use_blob(Database *database, const char *project, const char *digest,
                        gint64 run_key);

/* Returns: the size of the rows and blobs that are kept. */
gint64 retention_bytes(Database *database);

/* Returns: (transfer full) (nullable): the ID of the first run to finish, if before @before_ms. */
char *retention_oldest_run(Database *database, gint64 before_ms, gint64 *key);
/* The run is gone at once. Its other rows go with retention_purge_some(). */
void retention_expire_run(Database *database, gint64 key);
/* Returns: whether there may be more. */
gboolean retention_purge_some(Database *database);

/* Of those that no run uses. Returns: whether there may be more. */
gboolean retention_drop_some_blobs(Database *database);
/* A dropped blob is listed until it is forgotten, or added again.
 * Returns: (transfer full): a few BlobNames. */
GPtrArray *retention_find_dropped_blobs(Database *database, gboolean in_s3_too);
void retention_forget_blobs(Database *database, const GPtrArray *names);
