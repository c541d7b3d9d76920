#include "coordinator/store/history.h"

#include "common/error.h"
#include "coordinator/results/analysis.h"
#include "coordinator/store/queries.h"

#define KEY_LENGTH 16

char *history_key(const char *project, const PbJob *job, const PbTestInfo *info)
{
    gboolean has_id = *info->id != '\0';
    /* A test that fails on one browser and passes on another is not flaky. */
    const char *browser = job->browser != NULL ? job->browser->name : "";
    const char *device = job->device != NULL ? job->device->name : "";
    g_autofree char *whole =
        g_strjoin("\n", project, info->target, browser, device, info->suite_name,
                  has_id ? info->id : info->file, has_id ? "" : info->name, NULL);
    char *key = g_compute_checksum_for_string(G_CHECKSUM_SHA256, whole, -1);
    key[KEY_LENGTH] = '\0';
    return key;
}

gint64 history_revision(const PbTest *test)
{
    guint hash = 0;
    for (gsize i = 0; i < test->n_steps; i++)
        hash = hash * 31 + g_str_hash(test->steps[i]->text);
    return hash;
}

enum {
    KEY,
    REVISION,
    RECENT,
    UNEDITED,
    FINGERPRINT
};

/* Its one row has the columns above, which are empty for a test with no history. */
static Rows *ask_for_past(Database *database, gint64 run_key, guint test_index)
{
    return database_query(database,
                          "SELECT history, tests.revision, recent, "
                          "CASE WHEN histories.revision = tests.revision THEN unedited ELSE 0 END, "
                          "histories.fingerprint FROM tests LEFT JOIN histories ON key = history "
                          "WHERE run = ? AND test_index = ?",
                          "li", run_key, test_index);
}

static Rows *read_past(Database *database, gint64 run_key, guint test_index)
{
    Rows *rows = ask_for_past(database, run_key, test_index);
    database_next_row(database, rows);
    return rows;
}

static const char *last_of(const char *recent, gsize count)
{
    return recent + strlen(recent) - MIN(count, strlen(recent));
}

void history_judge(Database *database, gint64 run_key, guint test_index, gboolean tried_before,
                   PbTestResult *result)
{
    g_clear_pointer(&result->analysis, message_free);
    gboolean passed = outcome_is_pass(result->outcome);
    if (passed ? !tried_before && result->outcome != PB_OUTCOME_FLAKY
               : !outcome_is_failure(result->outcome))
        return;
    g_autoptr(PbTestReport) test = query_test(database, run_key, test_index);
    /* A try that its environment ended says nothing about the test. */
    if (passed && find_failed_try(test) != NULL)
        result->outcome = PB_OUTCOME_FLAKY;
    else if (result->outcome == PB_OUTCOME_FLAKY)
        result->outcome = PB_OUTCOME_PASSED;
    g_autoptr(Rows) rows = read_past(database, run_key, test_index);
    const Past past = {
        last_of(database_column_text(rows, RECENT), database_column_int(rows, UNEDITED)),
        database_column_text(rows, FINGERPRINT),
    };
    result->analysis = analyse(result, test, &past);
}

gboolean history_counts(const PbTestResult *verdict)
{
    return verdict->info != NULL && verdict->outcome <= PB_OUTCOME_ERROR &&
           (outcome_is_pass(verdict->outcome) || outcome_is_failure(verdict->outcome));
}

/* @rows is on the test's past. */
static void add_verdict(Database *database, const char *project, gint64 run_key,
                        const PbEvent *event, Rows *rows)
{
    const PbTestResult *verdict = event->verdict;
    PbOutcome outcome = verdict->outcome;
    const PbAnalysis *analysis = verdict->analysis;
    if (analysis != NULL && analysis->blame == PB_BLAME_ENVIRONMENT)
        outcome = PB_OUTCOME_ERROR;
    g_autofree char *recent = g_strdup_printf(
        "%s%d", last_of(database_column_text(rows, RECENT), RECENT_VERDICTS - 1), outcome);
    int unedited = MIN(database_column_int(rows, UNEDITED) + 1, RECENT_VERDICTS);
    database_execute(
        database,
        "INSERT INTO histories VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) "
        "ON CONFLICT (key) DO UPDATE SET (name, recent, unedited, recoveries, failing, quarantined, "
        "revision, last_run, last_ms, duration_ms, fingerprint, info) = "
        "(?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14)",
        "ssssiiiillllsm", database_column_text(rows, KEY), project, verdict->info->name, recent,
        unedited, count_recoveries(last_of(recent, unedited)), outcome_is_failure(outcome),
        verdict->info->quarantined, database_column_int64(rows, REVISION), run_key, event->time_ms,
        verdict->duration_ms,
        analysis != NULL && outcome != PB_OUTCOME_ERROR ? analysis->fingerprint
                                                        : database_column_text(rows, FINGERPRINT),
        verdict->info);
}

void history_add(Database *database, const char *project, gint64 run_key, const GPtrArray *verdicts)
{
    PbEvent *const *events = (PbEvent **)verdicts->pdata;
    g_autofree Rows **pasts = g_new(Rows *, verdicts->len);
    for (guint i = 0; i < verdicts->len; i++)
        pasts[i] = ask_for_past(database, run_key, events[i]->test_index);
    g_autoptr(GHashTable) added = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < verdicts->len; i++) {
        g_autoptr(Rows) rows = pasts[i];
        database_next_row(database, rows);
        /* The same test again: what was read is out of date. */
        if (!g_hash_table_add(added, g_strdup(database_column_text(rows, KEY)))) {
            rows_free(rows);
            rows = read_past(database, run_key, events[i]->test_index);
        }
        add_verdict(database, project, run_key, events[i], rows);
    }
}

#define COLUMNS "key, info, last_ms, duration_ms, recent, recoveries"

static PbHistory *read_history(Database *database, Rows *rows)
{
    PbHistory *history = pb_history_new();
    set_text(&history->key, database_column_text(rows, 0));
    history->info = database_column_message(database, rows, 1, &pb_test_info__descriptor);
    history->last_ms = database_column_int64(rows, 2);
    history->duration_ms = database_column_int64(rows, 3);
    for (const char *digit = database_column_text(rows, 4); *digit != '\0'; digit++)
        APPEND(history, recent, *digit - '0');
    history->recoveries = database_column_int(rows, 5);
    history->flaky = history->recoveries >= FLAKY_RECOVERIES;
    return history;
}

PbHistory *history_find(Database *database, const char *project, const char *key, GError **error)
{
    g_autoptr(Rows) rows = database_query(
        database, "SELECT " COLUMNS " FROM histories WHERE key = ? AND ? IN ('', project)", "ss",
        key, project);
    if (database_next_row(database, rows))
        return read_history(database, rows);
    fail(error, QA_ERROR_NOT_FOUND, "that test has no verdict in a run that counts");
    return NULL;
}

#define FLAKY "recoveries >= " G_STRINGIFY(FLAKY_RECOVERIES)
#define FILTERED \
    "FROM histories WHERE ?1 IN ('', project) AND (?2 = '%%' OR name LIKE ?2 ESCAPE '\\') AND " \
    "CASE ?3 WHEN 1 THEN " FLAKY " WHEN 2 THEN failing != 0 WHEN 3 THEN quarantined != 0 " \
    "ELSE TRUE END"
/* Only keys are sorted, so that a late page costs little more than the first. */
#define PAGE_BY(order) \
    "SELECT " COLUMNS " FROM histories WHERE key IN (SELECT key " FILTERED " ORDER BY " order \
    ", name, key LIMIT ?4 OFFSET ?5) ORDER BY " order ", name, key"

PbHistoryList *history_list(Database *database, const char *project,
                            const PbListHistoriesRequest *request, GError **error)
{
    static const char *const states[] = {"", "flaky", "failing", "quarantined"};
    int state = 0;
    while (state < (int)G_N_ELEMENTS(states) && !g_str_equal(states[state], request->state))
        state++;
    gboolean slowest = g_str_equal(request->order, "slowest");
    if (state == G_N_ELEMENTS(states) || !(slowest || *request->order == '\0')) {
        fail(error, QA_ERROR_INVALID,
             "a state is flaky, failing or quarantined, and the one other order is slowest");
        return NULL;
    }
    g_autofree char *pattern = query_pattern(request->search);
    g_autoptr(PbHistoryList) list = pb_history_list_new();
    list->total =
        database_execute(database, "SELECT count(*) " FILTERED, "ssi", project, pattern, state);
    g_autoptr(Rows) rows = database_query(
        database, slowest ? PAGE_BY("-duration_ms") : PAGE_BY("-failing * 100 - recoveries"),
        "ssiil", project, pattern, state, request->limit > 0 ? MIN(request->limit, 1000) : 50,
        (gint64)request->offset);
    while (database_next_row(database, rows))
        APPEND(list, histories, read_history(database, rows));
    return database_check(database, error) ? g_steal_pointer(&list) : NULL;
}
