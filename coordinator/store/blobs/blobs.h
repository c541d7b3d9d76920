/* The bytes of blobs: at DATA_DIR/blobs/PROJECT/AB/ABCD…, or in S3. Use from any thread. */
#pragma once

#include <glib.h>
#include <unistd.h>

#include "coordinator/store/blobs/s3.h"

#define MAX_BLOB_SIZE (G_GINT64_CONSTANT(2) << 30)

gboolean project_name_check(const char *project, GError **error);

typedef struct BlobStore BlobStore;

/* Borrows @s3. */
BlobStore *blob_store_new(const char *data_dir, const S3Options *s3);
void blob_store_free(BlobStore *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BlobStore, blob_store_free)

/* Closes the folder to other users. Returns: whether the bucket, if there is one, can be written.
 */
gboolean blob_store_prepare(const BlobStore *store, GError **error);
/* Where new blobs go. */
gboolean blob_store_uses_s3(const BlobStore *store);

/* Held from storing a blob until its row is committed, and during a backup. Held @exclusive from
 * finding that a blob has no row until it is removed; that does not wait long. Returns: -1 on
 * failure. */
typedef int BlobLock;
BlobLock blob_store_lock(const BlobStore *store, gboolean exclusive, GError **error);
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(BlobLock, close, -1)

/* Returns: (transfer full): where the blob is, if it is on disk. */
char *blob_store_path(const BlobStore *store, const char *project, const char *digest);

/* These take only names that are in the blobs table. */
gboolean blob_store_read(const BlobStore *store, const char *project, const char *digest,
                         gboolean in_s3, BlobSink sink, gpointer data, GError **error);
/* Returns: a descriptor that can seek, or -1. A blob in S3 is copied to a file with no name. */
int blob_store_open(const BlobStore *store, const char *project, const char *digest, gboolean in_s3,
                    GError **error);
gboolean blob_store_remove(const BlobStore *store, const char *project, const char *digest,
                           GError **error);

/* Removes what a crash left half written. */
void blob_store_remove_stale_uploads(const BlobStore *store);

typedef struct BlobWriter BlobWriter;

BlobWriter *blob_writer_new(const BlobStore *store, GError **error);
/* A BlobSink, whose @data is the writer. */
gboolean blob_writer_add(gpointer data, gconstpointer bytes, gsize size, GError **error);
gint64 blob_writer_size(const BlobWriter *writer);
/* Nothing can be added afterwards. Returns: (transfer none) */
const char *blob_writer_digest(const BlobWriter *writer);
/* Returns: (transfer none): the digest, once the blob is durable. */
const char *blob_writer_finish(BlobWriter *writer, const char *project, GError **error);
/* Discards a blob that was not finished. */
void blob_writer_free(BlobWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BlobWriter, blob_writer_free)
