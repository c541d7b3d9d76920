#include "agent/agent.h"

#include "cli/capacity.h"
#include "cli/command.h"
#include "cli/commands/fleet/agent_probes.h"
#include "cli/commands/run/queueing.h"
#include "cli/interrupt.h"
#include "common/log.h"

#define DEFAULT_GRACE_MS 25000
#define MAX_SLOTS 1024
#define POLL_MS 200

static int slots;
static gboolean unsandboxed;
static char *name, *grace, *http, *log_format;
static char **labels, **plugins;

static const GOptionEntry entries[] = {
    {"slots", 0, 0, G_OPTION_ARG_INT, &slots,
     "Jobs to run at once (default: one for each core and GiB that it may use)", "N"},
    {"name", 0, 0, G_OPTION_ARG_STRING, &name, "The name in reports (default: the host's)", "NAME"},
    {"label", 0, 0, G_OPTION_ARG_STRING_ARRAY, &labels, "Describe this node", "K=V"},
    {"plugin", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &plugins,
     "Let jobs use the plugin in this folder, besides the built-in ones", "FOLDER"},
    {"grace", 0, 0, G_OPTION_ARG_STRING, &grace,
     "How long jobs may go on after SIGTERM (default: 25s)", "TIME"},
    {"http", 0, 0, G_OPTION_ARG_STRING, &http, "Answer /healthz and /readyz here", "HOST:PORT"},
    {"allow-unsandboxed-hooks", 0, 0, G_OPTION_ARG_NONE, &unsandboxed,
     "If no sandbox can start here, run hooks without one"},
    {"log-format", 0, 0, G_OPTION_ARG_STRING, &log_format, "text (default) or json", "FORMAT"},
    {NULL},
};

static gboolean check_options(AgentOptions *options, gint64 *grace_ms, GError **error)
{
    if (options->coordinator.address == NULL)
        return fail(error, QA_ERROR_INVALID, "name the coordinator with --coordinator HOST:PORT");
    if (slots < 0 || slots > MAX_SLOTS)
        return fail(error, QA_ERROR_INVALID, "--slots must be from 1 to %d", MAX_SLOTS);
    return log_start(log_format, error) && duration_option("--grace", grace, grace_ms, error) &&
           endpoint_add_credentials(&options->coordinator, error);
}

static void log_plugin_line(const char *entry, const char *line)
{
    log_info("Plugin said", "plugin", entry, "line", line, NULL);
}

static int run(G_GNUC_UNUSED char **arguments, GError **error)
{
    AgentOptions options = {
        .coordinator = connection_endpoint(),
        .slots = slots > 0 ? (guint)slots : default_slots(),
        .name = name,
        .labels = (const char *const *)labels,
        .project = connection_project(),
        .plugins = (const char *const *)plugins,
        .plugin_log = global_options.verbose ? log_plugin_line : NULL,
    };
    gint64 grace_ms = DEFAULT_GRACE_MS;
    if (!check_options(&options, &grace_ms, error))
        return EXIT_SETUP;
    if (unsandboxed)
        agent_allow_unsandboxed_hooks();
    interrupt_catch();
    g_autoptr(Agent) agent = agent_start(&options, error);
    if (agent == NULL)
        return EXIT_SETUP;
    g_autoptr(AgentProbes) probes = NULL;
    if (http != NULL && (probes = agent_probes_start(agent, http, error)) == NULL)
        return EXIT_SETUP;
    while (!interrupt_wait_for(POLL_MS))
        if (!agent_is_welcome(agent, error))
            return EXIT_SETUP;
    log_info("Draining", NULL);
    agent_drain(agent, grace_ms);
    return EXIT_PASSED;
}

const Command agent_command = {
    .name = "agent",
    .summary = "Run a coordinator's jobs on this machine",
    .options = entries,
    .takes_coordinator = TRUE,
    .run = run,
};
