#include "agent/node/link.h"

#include "common/clock.h"

#define HEARTBEAT_MS 1000

struct Link {
    RpcChannel *channel;
    PbHello *hello;
    char *address;
    gboolean log;
    GThread *thread;

    GMutex lock;
    GCond changed;
    RpcCall *call; /* NULL while disconnected. */
    GPtrArray *holdings;
    GQueue unstarted;
    gboolean stopping;
};

static void holding_free(gpointer data)
{
    Holding *holding = data;
    g_queue_clear_full(&holding->unacknowledged, message_free);
    g_async_queue_unref(holding->commands);
    g_object_unref(holding->cancellable);
    message_free(holding->assignment);
    g_free(holding);
}

/* Functions from here to take_mail() need the lock held. */

static Holding *find_holding(const Link *link, const PbLease *lease)
{
    for (guint i = 0; lease != NULL && i < link->holdings->len; i++) {
        Holding *holding = link->holdings->pdata[i];
        const PbLease *held = holding->assignment->lease;
        if (held->job_index == lease->job_index && held->attempt == lease->attempt &&
            g_str_equal(held->run_id, lease->run_id))
            return holding;
    }
    return NULL;
}

static void forget_if_done(Holding *holding)
{
    if (holding->finished && (holding->lost || holding->unacknowledged.length == 0))
        g_ptr_array_remove(holding->link->holdings, holding);
}

static void send_report(const Link *link, PbReport *report)
{
    PbNodeMessage message = PB_NODE_MESSAGE__INIT;
    message.reports = &report;
    message.n_reports = 1;
    if (link->call != NULL)
        rpc_call_send(link->call, &message);
}

static void open_call(Link *link)
{
    g_autoptr(PbNodeMessage) message = pb_node_message_new();
    message->hello = message_copy(link->hello);
    for (guint i = 0; i < link->holdings->len; i++) {
        const Holding *holding = link->holdings->pdata[i];
        APPEND(message->hello, leases, message_copy(holding->assignment->lease));
    }
    link->call = rpc_call_start(link->channel, &nodes_connect);
    rpc_call_send(link->call, message);
    for (guint i = 0; i < link->holdings->len; i++) {
        const Holding *holding = link->holdings->pdata[i];
        for (GList *item = holding->unacknowledged.head; item != NULL; item = item->next)
            send_report(link, item->data);
    }
}

static void hold(Link *link, PbAssignment *assignment)
{
    Holding *holding = g_new0(Holding, 1);
    holding->link = link;
    holding->assignment = assignment;
    holding->cancellable = g_cancellable_new();
    holding->commands = g_async_queue_new_full(message_free);
    g_ptr_array_add(link->holdings, holding);
    g_queue_push_tail(&link->unstarted, holding);
    g_cond_broadcast(&link->changed);
}

static void acknowledge(Holding *holding, guint64 number)
{
    GQueue *reports = &holding->unacknowledged;
    while (reports->length > 0 && ((PbReport *)g_queue_peek_head(reports))->number <= number)
        message_free(g_queue_pop_head(reports));
    forget_if_done(holding);
}

static void lose(Holding *holding)
{
    holding->lost = TRUE;
    g_cancellable_cancel(holding->cancellable);
    forget_if_done(holding);
}

static void take_mail(Link *link, PbCoordinatorMessage *mail)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&link->lock);
    Holding *holding = NULL;
    for (gsize i = 0; i < mail->n_assignments; i++)
        if (mail->assignments[i]->lease != NULL && mail->assignments[i]->job != NULL)
            hold(link, g_steal_pointer(&mail->assignments[i]));
    for (gsize i = 0; i < mail->n_acknowledgements; i++)
        if ((holding = find_holding(link, mail->acknowledgements[i]->lease)) != NULL)
            acknowledge(holding, mail->acknowledgements[i]->number);
    for (gsize i = 0; i < mail->n_cancelled; i++)
        if ((holding = find_holding(link, mail->cancelled[i])) != NULL)
            g_cancellable_cancel(holding->cancellable);
    for (gsize i = 0; i < mail->n_lost; i++)
        if ((holding = find_holding(link, mail->lost[i])) != NULL)
            lose(holding);
    for (gsize i = 0; i < mail->n_commands; i++)
        if ((holding = find_holding(link, mail->commands[i]->lease)) != NULL &&
            mail->commands[i]->command != NULL)
            g_async_queue_push(holding->commands, g_steal_pointer(&mail->commands[i]->command));
}

/* Returns: whether the coordinator ever answered. */
static gboolean converse(Link *link, RpcCall *call, GError **error)
{
    const PbNodeMessage heartbeat = PB_NODE_MESSAGE__INIT;
    gboolean answered = FALSE;
    for (gint64 next_beat = deadline_in_ms(HEARTBEAT_MS);;) {
        g_autoptr(PbCoordinatorMessage) mail = rpc_call_expect(call, next_beat, error);
        if (mail == NULL && !error_is(*error, QA_ERROR_DEADLINE))
            return answered;
        g_clear_error(error);
        if (mail != NULL) {
            if (!answered && link->log)
                g_printerr("Connected to %s with %u slot(s)\n", link->address, link->hello->slots);
            answered = TRUE;
            take_mail(link, mail);
        }
        if (deadline_passed(next_beat)) {
            rpc_call_send(call, &heartbeat);
            next_beat = deadline_in_ms(HEARTBEAT_MS);
        }
    }
}

static gpointer keep_connected(gpointer data)
{
    Link *link = data;
    gboolean complained = FALSE;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&link->lock);
    while (!link->stopping) {
        open_call(link);
        g_mutex_unlock(&link->lock);
        g_autoptr(GError) error = NULL;
        complained &= !converse(link, link->call, &error);
        g_mutex_lock(&link->lock);
        g_clear_pointer(&link->call, rpc_call_free);

        if (link->log && !complained && !link->stopping)
            g_printerr("Waiting: %s\n", error->message);
        complained = TRUE;
        /* Jitter keeps a fleet from returning all at once. */
        gint64 retry_at = deadline_in_ms(g_random_int_range(100, 600));
        while (!link->stopping && g_cond_wait_until(&link->changed, &link->lock, retry_at))
            ;
    }
    return NULL;
}

Link *link_start(const RpcEndpoint *endpoint, const PbHello *hello, gboolean log)
{
    Link *link = g_new0(Link, 1);
    link->channel = rpc_channel_new(endpoint);
    link->hello = message_copy(hello);
    link->address = g_strdup(endpoint->address);
    link->log = log;
    link->holdings = g_ptr_array_new_with_free_func(holding_free);
    link->thread = g_thread_new("link", keep_connected, link);
    return link;
}

void link_stop(Link *link)
{
    g_mutex_lock(&link->lock);
    link->stopping = TRUE;
    if (link->call != NULL)
        rpc_call_cancel(link->call);
    g_cond_broadcast(&link->changed);
    g_mutex_unlock(&link->lock);
    g_thread_join(link->thread);

    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&link->lock);
    for (guint i = link->holdings->len; i-- > 0;)
        lose(link->holdings->pdata[i]);
}

void link_free(Link *link)
{
    g_queue_clear(&link->unstarted);
    g_ptr_array_unref(link->holdings);
    rpc_channel_free(link->channel);
    message_free(link->hello);
    g_free(link->address);
    g_free(link);
}

RpcChannel *link_channel(Link *link)
{
    return link->channel;
}

Holding *link_take_job(Link *link)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&link->lock);
    while (!link->stopping && link->unstarted.length == 0)
        g_cond_wait(&link->changed, &link->lock);
    return link->stopping ? NULL : g_queue_pop_head(&link->unstarted);
}

void holding_report(Holding *holding, const PbEvent *event)
{
    PbReport *report = pb_report_new();
    report->lease = message_copy(holding->assignment->lease);
    report->event = message_copy(event);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&holding->link->lock);
    report->number = ++holding->last_number;
    g_queue_push_tail(&holding->unacknowledged, report);
    if (!holding->lost)
        send_report(holding->link, report);
}

void holding_reply(Holding *holding, const PbCommandReply *reply)
{
    PbLeaseReply addressed = PB_LEASE_REPLY__INIT;
    addressed.lease = holding->assignment->lease;
    addressed.reply = (PbCommandReply *)reply;
    PbNodeMessage message = PB_NODE_MESSAGE__INIT;
    message.replies = (PbLeaseReply *[]){&addressed};
    message.n_replies = 1;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&holding->link->lock);
    if (holding->link->call != NULL)
        rpc_call_send(holding->link->call, &message);
}

gboolean holding_is_lost(Holding *holding)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&holding->link->lock);
    return holding->lost;
}

void holding_release(Holding *holding)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&holding->link->lock);
    holding->finished = TRUE;
    forget_if_done(holding);
}
