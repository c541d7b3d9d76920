/* /runs/ID: a run's totals and tests. */
#include "common/clock.h"
#include "coordinator/store/queries.h"
#include "coordinator/web/pages.h"

#define MAX_ROWS 1000

static const char head[] =
    "<!doctype html><html lang=en><meta charset=utf-8>"
    "<meta name=viewport content='width=device-width'>"
    "<style>:root{color-scheme:light dark}"
    "body{font:16px/1.5 system-ui,sans-serif;max-width:60rem;margin:2rem auto;padding:0 1rem}"
    "table{border-collapse:collapse;width:100%}"
    "td,th{text-align:left;padding:.3rem .6rem;border-bottom:1px solid #8884}"
    "h1,td{overflow-wrap:anywhere}.passed,.healed,.flaky{color:#1a8f43}"
    ".failed,.timeout,.error{color:#e0393e}</style>";

/* Escapes every argument. */
G_GNUC_PRINTF(2, 3) static void add_html(GString *page, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *html = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(page, html);
}

static const char *word_for(PbOutcome outcome)
{
    return outcome != PB_OUTCOME_UNSPECIFIED ? enum_word(&pb_outcome__descriptor, outcome)
                                             : "unfinished";
}

static void add_tests(GString *page, Database *database, gint64 key)
{
    g_autoptr(Rows) rows = database_query(
        database,
        "SELECT outcome, name, target, duration_ms FROM tests WHERE run = ? "
        "ORDER BY outcome NOT IN (?, ?, ?), test_index LIMIT ?",
        "liiii", key, PB_OUTCOME_FAILED, PB_OUTCOME_TIMEOUT, PB_OUTCOME_ERROR, MAX_ROWS);
    g_string_append(page, "<table><tr><th>Result<th>Test<th>Target<th>Time");
    while (database_next_row(database, rows)) {
        const char *word = word_for(sqlite3_column_int(rows, 0));
        g_autofree char *name = g_utf8_make_valid(database_column_text(rows, 1), -1);
        g_autofree char *target = g_utf8_make_valid(database_column_text(rows, 2), -1);
        gint64 duration_ms = sqlite3_column_int64(rows, 3);
        g_autofree char *took = duration_ms > 0 ? duration_format(duration_ms) : g_strdup("");
        add_html(page, "<tr><td class='%s'>%s<td>%s<td>%s<td>%s", word, word, name, target, took);
    }
    g_string_append(page, "</table>");
}

gboolean page_run(PageRequest *request, GError **error)
{
    gint64 key = 0;
    g_autoptr(PbRun) run =
        query_run(request->database, request->grant.project, request->rest, &key, error);
    if (run == NULL)
        return FALSE;
    GString *page = g_string_assign(request->body, head);
    request->content_type = "text/html; charset=utf-8";
    const char *word = word_for(run->outcome);
    if (run->finished_ms == 0)
        g_string_append(page, "<meta http-equiv=refresh content=5>");
    add_html(page, "<title>%s: %s</title><h1>%s: <span class='%s'>%s</span></h1>", run->id, word,
             run->id, word, word);
    add_html(page, "<p>%u passed, %u failed, %u skipped, of %u in project %s.", run->passed,
             run->failed, run->skipped, run->test_count, run->project);
    if (run->test_count > MAX_ROWS)
        add_html(page, " The first %d are shown, failures first.", MAX_ROWS);
    add_html(page, "<p>For steps and failures: <code>agent-qa runs overview %s</code></p>",
             run->id);
    add_tests(page, request->database, key);
    return TRUE;
}
