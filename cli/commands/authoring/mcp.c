#include "cli/commands/results/results.h"
#include "cli/interrupt.h"
#include "cli/mcp/server.h"

static gboolean over_http;

static int serve(char **arguments, GError **error)
{
    if (over_http)
        fail(error, QA_ERROR_UNSUPPORTED,
             "there is no --http. Have your coding agent start `agent-qa mcp` itself, over stdio");
    if (over_http || !takes_no_arguments(arguments, error))
        return EXIT_SETUP;
    interrupt_catch();
    mcp_serve(VERSION);
    return EXIT_PASSED;
}

const Command mcp_command = {
    .name = "mcp",
    .summary = "Serve a coding agent over the Model Context Protocol",
    .details = "The agent starts it in the project's folder, and talks over standard input and "
               "output:\n\n  claude mcp add agent-qa -- agent-qa mcp",
    .options =
        (const GOptionEntry[]){
            {"http", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_NONE, &over_http},
            {NULL},
        },
    .takes_coordinator = TRUE,
    .run = serve,
};
