#include "coordinator/store/history/history.h"

#include "coordinator/results/analysis.h"
#include "coordinator/store/queries.h"

#define KEY_LENGTH 16

char *history_name(const PbTestInfo *info)
{
    const char *mark = g_strrstr(info->name, " (repeat ");
    const char *digits = mark != NULL ? mark + strlen(" (repeat ") : "";
    return g_str_equal(digits + strspn(digits, "0123456789"), ")")
               ? g_strndup(info->name, mark - info->name)
               : g_strdup(info->name);
}

char *history_key(const char *project, const PbJob *job, const PbTestInfo *info)
{
    gboolean has_id = *info->id != '\0';
    /* A test that fails on one browser and passes on another is not flaky. */
    const char *browser = job->browser != NULL ? job->browser->name : "";
    const char *device = job->device != NULL ? job->device->name : "";
    g_autofree char *name = history_name(info);
    g_autofree char *whole =
        g_strjoin("\n", project, info->target, browser, device, info->suite_name,
                  has_id ? info->id : info->file, has_id ? "" : name,
                  *info->row != '\0' ? info->row : NULL, NULL);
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

gboolean history_must_judge(const PbTestResult *result, gboolean tried_before)
{
    return outcome_is_pass(result->outcome) ? tried_before || result->outcome == PB_OUTCOME_FLAKY
                                            : outcome_is_failure(result->outcome);
}

void history_judge(Database *database, gint64 run_key, guint test_index, PbTestResult *result)
{
    gboolean passed = outcome_is_pass(result->outcome);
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

typedef struct {
    int judged, failures, flaky;
    gboolean failing; /* The last that was judged. */
} Record;

static Record add_up(const char *recent)
{
    Record record = {0};
    for (; *recent != '\0'; recent++) {
        PbOutcome outcome = *recent - '0';
        if (outcome == PB_OUTCOME_ERROR)
            continue;
        record.judged++;
        record.failing = outcome_is_failure(outcome);
        record.failures += record.failing;
        record.flaky += outcome == PB_OUTCOME_FLAKY;
    }
    return record;
}

/* @rows is on the test's past. */
static void add_verdict(Database *database, const char *project, gint64 run_key,
                        const PbEvent *event, Rows *rows)
{
    const PbTestResult *verdict = event->verdict;
    const PbAnalysis *analysis = verdict->analysis;
    g_autofree char *recent = g_strdup_printf(
        "%s%d", last_of(database_column_text(rows, RECENT), RECENT_VERDICTS - 1), verdict->outcome);
    int unedited = MIN(database_column_int(rows, UNEDITED) + 1, RECENT_VERDICTS);
    Record record = add_up(recent);
    int judged = MAX(record.judged, 1);
    g_autofree char *name = history_name(verdict->info);
    PbTestInfo info = *verdict->info;
    info.name = name;
    gboolean has_own_cause = analysis != NULL && *analysis->fingerprint != '\0' &&
                             analysis->blame != PB_BLAME_ENVIRONMENT;
    database_execute(
        database,
        "INSERT INTO histories VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0) "
        "ON CONFLICT (key) DO UPDATE SET (name, recent, unedited, recoveries, failing, quarantined, "
        "revision, last_run, last_ms, duration_ms, fingerprint, info, failures, unreliability, "
        "replaced) = (?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, 0)",
        "ssssiiiillllsmii", database_column_text(rows, KEY), project, name, recent, unedited,
        count_recoveries(last_of(recent, unedited)), record.failing, verdict->info->quarantined,
        database_column_int64(rows, REVISION), run_key, event->time_ms, verdict->duration_ms,
        has_own_cause ? analysis->fingerprint : database_column_text(rows, FINGERPRINT), &info,
        record.failures, (1000000 * record.failures + 999 * record.flaky) / judged);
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
