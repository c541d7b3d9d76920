/* Which reporters a run has. */
#include "cli/report/reporter.h"
#include "cli/report/terminal.h"

static gboolean is_named(const ReporterChoice *choice, const char *name)
{
    return choice->names != NULL && g_strv_contains((const char *const *)choice->names, name);
}

/* Without --reporter, the console is on and an output path turns its reporter on. */
static gboolean is_on(const ReporterChoice *choice, const char *name, gboolean by_default)
{
    return choice->names != NULL ? is_named(choice, name) : by_default;
}

gboolean reporter_choice_check(const ReporterChoice *choice, GError **error)
{
    static const char *const known[] = {"console",  "junit",       "json", "html",
                                        "markdown", "stdout-live", NULL};
    for (char **name = choice->names; name != NULL && *name != NULL; name++)
        if (!g_strv_contains(known, *name))
            return fail(
                error, QA_ERROR_INVALID,
                "there is no reporter \"%s\". Use console, junit, json, html, markdown or stdout-live",
                *name);
    if (is_named(choice, "junit") && choice->junit_output == NULL)
        return fail(error, QA_ERROR_INVALID, "--reporter junit needs --junit-output PATH");
    if (is_named(choice, "markdown") && choice->markdown_output == NULL)
        return fail(error, QA_ERROR_INVALID, "--reporter markdown needs --markdown-output PATH");
    if (is_named(choice, "json") && choice->json_output == NULL &&
        (is_named(choice, "console") || is_named(choice, "stdout-live")))
        return fail(error, QA_ERROR_INVALID,
                    "two reporters would share standard output. Add --json-output PATH");
    const char *const outputs[][2] = {{"junit", choice->junit_output},
                                      {"json", choice->json_output},
                                      {"html", choice->html_output},
                                      {"markdown", choice->markdown_output}};
    for (gsize i = 0; i < G_N_ELEMENTS(outputs); i++)
        if (outputs[i][1] != NULL && !is_on(choice, outputs[i][0], TRUE))
            warn(
                "%s will not be written, since only the reporters named by --reporter run. Add %s to them",
                outputs[i][1], outputs[i][0]);
    return TRUE;
}

static gboolean variable_is_true(const char *name)
{
    return g_strcmp0(g_getenv(name), "true") == 0;
}

GPtrArray *reporters_new(const ReporterChoice *choice, const char *root, Connection *connection)
{
    GPtrArray *reporters = g_ptr_array_new_with_free_func(g_free);
    gboolean json = is_on(choice, "json", choice->json_output != NULL);
    gboolean output_is_taken = json && choice->json_output == NULL;
    if (is_on(choice, "console", TRUE))
        g_ptr_array_add(reporters, console_reporter_new());
    if (is_named(choice, "stdout-live") ||
        (variable_is_true("AGENT_QA_LIVE_EVENTS") && !output_is_taken))
        g_ptr_array_add(reporters, live_reporter_new());
    if (is_on(choice, "junit", choice->junit_output != NULL))
        g_ptr_array_add(reporters, junit_reporter_new(choice->junit_output));
    if (json)
        g_ptr_array_add(reporters, json_reporter_new(choice->json_output));
    if (is_on(choice, "html", choice->html_output != NULL))
        g_ptr_array_add(reporters, html_reporter_new(choice->html_output, connection));
    if (is_on(choice, "markdown", choice->markdown_output != NULL))
        g_ptr_array_add(reporters, markdown_reporter_new(choice->markdown_output));
    if (variable_is_true("GITHUB_ACTIONS") && !output_is_taken)
        g_ptr_array_add(reporters, github_reporter_new(root));
    return reporters;
}
