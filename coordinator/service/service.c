#include "coordinator/service/service.h"

#include "common/clock.h"
#include "coordinator/loop.h"
#include "coordinator/service/handlers.h"
#include "coordinator/service/nodes.h"
#include "coordinator/store/queries.h"

#define ANYONE 0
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

gboolean protocol_check(const char *peer, guint64 spoken, GError **error)
{
    return spoken == PROTOCOL_VERSION ||
           fail(error, QA_ERROR_PRECONDITION,
                "the %s speaks protocol version %" G_GUINT64_FORMAT
                " and the coordinator version %d. Upgrade the older one",
                peer, spoken, PROTOCOL_VERSION);
}

gboolean visit_is_still_allowed(Visit *visit, GError **error)
{
    /* An embedded coordinator's socket is private to its user. */
    visit->grant.unchecked = !visit->coordinator->options.fleet;
    return visit->grant.unchecked || visit->roles == ANYONE ||
           tokens_check(visit->database, rpc_call_token(visit->call), visit->roles, &visit->grant,
                        error);
}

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
    coordinator_return_reader(binding->coordinator, visit.database);
    return served;
}

typedef struct {
    gboolean (*work)(Coordinator *, gpointer, GError **);
    gpointer data;
    GError *error;
} Errand;

static void run_errand(Coordinator *coordinator, gpointer data)
{
    Errand *errand = data;
    errand->work(coordinator, errand->data, &errand->error);
}

gboolean visit_commit(Visit *visit, gboolean (*work)(Coordinator *, gpointer, GError **),
                      gpointer data, GError **error)
{
    Errand errand = {work, data};
    if (!loop_call(visit->coordinator->loop, run_errand, &errand, error)) {
        g_clear_error(&errand.error);
        return FALSE;
    }
    if (errand.error == NULL)
        return TRUE;
    g_propagate_error(error, errand.error);
    return FALSE;
}

gboolean visit_reply(Visit *visit, gconstpointer response, GError **error)
{
    if (response == NULL || !database_check(visit->database, error))
        return FALSE;
    if (visit->call != NULL)
        rpc_call_send(visit->call, response);
    else
        visit->answer = message_to_json(response);
    return TRUE;
}

PbRun *visit_find_run(Visit *visit, const PbRunName *name, gint64 *key, GError **error)
{
    if (name == NULL) {
        fail(error, QA_ERROR_INVALID, "name the run");
        return NULL;
    }
    const char *project = grant_project(&visit->grant, name->project, error);
    return project != NULL ? query_run(visit->database, project, name->run_id, key, error) : NULL;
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
