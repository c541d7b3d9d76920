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

/* Keepalive, limits and proxy settings, the same at both ends. */
grpc_channel_args rpc_channel_arguments(void);

/* Take @handle and begin the call. @address is for error messages. */
RpcCall *rpc_call_begin_client(grpc_call *handle, const RpcMethod *method, const char *address);
/* @method is NULL for a call that will only be refused. */
RpcCall *rpc_call_begin_server(grpc_call *handle, const RpcMethod *method);
