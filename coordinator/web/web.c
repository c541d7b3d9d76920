#include "coordinator/web/web.h"

#include <fcntl.h>
#include <gio/gio.h>
#include <microhttpd.h>

#include "coordinator/loop.h"
#include "coordinator/web/pages.h"

#define MAX_CONNECTIONS 256U
#define IDLE_TIMEOUT_S 30U
#define ANYONE 0

struct Web {
    Coordinator *coordinator;
    struct MHD_Daemon *daemon;
    char *url, *public_url;
    gboolean loopback;
};

static gboolean page_health(PageRequest *request, G_GNUC_UNUSED GError **error)
{
    g_string_assign(request->body, "ok\n");
    return TRUE;
}

static gboolean page_ready(PageRequest *request, GError **error)
{
    return coordinator_is_ready(request->coordinator, error) && page_health(request, error);
}

static gboolean page_metrics(PageRequest *request, GError **error)
{
    request->content_type = "text/plain; version=0.0.4; charset=utf-8";
    return loop_call(request->coordinator->loop, metrics_write, request->body, error);
}

typedef struct {
    const char *path; /* A prefix if it ends with "/". */
    guint roles;
    Page *page;
} Route;

static const Route routes[] = {
    {"/healthz", ANYONE, page_health},
    {"/readyz", ANYONE, page_ready},
    {"/metrics", ANYONE, page_metrics},
    {"/runs/", READERS, page_run},
};

static const char *header(struct MHD_Connection *connection, const char *name)
{
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

/* A program sends a bearer token. A browser asks its user for it, as a password. */
static char *token_of(struct MHD_Connection *connection)
{
    const char *authorization = header(connection, MHD_HTTP_HEADER_AUTHORIZATION);
    if (authorization != NULL && g_str_has_prefix(authorization, "Bearer "))
        return g_strdup(authorization + strlen("Bearer "));
    char *password = NULL;
    MHD_free(MHD_basic_auth_get_username_password(connection, &password));
    char *token = g_strdup(password);
    MHD_free(password);
    return token;
}

/* Without tokens, only this stops a web page from reading loopback by pointing its name there. */
static gboolean check_host(const Web *web, struct MHD_Connection *connection, GError **error)
{
    const char *host = header(connection, MHD_HTTP_HEADER_HOST);
    g_autofree char *url = g_strconcat("http://", host, NULL);
    g_autofree char *asked = NULL, *published = NULL;
    g_uri_split_network(url, 0, NULL, &asked, NULL, NULL);
    g_uri_split_network(web->public_url, 0, NULL, &published, NULL, NULL);
    return !web->loopback ||
           (asked != NULL && (g_hostname_is_ip_address(asked) || g_str_equal(asked, "localhost") ||
                              g_strcmp0(asked, published) == 0)) ||
           fail(error, QA_ERROR_DENIED, "start the coordinator with --public-url to use this name");
}

static gboolean render(const Web *web, struct MHD_Connection *connection, const Route *route,
                       PageRequest *request, GError **error)
{
    if (route->roles == ANYONE)
        return route->page(request, error);
    if ((request->database = coordinator_borrow_reader(web->coordinator, error)) == NULL)
        return FALSE;
    g_autofree char *token = token_of(connection);
    gboolean rendered =
        tokens_check(request->database, token, route->roles, &request->grant, error) &&
        (!request->grant.unchecked || check_host(web, connection, error)) &&
        route->page(request, error) && database_check(request->database, error);
    coordinator_return_reader(web->coordinator, request->database);
    return rendered;
}

static gboolean dispatch(const Web *web, struct MHD_Connection *connection, const char *method,
                         const char *path, PageRequest *request, GError **error)
{
    if (!g_str_equal(method, "GET") && !g_str_equal(method, "HEAD"))
        return fail(error, QA_ERROR_UNSUPPORTED, "only GET and HEAD are served");
    for (const Route *route = routes; route < routes + G_N_ELEMENTS(routes); route++) {
        if (g_str_has_suffix(route->path, "/") ? g_str_has_prefix(path, route->path)
                                               : g_str_equal(path, route->path)) {
            request->rest = path + strlen(route->path);
            return render(web, connection, route, request, error);
        }
    }
    return fail(error, QA_ERROR_NOT_FOUND, "there is no such page");
}

static guint status_of(const GError *error)
{
    switch (error->domain == QA_ERROR ? error->code : QA_ERROR_INTERNAL) {
    case QA_ERROR_INVALID:
        return MHD_HTTP_BAD_REQUEST;
    case QA_ERROR_UNAUTHENTICATED:
        return MHD_HTTP_UNAUTHORIZED;
    case QA_ERROR_DENIED:
        return MHD_HTTP_FORBIDDEN;
    case QA_ERROR_NOT_FOUND:
        return MHD_HTTP_NOT_FOUND;
    case QA_ERROR_UNSUPPORTED:
        return MHD_HTTP_METHOD_NOT_ALLOWED;
    case QA_ERROR_EXHAUSTED:
    case QA_ERROR_UNAVAILABLE:
        return MHD_HTTP_SERVICE_UNAVAILABLE;
    default:
        return MHD_HTTP_INTERNAL_SERVER_ERROR;
    }
}

static enum MHD_Result answer(void *data, struct MHD_Connection *connection, const char *path,
                              const char *method, G_GNUC_UNUSED const char *version,
                              G_GNUC_UNUSED const char *upload, G_GNUC_UNUSED size_t *upload_size,
                              G_GNUC_UNUSED void **state)
{
    const Web *web = data;
    g_autoptr(GString) body = g_string_new(NULL);
    g_autoptr(GError) error = NULL;
    PageRequest request = {web->coordinator, .body = body};
    if (!dispatch(web, connection, method, path, &request, &error))
        g_string_printf(body, "Error: %s\n", error->message);

    struct MHD_Response *response =
        MHD_create_response_from_buffer(body->len, body->str, MHD_RESPMEM_MUST_COPY);
    MHD_add_response_header(response, "Content-Type",
                            error == NULL && request.content_type != NULL
                                ? request.content_type
                                : "text/plain; charset=utf-8");
    MHD_add_response_header(response, "Cache-Control", "no-store");
    MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    MHD_add_response_header(
        response, "Content-Security-Policy",
        "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'");
    if (error_is(error, QA_ERROR_UNAUTHENTICATED))
        MHD_add_response_header(response, "WWW-Authenticate",
                                "Basic realm=\"agent-qa: the password is your token\"");
    enum MHD_Result queued =
        MHD_queue_response(connection, error != NULL ? status_of(error) : MHD_HTTP_OK, response);
    MHD_destroy_response(response);
    return queued;
}

/* Returns: a listening socket, or -1. */
static int listen_on(Web *web, GError **error)
{
    const CoordinatorOptions *options = &web->coordinator->options;
    g_autoptr(GSocketConnectable) place = g_network_address_parse(options->http, 0, error);
    g_autoptr(GSocketAddressEnumerator) found =
        place != NULL ? g_socket_connectable_enumerate(place) : NULL;
    g_autoptr(GSocketAddress) address =
        found != NULL ? g_socket_address_enumerator_next(found, NULL, error) : NULL;
    g_autoptr(GSocket) socket = address != NULL ? g_socket_new(g_socket_address_get_family(address),
                                                               G_SOCKET_TYPE_STREAM, 0, error)
                                                : NULL;
    if (socket == NULL || !g_socket_bind(socket, address, TRUE, error) ||
        !g_socket_listen(socket, error))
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
    g_prefix_error(error, "--http %s: ", coordinator->options.http);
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
