/* Sends a test's own request, as its browser would. */
#include "agent/runner/errands/api/api.h"
#include "agent/runner/errands/api/cookies.h"
#include "agent/runner/errands/api/payload.h"
#include "agent/runner/state/target.h"
#include "common/clock.h"
#include "common/net/http.h"
#include "common/net/origin.h"

static char *resolve_url(const RunningErrand *run, const PbTarget *target, GError **error)
{
    g_autofree char *written = payload_fill(run, run->errand->address, ESCAPE_QUERY, error);
    if (written == NULL)
        return NULL;
    g_autofree char *escaped = g_uri_escape_string(
        written,
        G_URI_RESERVED_CHARS_GENERIC_DELIMITERS G_URI_RESERVED_CHARS_SUBCOMPONENT_DELIMITERS "%",
        FALSE);
    g_autofree char *url = g_uri_resolve_relative(*target->url != '\0' ? target->url : NULL,
                                                  escaped, G_URI_FLAGS_ENCODED, NULL);
    g_autofree char *origin = url != NULL ? origin_of(url) : NULL;
    if (origin != NULL)
        return g_steal_pointer(&url);
    fail(error, QA_ERROR_NOT_FOUND,
         "\"%s\" is not an http or https address, nor a path of the target",
         run->errand->address->text);
    return NULL;
}

/* A later header replaces one of the same name. */
static gboolean set_header(GPtrArray *headers, const char *name, const char *value, GError **error)
{
    if (!g_regex_match_simple("^[\\w-]+\\z", name, G_REGEX_RAW, 0) ||
        strpbrk(value, "\r\n") != NULL)
        return fail(error, QA_ERROR_NOT_FOUND,
                    "a header is one line, written as \"X-Depot: Leeds\"");
    g_autofree char *lower = g_ascii_strdown(name, -1);
    for (guint i = headers->len; i-- > 0;)
        if (g_str_equal(((PbPair *)headers->pdata[i])->name, lower))
            g_ptr_array_remove_index(headers, i);
    g_ptr_array_add(headers, pair_new(lower, value));
    return TRUE;
}

static gboolean add_own_headers(const RunningErrand *run, GPtrArray *headers, GError **error)
{
    const PbErrand *errand = run->errand;
    if (errand->n_header_names > 0 && errand->n_header_names != errand->n_header_values)
        return fail(error, QA_ERROR_NOT_FOUND, "write each header as \"X-Depot: Leeds\"");
    for (gsize i = 0; i < errand->n_header_values; i++) {
        g_autofree char *value = errand_reveal(run, errand->header_values[i]->text, error);
        if (value == NULL)
            return FALSE;
        g_auto(GStrv) parts = g_strsplit(value, ":", 2);
        gboolean named = errand->n_header_names > 0, whole = g_strv_length(parts) == 2;
        if (!set_header(headers,
                        named   ? errand->header_names[i]->text
                        : whole ? parts[0]
                                : "",
                        named || !whole ? value : g_strstrip(parts[1]), error))
            return FALSE;
    }
    if (errand->token == NULL)
        return TRUE;
    g_autofree char *token = errand_reveal(run, errand->token->text, error);
    g_autofree char *bearer = g_strconcat("Bearer ", token, NULL);
    return token != NULL && set_header(headers, "Authorization", bearer, error);
}

/* Sets the body of @exchange too. Returns: (transfer full): a line for each header. */
static GStrv make_headers(const RunningErrand *run, const PbTarget *own, Exchange *exchange,
                          GError **error)
{
    g_autoptr(GPtrArray) headers = g_ptr_array_new_with_free_func(message_free);
    set_header(headers, "Accept", "application/json, */*", NULL);
    for (gsize i = 0; own != NULL && i < own->n_headers; i++)
        set_header(headers, own->headers[i]->name, own->headers[i]->value, NULL);
    if (!add_own_headers(run, headers, error))
        return NULL;
    g_autofree char *type =
        g_strdup(pairs_find((PbPair **)headers->pdata, headers->len, "content-type"));
    if ((exchange->sent = payload_of_request(run, &type, error)) == NULL)
        return NULL;
    /* Left empty, it keeps curl from calling no body a form. */
    set_header(headers, "Content-Type", type != NULL ? type : "", NULL);
    GStrv lines = g_new0(char *, headers->len + 1);
    for (guint i = 0; i < headers->len; i++) {
        const PbPair *header = headers->pdata[i];
        lines[i] = g_strconcat(header->name, ": ", header->value, NULL);
    }
    return lines;
}

static void take_reply(Exchange *exchange, CURL *curl, const HttpReply *reply)
{
    exchange->status = reply->status;
    exchange->received = g_bytes_new(reply->body->str, reply->body->len);
    exchange->headers = g_ptr_array_new_with_free_func(message_free);
    for (struct curl_header *header = NULL;
         (header = curl_easy_nextheader(curl, CURLH_HEADER, -1, header)) != NULL;) {
        g_autofree char *name = g_ascii_strdown(header->name, -1);
        g_ptr_array_add(exchange->headers, pair_new(name, header->value));
    }
}

static gboolean send_to(const RunningErrand *run, const PbTarget *target, Exchange *exchange,
                        GError **error)
{
    g_autofree char *home = origin_of(target->url), *origin = origin_of(exchange->url);
    const PbTarget *own = g_strcmp0(home, origin) == 0 ? target : NULL;
    g_auto(GStrv) headers = make_headers(run, own, exchange, error);
    if (headers == NULL)
        return FALSE;
    /* A handle of its own, since one that has had cookies keeps them. */
    g_autoptr(CURL) curl = curl_easy_init();
    curl_easy_setopt(curl, CURLOPT_ACCEPT_ENCODING, "");
    curl_easy_setopt(curl, CURLOPT_NOBODY, (long)g_str_equal(exchange->method, "HEAD"));
    g_autoptr(json_t) lent = run->errand->without_cookies ? NULL : cookies_lend(run, curl, error);
    if (*error != NULL)
        return FALSE;
    gboolean signs_in = own != NULL && *own->http_user != '\0';
    const HttpRequest request = {
        .method = exchange->method,
        .url = exchange->url,
        .headers = (const char *const *)headers,
        .body = g_bytes_get_size(exchange->sent) > 0 || *exchange->method == 'P' ? exchange->sent
                                                                                 : NULL,
        .user = signs_in ? own->http_user : NULL,
        .password = signs_in ? own->http_password : NULL,
        .proxy = *target->proxy != '\0' ? target->proxy : NULL,
        .ignore_tls_errors = target->ignore_https_errors,
        .deadline_us = run->step->limits.deadline_us,
        .cancellable = errand_cancellable(run),
        .handle = curl,
    };
    gint64 began_us = g_get_monotonic_time();
    run->step->delivered = TRUE;
    run->test->deeds++;
    g_autoptr(HttpReply) reply = http_send(&request, error);
    exchange->duration_ms = elapsed_ms(began_us);
    if (reply != NULL)
        take_reply(exchange, curl, reply);
    g_autofree char *joined = g_strjoinv("\n", headers), *lines = g_strconcat(joined, "\n", NULL);
    exchange_attach(run, exchange, lines);
    g_prefix_error(error, "%s %s failed: ", exchange->method, exchange->url);
    return reply != NULL && (lent == NULL || cookies_take_back(run, curl, lent, error));
}

PbFailure *request_send(RunningErrand *run)
{
    /* What the last action began may be what this request is to find. */
    PbFailure *failure = run->test->session->opened ? execution_look(run->execution) : NULL;
    if (failure != NULL && run->step->spec->phase < PB_PHASE_TEARDOWN)
        return failure;
    message_free(failure);
    exchange_keep(run, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(PbTarget) target = target_expand(run->job, &error);
    g_autoptr(Exchange) exchange = g_new0(Exchange, 1);
    gboolean has_body = run->errand->body != NULL || run->errand->file != NULL;
    exchange->method = g_strdup(*run->errand->method != '\0' ? run->errand->method
                                : has_body                   ? "POST"
                                                             : "GET");
    if (target == NULL || (exchange->url = resolve_url(run, target, &error)) == NULL ||
        !send_to(run, target, exchange, &error)) {
        failure = failure_from_error(error);
        failure->cause = error_is(error, QA_ERROR_DEADLINE) ? PB_CAUSE_TIMEOUT : failure->cause;
        return failure;
    }
    set_textf(&run->record->witness, "the status %ld", exchange->status);
    exchange_keep(run, g_steal_pointer(&exchange));
    return NULL;
}
