#include "coordinator/store/history/run_lists.h"

#include "common/search.h"
#include "coordinator/store/queries.h"

#define RUNS_AT_ONCE 250
/* To look through this many tests costs about as much as through one run. */
#define TESTS_PER_RUN 20
/* A run's key is reserved a little before or after its time is taken. */
#define KEY_ORDER_SLACK_MS (60 * 60 * 1000)

/* SQL cannot ignore the case of every script, so texts are matched here. */
typedef struct {
    Database *database;
    const char *project;
    const PbListRunsRequest *request;
    Search *label, *test, *target;
    gint64 first_key, last_key; /* No finished run outside these has such a test. */
    gint64 budget;
} Filter;

static void filter_clear(Filter *filter)
{
    search_free(filter->label);
    search_free(filter->test);
    search_free(filter->target);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Filter, filter_clear)

static Filter filter_of(Database *database, const char *project, const PbListRunsRequest *request)
{
    return (Filter){database,
                    project,
                    request,
                    search_new(request->label),
                    search_new(request->test),
                    search_new(request->target),
                    0,
                    G_MAXINT64};
}

static gboolean asks_for_test(const Filter *filter)
{
    return !search_is_empty(filter->test) || !search_is_empty(filter->target);
}

/* @rows starts with a test's ID, name and target. */
static gboolean is_wanted_test(const Filter *filter, Rows *rows)
{
    return (g_str_equal(database_column_text(rows, 0), filter->request->test) ||
            search_finds(filter->test, database_column_text(rows, 1))) &&
           search_finds(filter->target, database_column_text(rows, 2));
}

static void narrow_by_test(Filter *filter)
{
    /* These runs' tests are not all in test_names yet. */
    filter->first_key = database_execute(
        filter->database, "SELECT coalesce(min(run), ?) FROM summings", "l", G_MAXINT64);
    filter->last_key = filter->first_key < G_MAXINT64 ? G_MAXINT64 - 1 : 0;
    g_autoptr(Rows) rows = database_query(
        filter->database,
        "SELECT id, name, target, first_run, last_run FROM test_names WHERE ? IN ('', project)",
        "s", filter->project);
    while (database_next_row(filter->database, rows)) {
        if (!is_wanted_test(filter, rows))
            continue;
        filter->first_key = MIN(filter->first_key, database_column_int64(rows, 3));
        filter->last_key = MAX(filter->last_key, database_column_int64(rows, 4));
    }
}

static gboolean has_test(Filter *filter, gint64 key)
{
    g_autoptr(Rows) rows = database_query(
        filter->database, "SELECT id, name, target FROM tests WHERE run = ?", "l", key);
    for (guint seen = 1; database_next_row(filter->database, rows); seen++) {
        if (is_wanted_test(filter, rows))
            return TRUE;
        filter->budget -= seen % TESTS_PER_RUN == 0;
    }
    return FALSE;
}

#define COLUMNS "key, id, labels, created_ms, outcome"
enum {
    KEY,
    ID,
    LABELS,
    CREATED_MS,
    OUTCOME
};

static gboolean is_wanted(Filter *filter, Rows *rows)
{
    const PbListRunsRequest *request = filter->request;
    gint64 key = database_column_int64(rows, KEY);
    PbOutcome outcome = database_column_int(rows, OUTCOME);
    return database_column_int64(rows, CREATED_MS) >= request->since_ms &&
           (request->outcome == PB_OUTCOME_UNSPECIFIED || request->outcome == outcome) &&
           (!request->unfinished || outcome == PB_OUTCOME_UNSPECIFIED) &&
           search_finds(filter->label, database_column_text(rows, LABELS)) &&
           (!asks_for_test(filter) || ((outcome == PB_OUTCOME_UNSPECIFIED ||
                                        (key >= filter->first_key && key <= filter->last_key)) &&
                                       has_test(filter, key)));
}

static void add_run(const Filter *filter, Rows *rows, GPtrArray *runs)
{
    PbRun *run = query_run(filter->database, "", database_column_text(rows, ID), NULL, NULL);
    if (run != NULL)
        g_ptr_array_add(runs, run);
}

/* Each combination has its own text, so that it can use its own index. */
static Rows *ask_for_runs(const Filter *filter, gint64 above, gint64 below, gboolean upwards)
{
    const PbListRunsRequest *request = filter->request;
    gboolean by_outcome = request->unfinished || request->outcome != PB_OUTCOME_UNSPECIFIED;
    g_autofree char *sql = g_strdup_printf(
        "SELECT " COLUMNS " FROM runs WHERE key > ?1 AND key < ?2 AND %s = ?3 AND %s = ?4 "
        "ORDER BY key %s LIMIT " G_STRINGIFY(RUNS_AT_ONCE),
        *filter->project != '\0' ? "project" : "''", by_outcome ? "outcome" : "0",
        upwards ? "ASC" : "DESC");
    return database_query(filter->database, g_intern_string(sql), "llsi", above, below,
                          filter->project, request->outcome);
}

/* Looks at the runs between the keys @above and @below, from one end. */
static void scan(Filter *filter, gint64 above, gint64 below, gboolean upwards, RunPage *page)
{
    const PbListRunsRequest *request = filter->request;
    guint limit = request->limit > 0 ? MIN(request->limit, 1000) : 20;
    g_autofree char *last_added = NULL;
    for (guint count = RUNS_AT_ONCE; count == RUNS_AT_ONCE;) {
        g_autoptr(Rows) rows = ask_for_runs(filter, above, below, upwards);
        for (count = 0; database_next_row(filter->database, rows); count++) {
            gint64 created_ms = database_column_int64(rows, CREATED_MS);
            if (!upwards && created_ms < request->since_ms - KEY_ORDER_SLACK_MS)
                return;
            *(upwards ? &above : &below) = database_column_int64(rows, KEY);
            gboolean wanted = is_wanted(filter, rows);
            if (wanted && page->runs->len == limit) {
                page->last_seen = g_steal_pointer(&last_added);
                return;
            }
            if (wanted) {
                add_run(filter, rows, page->runs);
                g_free(last_added);
                last_added = g_strdup(database_column_text(rows, ID));
            }
            if (--filter->budget <= 0) {
                page->last_seen = g_strdup(database_column_text(rows, ID));
                page->gave_up_at_ms = created_ms;
                return;
            }
        }
    }
}

/* Narrows the keys to those of the runs that may have the test: any unfinished one may. */
static void skip_runs_without_test(Filter *filter, gint64 *above, gint64 *below)
{
    narrow_by_test(filter);
    g_autoptr(Rows) rows = database_query(
        filter->database, "SELECT min(key), max(key) FROM runs WHERE outcome = 0", "");
    database_next_row(filter->database, rows);
    gint64 first = database_column_int64(rows, 0), last = database_column_int64(rows, 1);
    *above = MAX(*above, MIN(filter->first_key, first != 0 ? first : G_MAXINT64) - 1);
    *below = MIN(*below, MAX(filter->last_key, last) + 1);
}

gboolean run_page_find(RunPage *page, Database *database, const char *project,
                       const PbListRunsRequest *request, gint64 most_runs, GError **error)
{
    *page = (RunPage){g_ptr_array_new_with_free_func(message_free)};
    gboolean upwards = *request->after_run_id != '\0';
    const char *edge = upwards ? request->after_run_id : request->before_run_id;
    gint64 above = 0, below = G_MAXINT64;
    g_autoptr(PbRun) at_edge =
        *edge != '\0' ? query_run(database, project, edge, upwards ? &above : &below, error) : NULL;
    if (*edge != '\0' && at_edge == NULL)
        return FALSE;
    g_auto(Filter) filter = filter_of(database, project, request);
    filter.budget = most_runs;
    if (asks_for_test(&filter))
        skip_runs_without_test(&filter, &above, &below);
    scan(&filter, above, below, upwards, page);
    for (guint i = 0, count = page->runs->len; upwards && i < count / 2; i++) {
        gpointer run = page->runs->pdata[i];
        page->runs->pdata[i] = page->runs->pdata[count - 1 - i];
        page->runs->pdata[count - 1 - i] = run;
    }
    return database_check(database, error);
}

GPtrArray *run_page_find_further(const RunPage *page, Database *database, const char *project,
                                 const PbListRunsRequest *request)
{
    GPtrArray *runs = g_ptr_array_new_with_free_func(message_free);
    g_autofree char *start = g_strstrip(g_strdup(request->label));
    if (page->gave_up_at_ms == 0 || *start == '\0' || *request->after_run_id != '\0')
        return runs;
    g_autofree char *id = g_strconcat(g_str_has_prefix(start, "r_") ? "" : "r_", start, NULL);
    g_auto(Filter) filter = filter_of(database, project, request);
    g_autoptr(Rows) rows = database_query(
        database,
        "SELECT " COLUMNS " FROM runs WHERE key IN (SELECT key FROM (SELECT key FROM runs WHERE "
        "id >= ?1 AND id < ?1 || '~' LIMIT 100) AS by_id UNION SELECT key FROM (SELECT key FROM "
        "runs WHERE build != '' AND build >= ?2 AND build < ?2 || '~' LIMIT 100) AS by_build) "
        "AND key + 0 < (SELECT key FROM runs WHERE id = ?3) AND ?4 IN ('', project) "
        "ORDER BY key DESC LIMIT 25",
        "ssss", id, start, page->last_seen, project);
    while (database_next_row(database, rows))
        if (is_wanted(&filter, rows))
            add_run(&filter, rows, runs);
    return runs;
}

void run_page_clear(RunPage *page)
{
    g_clear_pointer(&page->runs, g_ptr_array_unref);
    g_clear_pointer(&page->last_seen, g_free);
}
