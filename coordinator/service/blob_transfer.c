#include <gio/gio.h>

#include "common/clock.h"
#include "coordinator/service/handlers.h"
#include "coordinator/state.h"
#include "coordinator/store/blobs.h"
#include "coordinator/store/queries.h"
#include "proto/blob_client.h"

gboolean serve_put_blob(RpcCall *call, gpointer data, GError **error)
{
    const Coordinator *coordinator = data;
    g_autoptr(PbChunk) chunk = rpc_call_expect(call, deadline_in_ms(CALLER_TIMEOUT_MS), error);
    if (chunk == NULL)
        return FALSE;
    g_autofree char *project = g_strdup(project_or_default(chunk->project));
    g_autoptr(BlobWriter) writer = blob_writer_new(coordinator->data_dir, project, error);
    while (writer != NULL && chunk != NULL &&
           blob_writer_add(writer, chunk->data.data, chunk->data.len, error)) {
        message_free(chunk);
        chunk = rpc_call_receive(call, deadline_in_ms(CALLER_TIMEOUT_MS), error);
    }

    PbBlobName name = PB_BLOB_NAME__INIT;
    name.project = project;
    if (*error != NULL || (name.digest = (char *)blob_writer_finish(writer, error)) == NULL)
        return FALSE;
    rpc_call_send(call, &name);
    return TRUE;
}

gboolean serve_get_blob(RpcCall *call, gpointer data, GError **error)
{
    const Coordinator *coordinator = data;
    g_autoptr(PbBlobName) name = rpc_call_expect(call, deadline_in_ms(CALLER_TIMEOUT_MS), error);
    if (name == NULL)
        return FALSE;
    g_autofree char *path =
        blob_find(coordinator->data_dir, project_or_default(name->project), name->digest, error);
    if (path == NULL)
        return FALSE;
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GInputStream) input = (GInputStream *)g_file_read(file, NULL, error);
    g_autofree guint8 *buffer = g_malloc(BLOB_CHUNK_SIZE);
    PbChunk chunk = PB_CHUNK__INIT;
    chunk.data.data = buffer;
    while (input != NULL &&
           g_input_stream_read_all(input, buffer, BLOB_CHUNK_SIZE, &chunk.data.len, NULL, error)) {
        if (chunk.data.len == 0)
            return TRUE;
        rpc_call_send(call, &chunk);
        if (!rpc_call_wait_sent(call, deadline_in_ms(CALLER_TIMEOUT_MS)))
            return fail(error, QA_ERROR_UNAVAILABLE, "the caller stopped reading");
    }
    return FALSE;
}
