#include "agent/driver/webdriver/client.h"

#include "common/clock.h"
#include "common/net/http.h"

/* A server that says nothing for this long is taken for lost. */
#define SILENCE_MS 120000
#define END_TIMEOUT_MS 30000
#define HURRIED_END_TIMEOUT_MS 2000

WebDriver *webdriver_new(const char *name, const char *url, PbPair *const *headers, gsize count)
{
    WebDriver *client = g_new0(WebDriver, 1);
    client->name = g_strdup(name);
    client->url = g_strndup(url, strlen(url) - g_str_has_suffix(url, "/"));
    client->headers = g_new0(char *, count + 1);
    for (gsize i = 0; i < count; i++)
        client->headers[i] = g_strconcat(headers[i]->name, ": ", headers[i]->value, NULL);
    return client;
}

void webdriver_free(WebDriver *client)
{
    webdriver_end(client);
    g_free(client->name);
    g_free(client->url);
    g_strfreev(client->headers);
    g_free(client->refusal);
    g_free(client);
}

static HttpReply *send_request(WebDriver *client, const char *method, const char *path,
                               const json_t *body, gint64 deadline_us, GError **error)
{
    gboolean in_session = client->session != NULL;
    g_autofree char *url = in_session
                               ? g_strconcat(client->url, "/session/", client->session, path, NULL)
                               : g_strconcat(client->url, path, NULL);
    gint64 silent_us = in_session ? deadline_in_ms(SILENCE_MS) : deadline_us;
    const HttpRequest request = {
        .method = method,
        .url = url,
        .headers = (const char *const *)client->headers,
        .json = body,
        .deadline_us = MIN(deadline_us, silent_us),
        .cancellable = client->cancellable,
    };
    g_clear_pointer(&client->refusal, g_free);
    g_autoptr(GError) cause = NULL;
    HttpReply *reply = http_send(&request, &cause);
    if (reply != NULL)
        return reply;
    if (error_is(cause, QA_ERROR_CANCELLED)) {
        fail(error, QA_ERROR_CANCELLED, "the run was cancelled");
    } else if (error_is(cause, QA_ERROR_DEADLINE) && deadline_us <= silent_us) {
        fail(error, QA_ERROR_DEADLINE, "%s did not answer in time", client->name);
    } else {
        client->broken = in_session;
        fail(error, QA_ERROR_UNAVAILABLE,
             in_session ? "the connection to %s was lost (%s)" : "%s cannot be reached (%s)",
             client->name, cause->message);
    }
    return NULL;
}

/* Returns: (transfer full): one line, without the stack or the full stop. */
static char *reason_of(const HttpReply *reply, const json_t *answer)
{
    const char *message = json_text_at(answer, "value.message");
    const char *original = g_strrstr(message, "Original error: ");
    if (*message == '\0')
        message = json_text_at(answer, "value.error");
    else if (original != NULL)
        message = original + strlen("Original error: ");
    if (*message == '\0')
        return g_strdup_printf("status %ld", reply->status);
    char *line = g_strstrip(g_strndup(message, strcspn(message, "\n")));
    if (g_str_has_suffix(line, "."))
        line[strlen(line) - 1] = '\0';
    return line;
}

gboolean webdriver_is_up(WebDriver *client, gint64 deadline_us, GError **error)
{
    g_autoptr(HttpReply) reply = send_request(client, "GET", "/status", NULL, deadline_us, error);
    return reply != NULL && (reply->status == 200 ||
                             fail(error, QA_ERROR_UNAVAILABLE, "%s answers /status with status %ld",
                                  client->name, reply->status));
}

gboolean webdriver_start(WebDriver *client, json_t *capabilities, gint64 deadline_us,
                         GError **error)
{
    g_autoptr(json_t) body =
        json_pack("{s{sO s[{}]}}", "capabilities", "alwaysMatch", capabilities, "firstMatch");
    g_autoptr(HttpReply) reply = send_request(client, "POST", "/session", body, deadline_us, error);
    if (reply == NULL)
        return FALSE;
    g_autoptr(json_t) answer = http_reply_json(reply);
    const char *session = json_text_at(answer, "value.sessionId");
    if (reply->status == 200 && *session != '\0') {
        client->session = g_uri_escape_string(session, NULL, FALSE);
        client->capabilities = json_incref(json_at(answer, "value.capabilities"));
        client->broken = client->forgotten = FALSE;
        return TRUE;
    }
    g_autofree char *reason = reason_of(reply, answer);
    if (reply->status == 401 || reply->status == 403)
        return fail(error, QA_ERROR_UNAUTHENTICATED, "%s rejected the credentials: %s",
                    client->name, reason);
    if (reply->status == 429 || reply->status == 503)
        return fail(error, QA_ERROR_EXHAUSTED, "%s has no room for a session: %s", client->name,
                    reason);
    return fail(error, QA_ERROR_INVALID, "%s refused the session: %s", client->name, reason);
}

gboolean webdriver_end(WebDriver *client)
{
    if (client->session == NULL)
        return TRUE;
    GCancellable *cancellable = g_steal_pointer(&client->cancellable);
    gboolean hurried = client->broken || g_cancellable_is_cancelled(cancellable);
    gboolean ended = webdriver_delete(
        client, "", deadline_in_ms(hurried ? HURRIED_END_TIMEOUT_MS : END_TIMEOUT_MS), NULL);
    g_clear_pointer(&client->session, g_free);
    g_clear_pointer(&client->capabilities, json_decref);
    return ended;
}

static void explain_refusal(WebDriver *client, const HttpReply *reply, const json_t *answer,
                            GError **error)
{
    static const char *const passing[] = {"no such element", "stale element reference",
                                          "element not interactable", "no such frame", NULL};
    static const char *const lacking[] = {"unknown command", "unknown method",
                                          "unsupported operation", NULL};
    g_autofree char *reason = reason_of(reply, answer);
    const char *code = client->refusal = g_strdup(json_text_at(answer, "value.error"));
    /* What has no WebDriver error comes from a proxy in front of the server. */
    if (g_str_equal(code, "invalid session id") || *code == '\0') {
        client->broken = client->forgotten = TRUE;
        fail(error, QA_ERROR_UNAVAILABLE, "%s ended the session (%s)", client->name, reason);
    } else if (g_strv_contains(lacking, code)) {
        fail(error, QA_ERROR_UNSUPPORTED, "%s cannot do that: %s", client->name, reason);
    } else {
        fail(error, g_strv_contains(passing, code) ? QA_ERROR_ABORTED : QA_ERROR_INVALID, "%s",
             reason);
    }
}

static json_t *call(WebDriver *client, const char *method, const char *path, const json_t *body,
                    gint64 deadline_us, GError **error)
{
    g_autoptr(HttpReply) reply = send_request(client, method, path, body, deadline_us, error);
    if (reply == NULL)
        return NULL;
    g_autoptr(json_t) answer = http_reply_json(reply);
    json_t *value = json_object_get(answer, "value");
    if (reply->status == 200 && json_is_object(answer))
        return value != NULL ? json_incref(value) : json_null();
    explain_refusal(client, reply, answer, error);
    return NULL;
}

json_t *webdriver_call(WebDriver *client, const char *path, json_t *body, gint64 deadline_us,
                       GError **error)
{
    g_autoptr(json_t) owned = body;
    return call(client, body != NULL ? "POST" : "GET", path, owned, deadline_us, error);
}

gboolean webdriver_do(WebDriver *client, const char *path, json_t *body, gint64 deadline_us,
                      GError **error)
{
    g_autoptr(json_t) value = webdriver_call(client, path, body, deadline_us, error);
    return value != NULL;
}

char *webdriver_text(WebDriver *client, const char *path, json_t *body, gint64 deadline_us,
                     GError **error)
{
    g_autoptr(json_t) value = webdriver_call(client, path, body, deadline_us, error);
    return value == NULL ? NULL : g_strdup(json_is_string(value) ? json_string_value(value) : "");
}

gboolean webdriver_delete(WebDriver *client, const char *path, gint64 deadline_us, GError **error)
{
    g_autoptr(json_t) value = call(client, "DELETE", path, NULL, deadline_us, error);
    return value != NULL;
}

gboolean webdriver_refused(const WebDriver *client, const char *code)
{
    return g_strcmp0(client->refusal, code) == 0;
}

GBytes *webdriver_screenshot(WebDriver *client, gint64 deadline_us, GError **error)
{
    g_autofree char *encoded = webdriver_text(client, "/screenshot", NULL, deadline_us, error);
    if (encoded == NULL)
        return NULL;
    gsize size = 0;
    guchar *png = g_base64_decode(encoded, &size);
    return g_bytes_new_take(png, size);
}

void webdriver_add_header(WebDriver *client, const char *line)
{
    guint count = g_strv_length(client->headers);
    client->headers = g_renew(char *, client->headers, count + 2);
    client->headers[count] = g_strdup(line);
    client->headers[count + 1] = NULL;
}
