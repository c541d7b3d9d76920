#include "coordinator/store/blobs/blobs.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <sys/file.h>
#include <sys/stat.h>

#include "common/clock.h"
#include "common/files.h"
#include "common/names.h"
#include "proto/blob_client.h"

#define STALE_UPLOAD_MS (60 * 60 * 1000)
#define EXCLUSIVE_LOCK_MS 2000
#define SHARED_LOCK_MS 50000

struct BlobStore {
    char *folder, *incoming;
    const S3Options *s3; /* NULL if there is none. */
};

struct BlobWriter {
    const BlobStore *store;
    char *partial;
    FILE *file;
    GChecksum *checksum;
    gint64 size;
};

gboolean project_name_check(const char *project, GError **error)
{
    gsize length = strspn(project, "abcdefghijklmnopqrstuvwxyz0123456789._-");
    return (g_ascii_isalnum(*project) && length <= 64 && project[length] == '\0') ||
           fail(error, QA_ERROR_INVALID,
                "a project's name is up to 64 lower-case letters, digits, \".\", \"_\" and \"-\"");
}

BlobStore *blob_store_new(const char *data_dir, const S3Options *s3)
{
    BlobStore *store = g_new(BlobStore, 1);
    store->folder = g_build_filename(data_dir, "blobs", NULL);
    store->incoming = g_build_filename(store->folder, ".incoming", NULL);
    store->s3 = s3 != NULL && s3->url != NULL ? s3 : NULL;
    return store;
}

void blob_store_free(BlobStore *store)
{
    g_free(store->incoming);
    g_free(store->folder);
    g_free(store);
}

gboolean blob_store_uses_s3(const BlobStore *store)
{
    return store->s3 != NULL;
}

gboolean blob_store_prepare(const BlobStore *store, GError **error)
{
    keep_private(store->folder);
    if (store->s3 == NULL)
        return TRUE;
    g_autoptr(BlobWriter) writer = blob_writer_new(store, error);
    return writer != NULL && blob_writer_finish(writer, ".check", error) != NULL;
}

BlobLock blob_store_lock(const BlobStore *store, gboolean exclusive, GError **error)
{
    if (!make_private_folder(store->folder, error))
        return -1;
    int lock = open(store->folder, O_RDONLY | O_CLOEXEC);
    if (lock < 0) {
        fail_with_errno(error, "open", store->folder);
        return -1;
    }
    gint64 deadline = deadline_in_ms(exclusive ? EXCLUSIVE_LOCK_MS : SHARED_LOCK_MS);
    while (flock(lock, (exclusive ? LOCK_EX : LOCK_SH) | LOCK_NB) != 0) {
        if (deadline_passed(deadline)) {
            close(lock);
            fail(error, QA_ERROR_UNAVAILABLE, "the coordinator's blobs are busy");
            return -1;
        }
        g_usleep(1000);
    }
    return lock;
}

static char *key_of(const char *project, const char *digest)
{
    return g_strdup_printf("%s/%.2s/%s", project, digest, digest);
}

char *blob_store_path(const BlobStore *store, const char *project, const char *digest)
{
    g_autofree char *key = key_of(project, digest);
    return g_build_filename(store->folder, key, NULL);
}

gboolean blob_store_read(const BlobStore *store, const char *project, const char *digest,
                         gboolean in_s3, BlobSink sink, gpointer data, GError **error)
{
    g_autofree char *key = key_of(project, digest);
    if (in_s3)
        return store->s3 != NULL ? s3_get(store->s3, key, sink, data, error)
                                 : fail(error, QA_ERROR_PRECONDITION,
                                        "the blob is in S3; start the coordinator with --s3-url");
    g_autoptr(GFile) file = g_file_new_build_filename(store->folder, key, NULL);
    g_autoptr(GInputStream) input = (GInputStream *)g_file_read(file, NULL, error);
    g_autofree guint8 *buffer = g_malloc(BLOB_CHUNK_SIZE);
    for (gsize size = 0; input != NULL && g_input_stream_read_all(input, buffer, BLOB_CHUNK_SIZE,
                                                                  &size, NULL, error);) {
        if (size == 0)
            return TRUE;
        if (!sink(data, buffer, size, error))
            break;
    }
    return FALSE;
}

int blob_store_open(const BlobStore *store, const char *project, const char *digest, gboolean in_s3,
                    GError **error)
{
    g_autoptr(BlobWriter) copy = in_s3 ? blob_writer_new(store, error) : NULL;
    if (in_s3 && (copy == NULL ||
                  !blob_store_read(store, project, digest, TRUE, blob_writer_add, copy, error) ||
                  (fflush(copy->file) != 0 && !fail_with_errno(error, "write", copy->partial))))
        return -1;
    g_autofree char *key = key_of(project, digest);
    g_autofree char *path = g_build_filename(store->folder, key, NULL);
    int descriptor = open(in_s3 ? copy->partial : path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        fail_with_errno(error, "open", key);
    return descriptor;
}

gboolean blob_store_remove(const BlobStore *store, const char *project, const char *digest,
                           GError **error)
{
    g_autofree char *key = key_of(project, digest);
    g_autofree char *path = g_build_filename(store->folder, key, NULL);
    if (unlink(path) != 0 && errno != ENOENT)
        return fail_with_errno(error, "remove", path);
    return store->s3 == NULL || s3_delete(store->s3, key, error);
}

void blob_store_remove_stale_uploads(const BlobStore *store)
{
    g_autoptr(GDir) folder = g_dir_open(store->incoming, 0, NULL);
    for (const char *name; folder != NULL && (name = g_dir_read_name(folder)) != NULL;) {
        g_autofree char *path = g_build_filename(store->incoming, name, NULL);
        struct stat status;
        if (stat(path, &status) == 0 && status.st_mtime * 1000 < wall_clock_ms() - STALE_UPLOAD_MS)
            unlink(path);
    }
}

BlobWriter *blob_writer_new(const BlobStore *store, GError **error)
{
    if (!make_private_folder(store->folder, error) || !make_folder(store->incoming, 0777, error))
        return NULL;
    g_autofree char *name = random_name("");
    g_autoptr(BlobWriter) writer = g_new0(BlobWriter, 1);
    writer->store = store;
    writer->checksum = g_checksum_new(G_CHECKSUM_SHA256);
    writer->partial = g_build_filename(store->incoming, name, NULL);
    writer->file = fopen(writer->partial, "w+xe");
    if (writer->file == NULL) {
        fail_with_errno(error, "create", writer->partial);
        return NULL;
    }
    return g_steal_pointer(&writer);
}

gboolean blob_writer_add(gpointer data, gconstpointer bytes, gsize size, GError **error)
{
    BlobWriter *writer = data;
    if (size == 0)
        return TRUE;
    writer->size += (gint64)size;
    if (writer->size > MAX_BLOB_SIZE)
        return fail(error, QA_ERROR_EXHAUSTED, "a file may be at most 2 GiB");
    g_checksum_update(writer->checksum, bytes, (gssize)size);
    return fwrite(bytes, size, 1, writer->file) == 1 ||
           fail_with_errno(error, "write", writer->partial);
}

gint64 blob_writer_size(const BlobWriter *writer)
{
    return writer->size;
}

const char *blob_writer_digest(const BlobWriter *writer)
{
    return g_checksum_get_string(writer->checksum);
}

/* Syncs the three folders above a blob, any of which may be new. */
static gboolean sync_folders(const char *path)
{
    g_autofree char *folder = g_strdup(path);
    for (int level = 0; level < 3; level++) {
        *strrchr(folder, '/') = '\0';
        int descriptor = open(folder, O_RDONLY | O_CLOEXEC);
        if (descriptor < 0)
            return FALSE;
        gboolean synced = fsync(descriptor) == 0;
        close(descriptor);
        if (!synced)
            return FALSE;
    }
    return TRUE;
}

static gboolean move_into_place(const BlobWriter *writer, const char *key, GError **error)
{
    g_autofree char *path = g_build_filename(writer->store->folder, key, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    return make_folder(folder, 0777, error) &&
           ((fsync(fileno(writer->file)) == 0 && rename(writer->partial, path) == 0 &&
             sync_folders(path)) ||
            fail_with_errno(error, "write", path));
}

const char *blob_writer_finish(BlobWriter *writer, const char *project, GError **error)
{
    const char *digest = blob_writer_digest(writer);
    g_autofree char *key = key_of(project, digest);
    const S3Options *s3 = writer->store->s3;
    gboolean stored = (fseek(writer->file, 0, SEEK_SET) == 0 ||
                       fail_with_errno(error, "write", writer->partial)) &&
                      (s3 != NULL ? s3_put(s3, key, writer->file, writer->size, digest, error)
                                  : move_into_place(writer, key, error));
    return stored ? digest : NULL;
}

void blob_writer_free(BlobWriter *writer)
{
    if (writer->file != NULL) {
        fclose(writer->file);
        unlink(writer->partial);
    }
    g_checksum_free(writer->checksum);
    g_free(writer->partial);
    g_free(writer);
}
