#include "common/clock.h"
#include "coordinator/live_runs.h"
#include "coordinator/service/handlers.h"
#include "coordinator/service/nodes.h"
#include "coordinator/store/retention.h"

#define MAX_EVIDENCE_BYTES (G_GINT64_CONSTANT(4) << 30)

typedef struct {
    PbBlobName name; /* Borrows. */
    gint64 size;
} Transfer;

static ScheduledJob *find_job(Coordinator *coordinator, const PbBlobName *name, GError **error)
{
    return node_prove_job(coordinator, name->project, name->holder->node_id, name->holder->lease,
                          error);
}

static gboolean check_holder(Coordinator *coordinator, gpointer name, GError **error)
{
    return find_job(coordinator, name, error) != NULL;
}

static gboolean check_job_file(Coordinator *coordinator, gpointer data, GError **error)
{
    const PbBlobName *name = data;
    const ScheduledJob *job = find_job(coordinator, name, error);
    if (job == NULL)
        return FALSE;
    g_autoptr(PbJob) spec =
        jobs_read_spec(coordinator->database, live_run_ledger(job->run)->key, job->index);
    for (gsize i = 0; i < spec->n_files; i++)
        if (g_str_equal(spec->files[i]->digest, name->digest))
            return TRUE;
    return fail(error, QA_ERROR_DENIED, "that blob is not one of the job's files");
}

/* Fills in @name's project. */
static gboolean check_caller(const Visit *visit, PbBlobName *name, GError **error)
{
    name->project = (char *)grant_project(&visit->grant, name->project, error);
    if (name->project == NULL)
        return FALSE;
    return name->holder != NULL || visit->grant.role != PB_TOKEN_ROLE_AGENT ||
           fail(error, QA_ERROR_DENIED, "an agent may use blobs only for a job that it holds");
}

/* A refused blob is recorded too, so that retention removes it. */
static gboolean record_blob(Coordinator *coordinator, gpointer data, GError **error)
{
    const Transfer *put = data;
    ScheduledJob *job = put->name.holder != NULL ? find_job(coordinator, &put->name, error) : NULL;
    if (job != NULL && (((LiveJob *)job->data)->evidence_bytes += put->size) > MAX_EVIDENCE_BYTES) {
        fail(error, QA_ERROR_EXHAUSTED, "a job may keep at most 4 GiB of evidence");
        job = NULL;
    }
    retention_add_blob(coordinator->database, &put->name, put->size,
                       blob_store_uses_s3(coordinator->blobs),
                       job != NULL ? live_run_ledger(job->run)->key : 0);
    return *error == NULL;
}

/* Replicas may share no folder, so its lock does not hold the leader's janitor back. */
static gboolean reserve_blob(Coordinator *coordinator, gpointer name, GError **error)
{
    return retention_reserve_blob(coordinator->database, name) ||
           coordinator_leads(coordinator, error);
}

static gboolean receive_blob(Visit *visit, const PbChunk *first, BlobWriter *writer, GError **error)
{
    /* Running jobs may use half the reserve. The rest is for their results. */
    gint64 reserve = visit->coordinator->options.min_free_bytes / (first->holder != NULL ? 2 : 1);
    g_autoptr(PbChunk) next = NULL;
    for (const PbChunk *chunk = first; chunk != NULL; chunk = next) {
        if (!coordinator_has_room(visit->coordinator, reserve, error) ||
            !blob_writer_add(writer, chunk->data.data, chunk->data.len, error))
            return FALSE;
        message_free(next);
        next = rpc_call_receive(visit->call, deadline_in_ms(CALLER_TIMEOUT_MS), error);
    }
    return *error == NULL;
}

gboolean serve_put_blob(Visit *visit, gpointer request, GError **error)
{
    const PbChunk *first = request;
    const BlobStore *store = visit->coordinator->blobs;
    Transfer put = {PB_BLOB_NAME__INIT};
    put.name.project = first->project;
    put.name.holder = first->holder;
    if (!check_caller(visit, &put.name, error) ||
        (first->holder != NULL && !visit_commit(visit, check_holder, &put.name, error)))
        return FALSE;
    g_autoptr(BlobWriter) writer = blob_writer_new(store, error);
    if (writer == NULL || !receive_blob(visit, first, writer, error))
        return FALSE;

    put.size = blob_writer_size(writer);
    put.name.digest = (char *)blob_writer_digest(writer);
    if (visit->coordinator->election != NULL && !coordinator_leads(visit->coordinator, NULL) &&
        !visit_commit(visit, reserve_blob, &put.name, error))
        return FALSE;
    g_auto(BlobLock) lock = blob_store_lock(store, FALSE, error);
    if (lock < 0 || blob_writer_finish(writer, put.name.project, error) == NULL ||
        !visit_commit(visit, record_blob, &put, error))
        return FALSE;
    put.name.holder = NULL;
    return visit_reply(visit, &put.name, error);
}

static gboolean send_chunk(gpointer call, gconstpointer bytes, gsize size, GError **error)
{
    PbChunk chunk = PB_CHUNK__INIT;
    chunk.data = (ProtobufCBinaryData){size, (guint8 *)bytes};
    rpc_call_send(call, &chunk);
    return rpc_call_wait_sent(call, deadline_in_ms(CALLER_TIMEOUT_MS)) ||
           fail(error, QA_ERROR_UNAVAILABLE, "the caller stopped reading");
}

gboolean serve_get_blob(Visit *visit, gpointer request, GError **error)
{
    PbBlobName name = *(PbBlobName *)request;
    if (!check_caller(visit, &name, error) ||
        (name.holder != NULL && !visit_commit(visit, check_job_file, &name, error)))
        return FALSE;
    gboolean in_s3 = FALSE;
    if (!retention_find_blob(visit->database, name.project, name.digest, &in_s3))
        return fail(error, QA_ERROR_NOT_FOUND, "project %s has no blob %.64s", name.project,
                    name.digest);
    return blob_store_read(visit->coordinator->blobs, name.project, name.digest, in_s3, send_chunk,
                           visit->call, error);
}
