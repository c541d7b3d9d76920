/* What the page itself has sent and received. */
#include "agent/runner/errands/api/api.h"

#define LISTED_REQUESTS 5

static Exchange *exchange_of(const json_t *entry)
{
    Exchange *exchange = g_new(Exchange, 1);
    *exchange = (Exchange){g_strdup(json_text_at(entry, "method")),
                           g_strdup(json_text_at(entry, "url")),
                           g_strdup(json_text_at(entry, "id")),
                           .status = (long)json_number_at(entry, "status"),
                           .duration_ms = -1,
                           .is_earlier = json_flag_at(entry, "earlier")};
    return exchange;
}

gboolean exchange_read_body(const RunningErrand *run, Exchange *exchange, gboolean of_response,
                            GError **error)
{
    GBytes **body = of_response ? &exchange->received : &exchange->sent;
    if (*body != NULL)
        return TRUE;
    g_autoptr(json_t) answer =
        errand_inspect(run, "body", exchange->id, of_response ? "response" : "request", error);
    if (answer == NULL)
        return FALSE;
    gsize size = 0;
    guchar *data = g_base64_decode(json_text_at(answer, "base64"), &size);
    *body = g_bytes_new_take(data, size);
    exchange_learn_body(run, *body);
    return TRUE;
}

gboolean traffic_is_newer(const RunningErrand *run)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PbFailure) failure =
        run->test->session->opened ? execution_look(run->execution) : NULL;
    g_autoptr(json_t) all =
        run->test->session->opened ? errand_inspect(run, "traffic", "", "", &error) : NULL;
    for (gsize i = 0; i < json_array_size(all); i++)
        if (json_flag_at(json_array_get(all, i), "call"))
            return TRUE;
    return FALSE;
}

static gboolean has_body(const RunningErrand *run, Exchange *exchange, GError **error)
{
    g_autofree char *expected = errand_reveal(run, run->errand->value->text, error);
    if (expected == NULL || !exchange_read_body(run, exchange, FALSE, error))
        return FALSE;
    g_auto(Datum) body = {0};
    datum_set_body(&body, exchange->sent);
    return datum_compares(&body, run->errand->comparison, FALSE, expected, error);
}

static gboolean fits(const RunningErrand *run, Exchange *exchange, GError **error)
{
    const PbErrand *errand = run->errand;
    /* A browser asks leave by itself. */
    if (*errand->method != '\0' ? !g_str_equal(errand->method, exchange->method)
                                : g_str_equal(exchange->method, "OPTIONS"))
        return FALSE;
    return errand->chore != PB_CHORE_TRAFFIC ||
           ((errand->status == 0 || errand->status == exchange->status) &&
            (!g_str_equal(errand->aspect, "answered") || exchange->status != 0) &&
            (errand->value == NULL || has_body(run, exchange, error)));
}

static gboolean denies(const PbErrand *errand)
{
    return errand->chore == PB_CHORE_TRAFFIC && errand->negated;
}

/* Returns: (transfer none): the set of found_key() for each request that a check has found. */
static GHashTable *found_requests(RunningTest *test)
{
    if (g_datalist_get_data(&test->kept, "found") == NULL)
        g_datalist_set_data_full(&test->kept, "found",
                                 g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                                 (GDestroyNotify)g_hash_table_unref);
    return g_datalist_get_data(&test->kept, "found");
}

/* Returns: (transfer full). Two users' browsers may use the same IDs. */
static char *found_key(const RunningErrand *run, const char *id)
{
    return g_strdup_printf("%p %s", (void *)run->test->session, id);
}

/* A request that a check has found does not count against what the test has done since. */
static gboolean is_left_out(const RunningErrand *run, const json_t *entry)
{
    const PbErrand *errand = run->errand;
    gboolean is_earlier = json_flag_at(entry, "earlier");
    g_autofree char *key = found_key(run, json_text_at(entry, "id"));
    return (is_earlier && g_str_equal(errand->state, "recent")) ||
           ((is_earlier || g_str_equal(errand->aspect, "another")) &&
            g_hash_table_contains(found_requests(run->test), key));
}

/* Adds the others to @seen. Returns: (transfer full) (nullable): the latest that fits. */
static Exchange *find_latest(const RunningErrand *run, GString *seen, GError **error)
{
    g_autofree char *glob = errand_reveal(run, run->errand->address->text, error);
    if (glob != NULL && *glob == '\0')
        fail(error, QA_ERROR_NOT_FOUND, "the address is empty, so the check would prove nothing");
    g_autoptr(json_t) all =
        *error == NULL
            ? errand_inspect(run, "traffic", glob, denies(run->errand) ? "test" : "", error)
            : NULL;
    for (gsize i = json_array_size(all), listed = 0; *error == NULL && i-- > 0;) {
        if (is_left_out(run, json_array_get(all, i)))
            continue;
        g_autoptr(Exchange) exchange = exchange_of(json_array_get(all, i));
        if (fits(run, exchange, error))
            return g_steal_pointer(&exchange);
        if (listed++ >= LISTED_REQUESTS)
            continue;
        g_auto(Datum) body = {0};
        if (exchange->sent != NULL)
            datum_set_body(&body, exchange->sent);
        g_autofree char *sent = errand_excerpt(run, body.text != NULL ? body.text : "", 200);
        g_string_append_printf(seen, "%s%s %s%s%s (status %ld)", seen->len > 0 ? ", " : "",
                               exchange->method, exchange->url, *sent != '\0' ? " with " : "", sent,
                               exchange->status);
    }
    return NULL;
}

static char *describe_wanted(const PbErrand *errand)
{
    gboolean whole = errand->chore == PB_CHORE_TRAFFIC;
    GString *said = g_string_new(whole && errand->negated ? "no " : "a ");
    g_string_append_printf(said, "%s%srequest to \"%s\"", errand->method,
                           *errand->method != '\0' ? " " : "", errand->address->text);
    if (whole && errand->value != NULL)
        g_string_append_printf(said, " whose body %s %s",
                               errand->comparison == PB_COMPARISON_IS ? "is" : "contains",
                               errand->value->text);
    if (errand->status != 0)
        g_string_append_printf(said, " with the status %d", errand->status);
    g_string_append(said, denies(errand) && !g_str_equal(errand->state, "recent")
                              ? " in this test"
                              : " since the last action");
    return g_string_free(said, FALSE);
}

PbFailure *traffic_choose(RunningErrand *run)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GString) seen = g_string_new(NULL);
    g_autoptr(Exchange) exchange = find_latest(run, seen, &error);
    if (error != NULL)
        return failure_from_error(error);
    g_autofree char *wanted = describe_wanted(run->errand);
    const PbScreen *screen = run->execution->screen;
    if (exchange == NULL && !denies(run->errand))
        return failure_expecting(wanted, seen->len > 0 ? seen->str : "none");
    if (exchange == NULL && (*screen->pending != '\0' || *screen->expecting != '\0'))
        return failure_new(PB_CAUSE_CHECK, "Expected %s, but the page may yet send one: %s.",
                           wanted, *screen->pending != '\0' ? screen->pending : screen->expecting);
    if (exchange == NULL)
        return NULL;
    set_textf(&run->record->witness, "%s %s, with the status %ld", exchange->method, exchange->url,
              exchange->status);
    exchange_attach(run, exchange, "");
    if (denies(run->errand)) {
        PbFailure *failure = failure_expecting(wanted, run->record->witness);
        if (exchange->is_earlier)
            set_text(&failure->hint, "It came before the last action. If that is as it should be, "
                                     "end the step with \"since the last action\".");
        return failure;
    }
    g_hash_table_add(found_requests(run->test), found_key(run, exchange->id));
    exchange_keep(run, g_steal_pointer(&exchange));
    return NULL;
}

PbFailure *traffic_check(RunningErrand *run)
{
    return errand_await(run, traffic_choose);
}
