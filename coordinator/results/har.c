#include "coordinator/results/har.h"

#include "coordinator/results/unpacking.h"

static json_t *time_to_json(gint64 time_ms)
{
    g_autoptr(GDateTime) time =
        g_date_time_new_from_unix_utc(CLAMP(time_ms / 1000, 0, G_MAXUINT32));
    g_autofree char *text = g_date_time_format(time, "%FT%T");
    return json_sprintf("%s.%03dZ", text, (int)ABS(time_ms % 1000));
}

static json_t *query_to_json(const char *url)
{
    json_t *pairs = json_array();
    g_autofree char *query = NULL;
    g_uri_split(url, G_URI_FLAGS_ENCODED | G_URI_FLAGS_PARSE_RELAXED, NULL, NULL, NULL, NULL, NULL,
                &query, NULL, NULL);
    g_auto(GStrv) parts = g_strsplit(query != NULL ? query : "", "&", -1);
    for (char **part = parts; *part != NULL; part++) {
        gsize length = strcspn(*part, "=");
        json_array_append_new(pairs, json_pack("{ss% ss}", "name", *part, length, "value",
                                               *part + length + ((*part)[length] == '=')));
    }
    return pairs;
}

static json_t *headers_to_json(json_t *headers)
{
    json_t *pairs = json_array(), *value = NULL;
    const char *name = NULL;
    json_object_foreach (headers, name, value)
        json_array_append_new(pairs, json_pack("{ss sO}", "name", name, "value", value));
    return pairs;
}

static void add_traced(json_t *request, json_t *response, const json_t *traced)
{
    json_object_set_new(request, "headers", headers_to_json(json_at(traced, "requestHeaders")));
    json_object_set_new(response, "headers", headers_to_json(json_at(traced, "responseHeaders")));
    if (json_at(traced, "requestBody") != NULL)
        json_object_set_new(request, "postData",
                            json_pack("{ss ss}", "mimeType",
                                      json_text_at(traced, "requestHeaders.content-type"), "text",
                                      json_text_at(traced, "requestBody.text")));
    if (json_at(traced, "responseBody") != NULL)
        json_object_set_new(response, "content",
                            json_pack("{sO ss ss}", "size", json_at(traced, "responseBody.size"),
                                      "mimeType",
                                      json_text_at(traced, "responseHeaders.content-type"), "text",
                                      json_text_at(traced, "responseBody.text")));
}

static json_t *entry_to_json(const PbNetworkEntry *entry, int step_index, const json_t *trace)
{
    g_autoptr(json_t) valid = message_to_json(entry);
    const char *url = json_text_at(valid, "url");
    json_t *request = json_pack("{sO ss ss s[] s[] so si si}", "method", json_at(valid, "method"),
                                "url", url, "httpVersion", "", "cookies", "headers", "queryString",
                                query_to_json(url), "headersSize", -1, "bodySize", -1);
    json_t *response =
        json_pack("{si ss ss s[] s[] s{si ss} ss si si sO*}", "status", (int)entry->status,
                  "statusText", "", "httpVersion", "", "cookies", "headers", "content", "size", 0,
                  "mimeType", "x-unknown", "redirectURL", "", "headersSize", -1, "bodySize", -1,
                  "_error", *entry->error != '\0' ? json_at(valid, "error") : NULL);
    g_autofree char *place = g_strdup_printf("requests.%u", entry->traced_as);
    add_traced(request, response, json_at(trace, place));
    json_int_t took_ms = MAX(entry->duration_ms, 0);
    return json_pack("{so sI so so s{} s{si sI si} sO si}", "startedDateTime",
                     time_to_json(entry->time_ms), "time", took_ms, "request", request, "response",
                     response, "cache", "timings", "send", 0, "wait", took_ms, "receive", 0,
                     "_resourceType", json_at(valid, "kind"), "_stepIndex", step_index);
}

json_t *har_of_try(const PbTry *try, GBytes *trace_blob)
{
    g_autoptr(json_t) trace = trace_blob != NULL ? unpack_trace(trace_blob, NULL) : NULL;
    json_t *entries = json_array();
    for (gsize i = 0; i < try->n_logs; i++)
        for (gsize j = 0; j < try->logs[i]->n_network; j++)
            json_array_append_new(
                entries, entry_to_json(try->logs[i]->network[j], try->logs[i]->step_index, trace));
    return json_pack("{s{ss s{ss ss} so}}", "log", "version", "1.2", "creator", "name", "agent-qa",
                     "version", G_STRINGIFY(PROTOCOL_VERSION), "entries", entries);
}
