/* JSON-RPC with Content-Length headers, on standard input and output. */
#pragma once

#include "common/json.h"

typedef enum {
    WIRE_MESSAGE,
    WIRE_QUIET,
    WIRE_CLOSED,
} WireState;

/* Waits for up to @duration_ms. @pending keeps what has come of the next message.
 * Sets @message (transfer full), which is NULL if what came is not JSON. */
WireState wire_receive(GString *pending, int duration_ms, json_t **message, GError **error);

/* Takes @message, and adds its "jsonrpc". */
void wire_send(json_t *message);
