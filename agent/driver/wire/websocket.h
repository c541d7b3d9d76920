/* A WebSocket client for text messages, with a thread of its own. */
#pragma once

#include <gio/gio.h>

#include "proto/message.h"

typedef struct WebSocket WebSocket;

/* Called on the socket's thread with each message, and with a NULL @text once it has closed. */
typedef void (*WebSocketReader)(gpointer data, const char *text, gsize length);

typedef struct {
    const PbEndpoint *endpoint; /* Only its URL and headers are read. */
    /* A message that the peer answers, sent after 30 s of silence. 10 s more of silence close the
     * socket. May be NULL. */
    const char *heartbeat;
    WebSocketReader reader;
    gpointer data;
} WebSocketSpec;

/* Tries once, and follows no redirect. It uses the environment's proxy, except for loopback and
 * no_proxy, and gives up when the thread's current GCancellable fires. Errors never repeat the URL:
 *   INVALID      the URL, a header or the proxy cannot be sent as it is; nothing was sent
 *   DEADLINE, CANCELLED
 *   any other    as websocket_refusal(); UNAVAILABLE if there was no HTTP answer
 * Returns: (transfer full) */
WebSocket *websocket_connect(const WebSocketSpec *spec, gint64 deadline_us, GError **error);

/* Queues a message, from any thread. */
void websocket_send(WebSocket *socket, const char *text);

/* Closes the socket. The reader is not called after this returns. */
void websocket_free(WebSocket *socket);

/* Sets @error for an HTTP status: UNAUTHENTICATED for 401 and 403, EXHAUSTED for 429 and 503,
 * PRECONDITION for 428, and otherwise UNAVAILABLE. Returns: FALSE. */
gboolean websocket_refusal(long status, GError **error);
