/* A run's blobs. A digest reaches the file system only once the store has listed it for the run. */
#include "coordinator/results/unpacking.h"
#include "coordinator/web/pages.h"

static int open_blob(PageRequest *request, const char *digest, GError **error)
{
    Database *database = request->visit.database;
    gint64 key = 0;
    g_autoptr(PbRun) run = request_run(request, &key, error);
    if (run == NULL)
        return -1;
    g_autoptr(Rows) rows = database_query(database,
                                          "SELECT in_s3 FROM blob_uses JOIN blobs USING (project, "
                                          "digest) WHERE run = ? AND digest = ?",
                                          "ls", key, digest);
    if (!database_next_row(database, rows)) {
        fail(error, QA_ERROR_NOT_FOUND, "the run has no such evidence");
        return -1;
    }
    gboolean in_s3 = database_column_int(rows, 0);
    g_clear_pointer(&rows, rows_free);
    return blob_store_open(request->visit.coordinator->blobs, run->project, digest, in_s3, error);
}

gboolean api_blob(PageRequest *request, GError **error)
{
    if ((request->file = open_blob(request, request->names[1], error)) < 0)
        return FALSE;
    /* Only these two are ever shown. A blob may be anything that a test uploads. */
    char start[4] = {0};
    gboolean readable = pread(request->file, start, sizeof start, 0) == sizeof start;
    if (readable && memcmp(start, "\x89PNG", sizeof start) == 0) {
        request->content_type = "image/png";
    } else if (readable && memcmp(start, "\x1a\x45\xdf\xa3", sizeof start) == 0) {
        request->content_type = "video/webm";
    } else {
        request->content_type = "application/octet-stream";
        request->save_as = "attachment";
    }
    return TRUE;
}

GBytes *request_blob(PageRequest *request, const char *digest, GError **error)
{
    int descriptor = open_blob(request, digest, error);
    if (descriptor < 0)
        return NULL;
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(descriptor, FALSE, error);
    close(descriptor);
    return file != NULL ? g_mapped_file_get_bytes(file) : NULL;
}

gboolean api_screen(PageRequest *request, GError **error)
{
    g_autoptr(GBytes) blob = request_blob(request, request->names[1], error);
    if (blob == NULL)
        return FALSE;
    gsize size = g_bytes_get_size(blob);
    g_autoptr(PbScreen) screen =
        size <= RPC_MAX_MESSAGE_BYTES
            ? message_unpack_bounded(&pb_screen__descriptor, g_bytes_get_data(blob, NULL), size,
                                     NULL)
            : NULL;
    return screen != NULL ? request_answer(request, message_to_json(screen))
                          : fail(error, QA_ERROR_INVALID, "that evidence is not a Screen");
}

gboolean api_sketches(PageRequest *request, GError **error)
{
    g_autoptr(GBytes) blob = request_blob(request, request->names[1], error);
    if (blob == NULL)
        return FALSE;
    g_autoptr(PbSketches) sketches = unpack_sketches(blob, NULL);
    if (sketches == NULL)
        return fail(error, QA_ERROR_INVALID, "that evidence is not a pass's sketches");
    json_t *json = message_to_json(sketches);
    json_drop_defaults(json_at(json, "screens"));
    return request_answer(request, json);
}
