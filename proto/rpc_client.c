#include <grpc/support/time.h>

#include "common/clock.h"
#include "proto/rpc_private.h"

#define FIRST_CONTACT_MS 5000
#define OUTAGE_MS 60000
#define RETRY_PAUSE_MS 250

struct RpcChannel {
    grpc_channel *handle;
    char *address, *token;
    gboolean secure;
    int has_connected; /* Atomic. */
};

static grpc_channel_credentials *credentials_for(const RpcTls *tls)
{
    if (tls == NULL)
        return grpc_insecure_credentials_create();
    grpc_ssl_pem_key_cert_pair pair = {tls->key, tls->certificate};
    return grpc_ssl_credentials_create(tls->authority, tls->key != NULL ? &pair : NULL, NULL, NULL);
}

RpcChannel *rpc_channel_new(const RpcEndpoint *endpoint)
{
    rpc_queue();
    grpc_arg storage[MAX_CHANNEL_ARGUMENTS];
    grpc_channel_args arguments = rpc_channel_arguments(endpoint->address, FALSE, storage);
    grpc_channel_credentials *credentials = credentials_for(endpoint->tls);
    RpcChannel *channel = g_new0(RpcChannel, 1);
    channel->handle = grpc_channel_create(endpoint->address, credentials, &arguments);
    channel->address = g_strdup(endpoint->address);
    channel->token = g_strdup(endpoint->token);
    channel->secure = endpoint->tls != NULL;
    grpc_channel_credentials_release(credentials);
    return channel;
}

void rpc_channel_free(RpcChannel *channel)
{
    grpc_channel_destroy(channel->handle);
    g_free(channel->address);
    g_free(channel->token);
    g_free(channel);
}

gboolean rpc_channel_should_retry(RpcChannel *channel, gint64 started_us, GError **error)
{
    if (!rpc_error_is_outage(*error) || g_str_has_prefix(channel->address, "unix:"))
        return FALSE;
    /* One that lost its connection is idle; one that failed to make it is not. */
    grpc_connectivity_state state = grpc_channel_check_connectivity_state(channel->handle, FALSE);
    if (state == GRPC_CHANNEL_READY || state == GRPC_CHANNEL_IDLE)
        g_atomic_int_set(&channel->has_connected, TRUE);
    if (elapsed_ms(started_us) >=
        (g_atomic_int_get(&channel->has_connected) ? OUTAGE_MS : FIRST_CONTACT_MS))
        return FALSE;
    g_clear_error(error);
    g_usleep(RETRY_PAUSE_MS * 1000);
    return TRUE;
}

RpcCall *rpc_call_start(RpcChannel *channel, const RpcMethod *method)
{
    grpc_call *handle =
        grpc_channel_create_call(channel->handle, NULL, GRPC_PROPAGATE_DEFAULTS, rpc_queue(),
                                 grpc_slice_from_static_string(method->path), NULL,
                                 gpr_inf_future(GPR_CLOCK_MONOTONIC), NULL);
    return rpc_call_begin_client(handle, method, channel->address, channel->secure, channel->token);
}

gpointer rpc_unary(RpcChannel *channel, const RpcMethod *method, gconstpointer request,
                   gint64 deadline_us, GError **error)
{
    g_autoptr(RpcCall) call = rpc_call_start(channel, method);
    rpc_call_send(call, request);
    rpc_call_finish(call, NULL);
    return rpc_call_expect(call, deadline_us, error);
}
