#include "cli/command.h"
#include "cli/interrupt.h"
#include "cli/lsp/server.h"

static gboolean over_stdio;

static int serve(char **arguments, GError **error)
{
    if (!takes_no_arguments(arguments, error))
        return EXIT_SETUP;
    interrupt_catch();
    return lsp_serve(VERSION, error) ? EXIT_PASSED : EXIT_FAILED;
}

const Command lsp_command = {
    .name = "lsp",
    .summary = "Serve an editor over the Language Server Protocol",
    .details = "The editor starts it, and talks over standard input and output.",
    /* Some editors add it, whatever they are told. */
    .options =
        (const GOptionEntry[]){{"stdio", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_NONE, &over_stdio},
                               {NULL}},
    .takes_coordinator = TRUE,
    .run = serve,
};
