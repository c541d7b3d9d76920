#include "agent/node/link.h"

#include "common/clock.h"
#include "common/log.h"

#define WATCHED_MS 3000
#define HEARTBEAT_MS 1500
/* For a connection: a balancer may have chosen a frozen coordinator. Pings watch it after that. */
#define FIRST_PATIENCE_MS 2000
#define MOST_PATIENCE_MS 32000
#define MAX_UNACKNOWLEDGED_BYTES (32 << 20)
#define MAX_EVENT_BYTES (RPC_MAX_MESSAGE_BYTES / 2)
/* The ends of a grace period: for stopped jobs to tear down, then for the last reports. */
#define MAX_TEARDOWN_MS 10000
#define FAREWELL_MS 1000

struct Link {
    RpcChannel *channel;
    PbHello *hello;
    char *address;
    GThread *thread;

    GMutex lock;
    GCond changed;
    RpcCall *call;     /* NULL while disconnected. */
    gboolean answered; /* On this call. */
    GPtrArray *holdings;
    GQueue unstarted;
    gboolean draining, stopping;
    GError *refusal;
};

static void holding_free(gpointer data)
{
    Holding *holding = data;
    g_queue_clear_full(&holding->unacknowledged, message_free);
    g_async_queue_unref(holding->commands);
    g_clear_pointer(&holding->fuse, fuse_free);
    g_object_unref(holding->cancellable);
    g_object_unref(holding->teardown);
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
    Link *link = holding->link;
    if (holding->finished && (holding->lost || holding->unacknowledged.length == 0))
        g_ptr_array_remove(link->holdings, holding);
    g_cond_broadcast(&link->changed);
}

static void send_report(const Link *link, PbReport *report)
{
    PbNodeMessage message = PB_NODE_MESSAGE__INIT;
    message.reports = &report;
    message.n_reports = 1;
    if (link->call != NULL)
        rpc_call_send(link->call, &message);
}

/* Takes @event. */
static void add_report(Holding *holding, PbEvent *event)
{
    g_autoptr(PbReport) report = pb_report_new();
    report->event = event;
    if (holding->lost || holding->reported_end)
        return;
    report->lease = message_copy(holding->assignment->lease);
    report->number = ++holding->last_number;
    holding->reported_end = event->kind_case == PB_EVENT__KIND_ATTEMPT_FINISHED;
    holding->unacknowledged_bytes += protobuf_c_message_get_packed_size(&report->base);
    send_report(holding->link, report);
    g_queue_push_tail(&holding->unacknowledged, g_steal_pointer(&report));
}

static void report_interruption(Holding *holding, gboolean handed_back, const char *reason)
{
    PbEvent *event = pb_event_new();
    event->kind_case = PB_EVENT__KIND_ATTEMPT_FINISHED;
    event->attempt_finished = pb_attempt_finished_new();
    event->attempt_finished->handed_back = handed_back;
    set_text(&event->attempt_finished->interrupted, reason);
    add_report(holding, event);
}

static void hand_back(Holding *holding)
{
    report_interruption(holding, TRUE, "its agent is shutting down");
}

static void hand_back_unstarted(Link *link)
{
    for (Holding *holding; (holding = g_queue_pop_head(&link->unstarted)) != NULL;) {
        hand_back(holding);
        holding->finished = TRUE;
        forget_if_done(holding);
    }
}

static void say_hello(Link *link)
{
    g_autoptr(PbNodeMessage) message = pb_node_message_new();
    message->draining = link->draining;
    message->sent_ms = fuse_clock_ms();
    message->hello = message_copy(link->hello);
    for (guint i = 0; i < link->holdings->len; i++) {
        const Holding *holding = link->holdings->pdata[i];
        APPEND(message->hello, leases, message_copy(holding->assignment->lease));
    }
    rpc_call_send(link->call, message);
    for (guint i = 0; i < link->holdings->len; i++) {
        const Holding *holding = link->holdings->pdata[i];
        for (GList *item = holding->unacknowledged.head; item != NULL; item = item->next)
            send_report(link, item->data);
    }
}

static void hold(Link *link, PbAssignment *assignment, gint64 heard_ms)
{
    Holding *holding = g_new0(Holding, 1);
    holding->link = link;
    holding->assignment = assignment;
    holding->cancellable = g_cancellable_new();
    holding->teardown = g_cancellable_new();
    const PbPlacement *placement = assignment->job->placement;
    if (heard_ms != 0 && placement != NULL && placement->n_locks > 0)
        holding->fuse = fuse_light(heard_ms, holding->cancellable, holding->teardown);
    holding->commands = g_async_queue_new_full(message_free);
    g_ptr_array_add(link->holdings, holding);
    g_queue_push_tail(&link->unstarted, holding);
    if (link->draining)
        hand_back_unstarted(link);
    g_cond_broadcast(&link->changed);
}

static void acknowledge(Holding *holding, guint64 number)
{
    GQueue *reports = &holding->unacknowledged;
    while (reports->length > 0 && ((PbReport *)g_queue_peek_head(reports))->number <= number) {
        g_autoptr(PbReport) report = g_queue_pop_head(reports);
        holding->unacknowledged_bytes -= protobuf_c_message_get_packed_size(&report->base);
    }
    forget_if_done(holding);
}

static void lose(Holding *holding)
{
    holding->lost = TRUE;
    if (holding->fuse != NULL && !holding->link->stopping)
        g_cancellable_cancel(holding->teardown);
    g_cancellable_cancel(holding->cancellable);
    forget_if_done(holding);
}

static void take_mail(Link *link, PbCoordinatorMessage *mail)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&link->lock);
    Holding *holding = NULL;
    link->answered = TRUE;
    for (gsize i = 0; i < mail->n_assignments; i++)
        if (mail->assignments[i]->lease != NULL && mail->assignments[i]->job != NULL)
            hold(link, g_steal_pointer(&mail->assignments[i]), mail->heard_ms);
    for (gsize i = 0; i < mail->n_acknowledgements; i++)
        if ((holding = find_holding(link, mail->acknowledgements[i]->lease)) != NULL)
            acknowledge(holding, mail->acknowledgements[i]->number);
    for (gsize i = 0; i < mail->n_cancelled; i++)
        if ((holding = find_holding(link, mail->cancelled[i])) != NULL)
            g_cancellable_cancel(holding->cancellable);
    for (gsize i = 0; i < mail->n_lost; i++)
        if ((holding = find_holding(link, mail->lost[i])) != NULL)
            lose(holding);
    for (guint i = 0; i < link->holdings->len; i++)
        if ((holding = link->holdings->pdata[i])->fuse != NULL)
            fuse_renew(holding->fuse, mail->heard_ms);
    for (gsize i = 0; i < mail->n_watched; i++)
        if ((holding = find_holding(link, mail->watched[i])) != NULL)
            g_atomic_int_set(&holding->watched_until_s,
                             deadline_in_ms(WATCHED_MS) / G_USEC_PER_SEC);
    for (gsize i = 0; i < mail->n_commands; i++)
        if ((holding = find_holding(link, mail->commands[i]->lease)) != NULL &&
            mail->commands[i]->command != NULL)
            g_async_queue_push(holding->commands, g_steal_pointer(&mail->commands[i]->command));
}

/* Returns: whether the coordinator ever answered. */
static gboolean converse(Link *link, RpcCall *call, gint64 patience_ms, GError **error)
{
    gint64 connect_by = deadline_in_ms(patience_ms);
    PbNodeMessage heartbeat = PB_NODE_MESSAGE__INIT;
    gboolean answered = FALSE;
    for (gint64 next_beat = deadline_in_ms(HEARTBEAT_MS);;) {
        g_autoptr(PbCoordinatorMessage) mail =
            rpc_call_receive(call, MIN(next_beat, connect_by), error);
        if (mail == NULL && *error == NULL)
            fail(error, QA_ERROR_UNAVAILABLE, "the coordinator hung up");
        if (mail != NULL ||
            (deadline_passed(connect_by) && rpc_channel_is_connected(link->channel)))
            connect_by = G_MAXINT64;
        if (mail == NULL && (!error_is(*error, QA_ERROR_DEADLINE) || deadline_passed(connect_by)))
            return answered;
        g_clear_error(error);
        if (mail != NULL) {
            if (!answered)
                log_info("Connected", "coordinator", link->address, NULL);
            answered = TRUE;
            take_mail(link, mail);
        }
        if (deadline_passed(next_beat)) {
            heartbeat.sent_ms = fuse_clock_ms();
            rpc_call_send(call, &heartbeat);
            next_beat = deadline_in_ms(HEARTBEAT_MS);
        }
    }
}

static gboolean is_refusal(const GError *error)
{
    return error_is(error, QA_ERROR_PRECONDITION) || error_is(error, QA_ERROR_INVALID) ||
           error_is(error, QA_ERROR_UNAUTHENTICATED) || error_is(error, QA_ERROR_DENIED) ||
           error_is(error, QA_ERROR_UNSUPPORTED);
}

static gpointer keep_connected(gpointer data)
{
    Link *link = data;
    gboolean complained = FALSE;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&link->lock);
    for (gint64 patience_ms = FIRST_PATIENCE_MS; !link->stopping;) {
        g_mutex_unlock(&link->lock);
        RpcCall *call = rpc_call_start(link->channel, &nodes_connect);
        g_mutex_lock(&link->lock);
        link->call = call;
        say_hello(link);
        if (link->stopping)
            rpc_call_cancel(call);
        g_mutex_unlock(&link->lock);
        g_autoptr(GError) error = NULL;
        complained &= !converse(link, call, patience_ms, &error);
        gboolean ignored = error_is(error, QA_ERROR_DEADLINE);
        patience_ms = ignored ? MIN(patience_ms * 3 / 2, MOST_PATIENCE_MS) : FIRST_PATIENCE_MS;
        if (ignored)
            rpc_channel_move_on(link->channel);
        g_mutex_lock(&link->lock);
        g_clear_pointer(&link->call, rpc_call_free);
        link->answered = FALSE;
        g_cond_broadcast(&link->changed);

        if (is_refusal(error)) {
            link->refusal = g_steal_pointer(&error);
            break;
        }
        if (!complained && !link->stopping)
            log_warning("Waiting for the coordinator", "error", error->message, NULL);
        complained = TRUE;
        /* Jitter keeps a fleet from returning all at once. */
        gint64 retry_at = deadline_in_ms(g_random_int_range(100, 600));
        while (!link->stopping && g_cond_wait_until(&link->changed, &link->lock, retry_at))
            ;
    }
    return NULL;
}

Link *link_start(const RpcEndpoint *endpoint, const PbHello *hello)
{
    Link *link = g_new0(Link, 1);
    link->channel = rpc_channel_new(endpoint);
    link->hello = message_copy(hello);
    link->address = g_strdup(endpoint->address);
    link->holdings = g_ptr_array_new_with_free_func(holding_free);
    link->thread = g_thread_new("link", keep_connected, link);
    return link;
}

/* With the lock held. */
static void wait_until_idle(Link *link, gint64 deadline_us)
{
    while (link->holdings->len > 0 && g_cond_wait_until(&link->changed, &link->lock, deadline_us))
        ;
}

void link_drain(Link *link, gint64 grace_ms)
{
    gint64 teardown_ms = CLAMP(grace_ms / 4, FAREWELL_MS, MAX_TEARDOWN_MS);
    PbNodeMessage message = PB_NODE_MESSAGE__INIT;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&link->lock);
    link->draining = message.draining = TRUE;
    if (link->call != NULL)
        rpc_call_send(link->call, &message);
    hand_back_unstarted(link);
    wait_until_idle(link, deadline_in_ms(MAX(grace_ms - teardown_ms - FAREWELL_MS, 0)));

    for (guint i = 0; i < link->holdings->len; i++) {
        Holding *holding = link->holdings->pdata[i];
        holding->evicted = TRUE;
        g_cancellable_cancel(holding->cancellable);
    }
    wait_until_idle(link, deadline_in_ms(teardown_ms));

    /* A lock must not pass on while a teardown still runs. */
    gint64 deadline = deadline_in_ms(FAREWELL_MS);
    for (guint i = 0; i < link->holdings->len; i++)
        g_cancellable_cancel(((Holding *)link->holdings->pdata[i])->teardown);
    wait_until_idle(link, deadline_in_ms(FAREWELL_MS / 4));
    for (guint i = 0; i < link->holdings->len; i++)
        hand_back(link->holdings->pdata[i]);
    wait_until_idle(link, deadline);

    /* A stream that we end, and do not cut, delivers all that was sent on it. */
    if (link->call != NULL) {
        link->stopping = TRUE;
        rpc_call_finish(link->call, NULL);
    }
    while (link->call != NULL && g_cond_wait_until(&link->changed, &link->lock, deadline))
        ;
}

gboolean link_is_welcome(Link *link, GError **error)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&link->lock);
    return link->refusal == NULL || fail(error, link->refusal->code, "%s", link->refusal->message);
}

gboolean link_takes_jobs(Link *link)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&link->lock);
    return link->answered && !link->draining;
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
    g_clear_error(&link->refusal);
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

PbHolder holding_proof(const Holding *holding)
{
    PbHolder holder = PB_HOLDER__INIT;
    holder.node_id = holding->link->hello->node_id;
    holder.lease = holding->assignment->lease;
    return holder;
}

static gboolean all_passed(const PbAttemptFinished *finished)
{
    for (gsize i = 0; i < finished->n_results; i++)
        if (!outcome_is_pass(finished->results[i]->outcome))
            return FALSE;
    return TRUE;
}

void holding_report(Holding *holding, const PbEvent *event)
{
    Link *link = holding->link;
    gboolean is_end = event->kind_case == PB_EVENT__KIND_ATTEMPT_FINISHED;
    /* The coordinator would refuse it on every connection. */
    gboolean too_big = protobuf_c_message_get_packed_size(&event->base) > MAX_EVENT_BYTES;
    if (too_big && !is_end) {
        holding_notice(holding, "An event of more than 32 MiB was left out of the report.");
        return;
    }
    g_autoptr(PbEvent) copy = too_big ? NULL : message_copy(event);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&link->lock);
    while (holding->unacknowledged_bytes > MAX_UNACKNOWLEDGED_BYTES && !holding->lost)
        g_cond_wait(&link->changed, &link->lock);
    gboolean cut_off = holding_is_cut_off(holding);
    if (too_big)
        report_interruption(holding, FALSE, "its results took more than 32 MiB");
    else if (is_end && cut_off && !all_passed(event->attempt_finished))
        report_interruption(holding, TRUE, "it held a lock while its agent had no coordinator");
    else if (is_end && holding->evicted && !all_passed(event->attempt_finished))
        hand_back(holding);
    else
        add_report(holding, g_steal_pointer(&copy));
}

void holding_notice(Holding *holding, const char *text)
{
    PbEvent *event = pb_event_new();
    event->kind_case = PB_EVENT__KIND_NOTICE;
    event->notice = pb_notice_new();
    set_text(&event->notice->text, text);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&holding->link->lock);
    add_report(holding, event);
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

gboolean holding_is_watched(Holding *holding)
{
    return g_get_monotonic_time() / G_USEC_PER_SEC <= g_atomic_int_get(&holding->watched_until_s);
}

gboolean holding_is_cut_off(Holding *holding)
{
    return holding->fuse != NULL && fuse_has_blown(holding->fuse);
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
