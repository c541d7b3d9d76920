#include "coordinator/web/web.h"

#include <fcntl.h>
#include <gio/gio.h>

#include "common/net/listen.h"
#include "common/net/origin.h"
#include "common/net/peer.h"
#include "coordinator/admission.h"
#include "coordinator/web/response.h"
#include "coordinator/web/session.h"

#define MAX_CONNECTIONS 256U
#define IDLE_TIMEOUT_S 30U

struct Web {
    Coordinator *coordinator;
    struct MHD_Daemon *daemon;
    char *url, *public_url;
    gboolean loopback;
};

/* A program sends a bearer token, or a password. A browser has a session. */
static char *token_of(const Web *web, struct MHD_Connection *connection, gboolean *has_session)
{
    const char *authorization = request_header(connection, MHD_HTTP_HEADER_AUTHORIZATION);
    if (authorization != NULL && g_str_has_prefix(authorization, "Bearer "))
        return g_strdup(authorization + strlen("Bearer "));
    g_autofree char *name = session_cookie_name(web->coordinator);
    char *held = session_token(web->coordinator,
                               MHD_lookup_connection_value(connection, MHD_COOKIE_KIND, name));
    if ((*has_session = held != NULL))
        return held;
    char *password = NULL;
    MHD_free(MHD_basic_auth_get_username_password(connection, &password));
    char *token = g_strdup(password);
    MHD_free(password);
    return token;
}

static gboolean check_user(const Web *web, struct MHD_Connection *connection, GError **error)
{
    int socket = MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    g_autoptr(GSocketAddress) peer = peer_address(socket, TRUE);
    g_autoptr(GSocketAddress) own = peer_address(socket, FALSE);
    return admit_connection(web->coordinator, peer, own, error);
}

/* Without tokens, only this stops a web page from reading loopback by pointing its name there. */
static gboolean check_host(const Web *web, struct MHD_Connection *connection, GError **error)
{
    const char *host = request_header(connection, MHD_HTTP_HEADER_HOST);
    g_autofree char *url = g_strconcat("http://", host, NULL);
    g_autofree char *asked = NULL, *published = NULL;
    g_uri_split_network(url, 0, NULL, &asked, NULL, NULL);
    g_uri_split_network(web->public_url, 0, NULL, &published, NULL, NULL);
    return !web->loopback ||
           (asked != NULL && (g_hostname_is_ip_address(asked) || g_str_equal(asked, "localhost") ||
                              g_strcmp0(asked, published) == 0)) ||
           fail(error, QA_ERROR_DENIED, "start the coordinator with --public-url to use this name");
}

/* A browser may send its session with another site's request, so the site must be ours. */
static gboolean check_origin(const Web *web, struct MHD_Connection *connection, GError **error)
{
    const char *origin = request_header(connection, "Origin");
    if (origin == NULL)
        return TRUE;
    const char *host = request_header(connection, MHD_HTTP_HEADER_HOST);
    const char *scheme = web->coordinator->options.tls != NULL ? "https://" : "http://";
    g_autofree char *asked = g_strconcat(scheme, host, NULL);
    g_autofree char *published = origin_of(web->public_url);
    return g_str_equal(origin, asked) || g_strcmp0(origin, published) == 0 ||
           fail(error, QA_ERROR_DENIED,
                "another site's page may not use the dashboard. Behind a proxy, set --public-url");
}

static gboolean render(const Web *web, struct MHD_Connection *connection, const Route *route,
                       PageRequest *request, GError **error)
{
    Visit *visit = &request->visit;
    if (route->roles == ANYONE)
        return route->page(request, error);
    if ((visit->database = coordinator_borrow_reader(web->coordinator, error)) == NULL)
        return FALSE;
    g_autofree char *token = token_of(web, connection, &request->has_session);
    request->token = token;
    gboolean rendered = tokens_check(visit->database, token, route->roles, &visit->grant, error) &&
                        (!visit->grant.unchecked || (check_user(web, connection, error) &&
                                                     check_host(web, connection, error))) &&
                        check_origin(web, connection, error) && route->page(request, error) &&
                        database_check(visit->database, error);
    request->token = NULL;
    coordinator_explain_failure(visit->database, error);
    coordinator_return_reader(web->coordinator, visit->database);
    return rendered;
}

static enum MHD_Result add_parameter(void *parameters, G_GNUC_UNUSED enum MHD_ValueKind kind,
                                     const char *name, const char *value)
{
    g_hash_table_insert(parameters, (char *)name, (char *)value);
    return MHD_YES;
}

static enum MHD_Result answer(void *data, struct MHD_Connection *connection, const char *path,
                              const char *method, G_GNUC_UNUSED const char *version,
                              G_GNUC_UNUSED const char *upload, size_t *upload_size, void **state)
{
    /* An answer before the request has ended would close the connection. No route takes a body. */
    if (*state == NULL || *upload_size > 0) {
        *state = data;
        *upload_size = 0;
        return MHD_YES;
    }
    const Web *web = data;
    g_autoptr(GString) body = g_string_new(NULL);
    g_autoptr(GHashTable) parameters = g_hash_table_new(g_str_hash, g_str_equal);
    MHD_get_connection_values(connection, MHD_GET_ARGUMENT_KIND, add_parameter, parameters);
    PageRequest request = {
        {web->coordinator}, path, .parameters = parameters, .file = -1, .body = body};
    g_autoptr(GError) error = NULL;
    const Route *route = route_find(method, &request, &error);
    if (route != NULL)
        render(web, connection, route, &request, &error);
    enum MHD_Result queued = response_send(connection, &request, error);
    g_free(request.cookie);
    json_decref(request.visit.answer);
    for (gsize i = 0; i < MAX_NAMES; i++)
        g_free(request.names[i]);
    return queued;
}

/* Returns: a listening socket, or -1. */
static int listen_on(Web *web, GError **error)
{
    const CoordinatorOptions *options = &web->coordinator->options;
    g_autoptr(GSocketConnectable) place = g_network_address_parse(options->http, 0, error);
    g_autoptr(GSocket) socket = place != NULL ? listen_at(place, error) : NULL;
    if (socket == NULL)
        return -1;
    g_autoptr(GSocketAddress) bound = g_socket_get_local_address(socket, error);
    if (bound == NULL)
        return -1;
    GInetAddress *ip = g_inet_socket_address_get_address(G_INET_SOCKET_ADDRESS(bound));
    web->loopback = g_inet_address_get_is_loopback(ip);
    web->url = g_uri_join(
        0, options->tls != NULL ? "https" : "http", NULL,
        g_inet_address_get_is_any(ip) ? g_get_host_name()
                                      : g_network_address_get_hostname(G_NETWORK_ADDRESS(place)),
        g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(bound)), "", NULL, NULL);
    web->public_url = g_strdup(options->public_url != NULL ? options->public_url : web->url);
    if (g_str_has_suffix(web->public_url, "/"))
        *strrchr(web->public_url, '/') = '\0';
    return fcntl(g_socket_get_fd(socket), F_DUPFD_CLOEXEC, 0);
}

Web *web_start(Coordinator *coordinator, GError **error)
{
    Web *web = g_new0(Web, 1);
    web->coordinator = coordinator;
    const RpcTls *tls = coordinator->options.tls;
    int socket = listen_on(web, error);
    if (socket >= 0) {
        struct MHD_OptionItem options[] = {
            {MHD_OPTION_LISTEN_SOCKET, socket},
            {MHD_OPTION_CONNECTION_LIMIT, MAX_CONNECTIONS},
            {MHD_OPTION_CONNECTION_TIMEOUT, IDLE_TIMEOUT_S},
            {tls != NULL ? MHD_OPTION_HTTPS_MEM_CERT : MHD_OPTION_END, 0,
             tls != NULL ? (char *)tls->certificate : NULL},
            {MHD_OPTION_HTTPS_MEM_KEY, 0, tls != NULL ? (char *)tls->key : NULL},
            {MHD_OPTION_END},
        };
        web->daemon =
            MHD_start_daemon(MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_THREAD_PER_CONNECTION |
                                 MHD_USE_ITC | (tls != NULL ? MHD_USE_TLS : 0),
                             0, NULL, NULL, answer, web, MHD_OPTION_ARRAY, options, MHD_OPTION_END);
    }
    if (web->daemon != NULL)
        return web;
    if (socket >= 0)
        fail(error, QA_ERROR_INVALID, "the server did not start; check --tls-cert and --tls-key");
    g_prefix_error(error, "%s %s: ", coordinator->options.fleet ? "--http" : "cannot listen on",
                   coordinator->options.http);
    web_stop(web);
    return NULL;
}

void web_stop(Web *web)
{
    g_clear_pointer(&web->daemon, MHD_stop_daemon);
    g_free(web->public_url);
    g_free(web->url);
    g_free(web);
}

const char *web_url(const Web *web)
{
    return web->url;
}

const char *web_public_url(const Web *web)
{
    return web->public_url;
}
