#include "coordinator/service/nodes.h"

#include "coordinator/live_runs.h"
#include "coordinator/loop.h"

/* One Connect call. It has one message in hand at a time, which bounds the loop's queue. */
typedef struct NodeLink {
    Coordinator *coordinator;
    RpcCall *call;
    PbNodeMessage *message;
    LiveNode *node;
    gboolean dismissed;
} NodeLink;

static gint64 now_ms(void)
{
    return g_get_monotonic_time() / 1000;
}

PbCoordinatorMessage *node_mail(Coordinator *coordinator, LiveNode *node)
{
    if (node->mail == NULL) {
        node->mail = pb_coordinator_message_new();
        g_ptr_array_add(coordinator->nodes_with_mail, node);
    }
    return node->mail;
}

void nodes_send_mail(Coordinator *coordinator)
{
    for (guint i = 0; i < coordinator->nodes_with_mail->len; i++) {
        LiveNode *node = coordinator->nodes_with_mail->pdata[i];
        g_autoptr(PbCoordinatorMessage) mail = g_steal_pointer(&node->mail);
        if (node->link != NULL)
            rpc_call_send(node->link->call, mail);
    }
    g_ptr_array_set_size(coordinator->nodes_with_mail, 0);
}

void live_node_free(gpointer data)
{
    LiveNode *node = data;
    message_free(node->hello);
    message_free(node->mail);
    g_free(node);
}

/* The link is freed when its stream ends. */
static void dismiss(NodeLink *link, const GError *error)
{
    link->dismissed = TRUE;
    if (link->node != NULL) {
        scheduler_disconnect_node(link->node->scheduled);
        g_steal_pointer(&link->node)->link = NULL;
    }
    if (error != NULL)
        rpc_call_finish(link->call, error);
    else
        rpc_call_cancel(link->call);
}

void nodes_expire(Coordinator *coordinator)
{
    ScheduledNode *scheduled;
    while ((scheduled = scheduler_find_expired_node(coordinator->scheduler, now_ms())) != NULL) {
        LiveNode *node = scheduled->data;
        if (node->link != NULL)
            dismiss(node->link, NULL);
        while (scheduled->jobs->len > 0)
            live_job_lose(coordinator, scheduled->jobs->pdata[0], "its agent stopped answering");
        scheduler_remove_node(coordinator->scheduler, scheduled);
        g_ptr_array_remove_fast(coordinator->nodes_with_mail, node);
        g_hash_table_remove(coordinator->nodes, node->hello->node_id);
    }
}

/* Returns: (nullable): the job, if @lease is the one by which @node holds it now. */
static ScheduledJob *find_held_job(Coordinator *coordinator, const LiveNode *node,
                                   const PbLease *lease)
{
    ScheduledJob *job =
        lease != NULL ? live_runs_find_job(coordinator, lease->run_id, lease->job_index) : NULL;
    return job != NULL && job->node == node->scheduled && job->attempt == lease->attempt ? job
                                                                                         : NULL;
}

static void reconcile_leases(Coordinator *coordinator, LiveNode *node, const PbHello *hello)
{
    PbCoordinatorMessage *mail = node_mail(coordinator, node);
    g_autoptr(GPtrArray) unclaimed = g_ptr_array_copy(node->scheduled->jobs, NULL, NULL);
    for (gsize i = 0; i < hello->n_leases; i++) {
        ScheduledJob *job = find_held_job(coordinator, node, hello->leases[i]);
        if (job == NULL)
            APPEND(mail, lost, message_copy(hello->leases[i]));
        else if (g_ptr_array_remove_fast(unclaimed, job) && job->run->cancelled)
            APPEND(mail, cancelled, live_job_lease(job));
    }
    for (guint i = 0; i < unclaimed->len; i++)
        live_job_lose(coordinator, unclaimed->pdata[i], "its agent never received it");
}

static gboolean greet(Coordinator *coordinator, NodeLink *link, const PbHello *hello,
                      GError **error)
{
    if (hello == NULL || *hello->node_id == '\0')
        return fail(error, QA_ERROR_INVALID, "the first message needs a hello with a node ID");
    if (hello->protocol_version != PROTOCOL_VERSION)
        return fail(error, QA_ERROR_PRECONDITION,
                    "the agent speaks protocol version %u and the coordinator %d. "
                    "Upgrade the older one",
                    hello->protocol_version, PROTOCOL_VERSION);

    LiveNode *node = g_hash_table_lookup(coordinator->nodes, hello->node_id);
    if (node == NULL) {
        node = g_new0(LiveNode, 1);
        node->hello = message_copy(hello);
        node->scheduled = scheduler_add_node(coordinator->scheduler, hello->slots);
        node->scheduled->data = node;
        g_hash_table_insert(coordinator->nodes, node->hello->node_id, node);
    } else if (node->link != NULL) {
        dismiss(node->link, NULL);
    }
    /* Mail for the old stream may assign jobs that are about to be taken back. */
    if (node->mail != NULL) {
        message_free(node->mail);
        node->mail = pb_coordinator_message_new();
    }
    node->link = link;
    link->node = node;
    reconcile_leases(coordinator, node, hello);
    return TRUE;
}

static void take_report(Coordinator *coordinator, LiveNode *node, PbReport *report)
{
    if (report->lease == NULL || report->event == NULL)
        return;
    PbCoordinatorMessage *mail = node_mail(coordinator, node);
    ScheduledJob *job = find_held_job(coordinator, node, report->lease);
    if (job == NULL) {
        APPEND(mail, lost, g_steal_pointer(&report->lease));
        return;
    }
    LiveJob *live = job->data;
    if (report->number > live->reports_seen) {
        live->reports_seen = report->number;
        live_job_report(coordinator, job, report->event);
    }
    PbAcknowledgement *acknowledgement = pb_acknowledgement_new();
    acknowledgement->lease = g_steal_pointer(&report->lease);
    acknowledgement->number = report->number;
    APPEND(mail, acknowledgements, acknowledgement);
}

static void take_reply(Coordinator *coordinator, LiveNode *node, PbLeaseReply *reply)
{
    const ScheduledJob *job = find_held_job(coordinator, node, reply->lease);
    GAsyncQueue *replies = job != NULL ? ((LiveJob *)job->data)->replies : NULL;
    if (replies != NULL && reply->reply != NULL)
        g_async_queue_push(replies, g_steal_pointer(&reply->reply));
}

static void on_message(gpointer message, gpointer data);

static void take_message(Coordinator *coordinator, gpointer data)
{
    NodeLink *link = data;
    g_autoptr(PbNodeMessage) message = g_steal_pointer(&link->message);
    if (message == NULL) {
        if (!link->dismissed)
            dismiss(link, NULL);
        g_hash_table_remove(coordinator->links, link);
        rpc_call_free(link->call);
        g_free(link);
        return;
    }

    g_autoptr(GError) error = NULL;
    if (!link->dismissed && link->node == NULL && !greet(coordinator, link, message->hello, &error))
        dismiss(link, error);
    if (link->node != NULL) {
        scheduler_hear_node(link->node->scheduled, now_ms());
        for (gsize i = 0; i < message->n_replies; i++)
            take_reply(coordinator, link->node, message->replies[i]);
        for (gsize i = 0; i < message->n_reports; i++)
            take_report(coordinator, link->node, message->reports[i]);
    }
    rpc_call_listen(link->call, on_message, link);
}

static void on_message(gpointer message, gpointer data)
{
    NodeLink *link = data;
    link->message = message;
    loop_post(link->coordinator->loop, take_message, link);
}

static void open_link(Coordinator *coordinator, gpointer data)
{
    NodeLink *link = data;
    g_hash_table_add(coordinator->links, link);
    rpc_call_listen(link->call, on_message, link);
}

void nodes_accept(RpcCall *call, gpointer data)
{
    NodeLink *link = g_new0(NodeLink, 1);
    link->coordinator = data;
    link->call = call;
    loop_post(link->coordinator->loop, open_link, link);
}
