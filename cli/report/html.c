/* The dashboard's view of one run, with its data and evidence, as one file. */
#include "cli/report/output.h"
#include "cli/report/reporter.h"
#include "cli/report/terminal.h"
#include "common/names.h"
#include "coordinator/results/har.h"
#include "proto/blob_client.h"

#define MAX_EVIDENCE_BYTES (150 << 20)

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

static json_t *download(Document *document, const char *digest, gboolean is_screen)
{
    Connection *connection = document->connection;
    if (is_screen) {
        g_autoptr(PbScreen) screen = screen_download(connection, digest, &document->error);
        return screen != NULL ? message_to_json(screen) : NULL;
    }
    g_autoptr(GBytes) bytes =
        blob_get_bytes(connection->channel, connection->project, digest, &document->error);
    g_autofree char *encoded =
        bytes != NULL ? g_base64_encode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes))
                      : NULL;
    return json_string(encoded);
}

static void add_blob(Document *document, const char *digest, gboolean is_screen)
{
    if (*digest == '\0' || document->error != NULL ||
        !g_hash_table_add(document->added, (char *)digest))
        return;
    json_t *value = download(document, digest, is_screen);
    gsize before = document->html->len;
    if (value != NULL)
        add_data(document->html, digest, value);
    if ((document->evidence_bytes += document->html->len - before) > MAX_EVIDENCE_BYTES) {
        g_string_truncate(document->html, before);
        fail(&document->error, QA_ERROR_EXHAUSTED,
             "it holds at most 150 MB of evidence. `agent-qa runs download` saves all of it");
    }
}

typedef enum {
    PICTURES,
    VIDEOS
} Pass;

static void add_evidence(Document *document, const PbTestReport *test, Pass pass)
{
    for (gsize i = 0; i < test->n_tries; i++) {
        const PbTry *try = test->tries[i];
        for (gsize j = try->n_steps; pass == PICTURES && j-- > 0;) {
            add_blob(document, try->steps[j]->screenshot, FALSE);
            add_blob(document, try->steps[j]->screen, TRUE);
        }
        if (pass == VIDEOS && try->result != NULL && try->result->video != NULL)
            add_blob(document, try->result->video->digest, FALSE);
    }
}

static gboolean went_wrong(const PbTestReport *test)
{
    return test->result->outcome != PB_OUTCOME_PASSED;
}

static void add_run(Document *document, const PbRunReport *report)
{
    add_data(document->html, "report", message_to_json(report));
    for (gsize i = 0; i < report->n_tests; i++) {
        for (gsize j = 0; went_wrong(report->tests[i]) && j < report->tests[i]->n_tries; j++) {
            g_autofree char *id = g_strdup_printf("har-%zu-%zu", i, j);
            add_data(document->html, id, har_of_try(report->tests[i]->tries[j]));
        }
    }
    /* What explains a failure goes in first, in case there is no room for all. */
    for (int wrong = TRUE; wrong >= FALSE; wrong--)
        for (Pass pass = PICTURES; pass <= VIDEOS; pass++)
            for (gsize i = 0; i < report->n_tests; i++)
                if (went_wrong(report->tests[i]) == wrong)
                    add_evidence(document, report->tests[i], pass);
}

/* A page opened from a file cannot load modules, except through an import map of data: URLs. */
static void add_program(GString *html, const char *nonce)
{
    g_autoptr(json_t) modules = json_object();
    for (const Asset *file = dashboard_files; file->path != NULL; file++) {
        if (g_str_has_suffix(file->path, ".css"))
            g_string_append_printf(html, "<style nonce=%s>%s</style>\n", nonce, file->start);
        if (!g_str_has_suffix(file->path, ".js"))
            continue;
        g_autoptr(GString) source = g_string_new(file->start);
        g_string_replace(source, " from \"./", " from \"", 0);
        g_autofree char *encoded = g_base64_encode((guchar *)source->str, source->len);
        json_object_set_new(modules, file->path,
                            json_sprintf("data:text/javascript;base64,%s", encoded));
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
    g_autoptr(GHashTable) added = g_hash_table_new(g_str_hash, g_str_equal);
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
