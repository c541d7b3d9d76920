#include "cli/demo/tasks.h"

#include <string.h>

static const char *const statuses[] = {"Todo", "In Progress", "Done", NULL};
static const char *const priorities[] = {"Low", "Medium", "High", "Urgent", NULL};

static const char *const examples[][4] = {
    {"Draft the release notes", "Cover the new export formats.", "In Progress", "High"},
    {"Fix the login redirect", "Signing in drops the page that was asked for.", "Todo", "Urgent"},
    {"Refresh the pricing page", "Use the figures agreed for this quarter.", "Todo", "Medium"},
    {"Retire the old importer", "Nobody has used it for a year.", "Done", "Low"},
};

void tracker_init(Tracker *tracker, gboolean with_bug)
{
    *tracker = (Tracker){.tasks = json_array(), .with_bug = with_bug};
    for (gsize i = 0; i < G_N_ELEMENTS(examples); i++)
        json_array_append_new(
            tracker->tasks, json_pack("{sI s{} ss ss ss ss}", "id", ++tracker->last_id, "deletedBy",
                                      "title", examples[i][0], "description", examples[i][1],
                                      "status", examples[i][2], "priority", examples[i][3]));
}

static json_t *refuse(unsigned *status, unsigned code, const char *message)
{
    *status = code;
    return json_pack("{ss}", "error", message);
}

static gboolean is_visible(const json_t *task, const char *visitor)
{
    const char *owner = json_text_at(task, "owner");
    if (visitor == NULL || g_str_equal(owner, visitor))
        return TRUE;
    return *owner == '\0' && json_object_get(json_at(task, "deletedBy"), visitor) == NULL;
}

static json_t *list_tasks(const Tracker *tracker, const ApiRequest *request)
{
    gboolean only_unfinished = g_strcmp0(request->view, "assigned") == 0 && !tracker->with_bug;
    json_t *listed = json_array();
    for (gsize i = 0; i < json_array_size(tracker->tasks); i++) {
        json_t *task = json_array_get(tracker->tasks, i);
        if (is_visible(task, request->visitor) &&
            !(only_unfinished && g_str_equal(json_text_at(task, "status"), "Done")))
            json_array_insert(listed, 0, task);
    }
    return listed;
}

/* Returns: (nullable): why the changes were refused. */
static const char *apply_changes(json_t *task, const json_t *changes)
{
    static const char *const fields[] = {"title", "description", "status", "priority"};
    g_autoptr(json_t) changed = json_copy(task);
    for (gsize i = 0; i < G_N_ELEMENTS(fields); i++)
        if (json_is_string(json_object_get(changes, fields[i])))
            json_object_set(changed, fields[i], json_object_get(changes, fields[i]));
    g_autofree char *title = g_strstrip(g_strdup(json_text_at(changed, "title")));
    if (*title == '\0')
        return "Enter a title.";
    if (!g_strv_contains(statuses, json_text_at(changed, "status")))
        return "The status must be Todo, In Progress or Done.";
    if (!g_strv_contains(priorities, json_text_at(changed, "priority")))
        return "The priority must be Low, Medium, High or Urgent.";
    json_object_update(task, changed);
    return NULL;
}

static json_t *create_task(Tracker *tracker, const ApiRequest *request, unsigned *status)
{
    g_autoptr(json_t) task =
        json_pack("{sI ss ss ss ss*}", "id", tracker->last_id + 1, "description", "", "status",
                  "Todo", "priority", "Medium", "owner", request->visitor);
    const char *problem = apply_changes(task, request->body);
    if (problem != NULL)
        return refuse(status, 422, problem);
    tracker->last_id++;
    json_array_append(tracker->tasks, task);
    *status = 201;
    return g_steal_pointer(&task);
}

static json_t *answer_for_task(Tracker *tracker, const ApiRequest *request, gsize index,
                               unsigned *status)
{
    g_autoptr(json_t) task = json_incref(json_array_get(tracker->tasks, index));
    const char *problem = NULL;
    gboolean deleting = g_str_equal(request->method, "DELETE");
    /* An example goes only for whoever deletes it, so that the next test finds it too. */
    if (deleting && request->visitor != NULL && json_at(task, "deletedBy") != NULL)
        json_object_set_new(json_at(task, "deletedBy"), request->visitor, json_true());
    else if (deleting)
        json_array_remove(tracker->tasks, index);
    else if (g_str_equal(request->method, "PATCH"))
        problem = apply_changes(task, request->body);
    else if (!g_str_equal(request->method, "GET"))
        return refuse(status, 405, "Use GET, PATCH or DELETE.");
    return problem != NULL ? refuse(status, 422, problem) : g_steal_pointer(&task);
}

json_t *tracker_answer(Tracker *tracker, const ApiRequest *request, unsigned *status)
{
    *status = 200;
    if (*request->path == '\0') {
        if (g_str_equal(request->method, "POST"))
            return create_task(tracker, request, status);
        return g_str_equal(request->method, "GET") ? list_tasks(tracker, request)
                                                   : refuse(status, 405, "Use GET or POST.");
    }
    for (gsize i = 0; i < json_array_size(tracker->tasks); i++) {
        const json_t *task = json_array_get(tracker->tasks, i);
        g_autofree char *path = g_strdup_printf("/%d", (int)json_number_at(task, "id"));
        if (g_str_equal(path, request->path) && is_visible(task, request->visitor))
            return answer_for_task(tracker, request, i, status);
    }
    return refuse(status, 404, "There is no such task.");
}
