#include "agent/agent.h"
#include "cli/commands/project.h"
#include "cli/report/terminal.h"
#include "cli/workspace/plan.h"

static void print_notices(const Problems *problems)
{
    for (guint i = 0; i < problems->notices->len; i++) {
        say(STYLE_YELLOW, "Notice: ");
        say(STYLE_PLAIN, "%s\n", (char *)problems->notices->pdata[i]);
    }
}

/* Returns: (transfer full): why only a model could run the step; "" if it needs none. */
static char *why_model_is_needed(const PbJob *job, const char *text)
{
    if (strstr(text, "{{appium:") != NULL)
        return g_strdup("");
    g_autoptr(PbStepResult) reading = agent_read_step(text, job->phrases, job->n_phrases);
    return g_strdup(reading->failure != NULL ? reading->failure->message : "");
}

static void print_steps_for_model(const PbSubmitRequest *request)
{
    g_autoptr(GHashTable) reasons = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_autoptr(GHashTable) listed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) lines = g_string_new(NULL);
    for (gsize i = 0; i < request->n_jobs; i++) {
        const PbJob *job = request->jobs[i];
        for (gsize j = 0; j < job->n_tests; j++) {
            for (gsize k = 0; k < job->tests[j]->n_steps; k++) {
                const PbStep *step = job->tests[j]->steps[k];
                if (!g_hash_table_contains(reasons, step->text))
                    g_hash_table_insert(reasons, step->text, why_model_is_needed(job, step->text));
                const char *reason = g_hash_table_lookup(reasons, step->text);
                if (step->capture != NULL && step->capture->method == PB_CAPTURE_METHOD_AI)
                    reason = "It captures by description.";
                if (*reason == '\0')
                    continue;
                char *line = g_strdup_printf("  %s:%u: %s\n      %s\n", job->tests[j]->info->file,
                                             step->line, step->text, reason);
                if (g_hash_table_add(listed, line))
                    g_string_append(lines, line);
            }
        }
    }
    if (lines->len == 0)
        return;
    say(STYLE_BOLD, "%u step(s) will need a model, or other words:\n", g_hash_table_size(listed));
    say(STYLE_PLAIN, "%s", lines->str);
}

/* The config, the hooks and the phrases are always checked, so naming one selects no test. */
static gboolean is_always_checked(const Workspace *workspace, const char *argument)
{
    g_autofree char *path = g_canonicalize_filename(argument, NULL);
    g_autofree char *config = workspace_path(workspace, workspace->config_file);
    g_autofree char *hooks = workspace_path_at(workspace, "workspace.hooksFile");
    g_autofree char *phrases = workspace_path_at(workspace, "workspace.phrasesFile");
    return g_file_test(path, G_FILE_TEST_EXISTS) &&
           (g_str_equal(path, config) || g_str_equal(path, hooks) || g_str_equal(path, phrases));
}

static int validate(char **arguments, GError **error)
{
    g_autoptr(Workspace) workspace = workspace_open_leniently(global_options.config_path, error);
    if (workspace == NULL)
        return EXIT_FAILED;
    g_autoptr(GPtrArray) patterns = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (char **argument = arguments; *argument != NULL; argument++)
        if (!is_always_checked(workspace, *argument))
            g_ptr_array_add(patterns, *argument);
    const PlanOptions options = {
        .patterns = (char **)patterns->pdata,
        .mode = patterns->len > 0 || *arguments == NULL ? SELECT_ALL : SELECT_NOTHING,
        .validating = TRUE,
    };
    g_autoptr(Plan) plan = plan_build(workspace, &options, error);
    print_notices(workspace->problems);
    if (plan == NULL)
        return EXIT_FAILED;
    print_steps_for_model(plan->request);
    say(STYLE_GREEN, "✔ All files valid (%u file(s) checked)\n", plan->file_count);
    return EXIT_PASSED;
}

const Command validate_command = {
    .name = "validate",
    .arguments = "[PATTERN…]",
    .summary = "Check the workspace's files, and list steps that need a model",
    .details = "Checks the config, hooks, phrases, and every test and suite or those named.\n"
               "Exits 1 if any has an error. Notices do not count.",
    .run = validate,
};
