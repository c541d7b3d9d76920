#include "cli/client/saved_baselines.h"

#include "cli/report/terminal.h"
#include "common/baselines.h"
#include "common/error.h"
#include "common/files.h"
#include "proto/blob_client.h"

typedef struct {
    Reporter reporter;
    const Workspace *workspace;
    const PbSubmitRequest *request;
    Connection *connection;
} Saver;

/* The folder comes from our own job, whatever the agent says. */
static gboolean save(const Saver *saver, const PbTest *test, const PbLikeness *likeness,
                     GHashTable *written, GError **error)
{
    if (!test->update_baselines || !baseline_is_of(likeness->path, test->info->file))
        return fail(error, QA_ERROR_DENIED, "it is no baseline of this test");
    const char *earlier = g_hash_table_lookup(written, likeness->path);
    if (earlier != NULL && !g_str_equal(earlier, likeness->after_digest))
        warn(
            "%s was taken twice, and the pictures may differ. The first is kept: give each page a name of its own",
            likeness->path);
    if (earlier != NULL)
        return TRUE;
    g_hash_table_insert(written, likeness->path, likeness->after_digest);
    g_autofree char *path = workspace_path(saver->workspace, likeness->path);
    g_autoptr(GBytes) png = blob_get_bytes(saver->connection->channel, saver->connection->project,
                                           likeness->after_digest, error);
    if (png == NULL ||
        !write_file(path, g_bytes_get_data(png, NULL), (gssize)g_bytes_get_size(png), error))
        return FALSE;
    g_printerr("Wrote %s\n", likeness->path);
    return TRUE;
}

static gboolean save_try(const Saver *saver, const PbTest *test, const PbTry *try,
                         GHashTable *written, GError **error)
{
    for (gsize i = 0; i < try->n_steps; i++) {
        for (gsize j = 0; j < try->steps[i]->n_likenesses; j++) {
            const PbLikeness *likeness = try->steps[i]->likenesses[j];
            if (likeness->updated && !save(saver, test, likeness, written, error)) {
                g_prefix_error(error, "%s was not written: ", likeness->path);
                return FALSE;
            }
        }
    }
    return TRUE;
}

static gboolean save_all(Reporter *reporter, const RunView *view, GError **error)
{
    const Saver *saver = (Saver *)reporter;
    g_autoptr(GHashTable) written = g_hash_table_new(g_str_hash, g_str_equal);
    for (gsize i = 0, index = 0; i < saver->request->n_jobs; i++) {
        const PbJob *job = saver->request->jobs[i];
        for (gsize j = 0; j < job->n_tests && index < view->report->n_tests; j++) {
            const PbTestReport *report = view->report->tests[index++];
            if (report->n_tries > 0 &&
                !save_try(saver, job->tests[j], report->tries[report->n_tries - 1], written, error))
                return FALSE;
        }
    }
    return TRUE;
}

Reporter *saved_baselines_reporter_new(const Workspace *workspace, const PbSubmitRequest *request,
                                       Connection *connection)
{
    static const ReporterOps ops = {.finish = save_all};
    return g_memdup2(&(Saver){{&ops}, workspace, request, connection}, sizeof(Saver));
}
