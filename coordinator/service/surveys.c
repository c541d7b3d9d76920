#include "coordinator/service/surveys.h"

#include "common/clock.h"
#include "common/log.h"
#include "coordinator/live_runs.h"
#include "coordinator/service/drains.h"

#define PUBLIC_ID_LENGTH 10
#define FORGET_AFTER_MS 60000

static PbQueue *survey_queue(const Coordinator *coordinator, const Survey *survey)
{
    const PbListQueueRequest *request = survey->request;
    gboolean of_job = *request->run_id != '\0';
    PbQueue *queue = pb_queue_new();
    g_autoptr(GPtrArray) runs = scheduler_list_runs(coordinator->scheduler);
    for (guint i = 0; i < runs->len; i++) {
        const ScheduledRun *run = runs->pdata[i];
        if ((*survey->project != '\0' && !g_str_equal(survey->project, run->project)) ||
            (of_job && !g_str_equal(request->run_id, live_run_ledger(run)->run->id)))
            continue;
        PbQueuedRun *entry = pb_queued_run_new();
        set_text(&entry->run_id, live_run_ledger(run)->run->id);
        set_text(&entry->project, run->project);
        set_text(&entry->reason, of_job && request->job_index < run->jobs->len
                                     ? scheduler_explain_job(coordinator->scheduler,
                                                             run->jobs->pdata[request->job_index])
                                     : scheduler_explain_wait(coordinator->scheduler, run));
        entry->created_ms = live_run_ledger(run)->run->created_ms;
        entry->priority = run->priority;
        entry->queued = run->unfinished - run->running;
        entry->running = run->running;
        entry->ended = run->jobs->len - run->unfinished;
        APPEND(queue, runs, entry);
    }
    return queue;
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

static gboolean has_namesake(const Coordinator *coordinator, const LiveNode *node)
{
    GHashTableIter nodes;
    g_hash_table_iter_init(&nodes, coordinator->nodes);
    for (LiveNode *other; g_hash_table_iter_next(&nodes, NULL, (gpointer *)&other);)
        if (other != node && other->link != NULL &&
            g_str_equal(other->hello->name, node->hello->name))
            return TRUE;
    return FALSE;
}

static void drain(Coordinator *coordinator, const LiveNode *node, const PbDrainNodeRequest *request)
{
    const PbHello *hello = node->hello;
    gboolean undo = request->undo;
    drains_set_id(coordinator, node->id, !undo);
    if (undo)
        drains_remove_name(coordinator, hello->project, hello->name);
    else if (g_str_equal(request->node, hello->name) || !has_namesake(coordinator, node))
        drains_add_name(coordinator, hello->project, hello->name);
    scheduler_drain_node(coordinator->scheduler, node->scheduled, !undo || node->leaving);
    if (undo)
        scheduler_pardon_node(coordinator->scheduler, node->scheduled);
    log_info(undo ? "Node takes jobs again" : "Node drained", "node", hello->name, NULL);
}

static int compare_names(gconstpointer first, gconstpointer second)
{
    return strcmp(((const LiveNode *)first)->hello->name, ((const LiveNode *)second)->hello->name);
}

static PbNodeList *survey_nodes(Coordinator *coordinator, const Survey *survey)
{
    const PbDrainNodeRequest *request = survey->topic == SURVEY_DRAIN ? survey->request : NULL;
    PbNodeList *list = pb_node_list_new();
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
            drain(coordinator, node, request);
        if (chosen)
            APPEND(list, nodes, describe(node, id));
    }
    if (request != NULL && request->undo &&
        drains_remove_name(coordinator, survey->project, request->node) && list->n_nodes == 0) {
        APPEND(list, nodes, pb_node_status_new());
        set_text(&list->nodes[0]->name, request->node);
        list->nodes[0]->state = PB_NODE_STATE_DISCONNECTED;
    }
    return list;
}

gpointer survey_answer(Coordinator *coordinator, const Survey *survey)
{
    if (survey->topic == SURVEY_QUEUE)
        return survey_queue(coordinator, survey);
    return survey_nodes(coordinator, survey);
}

void survey_leave(Database *database, const char *id, const Survey *survey)
{
    const PbDrainNodeRequest none = PB_DRAIN_NODE_REQUEST__INIT;
    database_execute(database,
                     "INSERT INTO surveys (id, asked_ms, topic, project, drain) "
                     "VALUES (?, ?, ?, ?, ?)",
                     "slism", id, wall_clock_ms(), survey->topic, survey->project,
                     survey->request != NULL ? survey->request : &none);
}

void surveys_answer_those_left(Coordinator *coordinator)
{
    Database *database = coordinator->database;
    database_execute(database, "DELETE FROM surveys WHERE asked_ms < ?", "l",
                     wall_clock_ms() - FORGET_AFTER_MS);
    g_autoptr(Rows) rows = database_query(
        database,
        "SELECT id, topic, project, drain FROM surveys WHERE answer IS NULL ORDER BY asked_ms", "");
    while (database_next_row(database, rows)) {
        gpointer request = database_column_message(database, rows, 3,
                                                   database_column_int(rows, 1) == SURVEY_QUEUE
                                                       ? &pb_list_queue_request__descriptor
                                                       : &pb_drain_node_request__descriptor);
        gpointer answer =
            survey_answer(coordinator, &(Survey){database_column_int(rows, 1),
                                                 database_column_text(rows, 2), request});
        database_execute(database, "UPDATE surveys SET answer = ? WHERE id = ?", "ms", answer,
                         database_column_text(rows, 0));
        message_free(answer);
        message_free(request);
    }
}

gpointer survey_find_answer(Database *database, const char *id, const Survey *survey)
{
    g_autoptr(Rows) rows = database_query(
        database, "SELECT answer FROM surveys WHERE id = ? AND answer IS NOT NULL", "s", id);
    return database_next_row(database, rows)
               ? database_column_message(database, rows, 0,
                                         survey->topic == SURVEY_QUEUE ? &pb_queue__descriptor
                                                                       : &pb_node_list__descriptor)
               : NULL;
}
