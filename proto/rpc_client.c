#include <grpc/support/time.h>

#include "proto/rpc_private.h"

struct RpcChannel {
    grpc_channel *handle;
    char *address;
};

RpcChannel *rpc_channel_new(const RpcEndpoint *endpoint)
{
    rpc_queue();
    grpc_channel_args arguments = rpc_channel_arguments();
    grpc_channel_credentials *credentials = grpc_insecure_credentials_create();
    RpcChannel *channel = g_new0(RpcChannel, 1);
    channel->handle = grpc_channel_create(endpoint->address, credentials, &arguments);
    channel->address = g_strdup(endpoint->address);
    grpc_channel_credentials_release(credentials);
    return channel;
}

void rpc_channel_free(RpcChannel *channel)
{
    grpc_channel_destroy(channel->handle);
    g_free(channel->address);
    g_free(channel);
}

RpcCall *rpc_call_start(RpcChannel *channel, const RpcMethod *method)
{
    grpc_call *handle =
        grpc_channel_create_call(channel->handle, NULL, GRPC_PROPAGATE_DEFAULTS, rpc_queue(),
                                 grpc_slice_from_static_string(method->path), NULL,
                                 gpr_inf_future(GPR_CLOCK_MONOTONIC), NULL);
    return rpc_call_begin_client(handle, method, channel->address);
}

gpointer rpc_unary(RpcChannel *channel, const RpcMethod *method, gconstpointer request,
                   gint64 deadline_us, GError **error)
{
    g_autoptr(RpcCall) call = rpc_call_start(channel, method);
    rpc_call_send(call, request);
    rpc_call_finish(call, NULL);
    return rpc_call_expect(call, deadline_us, error);
}
