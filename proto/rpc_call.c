#include <grpc/byte_buffer.h>
#include <grpc/byte_buffer_reader.h>
#include <grpc/support/alloc.h>

#include "proto/rpc_private.h"

#define MAX_MERGED_BYTES (256 << 10)

/* Each operation in flight holds a reference. */
struct RpcCall {
    grpc_call *handle;
    const ProtobufCMessageDescriptor *incoming;
    char *address; /* NULL on a server. */
    int *troubled; /* The same. */
    guint16 port;  /* 0 on a client. */
    gboolean secure, merges;
    char *authorization, *protocol;
    grpc_metadata metadata[2];
    GMutex lock;
    GCond changed;
    Completion on_sent, on_received, on_over;

    /* gRPC allows one send at a time. */
    GQueue unsent;
    gboolean sending, send_failed, finishing, finished;
    grpc_byte_buffer *sent;
    GError *final_error;

    gboolean receiving, arrived, receive_failed;
    grpc_byte_buffer *received;
    RpcListener listener;
    gpointer listener_data;

    gboolean over;
    int cancelled;
    grpc_status_code status;
    grpc_slice details;
    grpc_metadata_array leading, trailing;
};

static void clear_call(gpointer data)
{
    RpcCall *call = data;
    grpc_metadata_array_destroy(&call->leading);
    grpc_metadata_array_destroy(&call->trailing);
    grpc_slice_unref(call->details);
    for (gsize i = 0; i < G_N_ELEMENTS(call->metadata); i++)
        grpc_slice_unref(call->metadata[i].value);
    g_clear_pointer(&call->received, grpc_byte_buffer_destroy);
    g_queue_clear_full(&call->unsent, (GDestroyNotify)grpc_byte_buffer_destroy);
    grpc_call_unref(call->handle);
    g_clear_error(&call->final_error);
    g_free(call->address);
    g_clear_pointer(&call->troubled, g_atomic_rc_box_release);
    g_free(call->authorization);
    g_free(call->protocol);
    g_mutex_clear(&call->lock);
    g_cond_clear(&call->changed);
}

static void release(RpcCall *call)
{
    g_atomic_rc_box_release_full(call, clear_call);
}

static void start_batch(RpcCall *call, const grpc_op *ops, gsize count, Completion *completion)
{
    g_atomic_rc_box_acquire(call);
    grpc_call_error result = grpc_call_start_batch(call->handle, ops, count, completion, NULL);
    if (result != GRPC_CALL_OK)
        g_error("gRPC refused a batch: %s", grpc_call_error_to_string(result));
}

static void send_end(RpcCall *call)
{
    const GError *error = call->final_error;
    grpc_op op = {.op = GRPC_OP_SEND_CLOSE_FROM_CLIENT};
    /* Trailers are limited to 8 KB, and may triple when percent-encoded. */
    g_autofree char *text = g_strndup(error != NULL ? error->message : "", 2000);
    grpc_slice details = grpc_slice_from_copied_string(text);
    if (call->address == NULL) {
        op.op = GRPC_OP_SEND_STATUS_FROM_SERVER;
        op.data.send_status_from_server.status_details = &details;
        if (error != NULL)
            op.data.send_status_from_server.status =
                error->domain == QA_ERROR ? error->code : GRPC_STATUS_INTERNAL;
    }
    start_batch(call, &op, 1, &call->on_sent);
    grpc_slice_unref(details);
}

/* With the lock held. */
static void send_next(RpcCall *call)
{
    if (call->sending || call->finished)
        return;
    call->sent = call->send_failed ? NULL : g_queue_pop_head(&call->unsent);
    if (call->sent != NULL) {
        call->sending = TRUE;
        grpc_op op = {.op = GRPC_OP_SEND_MESSAGE, .data.send_message.send_message = call->sent};
        start_batch(call, &op, 1, &call->on_sent);
    } else if (call->finishing) {
        call->sending = call->finished = TRUE;
        send_end(call);
    }
}

static void on_sent(gpointer data, gboolean succeeded)
{
    RpcCall *call = data;
    g_mutex_lock(&call->lock);
    g_clear_pointer(&call->sent, grpc_byte_buffer_destroy);
    call->sending = FALSE;
    call->send_failed |= !succeeded;
    send_next(call);
    g_cond_broadcast(&call->changed);
    g_mutex_unlock(&call->lock);
    release(call);
}

static gpointer unpack_buffer(const RpcCall *call, grpc_byte_buffer *buffer, GError **error)
{
    grpc_byte_buffer_reader reader;
    gpointer message = NULL;
    if (grpc_byte_buffer_reader_init(&reader, buffer)) {
        grpc_slice whole = grpc_byte_buffer_reader_readall(&reader);
        message = message_unpack_bounded(call->incoming, GRPC_SLICE_START_PTR(whole),
                                         GRPC_SLICE_LENGTH(whole), error);
        grpc_slice_unref(whole);
        grpc_byte_buffer_reader_destroy(&reader);
    } else {
        fail(error, QA_ERROR_INVALID, "unreadable %s message", call->incoming->name);
    }
    grpc_byte_buffer_destroy(buffer);
    return message;
}

static void on_received(gpointer data, gboolean succeeded)
{
    RpcCall *call = data;
    g_mutex_lock(&call->lock);
    RpcListener listener = call->listener;
    gpointer listener_data = call->listener_data;
    call->listener = NULL;
    call->receiving = FALSE;
    call->arrived = TRUE;
    call->receive_failed = !succeeded;
    g_cond_broadcast(&call->changed);
    g_mutex_unlock(&call->lock);
    if (listener != NULL)
        listener(listener_data);
    release(call);
}

static void on_over(gpointer data, G_GNUC_UNUSED gboolean succeeded)
{
    RpcCall *call = data;
    g_mutex_lock(&call->lock);
    if (call->troubled != NULL && call->status == GRPC_STATUS_UNAVAILABLE)
        g_atomic_int_or(call->troubled,
                        rpc_status_is_ours((const char *)GRPC_SLICE_START_PTR(call->details),
                                           GRPC_SLICE_LENGTH(call->details))
                            ? TROUBLE_TURNED_AWAY
                            : TROUBLE_UNREACHED);
    call->over = TRUE;
    g_cond_broadcast(&call->changed);
    g_mutex_unlock(&call->lock);
    release(call);
}

static RpcCall *call_new(grpc_call *handle, const ProtobufCMessageDescriptor *incoming)
{
    RpcCall *call = g_atomic_rc_box_new0(RpcCall);
    call->handle = handle;
    call->incoming = incoming;
    call->details = grpc_empty_slice();
    call->on_sent = (Completion){on_sent, call};
    call->on_received = (Completion){on_received, call};
    call->on_over = (Completion){on_over, call};
    g_mutex_init(&call->lock);
    g_cond_init(&call->changed);
    return call;
}

static grpc_metadata metadata_entry(const char *key, const char *value)
{
    return (grpc_metadata){grpc_slice_from_static_string(key),
                           grpc_slice_from_copied_string(value)};
}

RpcCall *rpc_call_begin_client(grpc_call *handle, const RpcMethod *method, const char *address,
                               gboolean secure, const char *token, int *troubled)
{
    RpcCall *call = call_new(handle, method->response);
    call->address = g_strdup(address);
    call->secure = secure;
    call->troubled = g_atomic_rc_box_acquire(troubled);
    call->merges = method->merges_requests;
    g_autofree char *authorization = g_strconcat(TOKEN_PREFIX, token, NULL);
    call->metadata[0] = metadata_entry(PROTOCOL_KEY, G_STRINGIFY(PROTOCOL_VERSION));
    call->metadata[1] = metadata_entry(TOKEN_KEY, authorization);
    const grpc_op ops[] = {
        {.op = GRPC_OP_SEND_INITIAL_METADATA,
         .data.send_initial_metadata = {token != NULL ? 2 : 1, call->metadata}},
        {.op = GRPC_OP_RECV_INITIAL_METADATA, .data.recv_initial_metadata = {&call->leading}},
        {.op = GRPC_OP_RECV_STATUS_ON_CLIENT,
         .data.recv_status_on_client = {&call->trailing, &call->status, &call->details}},
    };
    start_batch(call, ops, G_N_ELEMENTS(ops), &call->on_over);
    return call;
}

static char *find_metadata(const grpc_metadata_array *metadata, const char *key)
{
    for (gsize i = 0; i < metadata->count; i++) {
        const grpc_metadata *entry = &metadata->metadata[i];
        if (grpc_slice_str_cmp(entry->key, key) == 0)
            return g_strndup((const char *)GRPC_SLICE_START_PTR(entry->value),
                             GRPC_SLICE_LENGTH(entry->value));
    }
    return NULL;
}

const char *rpc_call_token(const RpcCall *call)
{
    return call->authorization != NULL && g_str_has_prefix(call->authorization, TOKEN_PREFIX)
               ? call->authorization + strlen(TOKEN_PREFIX)
               : NULL;
}

const char *rpc_call_protocol(const RpcCall *call)
{
    return call->protocol;
}

GSocketAddress *rpc_call_peer(const RpcCall *call)
{
    /* Such as ipv4:127.0.0.1:5000 or ipv6:%5B::1%5D:5000. */
    char *uri = grpc_call_get_peer(call->handle);
    g_autofree char *peer = g_uri_unescape_string(uri, NULL);
    gpr_free(uri);
    g_autoptr(GSocketConnectable) place =
        peer != NULL && g_str_has_prefix(peer, "ipv")
            ? g_network_address_parse(peer + strlen("ipv4:"), 0, NULL)
            : NULL;
    return place != NULL ? g_inet_socket_address_new_from_string(
                               g_network_address_get_hostname(G_NETWORK_ADDRESS(place)),
                               g_network_address_get_port(G_NETWORK_ADDRESS(place)))
                         : NULL;
}

guint16 rpc_call_port(const RpcCall *call)
{
    return call->port;
}

RpcCall *rpc_call_begin_server(grpc_call *handle, guint16 port, const RpcMethod *method,
                               const grpc_metadata_array *metadata)
{
    RpcCall *call = call_new(handle, method != NULL ? method->request : NULL);
    call->port = port;
    call->authorization = find_metadata(metadata, TOKEN_KEY);
    call->protocol = find_metadata(metadata, PROTOCOL_KEY);
    const grpc_op ops[] = {
        {.op = GRPC_OP_SEND_INITIAL_METADATA},
        {.op = GRPC_OP_RECV_CLOSE_ON_SERVER, .data.recv_close_on_server = {&call->cancelled}},
    };
    start_batch(call, ops, G_N_ELEMENTS(ops), &call->on_over);
    return call;
}

/* Takes @slice. */
static void send_slice(RpcCall *call, grpc_slice slice)
{
    g_mutex_lock(&call->lock);
    if (!call->finishing && !call->send_failed) {
        /* Two packed messages, end to end, are their merger. */
        grpc_byte_buffer *last = call->merges ? g_queue_peek_tail(&call->unsent) : NULL;
        if (last != NULL &&
            grpc_byte_buffer_length(last) + GRPC_SLICE_LENGTH(slice) <= MAX_MERGED_BYTES)
            grpc_slice_buffer_add(&last->data.raw.slice_buffer, grpc_slice_ref(slice));
        else
            g_queue_push_tail(&call->unsent, grpc_raw_byte_buffer_create(&slice, 1));
        send_next(call);
    }
    g_mutex_unlock(&call->lock);
    grpc_slice_unref(slice);
}

void rpc_call_send(RpcCall *call, gconstpointer message)
{
    grpc_slice slice = grpc_slice_malloc(protobuf_c_message_get_packed_size(message));
    protobuf_c_message_pack(message, GRPC_SLICE_START_PTR(slice));
    send_slice(call, slice);
}

void rpc_call_send_packed(RpcCall *call, GBytes *message)
{
    send_slice(call, grpc_slice_from_copied_buffer(g_bytes_get_data(message, NULL),
                                                   g_bytes_get_size(message)));
}

gboolean rpc_call_wait_sent(RpcCall *call, gint64 deadline_us)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&call->lock);
    while (call->sending)
        if (!g_cond_wait_until(&call->changed, &call->lock, deadline_us))
            return FALSE;
    return !call->send_failed;
}

void rpc_call_finish(RpcCall *call, const GError *error)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&call->lock);
    if (call->finishing)
        return;
    call->finishing = TRUE;
    call->final_error = error != NULL ? g_error_copy(error) : NULL;
    send_next(call);
}

/* With the lock held. */
static void request_message(RpcCall *call)
{
    if (call->receiving || call->arrived)
        return;
    call->receiving = TRUE;
    grpc_op op = {.op = GRPC_OP_RECV_MESSAGE, .data.recv_message = {&call->received}};
    start_batch(call, &op, 1, &call->on_received);
}

void rpc_call_listen(RpcCall *call, RpcListener listener, gpointer data)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&call->lock);
    call->listener = listener;
    call->listener_data = data;
    request_message(call);
}

static void explain_end(const RpcCall *call, GError **error)
{
    if (call->address == NULL) {
        if (call->receive_failed || (call->over && call->cancelled))
            fail(error, QA_ERROR_CANCELLED, "the caller went away");
        return;
    }
    g_autofree char *details = g_utf8_make_valid((const char *)GRPC_SLICE_START_PTR(call->details),
                                                 GRPC_SLICE_LENGTH(call->details));
    if (call->status != GRPC_STATUS_OK)
        rpc_explain_status(call->status, details, call->address, call->secure, error);
}

gpointer rpc_call_receive(RpcCall *call, gint64 deadline_us, GError **error)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&call->lock);
    request_message(call);
    /* A client knows how the stream ended only once it has the status. */
    while (!call->arrived || (call->received == NULL && call->address != NULL && !call->over)) {
        if (!g_cond_wait_until(&call->changed, &call->lock, deadline_us)) {
            fail(error, QA_ERROR_DEADLINE, "no answer in time from %s",
                 call->address != NULL ? call->address : "the caller");
            return NULL;
        }
    }
    if (call->received == NULL) {
        explain_end(call, error);
        return NULL;
    }
    call->arrived = FALSE;
    return unpack_buffer(call, g_steal_pointer(&call->received), error);
}

gpointer rpc_call_expect(RpcCall *call, gint64 deadline_us, GError **error)
{
    GError *problem = NULL;
    gpointer message = rpc_call_receive(call, deadline_us, &problem);
    if (problem != NULL)
        g_propagate_error(error, problem);
    else if (message == NULL)
        fail(error, QA_ERROR_INVALID, "the stream ended without a %s", call->incoming->name);
    return message;
}

void rpc_call_cancel(RpcCall *call)
{
    grpc_call_cancel(call->handle, NULL);
}

gboolean rpc_call_is_over(RpcCall *call)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&call->lock);
    return call->over;
}

void rpc_call_free(RpcCall *call)
{
    g_mutex_lock(&call->lock);
    gboolean settled = call->over || (call->address == NULL && call->finishing);
    g_mutex_unlock(&call->lock);
    if (!settled)
        rpc_call_cancel(call);
    release(call);
}
