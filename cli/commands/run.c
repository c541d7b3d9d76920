#include "cli/commands/run.h"

#include "cli/command.h"
#include "cli/debug.h"
#include "cli/follow.h"
#include "cli/interrupt.h"
#include "cli/queueing.h"

static RunOptions given = {.plan.workers = -1};
static char *screenshot_mode;

static const GOptionEntry entries[] = {
    {"var", 0, 0, G_OPTION_ARG_STRING_ARRAY, &given.plan.variables, "Set a variable", "NAME=VALUE"},
    {"workers", 0, 0, G_OPTION_ARG_INT, &given.plan.workers,
     "The most tests that run at once (default: one for each core, or a fleet's slots)", "N"},
    {"headless", 0, 0, G_OPTION_ARG_NONE, &given.plan.headless, "Hide the browser"},
    {"no-headless", 0, 0, G_OPTION_ARG_NONE, &given.plan.headed, "Show the browser"},
    {"debug", 0, 0, G_OPTION_ARG_NONE, &given.debug,
     "Show the browser, and pause at each failure to try steps"},
    {"bail", 0, 0, G_OPTION_ARG_NONE, &given.bail, "Start no more tests after a failure"},
    {"screenshot-mode", 0, 0, G_OPTION_ARG_STRING, &screenshot_mode,
     "failure (default) or every-step", "MODE"},
    {"junit-output", 0, 0, G_OPTION_ARG_FILENAME, &given.junit_output, "Write a JUnit report",
     "PATH"},
    {NULL},
};

/* One message now is clearer than the same error from every test. */
static gboolean check_local_browsers(const PbSubmitRequest *plan, GError **error)
{
    const PbBrowser *checked = NULL;
    for (gsize i = 0; connection_endpoint().address == NULL && i < plan->n_jobs; i++) {
        const PbBrowser *browser = plan->jobs[i]->browser;
        if (checked != NULL && g_str_equal(checked->name, browser->name) &&
            checked->headed == browser->headed)
            continue;
        if (!agent_check_browser(checked = browser, error))
            return FALSE;
    }
    return TRUE;
}

int run_tests(const Workspace *workspace, const RunOptions *options, GError **error)
{
    g_autoptr(PbSubmitRequest) plan = plan_build(workspace, &options->plan, error);
    if (plan == NULL || !queueing_apply(plan, error) ||
        (options->debug && !debug_prepare(plan, options->plan.headless, error)) ||
        !check_local_browsers(plan, error))
        return EXIT_SETUP;
    plan->header->bail = options->bail;
    set_text(&plan->header->run_id, g_getenv("AGENT_QA_RUN_ID"));

    interrupt_catch();
    guint slots = plan->header->workers > 0 ? plan->header->workers : g_get_num_processors();
    g_autoptr(Connection) connection =
        connection_open(workspace->root, MIN(slots, plan->n_jobs), error);
    g_autoptr(PbRun) run = connection != NULL ? connection_submit(connection, plan, error) : NULL;
    if (run == NULL)
        return EXIT_SETUP;
    if (queueing_leaves_run(run))
        return EXIT_PASSED;

    g_autoptr(GPtrArray) reporters = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(reporters, console_reporter_new());
    if (options->debug)
        g_ptr_array_add(reporters, debug_reporter_new(connection));
    if (options->junit_output != NULL)
        g_ptr_array_add(reporters, junit_reporter_new(options->junit_output));
    g_autofree char *artifacts_dir = workspace_path(workspace, ARTIFACTS_DIR);
    return follow_run(connection, run, artifacts_dir, reporters, error);
}

static gboolean check_options(GError **error)
{
    if (given.plan.workers == 0 || given.plan.workers < -1)
        return fail(error, QA_ERROR_INVALID, "--workers must be 1 or more");
    given.plan.screenshot_every_step = g_strcmp0(screenshot_mode, "every-step") == 0;
    return screenshot_mode == NULL || given.plan.screenshot_every_step ||
           g_str_equal(screenshot_mode, "failure") ||
           fail(error, QA_ERROR_INVALID, "--screenshot-mode must be failure or every-step");
}

static int run(char **arguments, GError **error)
{
    given.plan.patterns = arguments;
    g_autoptr(Workspace) workspace =
        check_options(error) ? workspace_open(global_options.config_path, error) : NULL;
    return workspace != NULL ? run_tests(workspace, &given, error) : EXIT_SETUP;
}

const Command run_command = {
    .name = "run",
    .arguments = "[PATTERN…]",
    .summary = "Run tests",
    .options = entries,
    .more_options = queueing_options,
    .takes_coordinator = TRUE,
    .run = run,
};
