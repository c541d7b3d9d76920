/* What the files of the call layer share. Nothing outside proto/ includes this. */
#pragma once

#include <grpc/grpc.h>
#include <grpc/grpc_security.h>
#if __has_include(<grpc/credentials.h>)
#include <grpc/credentials.h>
#endif

#include "proto/rpc.h"

/* The tag of every operation. @done runs on the polling thread. */
typedef struct {
    void (*done)(gpointer data, gboolean succeeded);
    gpointer data;
} Completion;

/* The process's one queue. The first use starts gRPC and the polling thread. */
grpc_completion_queue *rpc_queue(void);

#define TOKEN_KEY "authorization"
#define TOKEN_PREFIX "Bearer "
#define PROTOCOL_KEY "agentqa-protocol"

#define MAX_CHANNEL_ARGUMENTS 16

/* Keepalive, limits and proxy settings. The result points into @storage. */
grpc_channel_args rpc_channel_arguments(const char *address, gboolean server,
                                        grpc_arg storage[MAX_CHANNEL_ARGUMENTS]);

/* Why a call ended as UNAVAILABLE. */
enum {
    TROUBLE_UNREACHED = 1,
    TROUBLE_TURNED_AWAY = 2,
};

/* Take @handle and begin the call. @troubled is a counted box, which gets the bit of its trouble.
 */
RpcCall *rpc_call_begin_client(grpc_call *handle, const RpcMethod *method, const char *address,
                               gboolean secure, const char *token, int *troubled);
/* @method is NULL for a call that will only be refused. */
RpcCall *rpc_call_begin_server(grpc_call *handle, guint16 port, const RpcMethod *method,
                               const grpc_metadata_array *metadata);

/* Whether a status's words are the coordinator's, and not gRPC's. */
gboolean rpc_status_is_ours(const char *details, gsize length);

/* Sets @error from a call's final status, with a hint where gRPC's own words are obscure. */
void rpc_explain_status(grpc_status_code status, const char *details, const char *address,
                        gboolean secure, GError **error);
