#include "agent/runner/errands/api/exchange.h"

#define SHOWN_BYTES (128 << 10)

void exchange_free(gpointer data)
{
    Exchange *exchange = data;
    g_free(exchange->method);
    g_free(exchange->url);
    g_free(exchange->id);
    g_bytes_unref(exchange->sent);
    g_bytes_unref(exchange->received);
    g_clear_pointer(&exchange->headers, g_ptr_array_unref);
    g_free(exchange);
}

Exchange *exchange_last(RunningTest *test)
{
    return g_datalist_get_data(&test->kept, "exchange");
}

void exchange_note_mention(const RunningErrand *run, Exchange *exchange)
{
    exchange->phase = run->step->spec->phase;
    exchange->step_index = run->step->result->index;
}

void exchange_keep(const RunningErrand *run, Exchange *exchange)
{
    RunningTest *test = run->test;
    if (exchange != NULL) {
        exchange->deeds = test->deeds;
        exchange_note_mention(run, exchange);
    }
    g_datalist_set_data_full(&test->kept, "exchange", exchange,
                             exchange != NULL ? exchange_free : NULL);
}

static char *text_of(GBytes *body, gsize most)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(body, &size);
    return g_utf8_make_valid(size > 0 ? data : "", (gssize)MIN(size, most));
}

void exchange_learn_body(const RunningErrand *run, GBytes *body)
{
    g_autofree char *text = body != NULL ? text_of(body, SHOWN_BYTES) : g_strdup("");
    credentials_learn_text(run->job->credentials, text);
}

static void attach(const RunningErrand *run, const char *kind, const char *title,
                   const char *headers, GBytes *body)
{
    g_autofree char *hidden = credentials_hide_headers(headers);
    g_autofree char *whole = body != NULL ? text_of(body, SHOWN_BYTES) : g_strdup("");
    g_autofree char *masked = masker_apply(run->job->masker, whole);
    g_autofree char *content = credentials_hide_named(masked);
    g_autofree char *text = g_strconcat(hidden, *hidden != '\0' ? "\n" : "", content, NULL);
    errand_attach(run, kind, title, text);
}

void exchange_attach(const RunningErrand *run, const Exchange *exchange, const char *headers)
{
    g_autofree char *asked = g_strdup_printf("%s %s", exchange->method, exchange->url);
    g_autofree char *answered = g_strdup_printf("%ld from %s", exchange->status, asked);
    g_autoptr(GString) lines = g_string_new(NULL);
    for (guint i = 0; exchange->headers != NULL && i < exchange->headers->len; i++) {
        const PbPair *header = exchange->headers->pdata[i];
        g_string_append_printf(lines, "%s: %s\n", header->name, header->value);
    }
    Credentials *credentials = run->job->credentials;
    credentials_learn_text(credentials, exchange->url);
    credentials_learn_headers(credentials, headers != NULL ? headers : "");
    credentials_learn_headers(credentials, lines->str);
    exchange_learn_body(run, exchange->sent);
    exchange_learn_body(run, exchange->received);
    if (headers != NULL)
        attach(run, "request", asked, headers, exchange->sent);
    if (exchange->status != 0)
        attach(run, "response", answered, lines->str, exchange->received);
}

void datum_set_body(Datum *datum, GBytes *body)
{
    g_autofree char *text = text_of(body, G_MAXSIZE);
    g_autoptr(json_t) json = json_parse_exactly(text, strlen(text), NULL);
    if (json_is_object(json) || json_is_array(json))
        datum_set_json(datum, json);
    else
        datum->text = g_steal_pointer(&text);
}
