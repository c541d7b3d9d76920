#include "agent/model/post.h"

#include "common/clock.h"
#include "common/error.h"

#define TRIES 3
#define LONGEST_PLAIN_REASON 300
#define FIRST_PAUSE_MS 1000
#define LONGEST_PAUSE_MS 60000

/* Gemini says in its error how long to wait. */
static gint64 asked_pause_ms(const HttpReply *reply)
{
    g_autoptr(json_t) refusal = http_reply_json(reply);
    const json_t *details = json_at(refusal, "error.details");
    gint64 pause_ms = reply->retry_after_ms;
    for (gsize i = 0; pause_ms == 0 && i < json_array_size(details); i++)
        duration_parse(json_text_at(json_array_get(details, i), "retryDelay"), &pause_ms, NULL);
    return pause_ms;
}

/* Returns: FALSE if there is no time for another try. */
static gboolean pause_for_retry(const HttpRequest *request, const HttpReply *reply, int tries)
{
    gint64 asked_ms = reply != NULL ? asked_pause_ms(reply) : 0;
    gint64 until_us = deadline_in_ms(asked_ms > 0 ? asked_ms : (gint64)FIRST_PAUSE_MS * tries);
    if (tries == TRIES || asked_ms > LONGEST_PAUSE_MS || until_us >= request->deadline_us)
        return FALSE;
    while (!deadline_passed(until_us) && !g_cancellable_is_cancelled(request->cancellable))
        g_usleep(20 * G_TIME_SPAN_MILLISECOND);
    return !g_cancellable_is_cancelled(request->cancellable);
}

static gboolean is_busy(long status)
{
    return status == 408 || status == 409 || status == 429 || status >= 500;
}

/* A reason is a text, or an object or a list that holds some. A validator's "input" is left out,
 * since it repeats the request. */
static void add_reasons(GString *reasons, const json_t *value)
{
    static const char *const members[] = {"error", "message", "detail"};
    const json_t *place = json_at(value, "loc");
    const char *field = json_string_value(json_array_get(place, json_array_size(place) - 1));
    const char *text =
        json_is_string(value) ? json_string_value(value) : json_text_at(value, "msg");
    if (*text != '\0' && strstr(reasons->str, text) == NULL)
        g_string_append_printf(reasons, "%s%s%s%s", reasons->len > 0 ? "; " : "",
                               field != NULL ? field : "", field != NULL ? ": " : "", text);
    for (gsize i = 0; i < json_array_size(value); i++)
        add_reasons(reasons, json_array_get(value, i));
    for (gsize i = 0; json_is_object(value) && i < G_N_ELEMENTS(members); i++)
        add_reasons(reasons, json_at(value, members[i]));
}

static void explain_refusal(const HttpReply *reply, GError **error)
{
    g_autoptr(json_t) refusal = http_reply_json(reply);
    g_autoptr(GString) reasons = g_string_new(NULL);
    add_reasons(reasons, refusal);
    if (refusal == NULL && reply->body->len <= LONGEST_PLAIN_REASON && *reply->body->str != '<')
        g_string_append(reasons, reply->body->str);
    g_autofree char *message = g_strstrip(g_utf8_make_valid(reasons->str, -1));
    gboolean bad_key = reply->status == 401 || reply->status == 403 || strstr(message, "API key");
    fail(error,
         bad_key                  ? QA_ERROR_UNAUTHENTICATED
         : is_busy(reply->status) ? QA_ERROR_UNAVAILABLE
                                  : QA_ERROR_INVALID,
         "HTTP %ld%s%s", reply->status, *message != '\0' ? ", " : "", message);
}

HttpReply *post_patiently(const HttpRequest *request, GError **error)
{
    for (int tries = 1;; tries++) {
        g_autoptr(GError) problem = NULL;
        g_autoptr(HttpReply) reply = http_send(request, &problem);
        if (reply != NULL && reply->status == 200)
            return g_steal_pointer(&reply);
        if (reply != NULL)
            explain_refusal(reply, &problem);
        if (!error_is(problem, QA_ERROR_UNAVAILABLE) || !pause_for_retry(request, reply, tries)) {
            g_propagate_error(error, g_steal_pointer(&problem));
            return NULL;
        }
    }
}
