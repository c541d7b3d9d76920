/* A backup is a data folder with nothing but the database and its blobs. */
#include <fcntl.h>
#include <stdio.h>

#include "common/files.h"
#include "coordinator/coordinator.h"
#include "coordinator/store/blobs/blob_copies.h"
#include "coordinator/store/sql/sqlite.h"
#include "coordinator/store/store.h"

#define UNFINISHED "unfinished.db"

/* All that an unfinished copy holds. What marks it as one is last. */
static const char *const leftovers[] = {
    "blobs", UNFINISHED "-journal", UNFINISHED "-wal", UNFINISHED "-shm", UNFINISHED, NULL};

static void remove_leftovers(const char *folder)
{
    for (const char *const *name = leftovers; *name != NULL; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        remove_tree(path);
    }
}

static gboolean claim_empty_folder(const char *path, GError **error)
{
    g_autoptr(GDir) folder = g_dir_open(path, 0, error);
    if (folder == NULL)
        return FALSE;
    g_autofree char *mark = g_build_filename(path, UNFINISHED, NULL);
    gboolean unfinished = g_file_test(mark, G_FILE_TEST_EXISTS);
    for (const char *name; (name = g_dir_read_name(folder)) != NULL;)
        if (!g_str_equal(name, "lost+found") && !(unfinished && g_strv_contains(leftovers, name)))
            return fail(error, QA_ERROR_EXISTS, "%s is not empty. Name a new folder", path);
    remove_leftovers(path);
    return TRUE;
}

/* Checks the copied database, and copies the blobs that it names. */
static gboolean complete_copy(const char *path, const BlobStore *from, const BlobStore *to,
                              GPtrArray *left_out, GError **error)
{
    g_autoptr(Store) store = store_open_file(path, error);
    g_autoptr(Database) copy = store != NULL ? store_connect_writer(store, error) : NULL;
    if (copy == NULL)
        return FALSE;
    if (!database_execute(copy, "SELECT integrity_check = 'ok' FROM pragma_integrity_check", ""))
        return fail(error, QA_ERROR_INVALID, "the database is damaged");
    if (!blobs_copy_all(copy, from, to, left_out, error))
        return FALSE;
    /* Closing would not tell if the log had no room to be written back. */
    database_execute(copy, "PRAGMA wal_checkpoint(TRUNCATE)", "");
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
                           GPtrArray *left_out, GError **error)
{
    g_autofree char *path = g_build_filename(from_dir, STORE_FILE, NULL);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return fail(error, QA_ERROR_NOT_FOUND, "%s has no " STORE_FILE, from_dir);
    g_auto(FolderLock) target = make_folder(to_dir, 0700, error) ? lock_folder(to_dir, error) : -1;
    if (target < 0 || !claim_empty_folder(to_dir, error))
        return FALSE;
    g_autoptr(BlobStore) from = blob_store_new(from_dir, NULL);
    g_autoptr(BlobStore) to = blob_store_new(to_dir, NULL);
    g_auto(BlobLock) lock = in_use ? blob_store_lock(from, FALSE, error) : -1;
    g_autofree char *partial = g_build_filename(to_dir, UNFINISHED, NULL);
    if ((!in_use || lock >= 0) && sqlite_copy(path, partial, error) &&
        complete_copy(partial, from, to, left_out, error) && publish(partial, to_dir, error))
        return TRUE;
    if (g_file_test(partial, G_FILE_TEST_EXISTS))
        remove_leftovers(to_dir);
    return FALSE;
}

gboolean coordinator_backup(const char *data_dir, const char *backup_dir, GPtrArray *left_out,
                            GError **error)
{
    return copy_store(data_dir, backup_dir, TRUE, left_out, error);
}

gboolean coordinator_restore(const char *backup_dir, const char *data_dir, GPtrArray *left_out,
                             GError **error)
{
    return copy_store(backup_dir, data_dir, FALSE, left_out, error);
}
