/* /api/insights: finished runs, added up by period. */
#include "common/clock.h"
#include "coordinator/store/history/history_lists.h"
#include "coordinator/store/history/tallies.h"
#include "coordinator/web/pages.h"

#define DAY_MS (24 * HOUR_MS)
#define MAX_PERIODS 400
#define MAX_RUNS 20000
#define MAX_RANKED 5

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

typedef struct {
    const char *project;
    gint64 since_ms, period_ms, count;
    Tally *periods;
} Span;

/* For what tallies cannot tell: runs' attributes, and parts of an hour.
 * Returns: whether there were too many runs. */
static gboolean add_up_runs(Database *database, const Span *span, json_t *scope)
{
    g_autoptr(Rows) rows = database_query(
        database,
        "SELECT summary FROM runs WHERE outcome != 0 AND finished_ms >= ? AND finished_ms < ? "
        "AND counted != 0 AND ? IN ('', project) ORDER BY finished_ms DESC LIMIT ?",
        "llsi", span->since_ms, span->since_ms + span->count * span->period_ms, span->project,
        MAX_RUNS);
    int run_count = 0;
    for (; database_next_row(database, rows); run_count++) {
        g_autoptr(PbRun) run = database_column_message(database, rows, 0, &pb_run__descriptor);
        Tally tally = tally_of_run(run);
        if (!is_in_scope(run, scope))
            tally.of[TALLY_PASSED] = tally.of[TALLY_FAILED] = tally.of[TALLY_ERRORS] = 0;
        gint64 period =
            CLAMP((run->finished_ms - span->since_ms) / span->period_ms, 0, span->count - 1);
        for (gsize i = 0; i < TALLY_COUNT; i++)
            span->periods[period].of[i] += tally.of[i];
    }
    return run_count == MAX_RUNS;
}

static json_t *period_to_json(const Tally *tally, json_int_t start_ms)
{
    static const char *const names[TALLY_COUNT] = {
        "runs",   "timedRuns",   "durationMs",   "passed",   "failed", "flaky",
        "errors", "inputTokens", "outputTokens", "built_in", "cache",  "model"};
    json_t *period = json_pack("{sI s{}}", "startMs", start_ms, "steps");
    for (gsize i = 0; i < TALLY_COUNT; i++)
        json_object_set_new(i < TALLY_BUILT_IN_STEPS ? period : json_at(period, "steps"), names[i],
                            json_integer(tally->of[i]));
    return period;
}

/* Zero for a test that has no place in the list. */
typedef double (*Measure)(const TestTally *test);

/* Between equal counts, the greater share comes first. */
static double with_share(gint64 count, const TestTally *test)
{
    return (double)count + (double)count / (double)(test->passed + test->failed + 1);
}

static double failures_of(const TestTally *test)
{
    return with_share(test->failed, test);
}

static double average_ms_of(const TestTally *test)
{
    return (double)test->duration_ms / (double)MAX(test->passed + test->failed, 1);
}

static json_t *rank(const PageRequest *request, const GArray *tests, Measure measure)
{
    const TestTally *best[MAX_RANKED + 1] = {NULL};
    for (guint i = 0; i < tests->len; i++) {
        const TestTally *test = &g_array_index(tests, TestTally, i);
        gsize at = MAX_RANKED;
        for (; at > 0 && measure(test) > (best[at - 1] != NULL ? measure(best[at - 1]) : 0); at--)
            best[at] = best[at - 1];
        best[at] = test;
    }
    Database *database = request->visit.database;
    PbHistory *histories[MAX_RANKED] = {NULL};
    for (gsize i = 0; i < MAX_RANKED && best[i] != NULL; i++)
        histories[i] = history_find(database, "", best[i]->history, NULL);
    histories_mark_quarantined(histories, MAX_RANKED,
                               request->visit.coordinator->options.mark_quarantined);
    json_t *ranked = json_array();
    for (gsize i = 0; i < MAX_RANKED; i++) {
        g_autoptr(PbHistory) history = histories[i];
        if (history != NULL)
            json_array_append_new(
                ranked, json_pack("{so sI sI sI sI}", "history", history_to_json(database, history),
                                  "passed", (json_int_t)best[i]->passed, "failed",
                                  (json_int_t)best[i]->failed, "flaky", (json_int_t)best[i]->flaky,
                                  "averageMs", (json_int_t)average_ms_of(best[i])));
    }
    return ranked;
}

/* Whether a test is flaky does not depend on the period: the list of tests is asked. */
static json_t *rank_tests(const PageRequest *request, const Span *span, GError **error)
{
    Database *database = request->visit.database;
    PbListHistoriesRequest asked = PB_LIST_HISTORIES_REQUEST__INIT;
    asked.state = "flaky";
    asked.limit = MAX_RANKED;
    g_autoptr(PbHistoryList) list =
        history_list(database, span->project, &asked,
                     request->visit.coordinator->options.mark_quarantined, error);
    if (list == NULL)
        return NULL;
    json_t *flaky = json_array();
    for (gsize i = 0; i < list->n_histories; i++)
        json_array_append_new(flaky, history_to_json(database, list->histories[i]));
    g_autoptr(GArray) tests = tallies_read_tests(database, span->project, span->since_ms);
    return json_pack("{so so so si}", "failing", rank(request, tests, failures_of), "flaky", flaky,
                     "slowest", rank(request, tests, average_ms_of), "flakyTests", list->total);
}

gboolean api_insights(PageRequest *request, GError **error)
{
    Database *database = request->visit.database;
    gint64 now_ms = wall_clock_ms();
    Span span = {request_project(request, error), (now_ms / DAY_MS - 29) * DAY_MS, DAY_MS};
    if (span.project == NULL ||
        !request_number(request, "since", 0, now_ms, &span.since_ms, error) ||
        !request_number(request, "period", 1000, 400 * DAY_MS, &span.period_ms, error))
        return FALSE;
    span.count = (now_ms - span.since_ms) / span.period_ms + 1;
    if (span.count > MAX_PERIODS)
        return fail(error, QA_ERROR_INVALID, "that makes over 400 periods. Ask for longer ones");
    const CoordinatorOptions *options = &request->visit.coordinator->options;
    g_autoptr(json_t) workspace =
        options->describe_workspace != NULL ? options->describe_workspace(NULL) : NULL;
    json_t *scope = json_at(workspace, "config.analytics.passRateScope.attributes");

    g_autofree Tally *periods = span.periods = g_new0(Tally, span.count);
    gboolean truncated = FALSE;
    if (scope == NULL && span.since_ms % HOUR_MS == 0 && span.period_ms % HOUR_MS == 0)
        tallies_read(database, span.project, span.since_ms, span.period_ms, periods, span.count);
    else
        truncated = add_up_runs(database, &span, scope);
    json_t *answer = rank_tests(request, &span, error);
    if (answer == NULL)
        return FALSE;
    json_t *list = json_array();
    for (gint64 i = 0; i < span.count; i++)
        json_array_append_new(list,
                              period_to_json(&periods[i], span.since_ms + i * span.period_ms));
    json_object_update_new(answer, json_pack("{so sb sb}", "periods", list, "scoped", scope != NULL,
                                             "truncated", truncated));
    return request_answer(request, answer);
}
