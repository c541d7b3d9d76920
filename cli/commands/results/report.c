/* runs report. */
#include "cli/commands/results/named_run.h"
#include "cli/commands/results/results.h"
#include "cli/report/reporter.h"

static char *output;

static int write_report(char **arguments, GError **error)
{
    g_autoptr(Connection) connection = NULL;
    g_autoptr(PbRunReport) report = read_named_run(arguments, &connection, error);
    if (report == NULL)
        return EXIT_SETUP;
    g_autofree Reporter *reporter = html_reporter_new(output, connection);
    return reporter->ops->finish(reporter, &(RunView){report}, error) ? EXIT_PASSED : EXIT_SETUP;
}

const Command runs_report_command = {
    .name = "runs report",
    .arguments = "RUN_ID",
    .summary = "Write a run's one-file HTML report",
    .options =
        (const GOptionEntry[]){
            {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
             "Where (default: agent-qa-report.html)", "PATH"},
            {NULL},
        },
    .takes_coordinator = TRUE,
    .run = write_report,
};
