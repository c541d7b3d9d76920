#include "coordinator/service/nodes.h"

#include "common/log.h"
#include "coordinator/admission.h"
#include "coordinator/attempts.h"
#include "coordinator/decisions.h"
#include "coordinator/live_nodes.h"
#include "coordinator/live_runs.h"
#include "coordinator/loop.h"
#include "coordinator/service/drains.h"
#include "coordinator/service/handlers.h"

#define MAX_NAME_BYTES 256
#define MAX_HELLO_BYTES (1 << 20)
#define MAX_OFFERS 256
#define MAX_SLOTS 1024

/* One Connect call. It has one message in hand at a time, which bounds the loop's queue. */
typedef struct NodeLink {
    Coordinator *coordinator;
    RpcCall *call;
    LiveNode *node;
    gboolean dismissed;
} NodeLink;

static void send_mail(RpcCall *call, PbCoordinatorMessage mail)
{
    /* Together, large jobs could pass the limit on a message. */
    for (; mail.n_assignments > 1; mail.n_assignments--) {
        PbCoordinatorMessage part = PB_COORDINATOR_MESSAGE__INIT;
        part.assignments = mail.assignments++;
        part.n_assignments = 1;
        part.heard_ms = mail.heard_ms;
        rpc_call_send(call, &part);
    }
    rpc_call_send(call, &mail);
}

void nodes_send_mail(Coordinator *coordinator)
{
    for (guint i = 0; i < coordinator->nodes_with_mail->len; i++) {
        LiveNode *node = coordinator->nodes_with_mail->pdata[i];
        g_autoptr(PbCoordinatorMessage) mail = g_steal_pointer(&node->mail);
        node->mail_is_due = FALSE;
        mail->heard_ms = node->heard_ms;
        if (node->link != NULL)
            send_mail(node->link->call, *mail);
    }
    g_ptr_array_set_size(coordinator->nodes_with_mail, 0);
}

/* The link is freed when its stream ends. */
static void dismiss(NodeLink *link, const GError *error)
{
    link->dismissed = TRUE;
    if (link->node != NULL) {
        scheduler_disconnect_node(link->coordinator->scheduler, link->node->scheduled);
        g_steal_pointer(&link->node)->link = NULL;
    }
    if (error != NULL)
        rpc_call_finish(link->call, error);
    else
        rpc_call_cancel(link->call);
}

void nodes_forget(Coordinator *coordinator)
{
    GHashTableIter nodes;
    g_hash_table_iter_init(&nodes, coordinator->nodes);
    for (LiveNode *node; g_hash_table_iter_next(&nodes, NULL, (gpointer *)&node);) {
        if (node->link != NULL)
            dismiss(node->link, NULL);
        live_node_free(node);
    }
    g_hash_table_remove_all(coordinator->nodes);
    g_ptr_array_set_size(coordinator->nodes_with_mail, 0);
}

void nodes_expire(Coordinator *coordinator, LiveNode *node)
{
    if (node->link != NULL)
        dismiss(node->link, NULL);
    GPtrArray *jobs = node->scheduled->jobs;
    gboolean left = node->leaving && jobs->len == 0;
    for (guint i = jobs->len; i-- > 0;)
        if (scheduler_may_take_back(coordinator->scheduler, jobs->pdata[i]))
            attempt_interrupt(coordinator, jobs->pdata[i], ATTEMPT_LOST,
                              "its agent stopped answering");
    decisions_carry_out(coordinator);
    if (jobs->len > 0) {
        log_warning("Node silent: its locks are kept a little longer", "node", node->hello->name,
                    NULL);
        return;
    }
    if (left)
        log_info("Node left", "node", node->hello->name, NULL);
    else
        log_warning("Node lost", "node", node->hello->name, NULL);
    if (node->leaving)
        drains_set_id(coordinator, node->id, FALSE);
    scheduler_remove_node(coordinator->scheduler, node->scheduled);
    if (node->mail_is_due)
        g_ptr_array_remove_fast(coordinator->nodes_with_mail, node);
    g_hash_table_remove(coordinator->nodes, node->id);
    live_node_free(node);
}

static gboolean admit(const NodeLink *link, Grant *grant, GError **error)
{
    Coordinator *coordinator = link->coordinator;
    *grant = (Grant){.unchecked = TRUE};
    if (!loop_is_writing(coordinator->loop, error) || !coordinator_leads(coordinator, error))
        return FALSE;
    if (!coordinator->options.fleet)
        return TRUE;
    /* A whole fleet may arrive at once, with one token. */
    const char *token = rpc_call_token(link->call) != NULL ? rpc_call_token(link->call) : "";
    const Grant *known = g_hash_table_lookup(coordinator->grants, token);
    if (known != NULL) {
        *grant = *known;
        return admit_granted(coordinator, link->call, grant, error);
    }
    if (!admit_call(coordinator, coordinator->database, link->call, ROLE(AGENT), grant, error))
        return FALSE;
    g_hash_table_insert(coordinator->grants, g_strdup(token), g_memdup2(grant, sizeof *grant));
    return TRUE;
}

void nodes_check_tokens(Coordinator *coordinator)
{
    gint64 changes = tokens_count_changes(coordinator->database);
    if (changes == coordinator->token_changes)
        return;
    coordinator->token_changes = changes;
    g_hash_table_remove_all(coordinator->grants);
    GHashTableIter nodes;
    g_hash_table_iter_init(&nodes, coordinator->nodes);
    for (LiveNode *node; g_hash_table_iter_next(&nodes, NULL, (gpointer *)&node);) {
        g_autoptr(GError) error = NULL;
        if (node->link != NULL && !admit(node->link, &(Grant){0}, &error))
            dismiss(node->link, error);
    }
}

/* Returns: (nullable): the job, if @lease is the one by which @node holds it now. */
static ScheduledJob *node_held_job(Coordinator *coordinator, const LiveNode *node,
                                   const PbLease *lease)
{
    ScheduledJob *job =
        lease != NULL ? live_runs_find_job(coordinator, lease->run_id, lease->job_index) : NULL;
    return job != NULL && scheduler_job_is_held(job, node->scheduled, lease->attempt) ? job : NULL;
}

static void reconcile_leases(Coordinator *coordinator, LiveNode *node, const PbHello *hello)
{
    PbCoordinatorMessage *mail = node_mail(coordinator, node);
    g_autoptr(GPtrArray) unclaimed = g_ptr_array_copy(node->scheduled->jobs, NULL, NULL);
    for (gsize i = 0; i < hello->n_leases; i++) {
        ScheduledJob *job = node_held_job(coordinator, node, hello->leases[i]);
        if (job == NULL)
            APPEND(mail, lost, message_copy(hello->leases[i]));
        else if (g_ptr_array_remove_fast(unclaimed, job) && job->run->cancelled)
            APPEND(mail, cancelled, attempt_lease(job));
    }
    for (guint i = 0; i < unclaimed->len; i++)
        attempt_interrupt(coordinator, unclaimed->pdata[i], ATTEMPT_NOT_BEGUN,
                          "its agent never received it");
}

static gboolean check_hello(PbHello *hello, const Grant *grant, GError **error)
{
    if (hello == NULL)
        return fail(error, QA_ERROR_INVALID, "the first message needs a hello");
    if (!protocol_check("agent", hello->protocol_version, error))
        return FALSE;
    if (*hello->node_id == '\0' || strlen(hello->node_id) > MAX_NAME_BYTES ||
        strlen(hello->name) > MAX_NAME_BYTES)
        return fail(error, QA_ERROR_INVALID,
                    "a node needs an ID; it and the name have at most %d bytes", MAX_NAME_BYTES);
    if (hello->slots > MAX_SLOTS || hello->n_capabilities + hello->n_labels > MAX_OFFERS ||
        protobuf_c_message_get_packed_size(&hello->base) > MAX_HELLO_BYTES)
        return fail(error, QA_ERROR_INVALID,
                    "a node may have at most %d slots and %d capabilities and labels, in 1 MiB",
                    MAX_SLOTS, MAX_OFFERS);
    if (*hello->project == '\0')
        set_text(&hello->project, grant->project);
    return grant_project(grant, hello->project, error) != NULL;
}

static gboolean greet(Coordinator *coordinator, NodeLink *link, PbNodeMessage *message,
                      GError **error)
{
    Grant grant;
    if (!admit(link, &grant, error) || !check_hello(message->hello, &grant, error))
        return FALSE;
    LiveNode *node = nodes_find_or_add(coordinator, message->hello->node_id);
    if (node->link != NULL)
        dismiss(node->link, NULL);
    /* Mail for the old stream may assign jobs that are about to be taken back. */
    if (node->mail != NULL) {
        message_free(node->mail);
        node->mail = pb_coordinator_message_new();
    }
    message_free(node->hello);
    node->hello = g_steal_pointer(&message->hello);
    node->link = link;
    link->node = node;
    scheduler_connect_node(coordinator->scheduler, node->scheduled, node->hello);
    if (drains_cover(coordinator, node))
        scheduler_drain_node(coordinator->scheduler, node->scheduled, TRUE);
    reconcile_leases(coordinator, node, node->hello);
    log_info("Node connected", "node", node->hello->name, NULL);
    return TRUE;
}

static gboolean same_lease(const PbLease *a, const PbLease *b)
{
    return a->job_index == b->job_index && a->attempt == b->attempt &&
           g_str_equal(a->run_id, b->run_id);
}

static void take_report(Coordinator *coordinator, LiveNode *node, PbReport *report)
{
    if (report->lease == NULL || report->event == NULL)
        return;
    ScheduledJob *job = node_held_job(coordinator, node, report->lease);
    /* Other acknowledgements wait for a heartbeat. */
    PbCoordinatorMessage *mail =
        job == NULL || report->event->kind_case == PB_EVENT__KIND_ATTEMPT_FINISHED
            ? node_mail(coordinator, node)
            : node_slow_mail(node);
    if (job == NULL) {
        APPEND(mail, lost, g_steal_pointer(&report->lease));
        return;
    }
    attempt_report(coordinator, job, report);
    gsize count = mail->n_acknowledgements;
    if (count == 0 || !same_lease(mail->acknowledgements[count - 1]->lease, report->lease)) {
        APPEND(mail, acknowledgements, pb_acknowledgement_new());
        mail->acknowledgements[count++]->lease = g_steal_pointer(&report->lease);
    }
    mail->acknowledgements[count - 1]->number = report->number;
}

static void take_reply(Coordinator *coordinator, LiveNode *node, PbLeaseReply *reply)
{
    const ScheduledJob *job = node_held_job(coordinator, node, reply->lease);
    GAsyncQueue *replies = job != NULL ? ((LiveJob *)job->data)->replies : NULL;
    if (replies != NULL && reply->reply != NULL && g_async_queue_length(replies) <= 0)
        g_async_queue_push(replies, g_steal_pointer(&reply->reply));
}

static void hear(Coordinator *coordinator, LiveNode *node, PbNodeMessage *message)
{
    scheduler_hear_node(coordinator->scheduler, node->scheduled);
    /* An embedded agent cannot be cut off, and its laptop may sleep. */
    if (message->sent_ms != 0 && coordinator->options.fleet) {
        node->heard_ms = message->sent_ms;
        if (scheduler_node_holds_lock(node->scheduled))
            node_mail(coordinator, node);
    }
    if (node->mail != NULL && (message->sent_ms != 0 || message->n_reports == 0))
        node_mail(coordinator, node);
    if (message->draining) {
        node->leaving = TRUE;
        scheduler_drain_node(coordinator->scheduler, node->scheduled, TRUE);
    }
    for (gsize i = 0; i < message->n_replies; i++)
        take_reply(coordinator, node, message->replies[i]);
    for (gsize i = 0; i < message->n_reports; i++)
        take_report(coordinator, node, message->reports[i]);
}

static void close_link(Coordinator *coordinator, NodeLink *link)
{
    LiveNode *node = link->node;
    if (!link->dismissed)
        dismiss(link, NULL);
    if (node != NULL && node->leaving && node->scheduled->jobs->len == 0)
        nodes_expire(coordinator, node);
    rpc_call_free(link->call);
    g_free(link);
    g_atomic_int_add(&coordinator->link_count, -1);
}

static void on_message(gpointer data);

static void take_message(Coordinator *coordinator, gpointer data)
{
    NodeLink *link = data;
    g_autoptr(PbNodeMessage) message = rpc_call_receive(link->call, 0, NULL);
    g_autoptr(GError) error = NULL;
    if (message != NULL && !link->dismissed && link->node == NULL &&
        !greet(coordinator, link, message, &error))
        dismiss(link, error);
    if (message == NULL || link->dismissed) {
        close_link(coordinator, link);
        return;
    }
    hear(coordinator, link->node, message);
    rpc_call_listen(link->call, on_message, link);
}

static void on_message(gpointer data)
{
    NodeLink *link = data;
    loop_post(link->coordinator->loop, take_message, link);
}

/* A stranger's messages are never read. */
static void open_link(Coordinator *coordinator, gpointer data)
{
    NodeLink *link = data;
    g_autoptr(GError) error = NULL;
    if (admit(link, &(Grant){0}, &error)) {
        rpc_call_listen(link->call, on_message, link);
    } else {
        dismiss(link, error);
        close_link(coordinator, link);
    }
}

void nodes_accept(RpcCall *call, gpointer coordinator)
{
    NodeLink *link = g_new(NodeLink, 1);
    *link = (NodeLink){coordinator, call};
    g_atomic_int_inc(&link->coordinator->link_count);
    loop_post(link->coordinator->loop, open_link, link);
}

ScheduledJob *node_prove_job(Coordinator *coordinator, const char *project, const char *node_id,
                             const PbLease *lease, GError **error)
{
    if (!coordinator_leads(coordinator, error))
        return NULL;
    const LiveNode *node = g_hash_table_lookup(coordinator->nodes, node_id);
    ScheduledJob *job = node != NULL ? node_held_job(coordinator, node, lease) : NULL;
    if (job != NULL && g_str_equal(job->run->project, project))
        return job;
    fail(error, QA_ERROR_DENIED, "the agent does not hold that job");
    return NULL;
}
