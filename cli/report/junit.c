#include "cli/report/output.h"
#include "cli/report/reporter.h"
#include "cli/report/xml.h"
#include "coordinator/results/run_report.h"

typedef struct {
    Reporter reporter;
    const char *path;
} Junit;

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
    append_xml(xml, "      <failure message=\"%s\" type=\"%s\">", message,
               outcome_is_failure(result->outcome) ? "TestFailure" : "Unfinished");
    append_xml(xml, "Test: %s\nFile: %s:%u\nFailure summary: %s\n", result->info->name,
               result->info->file, step != NULL ? step->line : result->info->line, message);
    if (step != NULL)
        append_xml(xml, "Failed step %u: %s\nDuration: %.3fs\nError: %s\n", step->index + 1,
                   step->text, seconds(step->duration_ms), message);
    for (gsize i = 0; result->failure != NULL && i < result->failure->n_within; i++)
        append_xml(xml, "Within: %s (%s)\n", result->failure->within[i]->value,
                   result->failure->within[i]->name);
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
    for (gsize i = 0; i < try->n_hooks; i++) {
        const PbHookResult *hook = try->hooks[i];
        if (outcome_is_failure(hook->outcome))
            append_xml(xml, "In %s: %s\n%s%s\n", hook->phase, hook->error, hook->standard_output,
                       hook->standard_error);
    }
    g_string_append(xml, "</system-out>\n");
}

static gboolean is_skipped(const PbTestResult *result)
{
    /* A CI server would fail the build for a <failure>, whatever the exit code. */
    return result_is_forgiven(result) || result->outcome == PB_OUTCOME_SKIPPED;
}

static gboolean is_failed(const PbTestResult *result)
{
    return !outcome_is_pass(result->outcome) && !is_skipped(result);
}

/* Of every try, since each may have left something behind. Returns: (transfer container) */
static GPtrArray *failed_teardowns(const PbTestReport *test)
{
    GPtrArray *hooks = g_ptr_array_new();
    for (gsize i = 0; i < test->n_tries && !result_is_forgiven(test->result); i++)
        for (gsize j = 0; j < test->tries[i]->n_hooks; j++) {
            PbHookResult *hook = test->tries[i]->hooks[j];
            if (outcome_is_failure(hook->outcome) && g_str_equal(hook->phase, "teardown"))
                g_ptr_array_add(hooks, hook);
        }
    return hooks;
}

static const char *class_of(const PbTestInfo *info)
{
    return *info->suite_name != '\0' ? info->suite_name : info->file;
}

/* As cases of their own, since they change no verdict. */
static void append_teardowns(GString *xml, const PbTestReport *test)
{
    const PbTestInfo *info = test->result->info;
    g_autoptr(GPtrArray) hooks = failed_teardowns(test);
    for (guint i = 0; i < hooks->len; i++) {
        const PbHookResult *hook = hooks->pdata[i];
        append_xml(xml,
                   "    <testcase name=\"%s (teardown: %s)\" classname=\"%s\" time=\"%.3f\" "
                   "file=\"%s\">\n"
                   "      <error message=\"%s\" type=\"TeardownFailure\">%s%s</error>\n"
                   "    </testcase>\n",
                   info->name, hook->name, class_of(info), seconds(hook->duration_ms), info->file,
                   hook->error, hook->standard_output, hook->standard_error);
    }
}

static void append_test(GString *xml, const RunView *view, guint index)
{
    const PbTestReport *test = view->report->tests[index];
    const PbTestResult *result = test->result;
    const PbTestInfo *info = result->info;
    const char *outcome = enum_word(&pb_outcome__descriptor, result->outcome);
    append_xml(xml, "    <testcase name=\"%s\" classname=\"%s\" time=\"%.3f\" file=\"%s\">\n",
               info->name, class_of(info), seconds(result->duration_ms), info->file);
    if (is_skipped(result))
        append_xml(xml, "      <skipped message=\"%s\">%s</skipped>\n",
                   result_is_forgiven(result) ? "failed in quarantine" : outcome,
                   result->failure != NULL ? result->failure->message : "");
    else if (is_failed(result))
        append_failure(xml, view, index);
    else if (result->outcome != PB_OUTCOME_PASSED)
        append_xml(xml, "      <properties><property name=\"%s\" value=\"true\"/></properties>\n",
                   outcome);
    if (test->n_tries > 0)
        append_steps(xml, test_report_last_try(test));
    g_string_append(xml, "    </testcase>\n");
    append_teardowns(xml, test);
}

typedef struct {
    guint tests, failures, errors, skipped;
    gint64 duration_ms;
} Totals;

/* Of the tests from @first up to @end. */
static Totals count(const PbRunReport *report, guint first, guint end)
{
    Totals totals = {0};
    for (guint i = first; i < end; i++) {
        const PbTestResult *result = report->tests[i]->result;
        g_autoptr(GPtrArray) teardowns = failed_teardowns(report->tests[i]);
        totals.tests += 1 + teardowns->len;
        totals.failures += is_failed(result);
        totals.errors += teardowns->len;
        totals.skipped += is_skipped(result);
        totals.duration_ms += result->duration_ms;
    }
    return totals;
}

static void append_totals(GString *xml, Totals totals)
{
    append_xml(xml, " tests=\"%u\" failures=\"%u\" errors=\"%u\" skipped=\"%u\" time=\"%.3f\"",
               totals.tests, totals.failures, totals.errors, totals.skipped,
               seconds(totals.duration_ms));
}

/* A suite, or a lone test. Returns: the index of the test after it. */
static guint append_suite(GString *xml, const RunView *view, guint first)
{
    const PbRunReport *report = view->report;
    const PbTestInfo *info = report->tests[first]->result->info;
    gboolean lone = *info->suite_name == '\0';
    guint end = first + 1;
    while (!lone && end < report->n_tests &&
           g_str_equal(report->tests[end]->result->info->suite_name, info->suite_name))
        end++;
    append_xml(xml, "  <testsuite name=\"%s\"", lone ? info->name : info->suite_name);
    append_totals(xml, count(report, first, end));
    if (lone)
        append_xml(xml, " file=\"%s\"", info->file);
    g_string_append(xml, ">\n");
    for (guint i = first; i < end; i++)
        append_test(xml, view, i);
    g_string_append(xml, "  </testsuite>\n");
    return end;
}

/* For a run that did not pass, though no test is to blame. */
static void append_run(GString *xml, const PbRun *run)
{
    g_string_append(xml, "  <testsuite name=\"The run\"");
    append_totals(xml, (Totals){.tests = 1, .failures = 1});
    append_xml(xml,
               ">\n    <testcase name=\"The run\" classname=\"agent-qa\" time=\"0.000\">\n"
               "      <failure message=\"%s\" type=\"Unfinished\"/>\n"
               "    </testcase>\n  </testsuite>\n",
               run->outcome == PB_OUTCOME_FAILED
                   ? "A failure in quarantine kept other tests from running."
                   : "The run was stopped before its end.");
}

static gboolean junit_finish(Reporter *reporter, const RunView *view, GError **error)
{
    g_autoptr(GString) xml = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                                          "<testsuites name=\"agent-qa\"");
    Totals totals = count(view->report, 0, view->report->n_tests);
    gboolean looks_green = totals.failures == 0 && view->report->run->outcome != PB_OUTCOME_PASSED;
    totals.tests += looks_green;
    totals.failures += looks_green;
    append_totals(xml, totals);
    g_string_append(xml, ">\n");
    for (guint next = 0; next < view->report->n_tests;)
        next = append_suite(xml, view, next);
    if (looks_green)
        append_run(xml, view->report->run);
    g_string_append(xml, "</testsuites>\n");
    return output_write(((Junit *)reporter)->path, xml->str, (gssize)xml->len, error);
}

Reporter *junit_reporter_new(const char *path)
{
    static const ReporterOps ops = {.finish = junit_finish};
    Junit *junit = g_new(Junit, 1);
    *junit = (Junit){{&ops}, path};
    return &junit->reporter;
}
