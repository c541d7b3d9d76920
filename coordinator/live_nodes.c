#include "coordinator/live_nodes.h"

LiveNode *nodes_find_or_add(Coordinator *coordinator, const char *id)
{
    LiveNode *node = g_hash_table_lookup(coordinator->nodes, id);
    if (node == NULL) {
        node = g_new(LiveNode, 1);
        *node =
            (LiveNode){scheduler_add_node(coordinator->scheduler), g_strdup(id), pb_hello_new()};
        node->scheduled->data = node;
        g_hash_table_insert(coordinator->nodes, node->id, node);
    }
    return node;
}

void live_node_free(LiveNode *node)
{
    message_free(node->hello);
    message_free(node->mail);
    g_free(node->id);
    g_free(node);
}

PbCoordinatorMessage *node_slow_mail(LiveNode *node)
{
    if (node->mail == NULL)
        node->mail = pb_coordinator_message_new();
    return node->mail;
}

PbCoordinatorMessage *node_mail(Coordinator *coordinator, LiveNode *node)
{
    if (!node->mail_is_due)
        g_ptr_array_add(coordinator->nodes_with_mail, node);
    node->mail_is_due = TRUE;
    return node_slow_mail(node);
}
