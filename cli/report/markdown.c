/* A run's summary, short enough for a comment on a pull request. */
#include "cli/report/output.h"
#include "cli/report/reporter.h"
#include "common/clock.h"
#include "coordinator/results/run_report.h"

/* GitHub takes 65,536 characters in a comment. */
#define MAX_BYTES 50000
#define LONGEST_TEXT 300

typedef struct {
    Reporter reporter;
    const char *path;
} MarkdownReporter;

/* In a code span nothing is markup, a link or a mention. Only a longer fence can hold backticks. */
static void add_code(GString *output, const char *text)
{
    g_autofree char *valid = g_strdelimit(g_utf8_make_valid(text, -1), "\r\n\t", ' ');
    glong length = g_utf8_strlen(valid, -1);
    g_autofree char *shown = g_utf8_substring(valid, 0, MIN(length, LONGEST_TEXT));
    gsize longest = 0;
    for (const char *at = shown; (at = strchr(at, '`')) != NULL; at += strspn(at, "`"))
        longest = MAX(longest, strspn(at, "`"));
    g_autofree char *fence = g_strnfill(longest + 1, '`');
    const char *gap = longest > 0 || *shown == '\0' ? " " : "";
    g_string_append_printf(output, "%s%s%s%s%s%s", fence, gap, shown,
                           length > LONGEST_TEXT ? "…" : "", gap, fence);
}

static void add_fact(GString *output, const char *label, const char *text)
{
    if (*text == '\0')
        return;
    g_string_append_printf(output, "  - %s: ", label);
    add_code(output, text);
    g_string_append_c(output, '\n');
}

static void add_reasons(GString *output, const PbTestResult *result)
{
    const PbFailure *failure = result->failure;
    const PbAnalysis *analysis = result->analysis;
    if (result->failed_step != NULL) {
        g_autofree char *label = g_strdup_printf("Step %u", result->failed_step->index + 1);
        add_fact(output, label, result->failed_step->text);
    }
    if (failure != NULL)
        add_fact(output, "Error", failure->message);
    if (analysis == NULL)
        return;
    if (failure == NULL || !g_str_equal(analysis->cause, failure->message))
        add_fact(output, "Cause", analysis->cause);
    for (gsize i = 0; i < analysis->n_earlier; i++) {
        g_autofree char *line = trouble_line(analysis->earlier[i]);
        add_fact(output, "Earlier", line);
    }
}

static void add_test(GString *output, const char *link, gsize index, const PbTestResult *result)
{
    g_autofree char *place = g_strdup_printf("%s:%u", result->info->file,
                                             result->failed_step != NULL ? result->failed_step->line
                                                                         : result->info->line);
    g_string_append(output, "- **");
    add_code(output, result->info->name);
    g_string_append(output, "** in ");
    add_code(output, place);
    if (result->analysis != NULL)
        g_string_append_printf(output, " · class: %s",
                               enum_word(&pb_blame__descriptor, result->analysis->blame));
    if (*link != '\0')
        g_string_append_printf(output, " · [details](<%s/tests/%zu>)", link, index);
    g_string_append_c(output, '\n');
    add_reasons(output, result);
}

/* Returns: (nullable): NULL for a result that needs nobody's attention. */
static const char *heading_of(const PbTestResult *result)
{
    if (result->outcome == PB_OUTCOME_FAILED || result->outcome == PB_OUTCOME_TIMEOUT)
        return result_is_forgiven(result) ? "Failed in quarantine" : "Failed";
    if (result->outcome == PB_OUTCOME_ERROR)
        return "Not judged";
    return result->outcome == PB_OUTCOME_FLAKY    ? "Flaky"
           : result->outcome == PB_OUTCOME_HEALED ? "Healed"
                                                  : NULL;
}

static void add_section(GString *output, const RunView *view, const char *heading)
{
    guint count = 0, left_out = 0;
    for (gsize i = 0; i < view->report->n_tests; i++) {
        const PbTestResult *result = view->report->tests[i]->result;
        if (g_strcmp0(heading_of(result), heading) != 0)
            continue;
        if (count++ == 0)
            g_string_append_printf(output, "\n### %s\n\n", heading);
        if (output->len < MAX_BYTES)
            add_test(output, view->link != NULL ? view->link : "", i, result);
        else
            left_out++;
    }
    if (left_out > 0)
        g_string_append_printf(output, "- %u more, for which there is no room here\n", left_out);
}

static void add_head(GString *output, const PbRun *run, const char *link)
{
    g_autofree char *totals = run_totals_line(run);
    g_autofree char *time = duration_format(run_duration_ms(run));
    g_string_append_printf(output, "## %s %s\n\nRun ",
                           run->outcome == PB_OUTCOME_PASSED ? "✅" : "❌", totals);
    if (link != NULL && *link != '\0')
        g_string_append_printf(output, "[`%s`](<%s>)", run->id, link);
    else
        add_code(output, run->id);
    if (*run->build_tag != '\0') {
        g_string_append(output, " of build ");
        add_code(output, run->build_tag);
    }
    if (*run->rerun_of != '\0') {
        g_string_append(output, ", a rerun of ");
        add_code(output, run->rerun_of);
        g_string_append_c(output, ',');
    }
    g_string_append_printf(output, " took %s.\n", time);
}

static gboolean markdown_finish(Reporter *reporter, const RunView *view, GError **error)
{
    static const char *const headings[] = {"Failed", "Not judged", "Failed in quarantine", "Flaky",
                                           "Healed"};
    g_autoptr(GString) output = g_string_new(NULL);
    add_head(output, view->report->run, view->link);
    for (gsize i = 0; i < G_N_ELEMENTS(headings); i++)
        add_section(output, view, headings[i]);
    return output_write(((MarkdownReporter *)reporter)->path, output->str, (gssize)output->len,
                        error);
}

Reporter *markdown_reporter_new(const char *path)
{
    static const ReporterOps ops = {.finish = markdown_finish};
    return g_memdup2(&(MarkdownReporter){{&ops}, path}, sizeof(MarkdownReporter));
}
