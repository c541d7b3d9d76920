#include "agent/runner/secrets/redactor.h"

#include "agent/runner/secrets/credentials.h"

/* A shorter cookie is a setting, and to hide it everywhere would shred other text. */
#define SHORTEST_CREDENTIAL 12
#define MAX_CREDENTIALS 500
/* Of a body that was cut short: it may end in the start of a secret. */
#define UNSAFE_TAIL_BYTES 4096

struct Redactor {
    const Masker *secrets;
    const PbTarget *target;
    Masker *credentials;
    GHashTable *learnt;
    GHashTable *done; /* Snapshots repeat nearly every string. */
};

static gboolean is_private_header(const Redactor *redactor, const char *name)
{
    for (gsize i = 0; i < redactor->target->n_headers; i++)
        if (g_ascii_strcasecmp(redactor->target->headers[i]->name, name) == 0)
            return TRUE;
    return credential_is_named(name) && !g_str_has_prefix(name, "access-control-") &&
           !g_str_has_suffix(name, "-authenticate");
}

void redactor_learn(Redactor *redactor, const char *value)
{
    if (strlen(value) < SHORTEST_CREDENTIAL ||
        g_hash_table_size(redactor->learnt) >= MAX_CREDENTIALS ||
        !g_hash_table_add(redactor->learnt, g_strdup(value)))
        return;
    masker_add(redactor->credentials, value, HIDDEN);
    g_autofree char *decoded = g_uri_unescape_string(value, NULL);
    if (decoded != NULL && g_utf8_validate(decoded, -1, NULL))
        masker_add_exact(redactor->credentials, decoded, HIDDEN);
}

/* Returns: (transfer full): a cookie header with its names and attributes, but no value. */
static char *learn_cookies(Redactor *redactor, const char *header, gboolean is_setting)
{
    g_auto(GStrv) cookies = g_strsplit(header, is_setting ? "\n" : ";", -1);
    for (char **cookie = cookies; *cookie != NULL; cookie++) {
        g_autofree char *whole = *cookie;
        gsize end = strcspn(whole, ";"), start = strcspn(whole, "=") + 1;
        start = start > end ? 0 : start;
        g_autofree char *value = g_strndup(whole + start, end - start);
        redactor_learn(redactor, value);
        *cookie = g_strdup_printf("%.*s" HIDDEN "%s", (int)start, whole, whole + end);
    }
    return g_strjoinv(is_setting ? "\n" : ";", cookies);
}

static void hide_headers(Redactor *redactor, json_t *headers)
{
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach (headers, name, value) {
        const char *text = json_string_value(value), *space = strrchr(text, ' ');
        if (g_str_equal(name, "cookie") || g_str_equal(name, "set-cookie")) {
            g_autofree char *hidden = learn_cookies(redactor, text, *name == 's');
            json_string_set(value, hidden);
        } else if (is_private_header(redactor, name)) {
            redactor_learn(redactor, space != NULL ? space + 1 : text);
            json_string_set(value, HIDDEN);
        }
    }
}

Redactor *redactor_new(const Masker *secrets, const PbTarget *target, json_t *requests)
{
    Redactor *redactor = g_new(Redactor, 1);
    *redactor = (Redactor){secrets, target, masker_new(MASK_FOR_READING),
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    const char *number = NULL;
    json_t *request = NULL;
    json_object_foreach (requests, number, request) {
        hide_headers(redactor, json_at(request, "requestHeaders"));
        hide_headers(redactor, json_at(request, "responseHeaders"));
    }
    return redactor;
}

void redactor_free(Redactor *redactor)
{
    masker_free(redactor->credentials);
    g_hash_table_unref(redactor->learnt);
    g_hash_table_unref(redactor->done);
    g_free(redactor);
}

static char *hide_known(const Redactor *redactor, const char *text)
{
    g_autofree char *masked = masker_apply(redactor->secrets, text);
    return masker_apply(redactor->credentials, masked);
}

/* Returns: (transfer none): also without what is named like a credential. */
static const char *hide_all(Redactor *redactor, const char *text)
{
    char *hidden = g_hash_table_lookup(redactor->done, text);
    if (hidden != NULL)
        return hidden;
    g_autofree char *known = hide_known(redactor, text);
    hidden = credentials_hide_named(known);
    g_hash_table_insert(redactor->done, g_strdup(text), hidden);
    return hidden;
}

static void redact_strings(Redactor *redactor, json_t *value, gboolean by_name_too)
{
    const char *name = NULL, *text = json_string_value(value);
    json_t *inner = NULL;
    gsize index = 0;
    g_autofree char *hidden = text != NULL && !by_name_too ? hide_known(redactor, text) : NULL;
    if (text != NULL &&
        json_string_set(value, by_name_too ? hide_all(redactor, text) : hidden) != 0)
        json_string_set(value, HIDDEN);
    json_object_foreach (value, name, inner)
        redact_strings(redactor, inner, by_name_too);
    json_array_foreach (value, index, inner)
        redact_strings(redactor, inner, by_name_too);
}

void redact_values(Redactor *redactor, json_t *value)
{
    redact_strings(redactor, value, FALSE);
}

static void drop_unsafe_tail(json_t *body)
{
    if (!json_flag_at(body, "cut"))
        return;
    const char *text = json_text_at(body, "text"), *end = NULL;
    g_utf8_validate_len(text, strlen(text) - MIN(strlen(text), UNSAFE_TAIL_BYTES), &end);
    json_object_set_new(body, "text", json_stringn(text, end - text));
}

void redact_request(Redactor *redactor, json_t *request)
{
    redact_strings(redactor, request, TRUE);
    drop_unsafe_tail(json_at(request, "requestBody"));
    drop_unsafe_tail(json_at(request, "responseBody"));
}

enum {
    ROW_TAG = 1,
    ROW_CONTENT,
    ROW_STATE
};

/* Returns: (transfer none) (nullable) */
static json_t *text_of_row(const json_t *row)
{
    json_t *content = json_array_get(row, ROW_CONTENT);
    return json_is_string(content) ? content : NULL;
}

/* Marks the bytes of @whole that are in a secret with a run's start inside it. */
static void mark_split_secrets(const Redactor *redactor, const char *whole, const char *starts,
                               char *marks)
{
    g_autoptr(GHashTable) found = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    masker_find(redactor->secrets, whole, found);
    masker_find(redactor->credentials, whole, found);
    GHashTableIter pieces;
    g_hash_table_iter_init(&pieces, found);
    for (gpointer piece; g_hash_table_iter_next(&pieces, &piece, NULL);) {
        gsize length = strlen(piece);
        for (const char *at = whole; (at = strstr(at, piece)) != NULL; at++)
            if (memchr(starts + (at - whole) + 1, TRUE, length - 1) != NULL)
                memset(marks + (at - whole), TRUE, length);
    }
}

/* A page may split a secret over several runs of text, as by a search's highlights. */
static void hide_split_secrets(const Redactor *redactor, const json_t *rows)
{
    g_autoptr(GString) whole = g_string_new(NULL);
    g_autoptr(GPtrArray) runs = g_ptr_array_new();
    for (gsize i = 0; i < json_array_size(rows); i++) {
        json_t *run = text_of_row(json_array_get(rows, i));
        if (run != NULL) {
            g_ptr_array_add(runs, run);
            g_string_append(whole, json_string_value(run));
        }
    }
    g_autofree char *starts = g_malloc0(whole->len + 1), *marks = g_malloc0(whole->len + 1);
    for (gsize i = 0, at = 0; i < runs->len; at += json_string_length(runs->pdata[i++]))
        starts[at] = TRUE;
    mark_split_secrets(redactor, whole->str, starts, marks);
    for (gsize i = 0, at = 0; i < runs->len; i++) {
        g_autoptr(GString) kept = g_string_new(NULL);
        for (gsize end = at + json_string_length(runs->pdata[i]); at < end; at++) {
            if (!marks[at])
                g_string_append_c(kept, whole->str[at]);
            else if (at == 0 || !marks[at - 1])
                g_string_append(kept, MASKED_PART);
        }
        json_string_set(runs->pdata[i], kept->str);
    }
}

static void redact_element(Redactor *redactor, const json_t *row)
{
    json_t *attributes = json_array_get(row, ROW_CONTENT), *value = NULL;
    json_t *state = json_array_get(row, ROW_STATE);
    const char *name = NULL;
    /* A password that the page has been asked to show. */
    if (json_at(state, "value") != NULL &&
        g_regex_match_simple("passw", json_text_at(attributes, "name"), G_REGEX_CASELESS, 0))
        json_object_set_new(state, "value", json_string("••••••••"));
    json_object_foreach (attributes, name, value) {
        if (credential_is_named(name))
            json_string_set(value, HIDDEN);
        else if (!g_str_equal(name, "type") || json_string_length(value) > strlen("datetime-local"))
            redact_strings(redactor, value, TRUE);
    }
    json_object_foreach (state, name, value) {
        if (g_str_equal(name, "document"))
            redact_snapshot(redactor, value);
        else
            redact_strings(redactor, value, TRUE);
    }
}

void redact_snapshot(Redactor *redactor, json_t *snapshot)
{
    const json_t *rows = json_at(snapshot, "rows");
    redact_strings(redactor, json_at(snapshot, "url"), TRUE);
    redact_strings(redactor, json_at(snapshot, "base"), TRUE);
    hide_split_secrets(redactor, rows);
    for (gsize i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        if (text_of_row(row) != NULL)
            redact_strings(redactor, text_of_row(row), TRUE);
        else
            redact_element(redactor, row);
    }
}

json_t *redact_resources(Redactor *redactor, json_t *resources)
{
    json_t *redacted = json_object(), *resource = NULL;
    const char *url = NULL;
    json_object_foreach (resources, url, resource) {
        redact_values(redactor, json_at(resource, "text"));
        redact_values(redactor, json_at(resource, "type"));
        json_object_set(redacted, hide_all(redactor, url), resource);
    }
    return redacted;
}
