/* /api/insights: finished runs, added up by period. */
#include "common/clock.h"
#include "coordinator/web/pages.h"

#define DAY_MS (G_GINT64_CONSTANT(24) * 60 * 60 * 1000)
#define MAX_PERIODS 400
#define MAX_RUNS 20000
#define TIER_SLOTS 8

typedef struct {
    json_int_t runs, passed, failed, flaky, duration_ms, input_tokens, output_tokens;
    json_int_t steps[TIER_SLOTS];
} Period;

/* @scope is analytics.passRateScope.attributes, and may be NULL. */
static gboolean is_in_scope(const PbRun *run, json_t *scope)
{
    const char *name = NULL;
    const json_t *wanted = NULL;
    json_object_foreach (scope, name, wanted) {
        const char *value = pairs_find(run->attributes, run->n_attributes, name);
        if (value == NULL ||
            !(json_is_string(wanted)
                  ? g_str_equal(value, json_string_value(wanted))
                  : g_regex_match_simple(json_text_at(wanted, "regex"), value, 0, 0)))
            return FALSE;
    }
    return TRUE;
}

static void add_run(Period *period, const PbRun *run, json_t *scope)
{
    period->runs++;
    period->duration_ms += run->finished_ms - run->created_ms;
    period->input_tokens += (json_int_t)run->input_tokens;
    period->output_tokens += (json_int_t)run->output_tokens;
    for (gsize i = 0; i < run->n_tiers; i++)
        period->steps[(guint)run->tiers[i]->tier % TIER_SLOTS] += run->tiers[i]->steps;
    if (!is_in_scope(run, scope))
        return;
    period->passed += run->passed - run->carried;
    period->failed += run->failed;
    period->flaky += run->flaky;
}

static json_t *period_to_json(const Period *period, json_int_t start_ms)
{
    json_t *steps = json_object();
    for (int tier = 0; tier < TIER_SLOTS; tier++)
        if (*enum_word(&pb_tier__descriptor, tier) != '\0')
            json_object_set_new(steps, enum_word(&pb_tier__descriptor, tier),
                                json_integer(period->steps[tier]));
    return json_pack("{sI sI sI sI sI sI sI sI so}", "startMs", start_ms, "runs", period->runs,
                     "passed", period->passed, "failed", period->failed, "flaky", period->flaky,
                     "durationMs", period->duration_ms, "inputTokens", period->input_tokens,
                     "outputTokens", period->output_tokens, "steps", steps);
}

gboolean api_insights(PageRequest *request, GError **error)
{
    Database *database = request->visit.database;
    gint64 now_ms = wall_clock_ms(), since_ms = (now_ms / DAY_MS - 29) * DAY_MS, period_ms = DAY_MS;
    const char *project = request_project(request, error);
    if (project == NULL || !request_number(request, "since", 0, now_ms, &since_ms, error) ||
        !request_number(request, "period", 1000, 400 * DAY_MS, &period_ms, error))
        return FALSE;
    gint64 count = (now_ms - since_ms) / period_ms + 1;
    if (count > MAX_PERIODS)
        return fail(error, QA_ERROR_INVALID, "that makes over 400 periods. Ask for longer ones");
    const CoordinatorOptions *options = &request->visit.coordinator->options;
    g_autoptr(json_t) workspace =
        options->describe_workspace != NULL ? options->describe_workspace(NULL) : NULL;
    json_t *scope = json_at(workspace, "config.analytics.passRateScope.attributes");

    g_autofree Period *periods = g_new0(Period, count);
    g_autoptr(Rows) rows = database_query(
        database,
        "SELECT summary, finished_ms FROM runs WHERE outcome != 0 AND finished_ms BETWEEN ? AND ? "
        "AND counted != 0 AND ? IN ('', project) ORDER BY finished_ms DESC LIMIT ?",
        "llsi", since_ms, now_ms, project, MAX_RUNS);
    int run_count = 0;
    for (; database_next_row(database, rows); run_count++) {
        g_autoptr(PbRun) run = database_column_message(database, rows, 0, &pb_run__descriptor);
        add_run(&periods[(database_column_int64(rows, 1) - since_ms) / period_ms], run, scope);
    }
    json_t *list = json_array();
    for (gint64 i = 0; i < count; i++)
        json_array_append_new(list, period_to_json(&periods[i], since_ms + i * period_ms));
    return request_answer(request, json_pack("{so sb sb}", "periods", list, "scoped", scope != NULL,
                                             "truncated", run_count == MAX_RUNS));
}
