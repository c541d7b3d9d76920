/* Serves Studio's page, and its calls to the one who holds the key. */
#include <fcntl.h>
#include <microhttpd.h>
#include <sodium.h>

#include "cli/command.h"
#include "cli/studio/calls.h"
#include "common/names.h"
#include "common/net/listen.h"
#include "common/net/peer.h"

#define MAX_CONNECTIONS 32U
#define IDLE_TIMEOUT_S 30U
#define MAX_BODY_BYTES (32 << 20)
#define PAGE_POLICY \
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; " \
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; " \
    "require-trusted-types-for 'script'"

extern const Asset studio_files[];

struct Studio {
    StudioOptions options;
    struct MHD_Daemon *daemon;
    Session *session;
    char *key, *url;
    gboolean loopback;
};

typedef struct {
    GString *body;
    GError *refusal;
} Request;

static const struct {
    const char *path;
    Answerer *answer;
    gboolean reads_project;
} calls[] = {
    {"/api/project", call_project, TRUE},
    {"/api/open", call_open, TRUE},
    {"/api/save", call_save, TRUE},
    {"/api/delete", call_delete, TRUE},
    {"/api/add-phrase", call_add_phrase, TRUE},
    {"/api/add-fixture", call_add_fixture, TRUE},
    {"/api/define-term", call_define_term, TRUE},
    {"/api/accept-term", call_accept_term, TRUE},
    {"/api/forget-term", call_forget_term, TRUE},
    {"/api/start", call_start, TRUE},
    {"/api/run", call_run, TRUE},
    {"/api/use", call_use},
    {"/api/point", call_point},
    {"/api/preview", call_preview},
};

/* The page under test runs as the same user, but has no key. Another user may have seen the key on
 * the command line of a browser. A cookie would also go to every other port of this host. */
static gboolean admit(const Studio *studio, struct MHD_Connection *connection, GError **error)
{
    const char *given = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Studio-Key");
    if (given == NULL || strlen(given) != strlen(studio->key) ||
        sodium_memcmp(given, studio->key, strlen(given)) != 0)
        return fail(
            error, QA_ERROR_DENIED,
            "this page lacks Studio's key. Open the address that `agent-qa studio` printed");
    int socket = MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    g_autoptr(GSocketAddress) peer = peer_address(socket, TRUE), own = peer_address(socket, FALSE);
    int code = 0;
    return !studio->loopback || peer_is_this_user(peer, own, &code) ||
           fail(error, QA_ERROR_DENIED, "Studio admits only the user who started it");
}

static enum MHD_Result respond(struct MHD_Connection *connection, guint status, const char *type,
                               const char *text)
{
    struct MHD_Response *response =
        MHD_create_response_from_buffer(strlen(text), (char *)text, MHD_RESPMEM_MUST_COPY);
    const char *const headers[][2] = {
        {"Content-Type", type},
        {"Content-Security-Policy", PAGE_POLICY},
        {"Cache-Control", "no-store"},
        {"X-Content-Type-Options", "nosniff"},
        {"Cross-Origin-Resource-Policy", "same-origin"},
        {"Cross-Origin-Opener-Policy", "same-origin"},
        {"Referrer-Policy", "no-referrer"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(headers); i++)
        MHD_add_response_header(response, headers[i][0], headers[i][1]);
    enum MHD_Result queued = MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return queued;
}

/* The page shares the dashboard's styles and helpers. */
static enum MHD_Result send_file(struct MHD_Connection *connection, const char *path)
{
    const char *name = g_str_equal(path, "/") ? "index.html" : path + (*path == '/');
    const Asset *file = asset_find(studio_files, name);
    file = file != NULL ? file : asset_find(dashboard_files, name);
    const char *type = file != NULL ? asset_content_type(file) : NULL;
    return type != NULL
               ? respond(connection, MHD_HTTP_OK, type, file->start)
               : respond(connection, MHD_HTTP_NOT_FOUND, "text/plain", "There is no such file.\n");
}

static json_t *answer_call(Studio *studio, const char *path, const GString *text, GError **error)
{
    gsize index = 0;
    while (index < G_N_ELEMENTS(calls) && !g_str_equal(calls[index].path, path))
        index++;
    if (index == G_N_ELEMENTS(calls)) {
        fail(error, QA_ERROR_NOT_FOUND, "there is no such call");
        return NULL;
    }
    g_autoptr(json_t) body = json_parse(text->str, text->len, error);
    g_autoptr(Workspace) workspace = body != NULL && calls[index].reads_project
                                         ? workspace_open(global_options.config_path, error)
                                         : NULL;
    return *error == NULL ? calls[index].answer(
                                &(Call){&studio->options, studio->session, body, workspace}, error)
                          : NULL;
}

static enum MHD_Result send_answer(Studio *studio, struct MHD_Connection *connection,
                                   const char *path, Request *request)
{
    g_autoptr(json_t) answer = request->refusal == NULL
                                   ? answer_call(studio, path, request->body, &request->refusal)
                                   : NULL;
    const GError *error = request->refusal;
    if (error != NULL) {
        g_autofree char *message = g_utf8_make_valid(error->message, -1);
        json_decref(answer);
        answer = json_pack("{ss}", "error", message);
    }
    g_autofree char *text = json_write(answer);
    return respond(connection,
                   error == NULL                            ? MHD_HTTP_OK
                   : error_is(error, QA_ERROR_DENIED)       ? MHD_HTTP_FORBIDDEN
                   : error_is(error, QA_ERROR_PRECONDITION) ? MHD_HTTP_CONFLICT
                                                            : MHD_HTTP_BAD_REQUEST,
                   "application/json", text);
}

static enum MHD_Result serve(void *data, struct MHD_Connection *connection, const char *path,
                             const char *method, G_GNUC_UNUSED const char *version,
                             const char *upload, size_t *upload_size, void **state)
{
    Request *request = *state;
    gboolean is_call = g_str_equal(method, "POST");
    if (request == NULL) {
        request = *state = g_new0(Request, 1);
        request->body = g_string_new(NULL);
        if (is_call)
            admit(data, connection, &request->refusal);
        return MHD_YES;
    }
    if (*upload_size == 0)
        return is_call ? send_answer(data, connection, path, request) : send_file(connection, path);
    if (request->refusal == NULL && request->body->len + *upload_size > MAX_BODY_BYTES)
        fail(&request->refusal, QA_ERROR_INVALID, "a call may carry at most 32 MiB");
    if (request->refusal == NULL && is_call)
        g_string_append_len(request->body, upload, (gssize)*upload_size);
    *upload_size = 0;
    return MHD_YES;
}

static void forget(G_GNUC_UNUSED void *data, G_GNUC_UNUSED struct MHD_Connection *connection,
                   void **state, G_GNUC_UNUSED enum MHD_RequestTerminationCode code)
{
    g_autofree Request *request = g_steal_pointer(state);
    if (request == NULL)
        return;
    g_string_free(request->body, TRUE);
    g_clear_error(&request->refusal);
}

static gboolean start_server(Studio *studio, GError **error)
{
    const char *host = studio->options.host;
    g_autoptr(GSocketConnectable) place = g_network_address_new(host, studio->options.port);
    g_autoptr(GSocket) socket = listen_at(place, error);
    g_autoptr(GSocketAddress) bound =
        socket != NULL ? g_socket_get_local_address(socket, error) : NULL;
    if (bound == NULL)
        return FALSE;
    GInetAddress *ip = g_inet_socket_address_get_address(G_INET_SOCKET_ADDRESS(bound));
    studio->loopback = g_inet_address_get_is_loopback(ip);
    if (!studio->loopback && !connection_may_be_insecure())
        return fail(error, QA_ERROR_DENIED,
                    "beyond loopback, Studio's key and what you type would travel unencrypted. "
                    "Forward its port with ssh -L, or else pass --insecure");
    studio->url = g_uri_join(0, "http", NULL, g_inet_address_get_is_any(ip) ? "localhost" : host,
                             g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(bound)), "/",
                             NULL, studio->key);
    if ((studio->session = session_new(error)) == NULL)
        return FALSE;
    studio->daemon = MHD_start_daemon(
        MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_THREAD_PER_CONNECTION | MHD_USE_ITC, 0, NULL, NULL,
        serve, studio, MHD_OPTION_LISTEN_SOCKET, fcntl(g_socket_get_fd(socket), F_DUPFD_CLOEXEC, 0),
        MHD_OPTION_CONNECTION_LIMIT, MAX_CONNECTIONS, MHD_OPTION_CONNECTION_TIMEOUT, IDLE_TIMEOUT_S,
        MHD_OPTION_NOTIFY_COMPLETED, forget, NULL, MHD_OPTION_END);
    return studio->daemon != NULL || fail(error, QA_ERROR_INTERNAL, "the server did not start");
}

Studio *studio_start(const StudioOptions *options, GError **error)
{
    g_autoptr(Studio) studio = g_new0(Studio, 1);
    studio->options = *options;
    g_autofree char *half = random_name("");
    studio->key = random_name(half);
    return start_server(studio, error) ? g_steal_pointer(&studio) : NULL;
}

const char *studio_url(const Studio *studio)
{
    return studio->url;
}

void studio_stop(Studio *studio)
{
    g_clear_pointer(&studio->daemon, MHD_stop_daemon);
    g_clear_pointer(&studio->session, session_free);
    g_free(studio->url);
    g_free(studio->key);
    g_free(studio);
}
