/* gRPC calls, for clients and servers. Every function may be called from any thread. */
#pragma once

#include <gio/gio.h>

#include "common/error.h"
#include "proto/methods.h"

#define RPC_MAX_MESSAGE_BYTES (64 << 20)

/* Whether @error is a broken connection or a server going away, so that a retry may work. */
gboolean rpc_error_is_outage(const GError *error);

typedef struct RpcCall RpcCall;

/* Queues @message, which is borrowed. A broken call drops it, and says so on receiving. */
void rpc_call_send(RpcCall *call, gconstpointer message);
void rpc_call_send_packed(RpcCall *call, GBytes *message);

/* Back-pressure. Returns: FALSE if the call broke, or still had messages queued at the deadline. */
gboolean rpc_call_wait_sent(RpcCall *call, gint64 deadline_us);

/* Returns: (transfer full): the next message. NULL with @error unset is a clean end of stream.
 * After QA_ERROR_DEADLINE the call can be used again. */
gpointer rpc_call_receive(RpcCall *call, gint64 deadline_us, GError **error);

/* Like rpc_call_receive(), but the end of the stream is an error. */
gpointer rpc_call_expect(RpcCall *call, gint64 deadline_us, GError **error);

/* A message has come, or the stream has ended, so rpc_call_receive() need not wait. Runs on the
 * polling thread, and must only pass the word on: a message costs least where it is used. */
typedef void (*RpcListener)(gpointer data);

/* Asks for one message without waiting. Listen again for the next. */
void rpc_call_listen(RpcCall *call, RpcListener listener, gpointer data);

/* Ends our side after what is queued. A server's @error becomes the status; a client has none. */
void rpc_call_finish(RpcCall *call, const GError *error);

void rpc_call_cancel(RpcCall *call);

/* Whether the call has ended, or the other side has gone. */
gboolean rpc_call_is_over(RpcCall *call);

/* What a client sent as its bearer token and its protocol version. Return: (nullable) */
const char *rpc_call_token(const RpcCall *call);
const char *rpc_call_protocol(const RpcCall *call);
/* Returns: (transfer full) (nullable): where a client called from, if over TCP. */
GSocketAddress *rpc_call_peer(const RpcCall *call);
/* The server's port that it called. */
guint16 rpc_call_port(const RpcCall *call);

/* Cancels the call, unless it is over or a server has finished it. */
void rpc_call_free(RpcCall *call);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RpcCall, rpc_call_free)

/* PEM text; each may be NULL. */
typedef struct {
    /* Who signs the other side's certificate. A client without it trusts the system's
     * authorities; a server with it demands a certificate of every client. */
    const char *authority;
    const char *certificate, *key;
} RpcTls;

/* A coordinator to dial. */
typedef struct {
    const char *address; /* HOST:PORT, several with commas between, or unix:PATH */
    const RpcTls *tls;   /* NULL for plain text. */
    const char *token;   /* May be NULL. */
} RpcEndpoint;

/* Returns: (transfer full) */
GStrv rpc_split_addresses(const char *list);

typedef struct RpcChannel RpcChannel;

/* Connects on first use. Returns: (transfer full) */
RpcChannel *rpc_channel_new(const RpcEndpoint *endpoint);
void rpc_channel_free(RpcChannel *channel);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RpcChannel, rpc_channel_free)

/* For a call that is safe to repeat, first tried at @started_us. After an outage it pauses, clears
 * @error and returns TRUE: for a minute if the channel ever connected, else for a few seconds. */
gboolean rpc_channel_should_retry(RpcChannel *channel, gint64 started_us, GError **error);

gboolean rpc_channel_is_connected(RpcChannel *channel);
/* The next call makes a new connection. So it does by itself after a coordinator was unavailable.
 */
void rpc_channel_move_on(RpcChannel *channel);
/* Moves on until it reaches the coordinator that leads, for up to ten seconds. */
void rpc_channel_find_leader(RpcChannel *channel);

/* May take a few seconds to choose from a list of addresses. Returns: (transfer full) */
RpcCall *rpc_call_start(RpcChannel *channel, const RpcMethod *method);

/* Returns: (transfer full): the one response, or NULL with @error set. */
gpointer rpc_unary(RpcChannel *channel, const RpcMethod *method, gconstpointer request,
                   gint64 deadline_us, GError **error);

/* Set one of the two functions. */
typedef struct {
    const RpcMethod *method; /* NULL ends a table. */
    /* Runs on a thread of its own, and may block. Its result becomes the call's status. */
    gboolean (*serve)(RpcCall *call, gpointer data, GError **error);
    /* Takes the call, on the polling thread. For calls too many to have a thread each. */
    void (*accept)(RpcCall *call, gpointer data);
    gpointer data;
    int max_serving; /* More calls at once are refused, so no method crowds out another. */
} RpcRoute;

typedef struct RpcServer RpcServer;

/* @tls may be NULL. Borrows @routes. Returns: (transfer full) */
RpcServer *rpc_server_start(const char *address, const RpcTls *tls, const RpcRoute *routes,
                            GError **error);

/* The port that was bound, for an address that asked for port 0. */
int rpc_server_port(const RpcServer *server);

/* Cancels every call, and waits for each serve function to return. */
void rpc_server_stop(RpcServer *server);

/* Stop the server and free the calls that it handed to accept functions first. */
void rpc_server_free(RpcServer *server);
