#include "cli/lsp/last_runs.h"

#include "cli/mend/rewording.h"
#include "cli/report/reporter.h"
#include "common/clock.h"
#include "coordinator/results/run_report.h"
#include "coordinator/results/unpacking.h"
#include "proto/blob_client.h"

#define RUNS_SEARCHED 5
#define LIST_TIMEOUT_MS 2000

struct LastRuns {
    char *root;
    Connection *connection; /* NULL until the project has a store. */
    GHashTable *tries;      /* From a file and a test's name, to a PbTry or NULL. */
    char *stamp;
};

LastRuns *last_runs_new(void)
{
    LastRuns *runs = g_new0(LastRuns, 1);
    runs->tries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, message_free);
    return runs;
}

void last_runs_free(LastRuns *runs)
{
    g_clear_pointer(&runs->connection, connection_close);
    g_hash_table_unref(runs->tries);
    g_free(runs->stamp);
    g_free(runs->root);
    g_free(runs);
}

/* An editor that only opens a file must not make a store. */
static Connection *connect_to(LastRuns *runs, const char *root)
{
    if (g_strcmp0(runs->root, root) != 0) {
        g_clear_pointer(&runs->connection, connection_close);
        g_free(runs->root);
        runs->root = g_strdup(root);
    }
    g_autofree char *store = g_build_filename(root, STATE_DIR, "store.db", NULL);
    g_autoptr(GError) ignored = NULL;
    if (runs->connection == NULL &&
        (connection_endpoint().address != NULL || g_file_test(store, G_FILE_TEST_EXISTS)))
        runs->connection = connection_open(root, 0, &ignored);
    return runs->connection;
}

static PbListRunsResponse *list_runs(Connection *connection, const char *test)
{
    PbListRunsRequest request = PB_LIST_RUNS_REQUEST__INIT;
    request.project = (char *)connection->project;
    request.limit = RUNS_SEARCHED;
    request.test = (char *)test;
    return rpc_unary(connection->channel, &runs_list, &request, deadline_in_ms(LIST_TIMEOUT_MS),
                     NULL);
}

gboolean last_runs_refresh(LastRuns *runs, gboolean is_forced)
{
    /* A fleet is asked only for a new test, and when a file is saved. */
    Connection *connection = runs->root != NULL && connection_endpoint().address == NULL
                                 ? connect_to(runs, runs->root)
                                 : NULL;
    g_autoptr(PbListRunsResponse) latest = connection != NULL ? list_runs(connection, "") : NULL;
    g_autoptr(GString) stamp = g_string_new(NULL);
    for (gsize i = 0; latest != NULL && i < latest->n_runs; i++)
        g_string_append(stamp, latest->runs[i]->finished_ms > 0 ? latest->runs[i]->id : "");
    if (!is_forced && g_strcmp0(stamp->str, runs->stamp) == 0)
        return FALSE;
    g_free(runs->stamp);
    runs->stamp = g_strdup(stamp->str);
    g_hash_table_remove_all(runs->tries);
    return TRUE;
}

/* Of a test's rows or engines, one that failed has the most to say. */
static PbTry *read_last_try(Connection *connection, const char *file, const char *name)
{
    g_autoptr(PbListRunsResponse) listed = list_runs(connection, name);
    PbTry *found = NULL;
    for (gsize i = 0; found == NULL && listed != NULL && i < listed->n_runs; i++) {
        g_autoptr(GError) ignored = NULL;
        g_autoptr(PbRunReport) report =
            listed->runs[i]->finished_ms > 0
                ? connection_read_run(connection, listed->runs[i]->id, &ignored)
                : NULL;
        const PbTry *best = NULL;
        for (gsize j = 0; report != NULL && j < report->n_tests; j++) {
            const PbTestInfo *info = report->tests[j]->result->info;
            const PbTry *try = test_report_last_try(report->tests[j]);
            if (try != NULL && try->result != NULL && try->n_steps > 0 && info != NULL &&
                g_str_equal(info->file, file) && g_str_has_prefix(info->name, name) &&
                (best == NULL || best->result->failure == NULL))
                best = try;
        }
        found = message_copy(best);
    }
    return found;
}

static const PbTry *last_try(LastRuns *runs, const Document *document, const char *name)
{
    g_autofree char *key = g_strconcat(document->path, "\n", name, NULL);
    gpointer try = NULL;
    if (document->keys != &test_file_keys ||
        g_hash_table_lookup_extended(runs->tries, key, NULL, &try))
        return try;
    Connection *connection = connect_to(runs, document->workspace->root);
    try = connection != NULL ? read_last_try(connection, document->file, name) : NULL;
    g_hash_table_insert(runs->tries, g_steal_pointer(&key), try);
    return try;
}

/* Lines move as a file is edited, so a step is known by its words, and by how many before it have
 * the same. Returns: (nullable) */
static const PbStepResult *find_result(const PbTry *try, const Document *document,
                                       const WrittenStep *step)
{
    guint twins = 0;
    for (const WrittenStep *other = STEP_AT(document, 0); other < step; other++)
        twins += other->test == step->test && g_str_equal(other->text, step->text);
    for (gsize i = 0; try != NULL && i < try->n_steps; i++)
        if (is_shown_as(step->text, try->steps[i]->text) && twins-- == 0)
            return try->steps[i];
    return NULL;
}

const PbStepResult *last_runs_failure(LastRuns *runs, const Document *document,
                                      const WrittenStep *step)
{
    const PbTry *try = last_try(runs, document, value_text_at(step->test, "name", document->file));
    const PbStepResult *failed = try != NULL ? try->result->failed_step : NULL;
    if (failed == NULL || failed->failure == NULL || !is_shown_as(step->text, failed->text))
        return NULL;
    const PbStepResult *own = find_result(try, document, step);
    return own != NULL && own->index == failed->index ? failed : NULL;
}

static PbScreen *read_sketch(Connection *connection, const PbTry *try, guint index)
{
    g_autoptr(GError) ignored = NULL;
    g_autoptr(GBytes) blob =
        blob_get_bytes(connection->channel, connection->project, try->sketches, &ignored);
    g_autoptr(PbSketches) sketches = blob != NULL ? unpack_sketches(blob, &ignored) : NULL;
    for (gsize i = sketches != NULL ? MIN(index + 1, sketches->n_of_steps) : 0; i-- > 0;)
        if (sketches->of_steps[i] >= 0 && (gsize)sketches->of_steps[i] < sketches->n_screens)
            return message_copy(sketches->screens[sketches->of_steps[i]]);
    return NULL;
}

PbScreen *last_runs_screen(LastRuns *runs, const Document *document, guint line)
{
    const WrittenStep *step = document->steps->len > 0 ? STEP_AT(document, 0) : NULL;
    for (guint i = 0; i < document->steps->len; i++)
        step = STEP_AT(document, i)->test->place.line <= line + 1 &&
                       (STEP_AT(document, i)->scalar->place.line <= line ||
                        STEP_AT(document, i)->test != step->test)
                   ? STEP_AT(document, i)
                   : step;
    const PbTry *try =
        step != NULL ? last_try(runs, document, value_text_at(step->test, "name", document->file))
                     : NULL;
    if (try == NULL || connect_to(runs, document->workspace->root) == NULL)
        return NULL;
    const PbStepResult *before = NULL;
    for (const WrittenStep *earlier = step + 1; before == NULL && earlier-- > STEP_AT(document, 0);)
        before = earlier->test == step->test ? find_result(try, document, earlier) : NULL;
    before = before != NULL ? before : try->steps[0];
    g_autoptr(GError) ignored = NULL;
    return *before->screen != '\0'  ? screen_download(runs->connection, before->screen, &ignored)
           : *try->sketches != '\0' ? read_sketch(runs->connection, try, before->index)
                                    : NULL;
}
