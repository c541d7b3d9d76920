/* What stands behind the runs: the caller's rights, the nodes and queue, and the workspace. */
#include "common/names.h"
#include "coordinator/web/pages.h"

gboolean api_info(PageRequest *request, G_GNUC_UNUSED GError **error)
{
    const Visit *visit = &request->visit;
    json_t *projects = json_array();
    g_autoptr(Rows) rows = database_query(
        visit->database,
        "SELECT DISTINCT project FROM (SELECT project FROM runs ORDER BY key DESC LIMIT 10000) "
        "AS latest WHERE ? IN ('', project) ORDER BY 1",
        "s", visit->grant.project);
    while (database_next_row(visit->database, rows))
        json_array_append_new(projects, column_to_json(rows, 0));
    gboolean may_submit = visit->grant.unchecked || (SUBMITTERS & (1U << visit->grant.role)) != 0;
    return request_answer(request,
                          json_pack("{sb sb so}", "fleet", visit->coordinator->options.fleet,
                                    "maySubmit", may_submit, "projects", projects));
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
