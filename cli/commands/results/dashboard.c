#include <gio/gio.h>
#include <stdio.h>

#include "cli/capacity.h"
#include "cli/client/connection.h"
#include "cli/commands/results/replan.h"
#include "cli/commands/results/results.h"
#include "cli/interrupt.h"
#include "cli/report/proof.h"
#include "cli/report/terminal.h"
#include "cli/studio/studio.h"
#include "cli/workspace/public_config.h"
#include "common/files.h"

static char *port, *ignored;
static gboolean open_browser;
static Connection *serving;
static Studio *studio;

/* Read anew each time, so that the page follows the file. */
static json_t *describe_workspace(GError **error)
{
    g_autoptr(Workspace) workspace = workspace_open(global_options.config_path, error);
    json_t *described = workspace != NULL ? workspace_describe(workspace) : NULL;
    json_object_set_new(described, "slots", json_integer(default_slots()));
    return described;
}

static GPtrArray *plan_again(const GPtrArray *jobs, GError **error)
{
    Connection *connection = g_atomic_pointer_get(&serving);
    if (connection != NULL)
        return replan_jobs(connection, jobs, error);
    fail(error, QA_ERROR_UNAVAILABLE, "the dashboard is still starting");
    return NULL;
}

static json_t *read_proofs(GError **error)
{
    g_autoptr(Workspace) workspace = workspace_open(global_options.config_path, error);
    return workspace != NULL ? proof_read_kept(workspace) : NULL;
}

static gboolean write_baseline(const char *path, GBytes *png, GError **error)
{
    g_autoptr(Workspace) workspace = workspace_open(global_options.config_path, error);
    g_autofree char *whole = workspace != NULL ? workspace_path(workspace, path) : NULL;
    return whole != NULL &&
           write_file(whole, g_bytes_get_data(png, NULL), (gssize)g_bytes_get_size(png), error);
}

static char *choose_address(const Workspace *workspace, GError **error)
{
    guint64 number = value_as_integer(value_at(workspace->config, "services.dashboard.port"), 0);
    if (port != NULL && !g_ascii_string_to_unsigned(port, 10, 0, G_MAXUINT16, &number, NULL)) {
        fail(error, QA_ERROR_INVALID, "--port must be from 0 to 65535");
        return NULL;
    }
    const char *host = value_text_at(workspace->config, "services.dashboard.host", "127.0.0.1");
    return g_strdup_printf(strchr(host, ':') != NULL ? "[%s]:%u" : "%s:%u", host, (guint)number);
}

/* Started when it is first asked for, since it has a browser of its own. */
static char *open_studio(GError **error)
{
    static GMutex lock;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    if (studio == NULL)
        studio = studio_start(&(StudioOptions){.host = "127.0.0.1"}, error);
    return studio != NULL ? g_strdup(studio_url(studio)) : NULL;
}

static int serve(char **arguments, GError **error)
{
    g_autoptr(Workspace) workspace = takes_no_arguments(arguments, error)
                                         ? workspace_open(global_options.config_path, error)
                                         : NULL;
    g_autofree char *address = workspace != NULL ? choose_address(workspace, error) : NULL;
    if (address == NULL)
        return EXIT_SETUP;
    interrupt_catch();
    g_autofree char *data_dir = workspace_path(workspace, STATE_DIR);
    const CoordinatorOptions options = {
        .data_dir = data_dir,
        .http = address,
        .public_url = value_text_at(workspace->config, "services.dashboard.baseUrl", NULL),
        .describe_workspace = describe_workspace,
        .read_proofs = read_proofs,
        .plan_again = plan_again,
        .write_baseline = write_baseline,
        .open_studio = open_studio,
    };
    /* The agent is for reruns. It starts no browser until there is one. */
    g_autoptr(Connection) connection = connection_embed(options, default_slots(), error);
    if (g_error_matches(*error, G_IO_ERROR, G_IO_ERROR_ADDRESS_IN_USE)) {
        g_clear_error(error);
        fail(error, QA_ERROR_EXISTS, "%s is in use. Choose another port with --port", address);
    }
    if (connection == NULL)
        return EXIT_SETUP;
    g_atomic_pointer_set(&serving, connection);
    const char *url = coordinator_http_url(connection->coordinator);
    say(STYLE_PLAIN, "Dashboard: %s\n", url);
    say(STYLE_DIM, "Press Ctrl+C to stop.\n");
    fflush(stdout);
    if (open_browser)
        show_in_browser(url);
    interrupt_wait();
    g_atomic_pointer_set(&serving, NULL);
    g_clear_pointer(&connection, connection_close);
    g_clear_pointer(&studio, studio_stop);
    return EXIT_PASSED;
}

const Command dashboard_command = {
    .name = "dashboard",
    .summary = "Browse this project's runs, evidence and trends",
    .details = "It listens on loopback, and admits only you.\n"
               "A fleet's coordinator serves the same pages at --http.",
    .options =
        (const GOptionEntry[]){
            {"port", 0, 0, G_OPTION_ARG_STRING, &port, "Where to listen (default: 3470)", "N"},
            {"open", 0, 0, G_OPTION_ARG_NONE, &open_browser, "Open it in your browser"},
            {"db", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_FILENAME, &ignored},
            {NULL},
        },
    .run = serve,
};
