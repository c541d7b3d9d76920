#include <gio/gio.h>
#include <stdio.h>

#include "cli/commands/authoring/author.h"
#include "cli/interrupt.h"
#include "cli/report/terminal.h"
#include "cli/studio/paths.h"
#include "cli/studio/studio.h"
#include "cli/workspace/yaml/spelling.h"
#include "common/asset.h"
#include "common/files.h"
#include "common/net/origin.h"

#define DEFAULT_PORT 3471

extern const Asset init_files[];

static struct {
    char *url, *host, *port;
    gboolean open_browser;
} given;

static gboolean make_project(GError **error)
{
    g_autofree char *root = g_get_current_dir(), *url = yaml_spell(given.url, QUOTES_NONE),
                    *target = g_strconcat("    app:\n      platform: web\n      url: ", url, NULL);
    g_autoptr(GString) config = g_string_new(asset_find(init_files, CONFIG_NAME)->start);
    g_string_replace(config, "@REGISTRY@", target, 1);
    gboolean changed = FALSE;
    if (!write_file(CONFIG_NAME, config->str, (gssize)config->len, error) ||
        !workspace_ignore_private_files(root, &changed, error))
        return FALSE;
    say(STYLE_PLAIN, "Wrote %s\n", CONFIG_NAME);
    return TRUE;
}

static Workspace *open_project(GError **error)
{
    Workspace *workspace = workspace_open(global_options.config_path, error);
    if (!error_is(*error, QA_ERROR_NOT_FOUND) || global_options.config_path != NULL)
        return workspace;
    g_clear_error(error);
    if (given.url == NULL) {
        fail(error, QA_ERROR_NOT_FOUND,
             "there is no project here. Start one: agent-qa studio --url http://localhost:3000");
        return NULL;
    }
    return make_project(error) ? workspace_open(NULL, error) : NULL;
}

/* Returns: (transfer full): @argument as a path from the root. */
static char *find_test(const Workspace *workspace, const char *argument, GError **error)
{
    g_autoptr(GFile) root = g_file_new_for_path(workspace->root),
                     named = g_file_new_for_path(argument);
    g_autofree char *file = g_file_get_relative_path(root, named);
    g_autoptr(json_t) which = json_pack("{ss}", "file", file != NULL ? file : argument);
    g_autoptr(TestFile) test = studio_read(workspace, which, error);
    return test != NULL ? g_strdup(json_text_at(which, "file")) : NULL;
}

static gboolean check_arguments(char **arguments, guint64 *port, GError **error)
{
    g_autofree char *origin = given.url != NULL ? origin_of(given.url) : NULL;
    if (g_strv_length(arguments) + (given.url != NULL) > 1)
        return fail(error, QA_ERROR_INVALID, "give one test file, or --url");
    if (given.url != NULL && (origin == NULL || !g_utf8_validate(given.url, -1, NULL)))
        return fail(error, QA_ERROR_INVALID, "--url starts with http:// or https://");
    return given.port == NULL ||
           g_ascii_string_to_unsigned(given.port, 10, 0, G_MAXUINT16, port, NULL) ||
           fail(error, QA_ERROR_INVALID, "--port must be from 0 to 65535");
}

static int serve(char **arguments, GError **error)
{
    guint64 port = DEFAULT_PORT;
    g_autoptr(Workspace) workspace =
        check_arguments(arguments, &port, error) ? open_project(error) : NULL;
    g_autofree char *file = workspace != NULL && arguments[0] != NULL
                                ? find_test(workspace, arguments[0], error)
                                : NULL;
    if (*error != NULL)
        return EXIT_SETUP;
    const StudioOptions options = {given.host != NULL ? given.host : "127.0.0.1", port, file,
                                   given.url};
    g_autoptr(Studio) studio = studio_start(&options, error);
    if (g_error_matches(*error, G_IO_ERROR, G_IO_ERROR_ADDRESS_IN_USE)) {
        g_clear_error(error);
        fail(error, QA_ERROR_EXISTS, "port %u is in use. Choose another with --port", options.port);
    }
    if (studio == NULL)
        return EXIT_SETUP;
    say(STYLE_PLAIN, "Studio: %s\n", studio_url(studio));
    say(STYLE_DIM, "Open that address, with its key. Press Ctrl+C to stop.\n");
    fflush(stdout);
    if (given.open_browser)
        show_in_browser(studio_url(studio));
    interrupt_wait();
    return EXIT_PASSED;
}

const Command studio_command = {
    .name = "studio",
    .arguments = "[FILE]",
    .summary = "Write tests by using your application",
    .details = "It needs no display, listens on loopback, and admits only you.\n"
               "Where there is no project, --url starts one.\n\n"
               "  agent-qa studio --url http://localhost:3000",
    .options =
        (const GOptionEntry[]){
            {"url", 0, 0, G_OPTION_ARG_STRING, &given.url, "Begin a new test on this page", "URL"},
            {"open", 0, 0, G_OPTION_ARG_NONE, &given.open_browser, "Open it in your browser"},
            {"port", 0, 0, G_OPTION_ARG_STRING, &given.port, "Where to listen (default: 3471)",
             "N"},
            {"host", 0, 0, G_OPTION_ARG_STRING, &given.host,
             "Listen there, as in a container. Beyond loopback it needs --insecure", "HOST"},
            {NULL},
        },
    .takes_coordinator = TRUE,
    .run = serve,
};
