#include "proto/rpc_private.h"

struct RpcServer {
    grpc_server *handle;
    int port;
    const RpcRoute *routes;
    int *serving; /* For each route. */
    GThreadPool *pool;

    Completion on_call, on_shutdown;
    grpc_call *next_call;
    grpc_call_details next_details;
    grpc_metadata_array next_metadata;

    GMutex lock;
    GCond changed;
    gboolean accepting, shut_down;
};

typedef struct {
    RpcCall *call;
    const RpcRoute *route;
} Serving;

static void serve(gpointer item, gpointer data)
{
    g_autofree Serving *serving = item;
    g_autoptr(RpcCall) call = serving->call;
    g_autoptr(GError) error = NULL;
    RpcServer *server = data;
    serving->route->serve(call, serving->route->data, &error);
    rpc_call_finish(call, error);
    g_atomic_int_add(&server->serving[serving->route - server->routes], -1);
}

static void dispatch(RpcServer *server)
{
    const RpcRoute *route = server->routes;
    while (route->method != NULL &&
           grpc_slice_str_cmp(server->next_details.method, route->method->path) != 0)
        route++;

    RpcCall *call = rpc_call_begin_server(server->next_call, server->port, route->method,
                                          &server->next_metadata);
    int *count = &server->serving[route - server->routes];
    if (route->accept != NULL) {
        route->accept(call, route->data);
    } else if (route->serve != NULL && g_atomic_int_get(count) < route->max_serving) {
        g_atomic_int_inc(count);
        Serving serving = {call, route};
        g_thread_pool_push(server->pool, g_memdup2(&serving, sizeof serving), NULL);
    } else {
        g_autoptr(GError) error = NULL;
        if (route->serve != NULL)
            fail(&error, QA_ERROR_UNAVAILABLE, "the coordinator is serving %d such calls already",
                 route->max_serving);
        else
            fail(&error, QA_ERROR_UNSUPPORTED, "the coordinator has no such method; upgrade it");
        rpc_call_finish(call, error);
        rpc_call_free(call);
    }
}

static void request_call(RpcServer *server)
{
    grpc_call_details_init(&server->next_details);
    grpc_metadata_array_init(&server->next_metadata);
    grpc_server_request_call(server->handle, &server->next_call, &server->next_details,
                             &server->next_metadata, rpc_queue(), rpc_queue(), &server->on_call);
}

static void announce(RpcServer *server, gboolean *flag, gboolean value)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&server->lock);
    *flag = value;
    g_cond_broadcast(&server->changed);
}

static void await(RpcServer *server, const gboolean *flag, gboolean value)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&server->lock);
    while (*flag != value)
        g_cond_wait(&server->changed, &server->lock);
}

static void on_call(gpointer data, gboolean succeeded)
{
    RpcServer *server = data;
    if (succeeded)
        dispatch(server);
    grpc_call_details_destroy(&server->next_details);
    grpc_metadata_array_destroy(&server->next_metadata);
    if (succeeded)
        request_call(server);
    else
        announce(server, &server->accepting, FALSE);
}

static void on_shutdown(gpointer data, G_GNUC_UNUSED gboolean succeeded)
{
    RpcServer *server = data;
    announce(server, &server->shut_down, TRUE);
}

static grpc_server_credentials *credentials_for(const RpcTls *tls)
{
    if (tls == NULL)
        return grpc_insecure_server_credentials_create();
    grpc_ssl_pem_key_cert_pair pair = {tls->key, tls->certificate};
    return grpc_ssl_server_credentials_create_ex(
        tls->authority, &pair, 1,
        tls->authority != NULL ? GRPC_SSL_REQUEST_AND_REQUIRE_CLIENT_CERTIFICATE_AND_VERIFY
                               : GRPC_SSL_DONT_REQUEST_CLIENT_CERTIFICATE,
        NULL);
}

RpcServer *rpc_server_start(const char *address, const RpcTls *tls, const RpcRoute *routes,
                            GError **error)
{
    grpc_completion_queue *queue = rpc_queue();
    grpc_arg storage[MAX_CHANNEL_ARGUMENTS];
    grpc_channel_args arguments = rpc_channel_arguments(address, TRUE, storage);
    grpc_server *handle = grpc_server_create(&arguments, NULL);
    grpc_server_register_completion_queue(handle, queue, NULL);
    grpc_server_credentials *credentials = credentials_for(tls);
    int port = grpc_server_add_http2_port(handle, address, credentials);
    grpc_server_credentials_release(credentials);
    if (port == 0) {
        grpc_server_destroy(handle);
        fail(error, QA_ERROR_UNAVAILABLE,
             "cannot listen on %s: the port is in use, or the address is not this machine's. "
             "Choose another with --listen HOST:PORT%s",
             address, tls != NULL ? ". Or --tls-key is not the key of --tls-cert" : "");
        return NULL;
    }

    gsize route_count = 0;
    while (routes[route_count].method != NULL)
        route_count++;
    RpcServer *server = g_new(RpcServer, 1);
    *server = (RpcServer){
        .handle = handle,
        .port = port,
        .routes = routes,
        .serving = g_new0(int, route_count + 1),
        .pool = g_thread_pool_new(serve, server, -1, FALSE, NULL),
        .on_call = {on_call, server},
        .on_shutdown = {on_shutdown, server},
        .accepting = TRUE,
    };
    grpc_server_start(handle);
    request_call(server);
    return server;
}

int rpc_server_port(const RpcServer *server)
{
    return server->port;
}

void rpc_server_stop(RpcServer *server)
{
    grpc_server_shutdown_and_notify(server->handle, rpc_queue(), &server->on_shutdown);
    grpc_server_cancel_all_calls(server->handle);
    await(server, &server->accepting, FALSE);
    g_thread_pool_free(server->pool, FALSE, TRUE);
}

void rpc_server_free(RpcServer *server)
{
    await(server, &server->shut_down, TRUE);
    grpc_server_destroy(server->handle);
    g_free(server->serving);
    g_free(server);
}
