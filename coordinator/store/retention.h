/* Which blobs exist and who uses them, and the deletion of old runs. */
#pragma once

#include "coordinator/store/store.h"

/* Records a blob that is already durable. One with no @run_key is kept a day for a run to use. */
void retention_add_blob(Database *database, const PbBlobName *name, gint64 size, gboolean in_s3,
                        gint64 run_key);
/* Returns: FALSE if the project has no such blob. @in_s3 may be NULL. */
gboolean retention_find_blob(Database *database, const char *project, const char *digest,
                             gboolean *in_s3);
void retention_use_blob(Database *database, const char *project, const char *digest,
                        gint64 run_key);

/* Keeps a blob that is about to be stored again from being dropped.
 * Returns: FALSE if it has been, so that its bytes may go at any moment. */
gboolean retention_reserve_blob(Database *database, const PbBlobName *name);

/* Returns: the size of the rows and blobs that are kept. A server's files do not shrink as rows go,
 * so there it counts the runs that have been measured. */
gint64 retention_bytes(const Store *store, Database *database);

typedef struct {
    gint64 key, bytes;
} RunSize;

/* Moves @size on to the next finished run that has none saved. Returns: FALSE at the end. */
gboolean retention_measure_next_run(Database *database, RunSize *size);
void retention_save_size(Database *database, const RunSize *size);

/* Returns: (transfer full) (nullable): the ID of the first run to finish, if before @before_ms. */
char *retention_oldest_run(Database *database, gint64 before_ms, gint64 *key);
/* The run is gone at once. Its other rows go with retention_purge_some(). */
void retention_expire_run(Database *database, gint64 key);
/* Between two parts of a submission. Its rows go if the next does not come for minutes. */
void retention_stage_run(Database *database, gint64 key);
/* Returns: FALSE if it is too late. */
gboolean retention_unstage_run(Database *database, gint64 key);
void retention_expire_staged_runs(Database *database);
/* Returns: whether there may be more. */
gboolean retention_purge_some(Database *database);

/* Of those that no run uses. Returns: whether there may be more. */
gboolean retention_drop_some_blobs(Database *database);
/* A dropped blob is listed until it is forgotten, or added again.
 * Returns: (transfer full): a few BlobNames. */
GPtrArray *retention_find_dropped_blobs(Database *database, gboolean in_s3_too);
void retention_forget_blobs(Database *database, const GPtrArray *names);
