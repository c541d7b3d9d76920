/* The blocking methods of the Runs and Blobs services. @data is the Coordinator. */
#pragma once

#include "proto/rpc.h"

/* How long a caller may keep a handler waiting for its next message. */
#define CALLER_TIMEOUT_MS 60000

gboolean serve_submit(RpcCall *call, gpointer data, GError **error);
gboolean serve_watch(RpcCall *call, gpointer data, GError **error);
gboolean serve_cancel(RpcCall *call, gpointer data, GError **error);
gboolean serve_list(RpcCall *call, gpointer data, GError **error);
gboolean serve_interact(RpcCall *call, gpointer data, GError **error);
gboolean serve_put_blob(RpcCall *call, gpointer data, GError **error);
gboolean serve_get_blob(RpcCall *call, gpointer data, GError **error);
