/* A backup is a data folder with nothing but the database and its blobs. */
#include <fcntl.h>

#include "common/files.h"
#include "coordinator/coordinator.h"
#include "coordinator/store/blobs.h"
#include "coordinator/store/database.h"

static gboolean make_empty_folder(const char *path, GError **error)
{
    g_autoptr(GDir) folder = make_folder(path, 0700, error) ? g_dir_open(path, 0, error) : NULL;
    if (folder == NULL)
        return FALSE;
    for (const char *name; (name = g_dir_read_name(folder)) != NULL;)
        if (!g_str_equal(name, "lost+found"))
            return fail(error, QA_ERROR_EXISTS, "%s is not empty. Name a new folder", path);
    return TRUE;
}

static gboolean copy_blob(const BlobStore *from, const BlobStore *to, const char *project,
                          const char *digest, GError **error)
{
    g_autoptr(BlobWriter) writer = blob_writer_new(to, error);
    if (writer == NULL || !project_name_check(project, error) ||
        !blob_store_read(from, project, digest, FALSE, blob_writer_add, writer, error))
        return FALSE;
    const char *found = blob_writer_finish(writer, project, error);
    return found != NULL && (g_str_equal(found, digest) ||
                             fail(error, QA_ERROR_INVALID, "the blob %s is damaged", digest));
}

/* Checks the copied database, and copies the blobs that it names. */
static gboolean complete_copy(const char *path, const BlobStore *from, const BlobStore *to,
                              GError **error)
{
    g_autoptr(Database) copy = database_open(path, error);
    if (copy == NULL)
        return FALSE;
    if (!database_execute(copy, "SELECT integrity_check = 'ok' FROM pragma_integrity_check", ""))
        return fail(error, QA_ERROR_INVALID, "the database is damaged");
    g_autoptr(Rows) rows =
        database_query(copy, "SELECT project, digest FROM blobs WHERE NOT in_s3", "");
    while (database_next_row(copy, rows))
        if (!copy_blob(from, to, database_column_text(rows, 0), database_column_text(rows, 1),
                       error))
            return FALSE;
    return database_check(copy, error);
}

/* The database gets its name last, so that an unfinished copy cannot pass for a whole one. */
static gboolean publish(const char *partial, const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, STORE_FILE, NULL);
    int descriptor = open(folder, O_RDONLY | O_CLOEXEC);
    gboolean done = descriptor >= 0 && syncfs(descriptor) == 0 && rename(partial, path) == 0 &&
                    fsync(descriptor) == 0;
    if (!done)
        fail_with_errno(error, "write", path);
    close(descriptor);
    return done;
}

static gboolean copy_store(const char *from_dir, const char *to_dir, gboolean in_use,
                           GError **error)
{
    g_autofree char *path = g_build_filename(from_dir, STORE_FILE, NULL);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return fail(error, QA_ERROR_NOT_FOUND, "%s has no " STORE_FILE, from_dir);
    g_autoptr(BlobStore) from = blob_store_new(from_dir, NULL);
    g_autoptr(BlobStore) to = blob_store_new(to_dir, NULL);
    g_auto(BlobLock) lock = in_use ? blob_store_lock(from, FALSE, error) : -1;
    g_autofree char *partial = g_build_filename(to_dir, "unfinished.db", NULL);
    return (!in_use || lock >= 0) && make_empty_folder(to_dir, error) &&
           database_copy(path, partial, error) && complete_copy(partial, from, to, error) &&
           publish(partial, to_dir, error);
}

gboolean coordinator_backup(const char *data_dir, const char *backup_dir, GError **error)
{
    return copy_store(data_dir, backup_dir, TRUE, error);
}

gboolean coordinator_restore(const char *backup_dir, const char *data_dir, GError **error)
{
    return copy_store(backup_dir, data_dir, FALSE, error);
}
