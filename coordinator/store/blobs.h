/* Blobs on disk, at DATA_DIR/blobs/PROJECT/AB/ABCD…. Use from any thread. */
#pragma once

#include <glib.h>

#define MAX_BLOB_SIZE (G_GINT64_CONSTANT(2) << 30)

gboolean project_name_check(const char *project, GError **error);

/* Returns: (transfer full): the path of a stored blob, or NULL with QA_ERROR_NOT_FOUND. */
char *blob_find(const char *data_dir, const char *project, const char *digest, GError **error);

typedef struct BlobWriter BlobWriter;

BlobWriter *blob_writer_new(const char *data_dir, const char *project, GError **error);
gboolean blob_writer_add(BlobWriter *writer, gconstpointer data, gsize size, GError **error);
/* Returns: (transfer none): the digest, once the blob is durable. */
const char *blob_writer_finish(BlobWriter *writer, GError **error);
/* Discards a blob that was not finished. */
void blob_writer_free(BlobWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BlobWriter, blob_writer_free)
