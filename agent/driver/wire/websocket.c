#include "agent/driver/wire/websocket.h"

#include <libwebsockets.h>

#include "agent/driver/wire/websocket_address.h"
#include "common/clock.h"
#include "common/error.h"

#define BUFFER_BYTES 65536
#define LONGEST_MESSAGE (512 << 20)
#define TICK_MS 50
#define IDLE_MS 30000
#define HEARTBEAT_ANSWER_MS 10000
#define GOODBYE_MS 500

typedef enum {
    CONNECTING,
    OPEN,
    CLOSED,
} State;

struct WebSocket {
    WebSocketReader reader;
    gpointer data;
    char *heartbeat;
    PbEndpoint *endpoint;
    WebSocketAddress *address;
    struct lws_context *context;
    GThread *thread;

    /* Only the socket's thread touches these. */
    struct lws *wire;
    GString *incoming;
    GString *outgoing; /* The message being written, after LWS_PRE spare bytes. */
    gsize written;
    gint64 active_us, heartbeat_due_us;

    GMutex lock;
    GCond changed;
    State state;
    GError *refusal;
    GQueue queue; /* Of GString, each like outgoing. */
    gboolean leaving, stopped;
};

/* Contexts share some of the library's state while they are made and destroyed. */
static GMutex library_lock;

gboolean websocket_refusal(long status, GError **error)
{
    if (status == 401 || status == 403)
        return fail(error, QA_ERROR_UNAUTHENTICATED, "it rejected the credentials (HTTP %ld)",
                    status);
    if (status == 429 || status == 503)
        return fail(error, QA_ERROR_EXHAUSTED, "it has no room for a session (HTTP %ld)", status);
    if (status == 428)
        return fail(error, QA_ERROR_PRECONDITION,
                    "it wants another version of Playwright (HTTP %ld)", status);
    return fail(error, QA_ERROR_UNAVAILABLE, "it answered HTTP %ld", status);
}

static void set_state(WebSocket *socket, State state)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&socket->lock);
    socket->state = state;
    g_cond_broadcast(&socket->changed);
}

static void note_refusal(WebSocket *socket, struct lws *wire, const char *reason)
{
    unsigned status = wire != NULL ? lws_http_client_http_response(wire) : 0;
    g_mutex_lock(&socket->lock);
    if (socket->refusal == NULL && status >= HTTP_STATUS_OK)
        websocket_refusal(status, &socket->refusal);
    else if (socket->refusal == NULL && reason != NULL && strstr(reason, "SSL") != NULL)
        fail(&socket->refusal, QA_ERROR_UNAVAILABLE,
             "the TLS handshake failed, so it may not speak TLS, or its certificate may be "
             "untrusted, expired or for another name");
    else if (socket->refusal == NULL)
        fail(&socket->refusal, QA_ERROR_UNAVAILABLE, "the connection%s failed (%s)",
             *socket->address->proxy != '\0' ? " through the proxy" : "",
             reason != NULL ? reason : "closed");
    g_mutex_unlock(&socket->lock);
    socket->wire = NULL;
    set_state(socket, CLOSED);
}

static int add_headers(const PbEndpoint *endpoint, struct lws *wire, unsigned char **at, gsize room)
{
    unsigned char *end = *at + room;
    for (gsize i = 0; i < endpoint->n_headers; i++) {
        g_autofree char *name = g_strconcat(endpoint->headers[i]->name, ":", NULL);
        const char *value = endpoint->headers[i]->value;
        if (lws_add_http_header_by_name(wire, (unsigned char *)name, (const unsigned char *)value,
                                        (int)strlen(value), at, end) != 0)
            return -1;
    }
    return 0;
}

static void note_activity(WebSocket *socket)
{
    socket->active_us = g_get_monotonic_time();
    socket->heartbeat_due_us = 0;
}

static int receive(WebSocket *socket, const char *bytes, gsize length)
{
    GString *message = g_string_append_len(socket->incoming, bytes, (gssize)length);
    if (lws_is_final_fragment(socket->wire) && lws_remaining_packet_payload(socket->wire) == 0) {
        socket->reader(socket->data, message->str, message->len);
        g_string_truncate(message, 0);
    }
    note_activity(socket);
    return message->len > LONGEST_MESSAGE ? -1 : 0;
}

static void free_message(gpointer message)
{
    g_string_free(message, TRUE);
}

/* One fragment at a time: the library would copy all that the socket does not take. */
static int write_fragment(WebSocket *socket)
{
    g_mutex_lock(&socket->lock);
    if (socket->outgoing == NULL)
        socket->outgoing = g_queue_pop_head(&socket->queue);
    gboolean leaving = socket->leaving;
    g_mutex_unlock(&socket->lock);
    if (socket->outgoing == NULL && leaving)
        lws_close_reason(socket->wire, LWS_CLOSE_STATUS_NORMAL, NULL, 0);
    if (socket->outgoing == NULL)
        return leaving ? -1 : 0;

    gsize left = socket->outgoing->len - LWS_PRE - socket->written;
    gsize size = MIN(left, BUFFER_BYTES);
    if (lws_write(socket->wire, (unsigned char *)socket->outgoing->str + LWS_PRE + socket->written,
                  size, lws_write_ws_flags(LWS_WRITE_TEXT, socket->written == 0, size == left)) < 0)
        return -1;
    if (socket->written > 0)
        note_activity(socket);
    socket->written = size == left ? 0 : socket->written + size;
    if (size == left)
        g_clear_pointer(&socket->outgoing, free_message);
    lws_callback_on_writable(socket->wire);
    return 0;
}

static int check_pulse(WebSocket *socket)
{
    if (socket->heartbeat_due_us != 0 && deadline_passed(socket->heartbeat_due_us))
        return -1;
    if (socket->heartbeat_due_us == 0 && elapsed_ms(socket->active_us) >= IDLE_MS) {
        socket->heartbeat_due_us = deadline_in_ms(HEARTBEAT_ANSWER_MS);
        websocket_send(socket, socket->heartbeat);
    }
    lws_set_timer_usecs(socket->wire, G_USEC_PER_SEC);
    return 0;
}

static int on_event(struct lws *wire, enum lws_callback_reasons reason, G_GNUC_UNUSED void *user,
                    void *in, size_t length)
{
    WebSocket *socket = wire != NULL ? lws_context_user(lws_get_context(wire)) : NULL;
    switch (reason) {
    case LWS_CALLBACK_CLIENT_APPEND_HANDSHAKE_HEADER:
        return add_headers(socket->endpoint, wire, in, length);
    case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
        note_refusal(socket, wire, in);
        return 0;
    case LWS_CALLBACK_CLIENT_ESTABLISHED:
        socket->wire = wire;
        note_activity(socket);
        set_state(socket, OPEN);
        return socket->heartbeat != NULL ? check_pulse(socket) : 0;
    case LWS_CALLBACK_CLIENT_RECEIVE:
        return receive(socket, in, length);
    case LWS_CALLBACK_EVENT_WAIT_CANCELLED:
        if (socket != NULL && socket->wire != NULL)
            lws_callback_on_writable(socket->wire);
        return 0;
    case LWS_CALLBACK_CLIENT_WRITEABLE:
        return write_fragment(socket);
    case LWS_CALLBACK_TIMER:
        return check_pulse(socket);
    case LWS_CALLBACK_CLIENT_CLOSED:
        socket->wire = NULL;
        socket->reader(socket->data, NULL, 0);
        set_state(socket, CLOSED);
        return 0;
    default:
        return 0;
    }
}

static gboolean is_running(WebSocket *socket)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&socket->lock);
    return !socket->stopped && socket->state != CLOSED;
}

static gpointer serve(gpointer data)
{
    WebSocket *socket = data;
    const WebSocketAddress *address = socket->address;
    const struct lws_client_connect_info connection = {
        .context = socket->context,
        .address = address->host,
        .port = address->port,
        .host = address->authority,
        .path = address->target,
        .alpn = "http/1.1",
        .ssl_connection = LCCSCF_HTTP_NO_FOLLOW_REDIRECT | (address->secure ? LCCSCF_USE_SSL : 0),
    };
    if (lws_client_connect_via_info(&connection) == NULL)
        note_refusal(socket, NULL, "no route to it");
    while (is_running(socket) && lws_service(socket->context, 0) >= 0)
        ;
    return NULL;
}

/* A context that asks for TLS renumbers the library's slots in OpenSSL, which fails any handshake
 * that is under way. So only the first does, and each vhost asks for itself. */
static gboolean create_context(WebSocket *socket, gint64 deadline_us)
{
    static gboolean has_tls;
    static const struct lws_protocols protocols[] = {
        {.name = "", .callback = on_event, .rx_buffer_size = BUFFER_BYTES},
        {0},
    };
    struct lws_context_creation_info settings = {
        .port = CONTEXT_PORT_NO_LISTEN,
        .protocols = protocols,
        .user = socket,
        .uid = -1,
        .gid = -1,
        .http_proxy_address = socket->address->proxy,
        .fd_limit_per_thread = 8,
        .pt_serv_buf_size = BUFFER_BYTES,
        .max_http_header_data = BUFFER_BYTES / 2,
        /* A service may queue the handshake, and our own deadline should come first. */
        .timeout_secs = (unsigned)CLAMP(-elapsed_ms(deadline_us) / 1000 + 2, 2, 86400),
    };
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&library_lock);
    lws_set_log_level(0, NULL);
    /* Setting TLS up takes 35 ms. */
    guint64 tls = socket->address->secure ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT : 0;
    settings.options = LWS_SERVER_OPTION_EXPLICIT_VHOSTS | (has_tls ? 0 : tls);
    if ((socket->context = lws_create_context(&settings)) == NULL)
        return FALSE;
    has_tls |= socket->address->secure;
    settings.options = tls;
    if (lws_create_vhost(socket->context, &settings) == NULL)
        g_clear_pointer(&socket->context, lws_context_destroy);
    return socket->context != NULL;
}

static gboolean await_handshake(WebSocket *socket, gint64 deadline_us, GError **error)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&socket->lock);
    while (socket->state == CONNECTING) {
        if (g_cancellable_is_cancelled(g_cancellable_get_current()))
            return fail(error, QA_ERROR_CANCELLED, "the run was cancelled");
        if (deadline_passed(deadline_us))
            return fail(error, QA_ERROR_DEADLINE, "it did not accept the connection in time");
        g_cond_wait_until(&socket->changed, &socket->lock, deadline_in_ms(TICK_MS));
    }
    if (socket->refusal == NULL)
        return TRUE;
    g_propagate_error(error, g_error_copy(socket->refusal));
    return FALSE;
}

WebSocket *websocket_connect(const WebSocketSpec *spec, gint64 deadline_us, GError **error)
{
    WebSocketAddress *address = websocket_address_new(spec->endpoint, error);
    if (address == NULL)
        return NULL;
    WebSocket *socket = g_new(WebSocket, 1);
    *socket = (WebSocket){
        .reader = spec->reader,
        .data = spec->data,
        .heartbeat = g_strdup(spec->heartbeat),
        .endpoint = message_copy(spec->endpoint),
        .address = address,
        .incoming = g_string_new(""),
    };
    g_mutex_init(&socket->lock);
    g_cond_init(&socket->changed);
    if (create_context(socket, deadline_us))
        socket->thread = g_thread_new("websocket", serve, socket);
    else
        note_refusal(socket, NULL, "libwebsockets did not start");
    if (await_handshake(socket, deadline_us, error))
        return socket;
    websocket_free(socket);
    return NULL;
}

void websocket_send(WebSocket *socket, const char *text)
{
    GString *message = g_string_append(g_string_set_size(g_string_new(""), LWS_PRE), text);
    g_mutex_lock(&socket->lock);
    g_queue_push_tail(&socket->queue, message);
    g_mutex_unlock(&socket->lock);
    lws_cancel_service(socket->context);
}

/* What is queued gets a moment to go out, followed by a closing frame. */
static void stop_thread(WebSocket *socket)
{
    g_mutex_lock(&socket->lock);
    socket->leaving = TRUE;
    lws_cancel_service(socket->context);
    gint64 deadline_us = deadline_in_ms(GOODBYE_MS);
    while (socket->state == OPEN && g_cond_wait_until(&socket->changed, &socket->lock, deadline_us))
        ;
    socket->stopped = TRUE;
    g_mutex_unlock(&socket->lock);
    lws_cancel_service(socket->context);
    g_thread_join(socket->thread);
}

void websocket_free(WebSocket *socket)
{
    if (socket->context != NULL) {
        stop_thread(socket);
        g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&library_lock);
        lws_context_destroy(socket->context);
    }
    g_queue_clear_full(&socket->queue, free_message);
    g_clear_pointer(&socket->outgoing, free_message);
    free_message(socket->incoming);
    g_clear_error(&socket->refusal);
    websocket_address_free(socket->address);
    message_free(socket->endpoint);
    g_free(socket->heartbeat);
    g_cond_clear(&socket->changed);
    g_mutex_clear(&socket->lock);
    g_free(socket);
}
