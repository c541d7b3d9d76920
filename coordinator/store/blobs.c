#include "coordinator/store/blobs.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "common/error.h"
#include "common/files.h"
#include "common/names.h"

struct BlobWriter {
    char *folder;
    char *partial;
    FILE *file;
    GChecksum *checksum;
    gint64 size;
};

gboolean project_name_check(const char *project, GError **error)
{
    return g_regex_match_simple("^[a-z0-9][a-z0-9._-]{0,63}\\z", project, 0, 0) ||
           fail(error, QA_ERROR_INVALID,
                "a project's name is up to 64 lower-case letters, digits, \".\", \"_\" and \"-\"");
}

char *blob_find(const char *data_dir, const char *project, const char *digest, GError **error)
{
    if (!project_name_check(project, error))
        return NULL;
    g_autofree char *path =
        g_strdup_printf("%s/blobs/%s/%.2s/%s", data_dir, project, digest, digest);
    if (g_regex_match_simple("^[0-9a-f]{64}\\z", digest, 0, 0) && access(path, F_OK) == 0)
        return g_steal_pointer(&path);
    fail(error, QA_ERROR_NOT_FOUND, "project %s has no blob %.64s", project, digest);
    return NULL;
}

BlobWriter *blob_writer_new(const char *data_dir, const char *project, GError **error)
{
    if (!project_name_check(project, error))
        return NULL;
    g_autofree char *name = random_name(".partial-");
    g_autoptr(BlobWriter) writer = g_new0(BlobWriter, 1);
    writer->checksum = g_checksum_new(G_CHECKSUM_SHA256);
    writer->folder = g_build_filename(data_dir, "blobs", project, NULL);
    writer->partial = g_build_filename(writer->folder, name, NULL);
    if (!make_folder(writer->folder, 0777, error))
        return NULL;
    writer->file = fopen(writer->partial, "wxe");
    if (writer->file == NULL) {
        fail_with_errno(error, "create", writer->partial);
        return NULL;
    }
    return g_steal_pointer(&writer);
}

gboolean blob_writer_add(BlobWriter *writer, gconstpointer data, gsize size, GError **error)
{
    if (size == 0)
        return TRUE;
    writer->size += (gint64)size;
    if (writer->size > MAX_BLOB_SIZE)
        return fail(error, QA_ERROR_EXHAUSTED, "a file may be at most 2 GiB");
    g_checksum_update(writer->checksum, data, (gssize)size);
    return fwrite(data, size, 1, writer->file) == 1 ||
           fail_with_errno(error, "write", writer->partial);
}

static gboolean sync_folder(const char *path)
{
    int folder = open(path, O_RDONLY | O_CLOEXEC);
    if (folder < 0)
        return FALSE;
    gboolean synced = fsync(folder) == 0;
    close(folder);
    return synced;
}

const char *blob_writer_finish(BlobWriter *writer, GError **error)
{
    const char *digest = g_checksum_get_string(writer->checksum);
    g_autofree char *folder = g_strdup_printf("%s/%.2s", writer->folder, digest);
    g_autofree char *path = g_build_filename(folder, digest, NULL);
    if (!make_folder(folder, 0777, error))
        return NULL;
    if (fflush(writer->file) != 0 || fsync(fileno(writer->file)) != 0 ||
        rename(writer->partial, path) != 0 || !sync_folder(folder) ||
        !sync_folder(writer->folder)) {
        fail_with_errno(error, "write", path);
        return NULL;
    }
    return digest;
}

void blob_writer_free(BlobWriter *writer)
{
    if (writer->file != NULL) {
        fclose(writer->file);
        unlink(writer->partial);
    }
    g_checksum_free(writer->checksum);
    g_free(writer->partial);
    g_free(writer->folder);
    g_free(writer);
}
