#include "coordinator/coordinator.h"

#include "cli/command.h"
#include "cli/interrupt.h"
#include "cli/report/terminal.h"

#define DEFAULT_LISTEN "127.0.0.1:3472"
#define DEFAULT_DATA_DIR ".agent-qa"

static char *listen_address, *data_dir;

static const GOptionEntry entries[] = {
    {"listen", 0, 0, G_OPTION_ARG_STRING, &listen_address,
     "Where agents and submitters connect (default: " DEFAULT_LISTEN ")", "HOST:PORT"},
    {"data-dir", 0, 0, G_OPTION_ARG_FILENAME, &data_dir,
     "Where runs and evidence are kept (default: " DEFAULT_DATA_DIR ")", "DIR"},
    {NULL},
};

static int run(G_GNUC_UNUSED char **arguments, GError **error)
{
    CoordinatorOptions options = {
        .listen = listen_address != NULL ? listen_address : DEFAULT_LISTEN,
        .data_dir = data_dir != NULL ? data_dir : DEFAULT_DATA_DIR,
    };
    const char *colon = strrchr(options.listen, ':');
    if (colon == NULL) {
        fail(error, QA_ERROR_INVALID, "--listen takes HOST:PORT, such as " DEFAULT_LISTEN);
        return EXIT_SETUP;
    }
    interrupt_catch();
    g_autoptr(Coordinator) coordinator = coordinator_start(&options, error);
    if (coordinator == NULL)
        return EXIT_SETUP;
    say(STYLE_PLAIN, "Listening on %.*s:%d\n", (int)(colon - options.listen), options.listen,
        coordinator_port(coordinator));
    interrupt_wait();
    return EXIT_PASSED;
}

const Command coordinator_command = {
    .name = "coordinator",
    .summary = "Accept runs and schedule them onto agents",
    .options = entries,
    .run = run,
};
