#include "cli/command.h"
#include "cli/commands/run/run.h"
#include "cli/interrupt.h"
#include "cli/mend/mender.h"
#include "cli/report/terminal.h"

static RunOptions options = {.excluded_from_outcomes = TRUE};
static gboolean headed;

static const GOptionEntry entries[] = {
    {"var", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options.plan.variables, "Set variables",
     "NAME=VALUE…"},
    {"target-url", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options.plan.target_urls,
     "Use another deployment of a target", "NAME=URL"},
    {"no-model", 0, 0, G_OPTION_ARG_NONE, &options.plan.no_model,
     "Also stop at steps that a model could run"},
    {"no-headless", 0, 0, G_OPTION_ARG_NONE, &headed, "Show the browser"},
    {NULL},
};

/* Opens @connection the first time. Returns: the exit code. */
static int make_pass(Mending *mending, Connection **connection, GError **error)
{
    g_autoptr(Workspace) workspace = workspace_open_leniently(global_options.config_path, error);
    g_autoptr(GHashTable) again = g_steal_pointer(&mending->again);
    mending->again = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    mending->workspace = workspace;
    RunOptions wanted = options;
    wanted.plan.test_keys = g_hash_table_size(again) > 0 ? again : NULL;
    g_autoptr(Plan) plan = workspace != NULL ? run_plan(workspace, &wanted, error) : NULL;
    if (plan == NULL || !run_prepare(plan, &wanted, error))
        return EXIT_SETUP;
    mender_prepare(plan->request);
    if (*connection == NULL && (*connection = run_connect(workspace, plan, error)) == NULL)
        return EXIT_SETUP;
    return run_submit(workspace, plan, &wanted, *connection, mender_new(mending, plan, *connection),
                      error);
}

static int fix(char **arguments, GError **error)
{
    options.plan.patterns = arguments;
    plan_options_override(&options.plan, "--no-headless", "use.browser.headless", VALUE_BOOL,
                          headed ? "false" : NULL);
    g_auto(Mending) mending = mending_begin();
    g_autoptr(Connection) connection = NULL;
    int code = EXIT_PASSED;
    do
        code = make_pass(&mending, &connection, error);
    while (*error == NULL && g_hash_table_size(mending.again) > 0 && !mending.has_quit &&
           !interrupt_requested());
    guint mended = g_hash_table_size(mending.mended), failed = g_hash_table_size(mending.failed);
    if (*error != NULL)
        return EXIT_SETUP;
    say(STYLE_PLAIN, "\nMended %u step%s. ", mended, mended == 1 ? "" : "s");
    if (failed > 0)
        say(STYLE_RED, "%u test%s not passed.\n", failed, failed == 1 ? " has" : "s have");
    else
        say(STYLE_GREEN, "Every test passes.\n");
    return interrupt_requested() ? EXIT_INTERRUPTED
           : code == EXIT_SETUP  ? EXIT_SETUP
           : failed > 0          ? EXIT_FAILED
                                 : EXIT_PASSED;
}

const Command fix_command = {
    .name = "fix",
    .arguments = "[PATTERN…]",
    .summary = "Run tests, and reword each refused step with one choice",
    .details = "Stops at each refused step, offers what would be read on that page, saves your\n"
               "choice and goes on. It changes no value, and no check that was found false.\n"
               "Exits 0 if every test then passes, 1 if not, and 2 as `run` does.",
    .options = entries,
    .takes_coordinator = TRUE,
    .run = fix,
};
