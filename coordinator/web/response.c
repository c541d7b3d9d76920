#include "coordinator/web/response.h"

/* Trusted Types leave the dashboard's own code no way to turn text into markup. */
#define PAGE_POLICY \
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; " \
    "font-src data:; media-src 'self'; connect-src 'self'; base-uri 'self'; form-action 'none'; frame-ancestors 'none'; " \
    "require-trusted-types-for 'script'"
#define DATA_POLICY "default-src 'none'; media-src 'self'; frame-ancestors 'none'"

const char *request_header(struct MHD_Connection *connection, const char *name)
{
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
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
    case QA_ERROR_ABORTED:
    case QA_ERROR_EXISTS:
    case QA_ERROR_PRECONDITION:
        return MHD_HTTP_CONFLICT;
    case QA_ERROR_EXHAUSTED:
    case QA_ERROR_UNAVAILABLE:
        return MHD_HTTP_SERVICE_UNAVAILABLE;
    default:
        return MHD_HTTP_INTERNAL_SERVER_ERROR;
    }
}

/* Reads one range, as players ask for it. Returns: FALSE if the whole file should be sent. */
static gboolean read_range(const char *header, guint64 size, guint64 *first, guint64 *last)
{
    g_auto(GStrv) parts =
        g_regex_split_simple("^bytes=(\\d{0,18})-(\\d{0,18})$", header, G_REGEX_RAW, 0);
    if (g_strv_length(parts) < 3 || (*parts[1] == '\0' && *parts[2] == '\0'))
        return FALSE;
    guint64 from = g_ascii_strtoull(parts[1], NULL, 10), to = g_ascii_strtoull(parts[2], NULL, 10);
    gboolean is_suffix = *parts[1] == '\0';
    *first = is_suffix ? size - MIN(to, size) : from;
    *last = is_suffix || *parts[2] == '\0' ? size - 1 : MIN(to, size - 1);
    return *first < size && *first <= *last;
}

static struct MHD_Response *from_file(struct MHD_Connection *connection, int file, guint *status)
{
    guint64 size = MAX(lseek(file, 0, SEEK_END), 0), first = 0, last = 0;
    const char *range = request_header(connection, "Range");
    gboolean partial = range != NULL && read_range(range, size, &first, &last);
    struct MHD_Response *response = MHD_create_response_from_fd_at_offset64(
        partial ? last - first + 1 : size, file, partial ? first : 0);
    MHD_add_response_header(response, "Accept-Ranges", "bytes");
    if (partial) {
        g_autofree char *sent =
            g_strdup_printf("bytes %" G_GUINT64_FORMAT "-%" G_GUINT64_FORMAT "/%" G_GUINT64_FORMAT,
                            first, last, size);
        MHD_add_response_header(response, "Content-Range", sent);
        *status = MHD_HTTP_PARTIAL_CONTENT;
    }
    return response;
}

static void replace_with_error(PageRequest *request, const GError *error)
{
    g_autofree char *message = g_utf8_make_valid(error->message, -1);
    g_clear_pointer(&request->visit.answer, json_decref);
    if (request->file >= 0)
        close(request->file);
    request->file = -1;
    request->content_type = request->save_as = NULL;
    if (g_str_has_prefix(request->path, "/api/"))
        request_answer(request, json_pack("{ss}", "error", message));
    else if (error_is(error, QA_ERROR_UNAUTHENTICATED))
        page_dashboard(request, NULL); /* It holds no data, and asks its user to sign in. */
    else
        g_string_printf(request->body, "Error: %s\n", message);
}

enum MHD_Result response_send(struct MHD_Connection *connection, PageRequest *request,
                              const GError *error)
{
    guint status = request->missing ? MHD_HTTP_NOT_FOUND : MHD_HTTP_OK;
    if (error != NULL) {
        status = status_of(error);
        replace_with_error(request, error);
    }
    if (request->visit.answer != NULL) {
        g_autofree char *json = json_write(request->visit.answer);
        g_string_assign(request->body, json);
        request->content_type = "application/json";
    }
    const char *type =
        request->content_type != NULL ? request->content_type : "text/plain; charset=utf-8";
    struct MHD_Response *response =
        request->file >= 0 ? from_file(connection, request->file, &status)
                           : MHD_create_response_from_buffer(request->body->len, request->body->str,
                                                             MHD_RESPMEM_MUST_COPY);
    const char *const headers[][2] = {
        {"Content-Type", type},
        {"Content-Disposition", request->save_as},
        {"Content-Security-Policy",
         g_str_has_prefix(type, "text/html") ? PAGE_POLICY : DATA_POLICY},
        {"Cache-Control", request->file >= 0 ? "private, max-age=3600, immutable" : "no-store"},
        {"X-Content-Type-Options", "nosniff"},
        {"Cross-Origin-Resource-Policy", "same-origin"},
        {"Referrer-Policy", "same-origin"},
        {"Set-Cookie", request->cookie},
        {"WWW-Authenticate", status == MHD_HTTP_UNAUTHORIZED ? "Bearer" : NULL},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(headers); i++)
        if (headers[i][1] != NULL)
            MHD_add_response_header(response, headers[i][0], headers[i][1]);
    enum MHD_Result queued = MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return queued;
}
