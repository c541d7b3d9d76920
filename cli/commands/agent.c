#include "agent/agent.h"

#include "cli/command.h"
#include "cli/connection.h"
#include "cli/interrupt.h"

static int slots;
static char *name;
static char **labels;

static const GOptionEntry entries[] = {
    {"slots", 0, 0, G_OPTION_ARG_INT, &slots, "Jobs to run at once (default: one for each core)",
     "N"},
    {"name", 0, 0, G_OPTION_ARG_STRING, &name, "The name in reports (default: the host's)", "NAME"},
    {"label", 0, 0, G_OPTION_ARG_STRING_ARRAY, &labels, "Describe this node", "K=V"},
    {NULL},
};

static int run(G_GNUC_UNUSED char **arguments, GError **error)
{
    AgentOptions options = {
        .coordinator = connection_endpoint(),
        .slots = slots > 0 ? (guint)slots : g_get_num_processors(),
        .name = name,
        .labels = (const char *const *)labels,
    };
    if (options.coordinator.address == NULL) {
        fail(error, QA_ERROR_INVALID, "name the coordinator with --coordinator HOST:PORT");
        return EXIT_SETUP;
    }
    interrupt_catch();
    g_autoptr(Agent) agent = agent_start(&options, error);
    if (agent == NULL)
        return EXIT_SETUP;
    interrupt_wait();
    return EXIT_PASSED;
}

const Command agent_command = {
    .name = "agent",
    .summary = "Run a coordinator's jobs on this machine",
    .options = entries,
    .takes_coordinator = TRUE,
    .run = run,
};
