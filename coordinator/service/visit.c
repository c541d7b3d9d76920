/* What every handler can do with its call. */
#include "coordinator/admission.h"
#include "coordinator/loop.h"
#include "coordinator/service/handlers.h"
#include "coordinator/store/queries.h"

gboolean protocol_check(const char *peer, guint64 spoken, GError **error)
{
    return spoken == PROTOCOL_VERSION ||
           fail(error, QA_ERROR_PRECONDITION,
                "the %s speaks protocol version %" G_GUINT64_FORMAT
                " and the coordinator version %d. Upgrade the older one",
                peer, spoken, PROTOCOL_VERSION);
}

gboolean visit_is_still_allowed(Visit *visit, GError **error)
{
    /* An embedded coordinator's socket is private to its user. */
    visit->grant.unchecked = !visit->coordinator->options.fleet;
    return visit->grant.unchecked || visit->roles == ANYONE ||
           admit_call(visit->coordinator, visit->database, visit->call, visit->roles, &visit->grant,
                      error);
}

typedef struct {
    gboolean (*work)(Coordinator *, gpointer, GError **);
    gpointer data;
    GError *error;
} Errand;

static void run_errand(Coordinator *coordinator, gpointer data)
{
    Errand *errand = data;
    errand->work(coordinator, errand->data, &errand->error);
}

gboolean visit_commit(Visit *visit, gboolean (*work)(Coordinator *, gpointer, GError **),
                      gpointer data, GError **error)
{
    Errand errand = {work, data};
    if (!loop_call(visit->coordinator->loop, run_errand, &errand, error)) {
        g_clear_error(&errand.error);
        return FALSE;
    }
    if (errand.error == NULL)
        return TRUE;
    g_propagate_error(error, errand.error);
    return FALSE;
}

gboolean visit_reply(Visit *visit, gconstpointer response, GError **error)
{
    if (response == NULL || !database_check(visit->database, error))
        return FALSE;
    if (visit->call != NULL)
        rpc_call_send(visit->call, response);
    else
        visit->answer = message_to_json(response);
    return TRUE;
}

PbRun *visit_find_run(Visit *visit, const PbRunName *name, gint64 *key, GError **error)
{
    if (name == NULL) {
        fail(error, QA_ERROR_INVALID, "name the run");
        return NULL;
    }
    const char *project = grant_project(&visit->grant, name->project, error);
    return project != NULL ? query_run(visit->database, project, name->run_id, key, error) : NULL;
}
