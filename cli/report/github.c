/* Annotations for GitHub Actions. Until they are printed its commands are switched off, since a
 * page may put anything in our output. */
#include "cli/report/reporter.h"
#include "cli/report/terminal.h"
#include "common/names.h"
#include "coordinator/results/run_report.h"

typedef struct {
    Reporter reporter;
    const char *root;
    char token[32];
} Github;

static char *escape(const char *text, gboolean is_property)
{
    GString *escaped = g_string_new(NULL);
    for (; *text != '\0'; text++) {
        if (strchr(is_property ? "%\r\n:," : "%\r\n", *text) != NULL)
            g_string_append_printf(escaped, "%%%02X", *text);
        else
            g_string_append_c(escaped, *text);
    }
    return g_string_free(escaped, FALSE);
}

static void annotate(const Github *github, const char *level, const PbTestResult *result,
                     const char *prefix)
{
    const PbStepResult *step = result->failed_step;
    g_autoptr(GString) text = g_string_new(prefix);
    if (step != NULL)
        g_string_append_printf(text, "Step %u: %s\n", step->index + 1, step->text);
    g_string_append(text, result->failure != NULL ? result->failure->message : "");

    g_autofree char *path = g_build_filename(github->root, result->info->file, NULL);
    g_autofree char *checkout = g_strconcat(g_getenv("GITHUB_WORKSPACE"), "/", NULL);
    g_autofree char *file =
        escape(checkout != NULL && g_str_has_prefix(path, checkout) ? path + strlen(checkout)
                                                                    : result->info->file,
               TRUE);
    g_autofree char *title = escape(result->info->name, TRUE);
    g_autofree char *message = escape(text->str, FALSE);
    say(STYLE_PLAIN, "::%s file=%s,line=%u,title=%s::%s\n", level, file,
        step != NULL ? step->line : result->info->line, title, message);
}

static gboolean github_finish(Reporter *reporter, const RunView *view, G_GNUC_UNUSED GError **error)
{
    const Github *github = (Github *)reporter;
    say(STYLE_PLAIN, "::%s::\n", github->token);
    for (gsize i = 0; i < view->report->n_tests; i++) {
        const PbTestReport *test = view->report->tests[i];
        const PbTestResult *first = test->n_tries > 0 ? test->tries[0]->result : NULL;
        if (test->result->outcome == PB_OUTCOME_FLAKY && first != NULL && first->info != NULL)
            annotate(github, "warning", first,
                     first->failure != NULL ? "Passed only on a retry.\n"
                                            : "Passed on a build that it had failed on.");
        else if (result_is_forgiven(test->result))
            annotate(github, "warning", test->result, "Failed in quarantine.\n");
        else if (test->result->outcome != PB_OUTCOME_UNSPECIFIED &&
                 outcome_is_failure(test->result->outcome))
            annotate(github, "error", test->result, "");
    }
    return TRUE;
}

Reporter *github_reporter_new(const char *root)
{
    static const ReporterOps ops = {.finish = github_finish};
    Github github = {{&ops}, root};
    g_autofree char *token = random_name("");
    g_strlcpy(github.token, token, sizeof github.token);
    say(STYLE_PLAIN, "::stop-commands::%s\n", token);
    return g_memdup2(&github, sizeof github);
}
