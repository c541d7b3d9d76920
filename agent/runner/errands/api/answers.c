/* Reads what a check or a variable wants of a request or a response. */
#include "agent/resolve/text/text.h"
#include "agent/runner/errands/api/api.h"

#define LISTED_NAMES 12

static char *describe_place(const json_t *json, const char *path)
{
    g_autofree char *place = *path != '\0' ? g_strdup_printf("\"%s\"", path) : g_strdup("the body");
    if (json_is_array(json))
        return g_strdup_printf("no such field: %s is a list of %zu", place, json_array_size(json));
    GString *said = g_string_new(NULL);
    g_string_printf(said, "no such field: %s has %s", place,
                    json_object_size(json) > 0 ? "" : "none");
    int count = 0;
    for (void *each = json_object_iter((json_t *)json); each != NULL && count < LISTED_NAMES;
         each = json_object_iter_next((json_t *)json, each))
        g_string_append_printf(said, "%s%s", count++ > 0 ? ", " : "", json_object_iter_key(each));
    return g_string_free(said, FALSE);
}

/* Such as "vans[0].id" or "vans.0.id". A name may itself hold dots. */
static void follow_path(Datum *datum, json_t *json, const char *path)
{
    const char *rest = path + (*path == '$' && strchr(".[", path[1]) != NULL);
    for (const char *done = rest; *(rest += strspn(rest, ".[]")) != '\0'; done = rest) {
        gsize length = json_object_get(json, rest) != NULL ? strlen(rest) : strcspn(rest, ".[]");
        g_autofree char *name = g_strndup(rest, length), *before = g_strndup(path, done - path);
        rest += length + (rest[length] == ']');
        guint64 index = 0;
        gboolean is_index = g_ascii_string_to_unsigned(name, 10, 0, G_MAXINT, &index, NULL);
        if (json_is_array(json) && g_str_equal(name, "length") && *rest == '\0') {
            datum_set_number(datum, (gint64)json_array_size(json));
            return;
        }
        json_t *next = json_is_array(json) && is_index ? json_array_get(json, index)
                                                       : json_object_get(json, name);
        if (next == NULL) {
            datum->is_absent =
                *rest == '\0' && (json_is_array(json) ? is_index : json_is_object(json));
            datum->instead = describe_place(json, before);
            return;
        }
        json = next;
    }
    datum_set_json(datum, json);
}

static json_t *read_form(const char *text)
{
    g_autoptr(GHashTable) fields =
        g_regex_match_simple("^[^\\s=&<]+=\\S*$", text, 0, 0)
            ? g_uri_parse_params(text, -1, "&", G_URI_PARAMS_WWW_FORM, NULL)
            : NULL;
    if (fields == NULL)
        return NULL;
    json_t *form = json_object();
    GHashTableIter each;
    g_hash_table_iter_init(&each, fields);
    for (gpointer name, value; g_hash_table_iter_next(&each, &name, &value);)
        json_object_set_new(form, name, json_string(value));
    return form;
}

static void read_field(const RunningErrand *run, GBytes *bytes, Datum *datum)
{
    const PbErrand *errand = run->errand;
    g_auto(Datum) body = {0}, field = {0};
    datum_set_body(&body, bytes);
    if (body.json == NULL && g_str_equal(errand->source, "request"))
        body.json = read_form(body.text);
    if (body.json == NULL) {
        g_autofree char *start = errand_excerpt(run, body.text, 80);
        datum->instead =
            g_strdup_printf("a body that is not JSON: \"%s\"", g_strdelimit(start, "\r\n", ' '));
        return;
    }
    gboolean counts = g_str_equal(errand->aspect, "count");
    follow_path(counts ? &field : datum, body.json, errand->key != NULL ? errand->key->text : "");
    if (json_is_array(field.json))
        datum_set_number(datum, (gint64)json_array_size(field.json));
    else if (counts)
        datum->instead =
            g_strdup(field.instead != NULL ? field.instead : "something that is not a list");
}

static gboolean read_header(const Exchange *exchange, const char *name, Datum *datum,
                            GError **error)
{
    if (exchange->headers == NULL)
        return fail(error, QA_ERROR_UNSUPPORTED,
                    "the headers of the page's own requests are not kept");
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (guint i = 0; i < exchange->headers->len; i++) {
        const PbPair *header = exchange->headers->pdata[i];
        if (g_ascii_strcasecmp(header->name, name) == 0)
            g_strv_builder_add(builder, header->value);
    }
    g_auto(GStrv) values = g_strv_builder_end(builder);
    datum->is_absent = *values == NULL;
    datum->text = *values != NULL ? g_strjoinv(", ", values) : NULL;
    return TRUE;
}

/* Without its charset. */
static gboolean read_type(const Exchange *exchange, Datum *datum, GError **error)
{
    if (!read_header(exchange, "content-type", datum, error))
        return FALSE;
    if (datum->text != NULL)
        datum->text[strcspn(datum->text, ";")] = '\0';
    datum->any_case = TRUE;
    return TRUE;
}

static gboolean read_aspect(const RunningErrand *run, Exchange *exchange, Datum *datum,
                            GError **error)
{
    const char *aspect = run->errand->aspect;
    gboolean of_response = g_str_equal(run->errand->source, "response");
    if (of_response && exchange->status == 0)
        datum->instead = g_strdup("that no answer came");
    else if (g_str_equal(aspect, "status"))
        datum_set_number(datum, exchange->status);
    else if (g_str_equal(aspect, "method"))
        datum->text = g_strdup(exchange->method);
    else if (g_str_equal(aspect, "time") && exchange->duration_ms < 0)
        return fail(error, QA_ERROR_UNSUPPORTED, "only a request that the test sends is timed");
    else if (g_str_equal(aspect, "time"))
        datum_set_number(datum, exchange->duration_ms);
    else if (g_str_equal(aspect, "header"))
        return read_header(exchange, run->errand->key->text, datum, error);
    else if (g_str_equal(aspect, "type"))
        return read_type(exchange, datum, error);
    else if (!exchange_read_body(run, exchange, of_response, error))
        return FALSE;
    else if (g_str_equal(aspect, "body"))
        datum_set_body(datum, of_response ? exchange->received : exchange->sent);
    else
        read_field(run, of_response ? exchange->received : exchange->sent, datum);
    return TRUE;
}

static char *name_aspect(const PbErrand *errand)
{
    gboolean counts = g_str_equal(errand->aspect, "count");
    if (errand->key != NULL && !key_is(errand->aspect, "status|body"))
        return g_strdup_printf("%s\"%s\" in the %s", counts ? "the number of " : "",
                               errand->key->text, errand->source);
    return g_strdup_printf("the %s's %s", errand->source,
                           counts                                ? "number of items"
                           : g_str_equal(errand->aspect, "time") ? "time in ms"
                                                                 : errand->aspect);
}

static PbFailure *conclude(RunningErrand *run)
{
    Exchange *exchange = exchange_last(run->test);
    g_auto(Datum) datum = {name_aspect(run->errand)};
    g_autoptr(GError) error = NULL;
    exchange_note_mention(run, exchange);
    if (!read_aspect(run, exchange, &datum, &error))
        return failure_from_error(error);
    if (run->errand->key != NULL && datum.text != NULL && !json_is_object(datum.json) &&
        !json_is_array(datum.json))
        credentials_learn_named(run->job->credentials, run->errand->key->text, datum.text);
    PbFailure *failure = g_str_equal(run->errand->aspect, "time")
                             ? datum_conclude_against(run, &datum, run->errand->duration_ms)
                             : datum_conclude(run, &datum);
    if (failure != NULL || exchange->id != NULL)
        exchange_attach(run, exchange, exchange->id != NULL ? "" : NULL);
    return failure;
}

static PbFailure *choose_and_conclude(RunningErrand *run)
{
    PbFailure *failure = traffic_choose(run);
    return failure != NULL ? failure : conclude(run);
}

PbFailure *exchange_read(RunningErrand *run)
{
    const PbErrand *errand = run->errand;
    const Exchange *last = exchange_last(run->test);
    if (errand->address != NULL)
        return errand_await(run, choose_and_conclude);
    gboolean is_stale = last != NULL && last->deeds != run->test->deeds &&
                        errand->chore == PB_CHORE_CHECK && traffic_is_newer(run);
    if (last != NULL && !is_stale)
        return conclude(run);
    PbFailure *failure =
        failure_new(PB_CAUSE_TEST, "It is not clear which %s is meant: %s.", errand->source,
                    is_stale ? "the page has sent requests since the last one"
                             : "the test has sent no request");
    set_text(&failure->hint, "Send a request first, or name one of the page's, as in: the response "
                             "to \"/api/vans\".");
    return failure;
}
