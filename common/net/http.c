#include "common/net/http.h"

#include "common/error.h"
#include "common/net/curl_handle.h"
#include "common/net/origin.h"

#define DEFAULT_MAX_REPLY_BYTES (64 << 20)

typedef struct curl_slist HeaderList;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HeaderList, curl_slist_free_all)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(curl_mime, curl_mime_free)

typedef struct {
    GString *body;
    gsize room;
} Sink;

static size_t receive(char *bytes, G_GNUC_UNUSED size_t one, size_t size, void *data)
{
    Sink *sink = data;
    g_string_append_len(sink->body, bytes, (gssize)size);
    return sink->body->len <= sink->room ? size : 0;
}

static int is_cancelled(void *cancellable, G_GNUC_UNUSED curl_off_t to_receive,
                        G_GNUC_UNUSED curl_off_t received, G_GNUC_UNUSED curl_off_t to_send,
                        G_GNUC_UNUSED curl_off_t sent)
{
    return g_cancellable_is_cancelled(cancellable);
}

static curl_mime *multipart_of(CURL *curl, const HttpRequest *request)
{
    curl_mime *parts = curl_mime_init(curl);
    curl_mimepart *file = curl_mime_addpart(parts);
    curl_mime_name(file, request->file_field);
    curl_mime_filedata(file, request->file_path);
    for (const char *const *field = request->fields; field != NULL && *field != NULL; field += 2) {
        curl_mimepart *part = curl_mime_addpart(parts);
        curl_mime_name(part, field[0]);
        curl_mime_data(part, field[1], CURL_ZERO_TERMINATED);
    }
    return parts;
}

static void aim_at(CURL *curl, const HttpRequest *request)
{
    gint64 left_ms = (request->deadline_us - g_get_monotonic_time()) / 1000;
    gboolean direct = request->proxy == NULL && url_is_loopback(request->url);
    curl_easy_setopt(curl, CURLOPT_URL, request->url);
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR,
                     request->protocols != NULL ? request->protocols : "http,https");
    curl_easy_setopt(curl, CURLOPT_PROXY, direct ? "" : request->proxy);
    curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, request->method);
    curl_easy_setopt(curl, CURLOPT_USERNAME, request->user);
    curl_easy_setopt(curl, CURLOPT_PASSWORD, request->password);
    curl_easy_setopt(curl, CURLOPT_SSL_VERIFYPEER, request->ignore_tls_errors ? 0L : 1L);
    curl_easy_setopt(curl, CURLOPT_SSL_VERIFYHOST, request->ignore_tls_errors ? 0L : 2L);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, (long)CLAMP(left_ms, 1, G_MAXINT));
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, is_cancelled);
    curl_easy_setopt(curl, CURLOPT_XFERINFODATA, request->cancellable);
}

static gboolean explain(CURLcode code, GError **error)
{
    switch (code) {
    case CURLE_ABORTED_BY_CALLBACK:
        return fail(error, QA_ERROR_CANCELLED, "the request was cancelled");
    case CURLE_OPERATION_TIMEDOUT:
        return fail(error, QA_ERROR_DEADLINE, "no answer came in time");
    case CURLE_WRITE_ERROR:
        return fail(error, QA_ERROR_EXHAUSTED, "the answer is too large");
    case CURLE_URL_MALFORMAT:
    case CURLE_UNSUPPORTED_PROTOCOL:
        return fail(error, QA_ERROR_INVALID, "the address is not an http or https URL");
    case CURLE_REMOTE_FILE_NOT_FOUND:
        return fail(error, QA_ERROR_NOT_FOUND, "the server has no such thing");
    case CURLE_READ_ERROR:
        return fail(error, QA_ERROR_INVALID, "the file to send cannot be read");
    default:
        return fail(error, QA_ERROR_UNAVAILABLE, "%s", curl_easy_strerror(code));
    }
}

HttpReply *http_send(const HttpRequest *request, GError **error)
{
    g_autoptr(HeaderList) headers = curl_slist_append(NULL, "Expect:");
    for (const char *const *header = request->headers; header && *header != NULL; header++) {
        if (strpbrk(*header, "\r\n") != NULL) {
            fail(error, QA_ERROR_INVALID, "the header %.*s holds a line break",
                 (int)strcspn(*header, ":\r\n"), *header);
            return NULL;
        }
        headers = curl_slist_append(headers, *header);
    }
    CURL *curl = request->handle != NULL ? request->handle : fresh_curl_handle();
    aim_at(curl, request);
    g_autofree char *json = request->json != NULL ? json_write(request->json) : NULL;
    g_autoptr(curl_mime) parts = request->file_path != NULL ? multipart_of(curl, request) : NULL;
    if (json != NULL)
        headers = curl_slist_append(headers, "Content-Type: application/json");
    if (json != NULL || request->form != NULL)
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, json != NULL ? json : request->form);
    if (request->body != NULL) {
        gsize size = g_bytes_get_size(request->body);
        curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)size);
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS,
                         size > 0 ? g_bytes_get_data(request->body, NULL) : "");
    }
    if (parts != NULL)
        curl_easy_setopt(curl, CURLOPT_MIMEPOST, parts);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);

    g_autoptr(HttpReply) reply = g_new0(HttpReply, 1);
    reply->body = g_string_new("");
    Sink sink = {reply->body,
                 request->max_reply_bytes > 0 ? request->max_reply_bytes : DEFAULT_MAX_REPLY_BYTES};
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, &sink);
    CURLcode code = curl_easy_perform(curl);
    if (code != CURLE_OK) {
        explain(code, error);
        return NULL;
    }
    curl_off_t retry_after_s = 0;
    curl_easy_getinfo(curl, CURLINFO_RETRY_AFTER, &retry_after_s);
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &reply->status);
    reply->retry_after_ms = CLAMP(retry_after_s, 0, G_MAXINT) * 1000;
    struct curl_header *precise = NULL;
    if (curl_easy_header(curl, "retry-after-ms", 0, CURLH_HEADER, -1, &precise) == CURLHE_OK)
        reply->retry_after_ms = CLAMP(g_ascii_strtoll(precise->value, NULL, 10), 0, G_MAXINT);
    struct curl_header *retry_after = NULL;
    if (curl_easy_header(curl, "Retry-After", 0, CURLH_HEADER, -1, &retry_after) == CURLHE_OK)
        reply->retry_after = g_strdup(retry_after->value);
    return g_steal_pointer(&reply);
}

void http_reply_free(HttpReply *reply)
{
    g_string_free(reply->body, TRUE);
    g_free(reply->retry_after);
    g_free(reply);
}

json_t *http_reply_json(const HttpReply *reply)
{
    return json_parse(reply->body->str, reply->body->len, NULL);
}
