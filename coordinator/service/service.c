#include "coordinator/service/service.h"

#include "common/clock.h"
#include "coordinator/service/handlers.h"
#include "coordinator/service/nodes.h"

/* Calls of one method at once. Each has a thread, and may hold a message in memory. */
#define MAX_SERVING 2048
#define MAX_SERVING_STRANGERS 16

typedef struct {
    const RpcMethod *method;
    guint roles;
    Handler *handler;
} Offer;

static const Offer offers[] = {
    {&runs_submit, SUBMITTERS, serve_submit},
    {&runs_rerun, SUBMITTERS, serve_rerun},
    {&runs_cancel, SUBMITTERS, serve_cancel},
    {&runs_interact, SUBMITTERS, serve_interact},
    {&runs_purge_cache, SUBMITTERS, serve_purge_cache},
    {&nodes_spend_tokens, ROLE(AGENT), serve_spend_tokens},
    {&runs_watch, READERS, serve_watch},
    {&runs_list, READERS, serve_list},
    {&runs_list_histories, READERS, serve_list_histories},
    {&runs_find_last_pass, READERS, serve_find_last_pass},
    {&blobs_put, SUBMITTERS | ROLE(AGENT), serve_put_blob},
    {&blobs_get, READERS | ROLE(AGENT), serve_get_blob},
    {&fleet_list_queue, READERS, serve_list_queue},
    {&fleet_list_nodes, READERS, serve_list_nodes},
    {&fleet_drain_node, ROLE(ADMIN), serve_drain_node},
    {&tokens_create, ROLE(ADMIN), serve_create_token},
    {&tokens_list, ROLE(ADMIN), serve_list_tokens},
    {&tokens_revoke, ROLE(ADMIN), serve_revoke_token},
    {&health_check, ANYONE, serve_check_health},
    {&health_watch, ANYONE, serve_watch_health},
};

typedef struct {
    Coordinator *coordinator;
    const Offer *offer;
} Binding;

struct Service {
    Coordinator *coordinator;
    RpcServer *server;
    Binding bindings[G_N_ELEMENTS(offers)];
    RpcRoute routes[G_N_ELEMENTS(offers) + 2];
};

static gboolean serve(RpcCall *call, gpointer data, GError **error)
{
    const Binding *binding = data;
    const char *protocol = rpc_call_protocol(call);
    if (protocol != NULL && !protocol_check("client", g_ascii_strtoull(protocol, NULL, 10), error))
        return FALSE;
    Visit visit = {binding->coordinator, call,
                   coordinator_borrow_reader(binding->coordinator, error),
                   .roles = binding->offer->roles};
    if (visit.database == NULL)
        return FALSE;
    gpointer request = visit_is_still_allowed(&visit, error)
                           ? rpc_call_expect(call, deadline_in_ms(CALLER_TIMEOUT_MS), error)
                           : NULL;
    gboolean served = request != NULL && binding->offer->handler(&visit, request, error);
    message_free(request);
    coordinator_explain_failure(visit.database, error);
    coordinator_return_reader(binding->coordinator, visit.database);
    return served;
}

Service *service_start(Coordinator *coordinator, GError **error)
{
    g_autofree Service *service = g_new0(Service, 1);
    service->coordinator = coordinator;
    service->routes[0] = (RpcRoute){&nodes_connect, .accept = nodes_accept, .data = coordinator};
    for (gsize i = 0; i < G_N_ELEMENTS(offers); i++) {
        service->bindings[i] = (Binding){coordinator, &offers[i]};
        service->routes[i + 1] = (RpcRoute){
            offers[i].method, serve, .data = &service->bindings[i],
            .max_serving = offers[i].roles == ANYONE ? MAX_SERVING_STRANGERS : MAX_SERVING};
    }
    service->server = rpc_server_start(coordinator->options.listen, coordinator->options.tls,
                                       service->routes, error);
    return service->server != NULL ? g_steal_pointer(&service) : NULL;
}

int service_port(const Service *service)
{
    return rpc_server_port(service->server);
}

void service_stop(Service *service)
{
    rpc_server_stop(service->server);
    /* Each link was cancelled, and is freed once the loop hears of it. */
    while (g_atomic_int_get(&service->coordinator->link_count) > 0)
        g_usleep(100);
    rpc_server_free(service->server);
    g_free(service);
}
