#include "coordinator/store/blobs/blob_copies.h"

#include <gio/gio.h>

/* Sets @damaged, and no error, if the fault is the blob's own. */
static gboolean copy_blob(const BlobStore *from, const BlobStore *to, const char *project,
                          const char *digest, gboolean *damaged, GError **error)
{
    g_autoptr(BlobWriter) writer = blob_writer_new(to, error);
    if (writer == NULL || !project_name_check(project, error))
        return FALSE;
    g_autoptr(GError) problem = NULL;
    /* Reading fails in GIO's domain, and writing in ours. */
    if (!blob_store_read(from, project, digest, FALSE, blob_writer_add, writer, &problem) &&
        (problem->domain != G_IO_ERROR || problem->code == G_IO_ERROR_PERMISSION_DENIED)) {
        g_propagate_error(error, g_steal_pointer(&problem));
        return FALSE;
    }
    *damaged = !g_str_equal(blob_writer_digest(writer), digest);
    return *damaged || blob_writer_finish(writer, project, error) != NULL;
}

gboolean blobs_copy_all(Database *copy, const BlobStore *from, const BlobStore *to,
                        GPtrArray *left_out, GError **error)
{
    database_begin(copy);
    g_autoptr(Rows) rows =
        database_query(copy, "SELECT project, digest FROM blobs WHERE NOT in_s3", "");
    while (database_next_row(copy, rows)) {
        const char *project = database_column_text(rows, 0),
                   *digest = database_column_text(rows, 1);
        gboolean damaged = FALSE;
        if (!copy_blob(from, to, project, digest, &damaged, error))
            return FALSE;
        if (!damaged)
            continue;
        g_autofree char *file = blob_store_path(from, project, digest);
        if (left_out == NULL)
            return fail(error, QA_ERROR_INVALID,
                        "%s is damaged or missing. Use another backup, or pass --skip-damaged",
                        file);
        g_ptr_array_add(left_out, g_steal_pointer(&file));
        database_execute(copy, "DELETE FROM blobs WHERE project = ? AND digest = ?", "ss", project,
                         digest);
    }
    database_execute(copy,
                     "DELETE FROM blob_uses WHERE NOT EXISTS (SELECT 1 FROM blobs WHERE "
                     "blobs.project = blob_uses.project AND blobs.digest = blob_uses.digest)",
                     "");
    if (blob_store_uses_s3(to))
        database_execute(copy, "UPDATE blobs SET in_s3 = 1", "");
    return database_commit(copy, error);
}
