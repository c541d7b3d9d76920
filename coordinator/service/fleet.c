/* The Fleet service: the queue and the nodes. */
#include "common/log.h"
#include "coordinator/live_runs.h"
#include "coordinator/service/handlers.h"

#define PUBLIC_ID_LENGTH 10

typedef struct {
    const char *project; /* Empty for all. */
    const PbDrainNodeRequest *drain;
    gpointer answer;
} Survey;

static gboolean survey_queue(Coordinator *coordinator, gpointer data, G_GNUC_UNUSED GError **error)
{
    const Survey *survey = data;
    PbQueue *queue = survey->answer;
    g_autoptr(GPtrArray) runs = scheduler_list_runs(coordinator->scheduler);
    for (guint i = 0; i < runs->len; i++) {
        const ScheduledRun *run = runs->pdata[i];
        if (*survey->project != '\0' && !g_str_equal(survey->project, run->project))
            continue;
        PbQueuedRun *entry = pb_queued_run_new();
        set_text(&entry->run_id, live_run_ledger(run)->run->id);
        set_text(&entry->project, run->project);
        set_text(&entry->reason, scheduler_explain_wait(coordinator->scheduler, run));
        entry->created_ms = live_run_ledger(run)->run->created_ms;
        entry->priority = run->priority;
        entry->queued = run->unfinished - run->running;
        entry->running = run->running;
        entry->ended = run->jobs->len - run->unfinished;
        APPEND(queue, runs, entry);
    }
    return TRUE;
}

gboolean serve_list_queue(Visit *visit, gpointer request, GError **error)
{
    const char *named = ((PbListQueueRequest *)request)->project;
    g_autoptr(PbQueue) queue = pb_queue_new();
    Survey survey = {*named != '\0' ? grant_project(&visit->grant, named, error)
                                    : visit->grant.project,
                     .answer = queue};
    return survey.project != NULL && visit_commit(visit, survey_queue, &survey, error) &&
           visit_reply(visit, queue, error);
}

static char *public_id(const LiveNode *node)
{
    char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, node->id, -1);
    hash[PUBLIC_ID_LENGTH] = '\0';
    return hash;
}

static PbNodeStatus *describe(const LiveNode *node, const char *id)
{
    const PbHello *hello = node->hello;
    PbNodeStatus *status = pb_node_status_new();
    set_text(&status->id, id);
    set_text(&status->name, hello->name);
    set_text(&status->project, hello->project);
    status->state = scheduler_node_state(node->scheduled);
    status->slots = node->scheduled->slots;
    status->busy = node->scheduled->jobs->len;
    for (gsize i = 0; i < hello->n_capabilities; i++)
        APPEND(status, capabilities, g_strdup(hello->capabilities[i]));
    for (gsize i = 0; i < hello->n_labels; i++)
        APPEND(status, labels, message_copy(hello->labels[i]));
    return status;
}

static void drain(Coordinator *coordinator, const LiveNode *node, gboolean undo)
{
    database_execute(coordinator->database,
                     undo ? "DELETE FROM drained_nodes WHERE node_id = ?"
                          : "INSERT OR IGNORE INTO drained_nodes (node_id) VALUES (?)",
                     "s", node->id);
    scheduler_drain_node(coordinator->scheduler, node->scheduled, !undo || node->leaving);
    if (undo)
        scheduler_pardon_node(coordinator->scheduler, node->scheduled);
    log_info(undo ? "Node takes jobs again" : "Node drained", "node", node->hello->name, NULL);
}

static int compare_names(gconstpointer first, gconstpointer second)
{
    return strcmp(((const LiveNode *)first)->hello->name, ((const LiveNode *)second)->hello->name);
}

static gboolean survey_nodes(Coordinator *coordinator, gpointer data, GError **error)
{
    const Survey *survey = data;
    const PbDrainNodeRequest *request = survey->drain;
    PbNodeList *list = survey->answer;
    g_autoptr(GList) nodes =
        g_list_sort(g_hash_table_get_values(coordinator->nodes), compare_names);
    for (GList *link = nodes; link != NULL; link = link->next) {
        const LiveNode *node = link->data;
        g_autofree char *id = public_id(node);
        gboolean own =
            *survey->project == '\0' || g_str_equal(survey->project, node->hello->project);
        /* A project sees the nodes that it shares, but may drain only its own. */
        gboolean chosen = request == NULL ? own || *node->hello->project == '\0'
                                          : own && (g_str_equal(request->node, id) ||
                                                    g_str_equal(request->node, node->hello->name));
        if (chosen && request != NULL)
            drain(coordinator, node, request->undo);
        if (chosen)
            APPEND(list, nodes, describe(node, id));
    }
    return request == NULL || list->n_nodes > 0 ||
           fail(error, QA_ERROR_NOT_FOUND,
                "no node of yours has that name or ID. `agent-qa nodes list` shows them");
}

gboolean serve_drain_node(Visit *visit, gpointer request, GError **error)
{
    g_autoptr(PbNodeList) list = pb_node_list_new();
    Survey survey = {visit->grant.project, request, list};
    return visit_commit(visit, survey_nodes, &survey, error) && visit_reply(visit, list, error);
}

gboolean serve_list_nodes(Visit *visit, G_GNUC_UNUSED gpointer request, GError **error)
{
    return serve_drain_node(visit, NULL, error);
}
