#include "cli/report/reporter.h"
#include "common/files.h"
#include "proto/run_report.h"

typedef struct {
    Reporter reporter;
    const char *path;
} Junit;

/* Escapes the arguments. XML 1.0 forbids control characters even as references. */
static void G_GNUC_PRINTF(2, 3) append_xml(GString *xml, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *escaped = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_autofree char *valid = g_utf8_make_valid(escaped, -1);
    g_autoptr(GRegex) forbidden = g_regex_new("&#x1?[0-9a-f];|[\\x{FFFE}\\x{FFFF}]", 0, 0, NULL);
    g_autofree char *allowed = g_regex_replace_literal(forbidden, valid, -1, 0, "\uFFFD", 0, NULL);
    g_string_append(xml, allowed);
}

static double seconds(gint64 duration_ms)
{
    return (double)duration_ms / 1000;
}

static void append_failure(GString *xml, const RunView *view, guint index)
{
    const PbTestResult *result = view->report->tests[index]->result;
    const PbStepResult *step = result->failed_step;
    const char *message =
        result->failure != NULL ? result->failure->message : "The run ended before this test did.";
    append_xml(xml, "      <failure message=\"%s\" type=\"TestFailure\">", message);
    append_xml(xml, "Test: %s\nFile: %s:%u\nFailure summary: %s\n", result->info->name,
               result->info->file, step != NULL ? step->line : result->info->line, message);
    if (step != NULL)
        append_xml(xml, "Failed step %u: %s\nDuration: %.3fs\nError: %s\n", step->index + 1,
                   step->text, seconds(step->duration_ms), message);
    g_autofree char *screenshot = run_view_screenshot_path(view, index);
    if (screenshot != NULL)
        append_xml(xml, "Screenshot: %s\n", screenshot);
    g_string_append(xml, "</failure>\n");
}

static void append_steps(GString *xml, const PbTry *try)
{
    g_string_append(xml, "      <system-out>Steps:\n");
    for (gsize i = 0; i < try->n_steps; i++) {
        const PbStepResult *step = try->steps[i];
        g_autofree char *status =
            g_ascii_strup(enum_word(&pb_outcome__descriptor, step->outcome), -1);
        append_xml(xml, "%u. [%s] %s (%.3fs)\n", step->index + 1,
                   outcome_is_failure(step->outcome) ? "FAILED" : status, step->text,
                   seconds(step->duration_ms));
        if (step->failure != NULL)
            append_xml(xml, "   Error: %s\n", step->failure->message);
    }
    g_string_append(xml, "</system-out>\n");
}

static void append_test(GString *xml, const RunView *view, guint index)
{
    const PbTestReport *test = view->report->tests[index];
    const PbTestResult *result = test->result;
    const PbTestInfo *info = result->info;
    gboolean failed = outcome_is_failure(result->outcome);
    gboolean skipped = !failed && !outcome_is_pass(result->outcome);
    append_xml(xml,
               "  <testsuite name=\"%s\" tests=\"1\" failures=\"%d\" skipped=\"%d\" "
               "time=\"%.3f\" file=\"%s\">\n",
               info->name, failed, skipped, seconds(result->duration_ms), info->file);
    append_xml(xml, "    <testcase name=\"%s\" classname=\"%s\" time=\"%.3f\" file=\"%s\">\n",
               info->name, info->file, seconds(result->duration_ms), info->file);
    if (failed)
        append_failure(xml, view, index);
    else if (skipped)
        append_xml(xml, "      <skipped message=\"%s\"/>\n",
                   enum_word(&pb_outcome__descriptor, result->outcome));
    if (test->n_tries > 0)
        append_steps(xml, test_report_last_try(test));
    g_string_append(xml, "    </testcase>\n  </testsuite>\n");
}

static gboolean junit_finish(Reporter *reporter, const RunView *view, GError **error)
{
    const PbRunReport *report = view->report;
    const PbRun *run = report->run;
    gint64 total_ms = 0;
    for (gsize i = 0; i < report->n_tests; i++)
        total_ms += report->tests[i]->result->duration_ms;
    g_autoptr(GString) xml = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    append_xml(xml,
               "<testsuites name=\"agent-qa\" tests=\"%u\" failures=\"%u\" skipped=\"%u\" "
               "time=\"%.3f\">\n",
               run->test_count, run->test_count - run->passed - run->skipped, run->skipped,
               seconds(total_ms));
    for (guint i = 0; i < report->n_tests; i++)
        append_test(xml, view, i);
    g_string_append(xml, "</testsuites>\n");
    return write_file(((Junit *)reporter)->path, xml->str, (gssize)xml->len, error);
}

Reporter *junit_reporter_new(const char *path)
{
    static const ReporterOps ops = {.finish = junit_finish};
    Junit *junit = g_new(Junit, 1);
    *junit = (Junit){{&ops}, path};
    return &junit->reporter;
}
