/* /api/runs/ID/timeline: what ran when, and on which node. */
#include "coordinator/store/queries.h"
#include "coordinator/web/pages.h"

#define MAX_BARS 2000

typedef struct {
    int test_index;
    const char *name, *node;
    gint64 started_ms, finished_ms;
    PbOutcome outcome;
} Bar;

typedef struct {
    Database *database;
    gint64 key;
    json_t *bars;
} Timeline;

/* A pass has the colour of its verdict, which alone can say that it was flaky. */
static PbOutcome shown_outcome(PbOutcome own, PbOutcome verdict)
{
    return outcome_is_pass(own) && outcome_is_pass(verdict) ? verdict : own;
}

static void add_bar(const Timeline *timeline, Bar bar)
{
    g_autofree char *name = g_utf8_make_valid(bar.name, -1);
    g_autofree char *node = g_utf8_make_valid(bar.node, -1);
    json_array_append_new(timeline->bars,
                          json_pack("{si ss ss sI sI ss}", "index", bar.test_index, "name", name,
                                    "node", node, "startedMs", (json_int_t)bar.started_ms,
                                    "finishedMs", (json_int_t)bar.finished_ms, "outcome",
                                    enum_word(&pb_outcome__descriptor, bar.outcome)));
}

static gboolean is_full(const Timeline *timeline)
{
    return json_array_size(timeline->bars) >= MAX_BARS;
}

/* A suite is one job, so its members' times are in their events. */
static void add_members(const Timeline *timeline, int first_test, int count)
{
    for (int index = first_test; index < first_test + count && !is_full(timeline); index++) {
        g_autoptr(PbTestReport) test = query_test(timeline->database, timeline->key, index);
        for (gsize i = 0; i < test->n_tries; i++) {
            const PbTry *try = test->tries[i];
            gboolean is_open = try->result == NULL && *try->interrupted == '\0' &&
                               i == test->n_tries - 1 &&
                               test->result->outcome == PB_OUTCOME_UNSPECIFIED;
            add_bar(timeline, (Bar){index, test->result->info->name, try->node, try->started_ms,
                                    is_open ? 0 : try->updated_ms,
                                    try->result != NULL
                                        ? shown_outcome(try->result->outcome, test->result->outcome)
                                    : is_open ? PB_OUTCOME_UNSPECIFIED
                                              : PB_OUTCOME_ERROR});
        }
    }
}

gboolean api_timeline(PageRequest *request, GError **error)
{
    Database *database = request->visit.database;
    Timeline timeline = {database};
    g_autoptr(PbRun) run = request_run(request, &timeline.key, error);
    if (run == NULL)
        return FALSE;
    timeline.bars = json_array();
    g_autoptr(GHashTable) suites = g_hash_table_new(NULL, NULL);
    g_autoptr(Rows) rows = database_query(
        database,
        "SELECT first_test, node, started_ms, finished_ms, outcome, (SELECT test_count FROM jobs "
        "WHERE jobs.run = ?1 AND jobs.job_index = earliest.job_index), (SELECT name FROM tests "
        "WHERE tests.run = ?1 AND test_index = first_test), (SELECT tests.outcome FROM tests "
        "WHERE tests.run = ?1 AND test_index = first_test) FROM (SELECT * FROM attempts "
        "WHERE run = ?1 ORDER BY started_ms, job_index LIMIT ?2) AS earliest "
        "ORDER BY started_ms, job_index",
        "li", timeline.key, MAX_BARS);
    while (!is_full(&timeline) && database_next_row(database, rows)) {
        int first_test = database_column_int(rows, 0), test_count = database_column_int(rows, 5);
        if (test_count < 2)
            add_bar(
                &timeline,
                (Bar){first_test, database_column_text(rows, 6), database_column_text(rows, 1),
                      database_column_int64(rows, 2), database_column_int64(rows, 3),
                      shown_outcome(database_column_int(rows, 4), database_column_int(rows, 7))});
        else if (g_hash_table_add(suites, GINT_TO_POINTER(first_test + 1)))
            add_members(&timeline, first_test, test_count);
    }
    return request_answer(
        request, json_pack("{so sb}", "attempts", timeline.bars, "truncated", is_full(&timeline)));
}
