#include "coordinator/results/har.h"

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

static json_t *entry_to_json(const PbNetworkEntry *entry, int step_index)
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
    json_int_t took_ms = MAX(entry->duration_ms, 0);
    return json_pack("{so sI so so s{} s{si sI si} sO si}", "startedDateTime",
                     time_to_json(entry->time_ms), "time", took_ms, "request", request, "response",
                     response, "cache", "timings", "send", 0, "wait", took_ms, "receive", 0,
                     "_resourceType", json_at(valid, "kind"), "_stepIndex", step_index);
}

json_t *har_of_try(const PbTry *try)
{
    json_t *entries = json_array();
    for (gsize i = 0; i < try->n_logs; i++)
        for (gsize j = 0; j < try->logs[i]->n_network; j++)
            json_array_append_new(
                entries, entry_to_json(try->logs[i]->network[j], try->logs[i]->step_index));
    return json_pack("{s{ss s{ss ss} so}}", "log", "version", "1.2", "creator", "name", "agent-qa",
                     "version", G_STRINGIFY(PROTOCOL_VERSION), "entries", entries);
}
