/* Where a WebSocket connects, in the pieces that libwebsockets takes. */
#pragma once

#include "proto/message.h"

typedef struct {
    char *host;
    int port;
    gboolean secure;
    char *authority; /* For the Host header. */
    char *target;    /* The path and the query. */
    char *proxy;     /* As [USER:PASSWORD@]HOST:PORT, or "". */
} WebSocketAddress;

/* Refuses, as QA_ERROR_INVALID, whatever libwebsockets would not send intact.
 * Returns: (transfer full) */
WebSocketAddress *websocket_address_new(const PbEndpoint *endpoint, GError **error);
void websocket_address_free(WebSocketAddress *address);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WebSocketAddress, websocket_address_free)
