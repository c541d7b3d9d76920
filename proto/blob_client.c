#include "proto/blob_client.h"

#include <gio/gio.h>
#include <stdio.h>

#include "common/clock.h"
#include "common/files.h"
#include "common/names.h"

#define CHUNK_TIMEOUT_MS 60000

static char *put(RpcChannel *channel, const char *project, const PbHolder *holder,
                 GInputStream *input, GError **error)
{
    g_autoptr(RpcCall) call = rpc_call_start(channel, &blobs_put);
    g_autofree guint8 *buffer = g_malloc(BLOB_CHUNK_SIZE);
    PbChunk chunk = PB_CHUNK__INIT;
    chunk.project = (char *)project;
    chunk.holder = (PbHolder *)holder;
    chunk.data.data = buffer;
    do {
        if (!g_input_stream_read_all(input, buffer, BLOB_CHUNK_SIZE, &chunk.data.len, NULL, error))
            return NULL;
        rpc_call_send(call, &chunk);
        chunk.project = "";
        chunk.holder = NULL;
        if (chunk.data.len < BLOB_CHUNK_SIZE)
            rpc_call_finish(call, NULL);
    } while (rpc_call_wait_sent(call, deadline_in_ms(CHUNK_TIMEOUT_MS)) &&
             chunk.data.len == BLOB_CHUNK_SIZE);

    g_autoptr(PbBlobName) name = rpc_call_expect(call, deadline_in_ms(CHUNK_TIMEOUT_MS), error);
    return name != NULL ? g_strdup(name->digest) : NULL;
}

char *blob_put_evidence(RpcChannel *channel, const char *project, const PbHolder *holder,
                        GBytes *bytes, GError **error)
{
    g_autoptr(GInputStream) input = g_memory_input_stream_new_from_bytes(bytes);
    return put(channel, project, holder, input, error);
}

char *blob_put_file(RpcChannel *channel, const char *project, const char *path, GError **error)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    for (gint64 started_us = g_get_monotonic_time();;) {
        GError *problem = NULL;
        g_autoptr(GFileInputStream) input = g_file_read(file, NULL, &problem);
        char *digest =
            input != NULL ? put(channel, project, NULL, G_INPUT_STREAM(input), &problem) : NULL;
        if (digest != NULL)
            return digest;
        if (!rpc_channel_should_retry(channel, started_us, &problem)) {
            g_propagate_error(error, problem);
            return NULL;
        }
    }
}

static gboolean get(RpcChannel *channel, const char *project, const PbHolder *holder,
                    const char *digest, GOutputStream *output, GError **error)
{
    PbBlobName name = PB_BLOB_NAME__INIT;
    name.project = (char *)project;
    name.digest = (char *)digest;
    name.holder = (PbHolder *)holder;
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_autoptr(RpcCall) call = rpc_call_start(channel, &blobs_get);
    rpc_call_send(call, &name);
    rpc_call_finish(call, NULL);
    for (;;) {
        GError *problem = NULL;
        g_autoptr(PbChunk) chunk =
            rpc_call_receive(call, deadline_in_ms(CHUNK_TIMEOUT_MS), &problem);
        if (problem != NULL) {
            g_propagate_error(error, problem);
            return FALSE;
        }
        if (chunk == NULL && !g_str_equal(g_checksum_get_string(checksum), digest))
            return fail(error, QA_ERROR_INTERNAL, "the coordinator's copy of %s is damaged",
                        digest);
        if (chunk == NULL)
            return g_output_stream_close(output, NULL, error);
        g_checksum_update(checksum, chunk->data.data, (gssize)chunk->data.len);
        if (!g_output_stream_write_all(output, chunk->data.data, chunk->data.len, NULL, NULL,
                                       error))
            return FALSE;
    }
}

GBytes *blob_get_bytes(RpcChannel *channel, const char *project, const char *digest, GError **error)
{
    g_autoptr(GOutputStream) output = g_memory_output_stream_new_resizable();
    if (!get(channel, project, NULL, digest, output, error))
        return NULL;
    return g_memory_output_stream_steal_as_bytes(G_MEMORY_OUTPUT_STREAM(output));
}

gboolean blob_get_job_file(RpcChannel *channel, const char *project, const PbHolder *holder,
                           const char *digest, const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (!make_folder(folder, 0777, error))
        return FALSE;
    g_autofree char *name = random_name(".partial-");
    g_autofree char *partial = g_build_filename(folder, name, NULL);
    g_autoptr(GFile) file = g_file_new_for_path(partial);
    g_autoptr(GFileOutputStream) output = g_file_create(file, G_FILE_CREATE_NONE, NULL, error);
    if (output != NULL && get(channel, project, holder, digest, G_OUTPUT_STREAM(output), error) &&
        (rename(partial, path) == 0 || fail_with_errno(error, "write", path)))
        return TRUE;
    remove(partial);
    return FALSE;
}

gboolean blob_get_file(RpcChannel *channel, const char *project, const char *digest,
                       const char *path, GError **error)
{
    return blob_get_job_file(channel, project, NULL, digest, path, error);
}
