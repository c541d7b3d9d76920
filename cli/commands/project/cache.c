/* cache purge. */
#include "cli/client/connection.h"
#include "cli/commands/project/project.h"
#include "cli/report/terminal.h"
#include "cli/workspace/workspace.h"
#include "common/clock.h"
#include "common/files.h"

static gboolean purge_all;

static gboolean purge_folder(GError **error)
{
    g_autoptr(Workspace) workspace = workspace_open(global_options.config_path, error);
    if (workspace == NULL)
        return FALSE;
    g_autofree char *folder = workspace_path_at(workspace, "services.cache.dir");
    g_autofree char *inside = g_build_filename(folder, "/", NULL);
    g_autofree char *state = g_build_filename(workspace->root, STATE_DIR, "/", NULL);
    if (g_str_has_prefix(state, inside))
        return fail(error, QA_ERROR_INVALID,
                    "%s holds more than the cache. Give services.cache.dir a folder of its own",
                    folder);
    gboolean existed = g_file_test(folder, G_FILE_TEST_EXISTS);
    remove_tree(folder);
    if (g_file_test(folder, G_FILE_TEST_EXISTS))
        return fail(error, QA_ERROR_DENIED, "cannot remove all of %s. Check who owns it", folder);
    say(STYLE_PLAIN, existed ? "Removed the cache in %s.\n" : "There is no cache in %s.\n", folder);
    return TRUE;
}

static gboolean purge_coordinator(GError **error)
{
    g_autoptr(Connection) connection = connection_open(NULL, 0, error);
    if (connection == NULL)
        return FALSE;
    PbPurgeCacheRequest request = PB_PURGE_CACHE_REQUEST__INIT;
    request.project = (char *)connection->project;
    g_autoptr(PbPurgeCacheResponse) response = rpc_unary(
        connection->channel, &runs_purge_cache, &request, deadline_in_ms(CALL_TIMEOUT_MS), error);
    if (response != NULL)
        say(STYLE_PLAIN, "The coordinator forgot the entries of %u test%s.\n", response->test_count,
            response->test_count == 1 ? "" : "s");
    return response != NULL;
}

static int purge(char **arguments, GError **error)
{
    return takes_no_arguments(arguments, error) &&
                   (purge_all ||
                    fail(error, QA_ERROR_INVALID, "add --all to remove every cached step")) &&
                   purge_folder(error) &&
                   (connection_endpoint().address == NULL || purge_coordinator(error))
               ? EXIT_PASSED
               : EXIT_FAILED;
}

const Command cache_purge_command = {
    .name = "cache purge",
    .summary = "Forget what models decided",
    .details = "Removes the project's cache folder, and with a coordinator what that keeps for it.",
    .options =
        (const GOptionEntry[]){
            {"all", 0, 0, G_OPTION_ARG_NONE, &purge_all, "Remove every entry (required)"}, {NULL}},
    .takes_coordinator = TRUE,
    .run = purge,
};
