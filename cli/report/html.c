/* The dashboard's view of one run, with its data and evidence, as one file. */
#include "cli/report/output.h"
#include "cli/report/reporter.h"
#include "cli/report/terminal.h"
#include "common/clock.h"
#include "common/names.h"
#include "coordinator/results/analysis.h"
#include "coordinator/results/unpacking.h"
#include "proto/blob_client.h"
#include "proto/methods.h"

#define MAX_EVIDENCE_BYTES (150 << 20)
#define MAX_COMPARISONS 200

typedef struct {
    Reporter reporter;
    const char *path;
    Connection *connection;
} HtmlReporter;

typedef struct {
    Connection *connection;
    GString *html;
    GHashTable *added;
    gsize evidence_bytes;
    GError *error; /* Why some evidence is left out. */
} Document;

/* Takes @value. Each is parsed only when a page needs it. */
static void add_data(GString *html, const char *id, json_t *value)
{
    g_autoptr(json_t) owned = value;
    g_autofree char *text = json_write(owned);
    g_autofree char *tag = g_markup_printf_escaped("<script type=application/json id=\"%s\">", id);
    g_string_append(html, tag);
    for (const char *at = text; *at != '\0'; at++) {
        if (*at == '<')
            g_string_append(html, "\\u003c");
        else
            g_string_append_c(html, *at);
    }
    g_string_append(html, "</script>\n");
}

typedef enum {
    AS_BYTES,
    AS_SCREEN,
    AS_SKETCHES,
} Form;

static json_t *download(Document *document, const char *digest, Form form)
{
    Connection *connection = document->connection;
    if (form == AS_SCREEN) {
        g_autoptr(PbScreen) screen = screen_download(connection, digest, &document->error);
        return screen != NULL ? message_to_json(screen) : NULL;
    }
    g_autoptr(GBytes) bytes =
        blob_get_bytes(connection->channel, connection->project, digest, &document->error);
    if (bytes == NULL)
        return NULL;
    if (form == AS_SKETCHES) {
        g_autoptr(PbSketches) sketches = unpack_sketches(bytes, &document->error);
        return sketches != NULL ? message_to_json(sketches) : NULL;
    }
    g_autofree char *encoded =
        g_base64_encode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    return json_string(encoded);
}

/* Takes @value, which may be NULL. */
static void add_if_room(Document *document, const char *id, json_t *value)
{
    gsize before = document->html->len;
    if (value != NULL)
        add_data(document->html, id, value);
    if ((document->evidence_bytes += document->html->len - before) > MAX_EVIDENCE_BYTES) {
        g_string_truncate(document->html, before);
        fail(&document->error, QA_ERROR_EXHAUSTED,
             "it holds at most 150 MB of evidence. `agent-qa runs download` saves all of it");
    }
}

static void add_blob(Document *document, const char *digest, Form form)
{
    if (*digest == '\0' || document->error != NULL ||
        !g_hash_table_add(document->added, g_strdup(digest)))
        return;
    json_t *value = download(document, digest, form);
    /* Most of a node's fields say nothing. */
    if (form != AS_BYTES)
        json_drop_defaults(json_at(value, form == AS_SCREEN ? "nodes" : "screens"));
    add_if_room(document, digest, value);
}

/* In the order in which they get room. */
typedef enum {
    LAST_STEPS,
    OTHER_STEPS,
    TRACES,
    VIDEOS
} Pass;

static void add_pictures(Document *document, const PbStepResult *step)
{
    add_blob(document, step->screenshot, AS_BYTES);
    for (gsize i = 0; i < step->n_attachments; i++)
        add_blob(document, step->attachments[i]->digest, AS_BYTES);
    for (gsize i = 0; i < step->n_likenesses; i++) {
        add_blob(document, step->likenesses[i]->before_digest, AS_BYTES);
        add_blob(document, step->likenesses[i]->after_digest, AS_BYTES);
        add_blob(document, step->likenesses[i]->difference_digest, AS_BYTES);
    }
}

static void add_try(Document *document, const PbTry *try, Pass pass)
{
    for (gsize i = try->n_steps; pass <= OTHER_STEPS && i-- > 0;) {
        add_pictures(document, try->steps[i]);
        add_blob(document, try->steps[i]->screen, AS_SCREEN);
        if (pass == LAST_STEPS)
            break;
    }
    if (pass == TRACES)
        add_blob(document, try->trace, AS_BYTES);
    if (pass == VIDEOS && try->result != NULL && try->result->video != NULL)
        add_blob(document, try->result->video->digest, AS_BYTES);
}

static void add_last_pass(Document *document, const PbRun *run, guint index, guint step_index)
{
    PbRunName name = PB_RUN_NAME__INIT;
    name.project = run->project;
    name.run_id = run->id;
    PbTestName test = PB_TEST_NAME__INIT;
    test.run = &name;
    test.test_index = index;
    g_autoptr(GError) ignored = NULL;
    g_autoptr(PbLastPass) found = rpc_unary(document->connection->channel, &runs_find_last_pass,
                                            &test, deadline_in_ms(CALL_TIMEOUT_MS), &ignored);
    if (found == NULL || found->passed == NULL)
        return;
    g_autofree char *id = g_strdup_printf("last-pass-%u", index);
    add_if_room(document, id, message_to_json(found));
    add_blob(document, found->passed->sketches, AS_SKETCHES);
    if (step_index < found->passed->n_steps)
        add_blob(document, found->passed->steps[step_index]->screenshot, AS_BYTES);
}

static void add_comparisons(Document *document, const PbRunReport *report)
{
    for (guint i = 0, count = 0;
         i < report->n_tests && count < MAX_COMPARISONS && document->error == NULL; i++) {
        const PbTry *failed = find_failed_try(report->tests[i]);
        if (failed == NULL || failed->result->failed_step == NULL)
            continue;
        add_last_pass(document, report->run, i, failed->result->failed_step->index);
        count++;
    }
}

static void add_archives(Document *document, const PbTestReport *test, gsize index)
{
    for (gsize i = 0; i < test->n_tries && document->error == NULL; i++) {
        g_autofree char *id = g_strdup_printf("har-%zu-%zu", index, i);
        add_if_room(document, id,
                    har_download(document->connection, test->tries[i], &document->error));
    }
}

static gboolean went_wrong(const PbTestReport *test)
{
    return test->result->outcome != PB_OUTCOME_PASSED;
}

static void add_evidence(Document *document, const PbRunReport *report, gboolean wrong, Pass pass)
{
    for (gsize i = 0; i < report->n_tests; i++) {
        const PbTestReport *test = report->tests[i];
        for (gsize j = 0; went_wrong(test) == wrong && j < test->n_tries; j++)
            add_try(document, test->tries[j], pass);
        if (wrong && went_wrong(test) && pass == TRACES)
            add_archives(document, test, i);
    }
}

static void add_run(Document *document, const PbRunReport *report)
{
    add_data(document->html, "report", message_to_json(report));
    /* What explains a failure goes in first, in case there is no room for all. */
    for (int wrong = TRUE; wrong >= FALSE; wrong--) {
        for (Pass pass = LAST_STEPS; pass <= VIDEOS; pass++) {
            add_evidence(document, report, wrong, pass);
            if (wrong && pass == OTHER_STEPS)
                add_comparisons(document, report);
        }
    }
}

/* A page opened from a file cannot load modules, except through an import map of data: URLs. */
static void add_program(GString *html, const char *nonce)
{
    g_autoptr(json_t) modules = json_object();
    g_autoptr(GRegex) folders = g_regex_new(" from \"\\.[\\w./]*/", 0, 0, NULL);
    for (const Asset *file = dashboard_files; file->path != NULL; file++) {
        if (g_str_has_suffix(file->path, ".css"))
            g_string_append_printf(html, "<style nonce=%s>%s</style>\n", nonce, file->start);
        if (!g_str_has_suffix(file->path, ".js"))
            continue;
        g_autofree char *source =
            g_regex_replace_literal(folders, file->start, -1, 0, " from \"", 0, NULL);
        g_autofree char *encoded = g_base64_encode((guchar *)source, strlen(source));
        g_autofree char *name = g_path_get_basename(file->path);
        json_object_set_new(modules, name, json_sprintf("data:text/javascript;base64,%s", encoded));
    }
    g_autofree char *map = json_write(modules);
    g_string_append_printf(html,
                           "<script type=importmap nonce=%s>{\"imports\":%s}</script>\n"
                           "<script type=module nonce=%s>import \"report.js\";</script>\n",
                           nonce, map, nonce);
}

static gboolean html_finish(Reporter *reporter, const RunView *view, GError **error)
{
    const HtmlReporter *self = (HtmlReporter *)reporter;
    g_autofree char *nonce = random_name("");
    g_autoptr(GString) html = g_string_new(asset_find(dashboard_files, "report.html")->start);
    g_string_replace(html, "{nonce}", nonce, 0);
    add_program(html, nonce);
    g_autoptr(GHashTable) added = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Document document = {self->connection, html, added};
    add_run(&document, view->report);
    if (document.error != NULL)
        warn("the HTML report lacks some evidence: %s", document.error->message);
    g_clear_error(&document.error);
    if (!output_write(self->path, html->str, (gssize)html->len, error))
        return FALSE;
    g_printerr("Report: %s\n", self->path);
    return TRUE;
}

Reporter *html_reporter_new(const char *path, Connection *connection)
{
    static const ReporterOps ops = {.finish = html_finish};
    const HtmlReporter reporter = {{&ops}, path != NULL ? path : DEFAULT_HTML_REPORT, connection};
    return g_memdup2(&reporter, sizeof reporter);
}
