#include "plugins/kit/api.h"

#include "common/clock.h"
#include "common/error.h"
#include "common/net/http.h"
#include "common/net/origin.h"
#include "common/processes/lines.h"
#include "plugins/kit/private.h"

/* Each is shorter than the host's deadline for the calls that use it. */
#define QUICK_MS 12000
#define CREATE_MS (10 * 60000)
#define UNHURRIED_MS (G_GINT64_CONSTANT(24) * 3600000)
#define MAX_REPLY_BYTES (8 << 20)

void api_reply_clear(ApiReply *reply)
{
    json_decref(reply->json);
}

static char *url_of(const char *base, const ApiRequest *request)
{
    GString *url = g_string_new(base);
    while (g_str_has_suffix(url->str, "/"))
        g_string_truncate(url, url->len - 1);
    const char *hole = strchr(request->path, '{');
    g_string_append_len(url, request->path, hole != NULL ? hole - request->path : -1);
    if (hole != NULL)
        g_string_append(g_string_append_uri_escaped(url, request->argument, NULL, FALSE),
                        strchr(hole, '}') + 1);
    return g_string_free(url, FALSE);
}

const char *api_reason(const ApiReply *reply)
{
    const char *message = json_text_at(reply->json, "message");
    return *message != '\0' ? message : json_text_at(reply->json, "error");
}

static void explain(Call *call, const Vendor *vendor, const ApiRequest *request,
                    const ApiReply *reply, const char *retry_after)
{
    long status = reply->status;
    const char *kind = status == 401 || status == vendor->also_auth       ? "auth"
                       : status == 429 || status == vendor->also_capacity ? "capacity"
                                                                          : "refused";
    /* Before it is cut, which could leave half of a key. */
    g_autofree char *scrubbed = package_scrub(api_reason(reply));
    g_autofree char *reason = plain_line(scrubbed, PLUGIN_MAX_TEXT_CHARACTERS);
    if (g_str_has_suffix(reason, "."))
        reason[strlen(reason) - 1] = '\0';
    call_fail(call, kind, NULL, "%s answered %ld to %s %.*s%s%s", vendor->name, status,
              request->method, (int)strcspn(request->path, "?"), request->path,
              *reason != '\0' ? ": " : "", reason);
    if (status != 429 || retry_after == NULL)
        return;
    g_autofree char *when = plain_line(retry_after, PLUGIN_MAX_TEXT_CHARACTERS);
    g_string_append_printf(call->failure.message, ", retry after %s%s", when,
                           when[strspn(when, G_CSET_DIGITS)] == '\0' ? " s" : "");
}

static gint64 limit_ms(const Call *call, const ApiRequest *request)
{
    if (request->unhurried)
        return UNHURRIED_MS;
    return g_str_equal(((const Request *)call)->method, "acquire") ? CREATE_MS : QUICK_MS;
}

ApiReply api_send(Call *call, const Vendor *vendor, const ApiRequest *request)
{
    const char *base =
        json_text_at(call->options, request->base_option ? request->base_option : "apiUrl");
    const char *key = json_text_at(call->options, "apiKey");
    gboolean is_basic = vendor->key_header == NULL;
    g_autofree char *url = url_of(base, request);
    g_autofree char *key_header =
        !is_basic && *key != '\0' ? g_strconcat(vendor->key_header, key, NULL) : NULL;
    gboolean is_empty = request->body == NULL && request->file == NULL && *request->method == 'P';
    const char *const headers[] = {"Content-Length: 0", "Accept: application/json", key_header,
                                   NULL};
    g_autoptr(GError) error = NULL;
    g_autoptr(HttpReply) http = http_send(
        &(HttpRequest){
            .method = request->method,
            .url = url,
            .headers = headers + !is_empty,
            .json = request->body,
            .file_path = request->file,
            .file_field = "file",
            .fields = request->fields,
            .user = is_basic ? json_text_at(call->options, "username") : NULL,
            .password = is_basic ? json_text_at(call->options, "accessKey") : NULL,
            .max_reply_bytes = MAX_REPLY_BYTES,
            .deadline_us = deadline_in_ms(limit_ms(call, request)),
            .cancellable = request->abortable ? call->cancellable : NULL,
        },
        &error);
    if (http == NULL) {
        g_autofree char *origin = origin_of(base);
        call_fail(call, error_is(error, QA_ERROR_INVALID) ? "refused" : "unreachable", NULL,
                  "%s could not be reached at %s: %s", vendor->name, origin, error->message);
        return (ApiReply){0};
    }
    ApiReply reply = {http->status, http_reply_json(http), http->status / 100 == 2};
    if (!reply.ok)
        explain(call, vendor, request, &reply, http->retry_after);
    return reply;
}

gboolean api_release(Call *call, const Vendor *vendor, const ApiRequest *request)
{
    g_auto(ApiReply) reply = api_send(call, vendor, request);
    return reply.ok || reply.status == 404;
}

gboolean api_check_option(Call *call, const char *option, const char *scheme)
{
    const char *url = json_text_at(call->options, option);
    g_autofree char *path = g_strconcat("options.", option, NULL);
    g_autoptr(GUri) uri = g_uri_parse(url, G_URI_FLAGS_ENCODED, NULL);
    const char *given = uri != NULL && g_uri_get_host(uri) != NULL ? g_uri_get_scheme(uri) : "";
    g_autofree char *encrypted = g_strconcat(given, "s", NULL);
    if (uri != NULL && g_uri_get_userinfo(uri) != NULL)
        return call_fail(call, "refused", path, "%s must have no user name or password", path);
    return g_str_equal(given, scheme) || (g_str_equal(encrypted, scheme) && url_is_loopback(url)) ||
           call_fail(call, "refused", path, "%s must start with %s://, unless it is on loopback",
                     path, scheme);
}

gboolean api_check_key(Call *call, const ApiReply *reply, json_t *check)
{
    gboolean refused = call_failed_as(call, "auth");
    g_autofree char *failure = call_recover(call);
    check_add(check, reply->ok, "%s",
              reply->ok ? "the API key was accepted"
              : refused ? "the API key was refused"
                        : failure);
    return reply->ok;
}
