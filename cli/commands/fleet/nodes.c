/* queue list, nodes list and nodes drain. */
#include "cli/commands/fleet/fleet.h"
#include "cli/report/terminal.h"

static gboolean undo;

static void print_queue(gconstpointer answer)
{
    const PbQueue *queue = answer;
    if (queue->n_runs == 0)
        say(STYLE_PLAIN, "The queue is empty.\n");
    else
        say(STYLE_DIM, "%-22s  %-12s  %8s  %7s  %7s  %7s  %s\n", "RUN", "PROJECT", "PRIORITY",
            "QUEUED", "RUNNING", "ENDED", "WHY");
    for (gsize i = 0; i < queue->n_runs; i++) {
        const PbQueuedRun *run = queue->runs[i];
        say(STYLE_PLAIN, "%-22s  %-12s  %8d  %7u  %7u  %7u  %s\n", run->run_id, run->project,
            run->priority, run->queued, run->running, run->ended, run->reason);
    }
}

static int list_queue(G_GNUC_UNUSED char **arguments, GError **error)
{
    PbListQueueRequest request = PB_LIST_QUEUE_REQUEST__INIT;
    request.project = (char *)connection_project();
    return fleet_ask(fleet_connect(error), &fleet_list_queue, &request, print_queue, error);
}

static void print_nodes(gconstpointer answer)
{
    const PbNodeList *list = answer;
    if (list->n_nodes == 0)
        say(STYLE_PLAIN, "No agent is connected. Start one with `agent-qa agent`.\n");
    else
        say(STYLE_DIM, "%-24s  %-10s  %-12s  %-7s  %s\n", "NODE", "ID", "STATE", "BUSY", "OFFERS");
    for (gsize i = 0; i < list->n_nodes; i++) {
        const PbNodeStatus *node = list->nodes[i];
        g_autofree char *busy = g_strdup_printf("%u/%u", node->busy, node->slots);
        say(STYLE_PLAIN, "%-24s  %-10s  ", node->name, node->id);
        say(node->state == PB_NODE_STATE_READY ? STYLE_GREEN : STYLE_YELLOW, "%-12s",
            enum_word(&pb_node_state__descriptor, node->state));
        say(STYLE_PLAIN, "  %-7s ", busy);
        for (gsize j = 0; j < node->n_labels; j++)
            say(STYLE_PLAIN, " %s=%s", node->labels[j]->name, node->labels[j]->value);
        if (*node->project != '\0')
            say(STYLE_PLAIN, " project:%s", node->project);
        for (gsize j = 0; j < node->n_capabilities; j++)
            say(STYLE_DIM, " %s", node->capabilities[j]);
        say(STYLE_PLAIN, "\n");
    }
}

static int list_nodes(G_GNUC_UNUSED char **arguments, GError **error)
{
    const PbListNodesRequest request = PB_LIST_NODES_REQUEST__INIT;
    return fleet_ask(fleet_connect(error), &fleet_list_nodes, &request, print_nodes, error);
}

static int drain_node(char **arguments, GError **error)
{
    if (!has_one_argument(arguments, "name one node. `agent-qa nodes list` shows them", error))
        return EXIT_SETUP;
    PbDrainNodeRequest request = PB_DRAIN_NODE_REQUEST__INIT;
    request.node = arguments[0];
    request.undo = undo;
    return fleet_ask(fleet_connect(error), &fleet_drain_node, &request, print_nodes, error);
}

const Command queue_list_command = {
    .name = "queue list",
    .summary = "Show a fleet's unfinished runs, and why they wait",
    .options = (const GOptionEntry[]){FLEET_JSON_OPTION, {NULL}},
    .takes_coordinator = TRUE,
    .run = list_queue,
};

const Command nodes_list_command = {
    .name = "nodes list",
    .summary = "Show a fleet's agents",
    .options = (const GOptionEntry[]){FLEET_JSON_OPTION, {NULL}},
    .takes_coordinator = TRUE,
    .run = list_nodes,
};

const Command nodes_drain_command = {
    .name = "nodes drain",
    .arguments = "NAME_OR_ID",
    .summary = "Give an agent no new jobs",
    .options =
        (const GOptionEntry[]){
            {"undo", 0, 0, G_OPTION_ARG_NONE, &undo,
             "Give it jobs again, even if it was set aside"},
            FLEET_JSON_OPTION,
            {NULL},
        },
    .takes_coordinator = TRUE,
    .run = drain_node,
};
