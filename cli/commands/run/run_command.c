#include "cli/command.h"
#include "cli/commands/run/queueing.h"
#include "cli/commands/run/run.h"
#include "cli/commands/run/watch.h"

static int run(char **arguments, GError **error)
{
    RunOptions *options = run_flags_read(error);
    g_autoptr(Workspace) workspace =
        options != NULL ? workspace_open_leniently(global_options.config_path, error) : NULL;
    if (workspace == NULL)
        return EXIT_SETUP;
    global_options_default_level(value_text_at(workspace->config, "services.logging.level", NULL));
    options->plan.patterns = arguments;
    return options->watches ? run_watching(options, error) : run_tests(workspace, options, error);
}

const Command run_command = {
    .name = "run",
    .arguments = "[PATTERN…]",
    .summary = "Run tests",
    .details =
        "A pattern is a file, a folder or a glob. One with \".suite.\" in it selects suites.\n"
        "Exits 0 if all passed, 1 if a test failed, 2 if tests could not be run or judged,\n"
        "and 130 if interrupted.\n\n"
        "  agent-qa run tests/checkout.yaml\n"
        "  agent-qa run --all --tag smoke --junit-output results.xml\n"
        "  agent-qa run --target-url shop=https://pr-42.example.com --wait-for-target 5m",
    .options = run_flags,
    .more_options = queueing_options,
    .takes_coordinator = TRUE,
    .writes_reports = TRUE,
    .run = run,
};
