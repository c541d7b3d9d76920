/* runs prune. */
#include "cli/client/pruning.h"
#include "cli/commands/results/results.h"
#include "cli/commands/run/queueing.h"
#include "cli/report/terminal.h"
#include "common/clock.h"

static char *older_than;
static gboolean all;

static gboolean choose_limit(const Workspace *workspace, gint64 *before_ms, GError **error)
{
    if (connection_endpoint().address != NULL)
        return fail(error, QA_ERROR_INVALID,
                    "a fleet removes its own runs, by the coordinator's --keep-for. To prune this "
                    "project's, unset AGENT_QA_COORDINATOR");
    if (all && older_than != NULL)
        return fail(error, QA_ERROR_INVALID, "give only one of --older-than and --all");
    gint64 age_ms = pruning_keep_for_ms(workspace);
    if (!duration_option("--older-than", older_than, &age_ms, error))
        return FALSE;
    *before_ms = all ? G_MAXINT64 : wall_clock_ms() - age_ms;
    return all || age_ms > 0 ||
           fail(error, QA_ERROR_INVALID,
                "say which runs to remove: --older-than 30d, --all, or services.history.keepFor "
                "in the config");
}

static int prune(char **arguments, GError **error)
{
    g_autoptr(Workspace) workspace = takes_no_arguments(arguments, error)
                                         ? workspace_open(global_options.config_path, error)
                                         : NULL;
    gint64 before_ms = 0;
    g_autoptr(Connection) connection =
        workspace != NULL && choose_limit(workspace, &before_ms, error)
            ? connection_open(workspace->root, 0, error)
            : NULL;
    int count = connection != NULL ? prune_runs(connection, workspace, before_ms, error) : -1;
    if (count < 0)
        return EXIT_SETUP;
    g_autoptr(GError) problem = NULL;
    if (!coordinator_compact(connection->coordinator, &problem))
        warn("the store did not shrink, but will reuse its free space: %s", problem->message);
    say(STYLE_PLAIN, "Removed %d run(s).\n", count);
    return EXIT_PASSED;
}

const Command runs_prune_command = {
    .name = "runs prune",
    .summary = "Remove this project's old runs and their evidence",
    .details = "With no option, it removes those older than services.history.keepFor.\n"
               "Unfinished runs, the cache and auth states stay.",
    .options =
        (const GOptionEntry[]){
            {"older-than", 0, 0, G_OPTION_ARG_STRING, &older_than,
             "Those that ended longer ago than this", "TIME"},
            {"all", 0, 0, G_OPTION_ARG_NONE, &all, "Every finished run"},
            {NULL},
        },
    .run = prune,
};
