#include "cli/client/saved_caches.h"

#include "cli/report/terminal.h"
#include "cli/workspace/files/cache_files.h"

typedef struct {
    Reporter reporter;
    const Workspace *workspace;
    const PbSubmitRequest *request;
    gboolean warned;
} Saver;

static const PbTest *find_test(const PbSubmitRequest *request, gsize index)
{
    for (gsize i = 0; i < request->n_jobs; index -= request->jobs[i++]->n_tests)
        if (index < request->jobs[i]->n_tests)
            return request->jobs[i]->tests[index];
    return NULL;
}

/* The file's name comes from our own job, whatever the agent says. */
static void save(Reporter *reporter, G_GNUC_UNUSED const RunView *view, const PbEvent *event)
{
    Saver *saver = (Saver *)reporter;
    const PbTest *test = event->kind_case == PB_EVENT__KIND_CACHE_SAVED
                             ? find_test(saver->request, event->test_index)
                             : NULL;
    g_autoptr(GError) error = NULL;
    if (test != NULL && test->cache != NULL &&
        !cache_files_write(saver->workspace, test->cache->key, event->cache_saved, &error) &&
        !saver->warned) {
        warn("the cache was not saved, so the next run will ask the model again: %s",
             error->message);
        saver->warned = TRUE;
    }
}

static gboolean finish(G_GNUC_UNUSED Reporter *reporter, G_GNUC_UNUSED const RunView *view,
                       G_GNUC_UNUSED GError **error)
{
    return TRUE;
}

Reporter *saved_caches_reporter_new(const Workspace *workspace, const PbSubmitRequest *request)
{
    static const ReporterOps ops = {.event = save, .finish = finish};
    return g_memdup2(&(Saver){{&ops}, workspace, request}, sizeof(Saver));
}
