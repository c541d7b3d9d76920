#include "agent/runner/evidence/trace.h"

#include "agent/runner/secrets/redactor.h"
#include "common/clock.h"
#include "common/formats/gzip.h"

#define SNAPSHOT_TIMEOUT_MS 5000
/* Past these the oldest snapshots go, since a failure comes last, and new sheets are left out. */
#define MAX_SNAPSHOTS_BYTES (48 << 20)
#define MAX_SHEETS_BYTES (8 << 20)
#define MAX_ACTIONS 10000
#define NONE (-1)

struct Trace {
    const Session *session;
    json_t *actions, *steps;
    json_t *open_action; /* Borrowed: the latest, until the page after it has been seen. */
    gboolean was_blocked;
    GPtrArray *snapshots; /* As JSON text, which is far smaller. NULL once dropped. */
    guint dropped;
    gsize snapshot_bytes, sheet_bytes;
    int current;    /* The snapshot of the latest look, if one has been taken. */
    json_t *tokens; /* As keys: what the pages held in hidden fields. */
    json_t *sheets; /* The text of each style element, to its number. */
};

Trace *trace_new(const Session *session)
{
    Trace trace = {session,
                   json_array(),
                   json_object(),
                   .current = NONE,
                   .sheets = json_object(),
                   .tokens = json_object(),
                   .snapshots = g_ptr_array_new_with_free_func(g_free)};
    return g_memdup2(&trace, sizeof trace);
}

void trace_free(Trace *trace)
{
    json_decref(trace->actions);
    json_decref(trace->steps);
    json_decref(trace->sheets);
    json_decref(trace->tokens);
    g_ptr_array_unref(trace->snapshots);
    g_free(trace);
}

static void share_sheet(Trace *trace, json_t *state)
{
    const char *text = json_text_at(state, "text");
    if (json_object_get(trace->sheets, text) == NULL && trace->sheet_bytes < MAX_SHEETS_BYTES) {
        trace->sheet_bytes += strlen(text);
        json_object_set_new(trace->sheets, text,
                            json_integer((json_int_t)json_object_size(trace->sheets)));
    }
    json_object_set(state, "sheet", json_object_get(trace->sheets, text));
    json_object_del(state, "text");
}

/* Which fields hold a secret is known only now. A code may have a digit in each. */
static void prepare(Trace *trace, json_t *snapshot)
{
    const json_t *tokens = json_at(snapshot, "tokens");
    for (gsize i = 0; i < json_array_size(tokens); i++)
        json_object_set_new(trace->tokens, json_string_value(json_array_get(tokens, i)),
                            json_true());
    json_object_del(snapshot, "tokens");
    const json_t *rows = json_at(snapshot, "rows");
    for (gsize i = 0; i < json_array_size(rows); i++) {
        json_t *state = json_array_get(json_array_get(rows, i), 3);
        if (json_at(state, "value") != NULL &&
            sightings_include_field(trace->session->job->sightings,
                                    (guint64)json_integer_value(json_at(state, "ref"))))
            json_object_set_new(state, "value", json_string("••••••••"));
        if (json_at(state, "text") != NULL)
            share_sheet(trace, state);
        prepare(trace, json_at(state, "document"));
    }
}

/* Takes @text. Returns: its number. */
static int keep_snapshot(Trace *trace, char *text)
{
    GPtrArray *kept = trace->snapshots;
    if (kept->len > 0 && g_strcmp0(kept->pdata[kept->len - 1], text) == 0) {
        g_free(text);
        return (int)kept->len - 1;
    }
    g_ptr_array_add(kept, text);
    trace->snapshot_bytes += strlen(text);
    while (trace->snapshot_bytes > MAX_SNAPSHOTS_BYTES) {
        g_autofree char *oldest = g_steal_pointer(&kept->pdata[trace->dropped++]);
        trace->snapshot_bytes -= strlen(oldest);
    }
    return (int)kept->len - 1;
}

static json_t *current_snapshot(Trace *trace)
{
    Driver *driver = trace->session->driver;
    const RunningJob *job = trace->session->job;
    g_autoptr(GError) ignored = NULL;
    /* Text can be masked, but not what a script has drawn. */
    g_autoptr(json_t) snapshot =
        trace->current == NONE && driver != NULL && driver->ops->snapshot != NULL &&
                !sightings_are_stale(job->sightings)
            ? driver->ops->snapshot(driver, masker_is_empty(job->masker),
                                    deadline_in_ms(SNAPSHOT_TIMEOUT_MS), &ignored)
            : NULL;
    if (snapshot != NULL) {
        prepare(trace, snapshot);
        trace->current = keep_snapshot(trace, json_write(snapshot));
    }
    return json_integer(trace->current);
}

void trace_follow(Trace *trace, const Session *session)
{
    if (trace != NULL)
        trace->session = session;
}

void trace_see(Trace *trace)
{
    if (trace == NULL)
        return;
    trace->current = NONE;
    if (trace->open_action != NULL)
        json_object_set_new(g_steal_pointer(&trace->open_action), "after", current_snapshot(trace));
}

static json_t *last_action(const Trace *trace)
{
    return json_array_get(trace->actions, json_array_size(trace->actions) - 1);
}

void trace_begin_action(Trace *trace, guint step_index, const PbAction *action)
{
    if (trace == NULL)
        return;
    /* An action that something blocks is tried over and over, and is listed once. */
    if (trace->was_blocked && json_number_at(last_action(trace), "step") == step_index)
        json_array_remove(trace->actions, json_array_size(trace->actions) - 1);
    if (json_array_size(trace->actions) == MAX_ACTIONS)
        json_array_remove(trace->actions, 0);
    g_autoptr(json_t) said = message_to_json(action);
    json_t *before = current_snapshot(trace);
    json_array_append_new(
        trace->actions, json_pack("{si sO sO sO sO so si sI}", "step", step_index, "verb",
                                  json_at(said, "verb"), "target", json_at(said, "target"), "text",
                                  json_at(said, "text"), "ref", json_at(said, "ref"), "before",
                                  before, "after", NONE, "startedMs", (json_int_t)wall_clock_ms()));
}

void trace_end_action(Trace *trace, const GError *error)
{
    if (trace == NULL)
        return;
    json_t *action = last_action(trace);
    json_int_t took_ms = wall_clock_ms() - json_integer_value(json_at(action, "startedMs"));
    g_autofree char *problem = g_utf8_make_valid(error != NULL ? error->message : "", -1);
    json_object_update_new(action, json_pack("{sI ss}", "durationMs", took_ms, "error", problem));
    trace->was_blocked = error_is(error, QA_ERROR_ABORTED);
    trace->open_action = trace->was_blocked ? NULL : action;
    trace->current = NONE;
}

void trace_close_step(Trace *trace, guint step_index)
{
    if (trace == NULL)
        return;
    g_autofree char *key = g_strdup_printf("%u", step_index);
    json_object_set_new(trace->steps, key, current_snapshot(trace));
}

static json_t *list_sheets(const Trace *trace)
{
    json_t *texts = json_array(), *number = NULL;
    const char *text = NULL;
    json_object_foreach (trace->sheets, text, number)
        json_array_append_new(texts, json_string(text));
    return texts;
}

/* One at a time, since all of them would take far more room as trees. */
static void write_snapshots(const Trace *trace, Redactor *redactor, GString *output)
{
    for (guint i = 0; i < trace->snapshots->len; i++) {
        const char *text = trace->snapshots->pdata[i];
        g_autoptr(json_t) snapshot =
            text != NULL ? json_parse_exactly(text, strlen(text), NULL) : NULL;
        redact_snapshot(redactor, snapshot);
        g_autofree char *written = snapshot != NULL ? json_write(snapshot) : NULL;
        g_string_append(output, i > 0 ? "," : "");
        g_string_append(output, written != NULL ? written : "null");
    }
}

static void teach_credentials(const Trace *trace, const json_t *traffic, Redactor *redactor)
{
    const char *token = NULL;
    json_t *seen = NULL;
    json_object_foreach (trace->tokens, token, seen)
        redactor_learn(redactor, token);
    const json_t *cookies = json_at(traffic, "cookies");
    for (gsize i = 0; i < json_array_size(cookies); i++)
        redactor_learn(redactor, json_text_at(json_array_get(cookies, i), "value"));
}

GBytes *trace_finish(Trace *trace, gboolean with_requests)
{
    const RunningJob *job = trace->session->job;
    Driver *driver = trace->session->driver;
    if (driver == NULL)
        return NULL;
    g_autoptr(json_t) traffic =
        driver->ops->take_traffic != NULL ? driver->ops->take_traffic(driver) : NULL;
    json_t *requests = json_at(traffic, "requests"), *request = NULL;
    g_autoptr(Redactor) redactor = redactor_new(job->masker, job->spec->target, requests);
    teach_credentials(trace, traffic, redactor);
    if (!with_requests)
        json_object_clear(requests);
    const char *number = NULL;
    json_object_foreach (requests, number, request)
        redact_request(redactor, request);
    json_t *sheets = list_sheets(trace);
    redact_values(redactor, sheets);
    redact_values(redactor, trace->actions);
    g_autoptr(json_t) head =
        json_pack("{sO sO so so so}", "actions", trace->actions, "steps", trace->steps, "sheets",
                  sheets, "requests", requests != NULL ? json_incref(requests) : json_object(),
                  "resources", redact_resources(redactor, json_at(traffic, "resources")));
    g_autofree char *written = json_write(head);
    g_autoptr(GString) output = g_string_new_len(written, (gssize)strlen(written) - 1);
    g_string_append(output, ",\"snapshots\":[");
    write_snapshots(trace, redactor, output);
    g_string_append(output, "]}");
    return gzip_pack(output->str, output->len);
}
