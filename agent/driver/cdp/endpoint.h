#pragma once

#include "proto/message.h"

/* An http or https endpoint is asked where its WebSocket is. Errors are as in websocket.h.
 * Returns: (transfer full): a ws or wss endpoint. */
PbEndpoint *cdp_find_socket(const PbEndpoint *given, gint64 deadline_us, GError **error);
