#include "cli/demo/server.h"

#include <microhttpd.h>
#include <netinet/in.h>

#include "cli/demo/post.h"
#include "cli/demo/tasks.h"
#include "common/error.h"
#include "common/names.h"

#define API_PREFIX "/api/tasks"
#define MAIL_PREFIX "/mail/api/v1/"
#define STYLE_BUG "main > form footer { margin-right: 40px; }\n"
#define MAX_BODY_BYTES (64 << 10)

/* Everything but start and stop runs on libmicrohttpd's one thread. */
struct DemoServer {
    struct MHD_Daemon *daemon;
    Tracker tracker;
    json_t *outbox;
};

static const char *visitor_of(struct MHD_Connection *connection)
{
    return MHD_lookup_connection_value(connection, MHD_COOKIE_KIND, "visitor");
}

static enum MHD_Result respond(struct MHD_Connection *connection, unsigned status, const char *type,
                               const char *body)
{
    struct MHD_Response *response =
        MHD_create_response_from_buffer(strlen(body), (void *)body, MHD_RESPMEM_MUST_COPY);
    MHD_add_response_header(response, "Content-Type", type);
    if (g_str_has_prefix(type, "text/html") && visitor_of(connection) == NULL) {
        g_autofree char *visitor = random_name("visitor=");
        g_autofree char *cookie = g_strconcat(visitor, "; Path=/; SameSite=Lax", NULL);
        MHD_add_response_header(response, "Set-Cookie", cookie);
    }
    enum MHD_Result result = MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return result;
}

static enum MHD_Result serve_file(struct MHD_Connection *connection, const char *url,
                                  gboolean with_bug)
{
    g_autofree char *path =
        g_strconcat("app", strchr(url, '.') != NULL ? url : "/index.html", NULL);
    const Asset *file = asset_find(demo_files, path);
    if (file == NULL)
        return respond(connection, 404, "text/plain", "Not found\n");
    const char *type = g_str_has_suffix(path, ".js")    ? "text/javascript; charset=utf-8"
                       : g_str_has_suffix(path, ".css") ? "text/css; charset=utf-8"
                                                        : "text/html; charset=utf-8";
    g_autofree char *body =
        g_strconcat(file->start, with_bug && g_str_has_suffix(path, ".css") ? STYLE_BUG : "", NULL);
    return respond(connection, 200, type, body);
}

static enum MHD_Result serve_post(struct MHD_Connection *connection, json_t *outbox,
                                  const char *url, const char *body)
{
    const char *host = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Host");
    if (!g_str_has_prefix(url, MAIL_PREFIX))
        return respond(connection, post_invite(outbox, body, host) ? 201 : 422, "text/plain", "");
    g_autofree char *text = post_answer(outbox, url + strlen(MAIL_PREFIX));
    return respond(connection, text != NULL ? 200 : 404, "text/plain", text != NULL ? text : "");
}

static enum MHD_Result handle(void *data, struct MHD_Connection *connection, const char *url,
                              const char *method, G_GNUC_UNUSED const char *version,
                              const char *upload, size_t *upload_size, void **state)
{
    GString *body = *state;
    if (body == NULL) {
        *state = g_string_new(NULL);
        return MHD_YES;
    }
    if (*upload_size > 0) {
        g_string_append_len(body, upload, (gssize)*upload_size);
        *upload_size = 0;
        return body->len <= MAX_BODY_BYTES ? MHD_YES : MHD_NO;
    }
    if (g_str_has_prefix(url, MAIL_PREFIX) || g_str_equal(url, "/api/invitations"))
        return serve_post(connection, ((DemoServer *)data)->outbox, url, body->str);
    if (!g_str_has_prefix(url, API_PREFIX))
        return serve_file(connection, url, ((DemoServer *)data)->tracker.with_bug);

    g_autoptr(json_t) changes = json_loadb(body->str, body->len, 0, NULL);
    ApiRequest request = {
        .method = method,
        .path = url + strlen(API_PREFIX),
        .view = MHD_lookup_connection_value(connection, MHD_GET_ARGUMENT_KIND, "view"),
        .visitor = visitor_of(connection),
        .body = changes,
    };
    unsigned status = 0;
    g_autoptr(json_t) answer = tracker_answer(&((DemoServer *)data)->tracker, &request, &status);
    g_autofree char *text = json_write(answer);
    return respond(connection, status, "application/json", text != NULL ? text : "null");
}

static void free_body(G_GNUC_UNUSED void *data, G_GNUC_UNUSED struct MHD_Connection *connection,
                      void **state, G_GNUC_UNUSED enum MHD_RequestTerminationCode reason)
{
    if (*state != NULL)
        g_string_free(*state, TRUE);
}

DemoServer *demo_server_start(int port, gboolean with_bug, GError **error)
{
    g_autoptr(DemoServer) server = g_new0(DemoServer, 1);
    tracker_init(&server->tracker, with_bug);
    server->outbox = json_array();
    struct sockaddr_in address = {
        .sin_family = AF_INET,
        .sin_port = htons(port),
        .sin_addr.s_addr = htonl(INADDR_LOOPBACK),
    };
    if (port >= 0 && port <= G_MAXUINT16)
        server->daemon =
            MHD_start_daemon(MHD_USE_AUTO_INTERNAL_THREAD, port, NULL, NULL, handle, server,
                             MHD_OPTION_SOCK_ADDR, &address, MHD_OPTION_NOTIFY_COMPLETED, free_body,
                             NULL, MHD_OPTION_CONNECTION_TIMEOUT, 60U, MHD_OPTION_END);
    if (server->daemon != NULL)
        return g_steal_pointer(&server);
    fail(error, QA_ERROR_UNAVAILABLE,
         "port %d is in use, or cannot be used. Choose another with --port, or leave it out", port);
    return NULL;
}

int demo_server_port(const DemoServer *server)
{
    return MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
}

void demo_server_stop(DemoServer *server)
{
    g_clear_pointer(&server->daemon, MHD_stop_daemon);
    json_decref(server->tracker.tasks);
    json_decref(server->outbox);
    g_free(server);
}
