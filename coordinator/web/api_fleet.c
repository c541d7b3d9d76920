/* What stands behind the runs: the caller's rights, the nodes and queue, and the workspace. */
#include "common/names.h"
#include "coordinator/web/pages.h"

#define MAX_PROJECTS 1000

/* It writes the files of the user who started the dashboard, so no token will do. */
static gboolean offers_studio(const Visit *visit)
{
    const CoordinatorOptions *options = &visit->coordinator->options;
    return options->open_studio != NULL && visit->grant.unchecked && !options->admits_anyone;
}

gboolean api_studio(PageRequest *request, GError **error)
{
    if (!offers_studio(&request->visit))
        return fail(error, QA_ERROR_NOT_FOUND, "run `agent-qa studio` in your project");
    g_autofree char *url = request->visit.coordinator->options.open_studio(error);
    return url != NULL && request_answer(request, json_pack("{ss}", "url", url));
}

gboolean api_info(PageRequest *request, G_GNUC_UNUSED GError **error)
{
    const Visit *visit = &request->visit;
    json_t *projects = json_array();
    /* From each project to the next, whatever the number of runs between. */
    g_autofree char *last = g_strdup("");
    while (*visit->grant.project == '\0' && json_array_size(projects) < MAX_PROJECTS) {
        g_autoptr(Rows) rows = database_query(
            visit->database, "SELECT project FROM runs WHERE project > ? ORDER BY project LIMIT 1",
            "s", last);
        if (!database_next_row(visit->database, rows))
            break;
        json_array_append_new(projects, column_to_json(rows, 0));
        g_free(last);
        last = g_strdup(database_column_text(rows, 0));
    }
    const Grant *grant = &visit->grant;
    if (*grant->project != '\0')
        json_array_append_new(projects, json_string(grant->project));
    guint role = grant->unchecked ? G_MAXUINT : 1U << grant->role;
    return request_answer(
        request,
        json_pack("{sb sb sb so ss ss sb sb}", "fleet", visit->coordinator->options.fleet,
                  "maySubmit", (role & SUBMITTERS) != 0, "mayDrain",
                  (role & ROLE(ADMIN)) != 0 && visit->coordinator->options.fleet, "projects",
                  projects, "role", enum_word(&pb_token_role__descriptor, grant->role), "project",
                  grant->project, "signedIn", request->has_session, "studio",
                  offers_studio(visit)));
}

json_t *explain_wait(PageRequest *request, const PbRun *run, int job_index)
{
    PbListQueueRequest list = PB_LIST_QUEUE_REQUEST__INIT;
    list.project = run->project;
    list.run_id = run->id;
    list.job_index = job_index >= 0 ? (guint)job_index : G_MAXUINT32;
    g_autoptr(GError) ignored = NULL;
    if (run->finished_ms == 0)
        serve_list_queue(&request->visit, &list, &ignored);
    g_autoptr(json_t) queue = g_steal_pointer(&request->visit.answer);
    return json_string(json_text_at(json_array_get(json_at(queue, "runs"), 0), "reason"));
}

static gboolean drain(PageRequest *request, gboolean undo, GError **error)
{
    PbDrainNodeRequest asked = PB_DRAIN_NODE_REQUEST__INIT;
    asked.node = request->names[0];
    asked.undo = undo;
    return serve_drain_node(&request->visit, &asked, error);
}

gboolean api_drain(PageRequest *request, GError **error)
{
    return drain(request, FALSE, error);
}

gboolean api_resume(PageRequest *request, GError **error)
{
    return drain(request, TRUE, error);
}

gboolean api_fleet(PageRequest *request, GError **error)
{
    Visit *visit = &request->visit;
    PbListQueueRequest list = PB_LIST_QUEUE_REQUEST__INIT;
    list.project = request_text(request, "project");
    if (!serve_list_queue(visit, &list, error))
        return FALSE;
    g_autoptr(json_t) queue = g_steal_pointer(&visit->answer);
    if (!serve_list_nodes(visit, NULL, error))
        return FALSE;
    json_object_set(visit->answer, "queue", json_at(queue, "runs"));
    return TRUE;
}

gboolean api_proofs(PageRequest *request, GError **error)
{
    const CoordinatorOptions *options = &request->visit.coordinator->options;
    if (options->read_proofs == NULL)
        return fail(error, QA_ERROR_NOT_FOUND,
                    "proofs are kept with their project. Run `agent-qa dashboard` there");
    json_t *proofs = options->read_proofs(error);
    return proofs != NULL && request_answer(request, proofs);
}

gboolean api_workspace(PageRequest *request, GError **error)
{
    const CoordinatorOptions *options = &request->visit.coordinator->options;
    if (options->describe_workspace == NULL)
        return fail(error, QA_ERROR_NOT_FOUND,
                    "a fleet has no workspace. Run `agent-qa dashboard` in your project");
    json_t *workspace = options->describe_workspace(error);
    return workspace != NULL && request_answer(request, workspace);
}

gboolean api_new_id(PageRequest *request, G_GNUC_UNUSED GError **error)
{
    g_autofree char *id = generate_id("t_");
    return request_answer(request, json_pack("{ss}", "id", id));
}
