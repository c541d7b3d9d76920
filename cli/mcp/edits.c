/* The tools that read and change the workspace's files. */
#include <glib/gstdio.h>
#include <stdlib.h>

#include "cli/auth/subscription.h"
#include "cli/command.h"
#include "cli/mcp/tool.h"
#include "cli/workspace/files/selection.h"
#include "cli/workspace/public_config.h"
#include "cli/workspace/yaml/config_edit.h"
#include "common/files.h"

/* The other keys name code to run, files of secrets, or where credentials are sent. */
#define OPEN_KEYS \
    "^(use|services|analytics|registry\\.targets|" \
    "workspace\\.(testMatch|suiteMatch|testPathIgnore))(\\.|$)"

static const char *const closed_keys[] = {"plugins",
                                          "registry.remotes",
                                          "registry.llms",
                                          "registry.devices",
                                          "workspace.hooksFile",
                                          "workspace.secretsFile",
                                          NULL};

/* One edit at a time, since each may be undone. */
static GMutex lock;

/* Whether the part of @path that exists is what it seems, and leads nowhere else by a link. */
static gboolean has_no_links(const Workspace *workspace, const char *path)
{
    g_autofree char *part = g_strdup(path);
    while (strlen(part) > strlen(workspace->root) && !g_file_test(part, G_FILE_TEST_IS_SYMLINK))
        *strrchr(part, '/') = '\0';
    return strlen(part) <= strlen(workspace->root);
}

/* Returns: (transfer full): the absolute path. */
static char *place_test(const Workspace *workspace, const char *given, GError **error)
{
    g_autofree char *path = workspace_path(workspace, given);
    g_autofree char *root = g_build_filename(workspace->root, "/", NULL);
    if (!g_str_has_prefix(path, root) || !has_no_links(workspace, path))
        fail(error, QA_ERROR_DENIED, "path must be inside the workspace, and through no link");
    else if (!g_regex_match_simple("\\.ya?ml$", path, G_REGEX_DOLLAR_ENDONLY, 0) ||
             !selection_would_find(workspace, path + strlen(root)))
        fail(error, QA_ERROR_INVALID,
             "path must be a YAML file that workspace.testMatch or suiteMatch covers, such as "
             "tests/checkout.yaml. agent_qa_get_config shows them");
    else
        return g_steal_pointer(&path);
    return NULL;
}

/* The tool's command validates the file where it lies, since its paths are relative to it. */
static gboolean write_if_valid(ToolCall *call, gboolean replaces, GError **error)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    const char *given = json_text_at(call->arguments, "path");
    g_autoptr(Workspace) workspace = workspace_open(global_options.config_path, error);
    g_autofree char *path = workspace != NULL ? place_test(workspace, given, error) : NULL;
    if (path == NULL)
        return FALSE;
    if (replaces != g_file_test(path, G_FILE_TEST_EXISTS))
        return fail(error, QA_ERROR_PRECONDITION,
                    replaces ? "%s does not exist. agent_qa_write_test makes a new test"
                             : "%s exists. agent_qa_refine_test changes a test",
                    given);
    g_autofree char *before = NULL;
    gsize size = 0;
    if ((replaces && !g_file_get_contents(path, &before, &size, error)) ||
        !rewrite_file(path, json_text_at(call->arguments, "content"), -1, error))
        return FALSE;
    gboolean checked = tool_run_command(call, error);
    if (checked && !call->failed)
        return tool_say(call, "The file is saved. Run it with agent_qa_start_run.");
    gboolean undone =
        replaces ? rewrite_file(path, before, (gssize)size, NULL) : g_unlink(path) == 0;
    return checked && tool_say(call, undone ? "Nothing was saved." : "The file is left invalid.");
}

gboolean tool_read_test(ToolCall *call, GError **error)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    const char *given = json_text_at(call->arguments, "path");
    g_autoptr(Workspace) workspace = workspace_open(global_options.config_path, error);
    g_autofree char *path = workspace != NULL ? place_test(workspace, given, error) : NULL;
    g_autoptr(GBytes) text = path != NULL ? workspace_read(workspace, given) : NULL;
    if (text == NULL)
        return path != NULL && problems_check(workspace->problems, error);
    g_autofree char *valid =
        g_utf8_make_valid(g_bytes_get_data(text, NULL), (gssize)g_bytes_get_size(text));
    return tool_say(call, valid);
}

gboolean tool_write_test(ToolCall *call, GError **error)
{
    return write_if_valid(call, FALSE, error);
}

gboolean tool_refine_test(ToolCall *call, GError **error)
{
    return write_if_valid(call, TRUE, error);
}

gboolean tool_get_config(ToolCall *call, GError **error)
{
    g_autoptr(Workspace) workspace = workspace_open(global_options.config_path, error);
    return workspace != NULL && tool_say_json(call, workspace_describe(workspace));
}

static gboolean set_key(const Workspace *workspace, const json_t *arguments, GError **error)
{
    const char *key = json_text_at(arguments, "key");
    if (!g_regex_match_simple(OPEN_KEYS, key, 0, 0))
        return fail(error, QA_ERROR_DENIED,
                    "key must be under use, services, analytics or registry.targets, or one of "
                    "the workspace's globs. Ask the user to edit plugins, remotes and the rest");
    if (json_at(arguments, "value") == NULL)
        return fail(error, QA_ERROR_INVALID, "config.set needs a value");
    /* As YAML, a list or a map could run on into other keys. */
    const char *text = json_text_at(arguments, "value");
    g_autoptr(json_t) nested = json_loads(text, 0, NULL);
    if (nested == NULL && (*text == '[' || *text == '{') && !g_str_has_prefix(text, "{{"))
        return fail(error, QA_ERROR_INVALID, "write a list or a map as JSON");
    g_autofree char *line = nested != NULL ? json_dumps(nested, 0) : g_strdup(text);
    return config_change(workspace, &(ConfigChange){key, line, .frozen = closed_keys}, error);
}

/* Takes @entry. */
static gboolean append(const Workspace *workspace, const char *list, json_t *entry, GError **error)
{
    g_autoptr(json_t) owned = entry;
    g_autofree char *text = json_dumps(owned, 0);
    return config_change(workspace, &(ConfigChange){list, text, .appends = TRUE}, error);
}

static gboolean add_subscription(const Workspace *workspace, const json_t *arguments,
                                 GError **error)
{
    const char *name = json_text_at(arguments, "name"), *model = json_text_at(arguments, "model");
    const char *provider = json_text_at(arguments, "provider");
    if (!provider_is_subscription(provider) || *name == '\0' || *model == '\0')
        return fail(error, QA_ERROR_INVALID,
                    "config.auth.set needs a name, a model, and openai-subscription or "
                    "anthropic-subscription as provider. A user stores a key with `agent-qa auth "
                    "set`");
    const Value *config = workspace->config;
    if (value_find(value_at(config, "registry.llms"), "name", name) != NULL)
        return fail(error, QA_ERROR_EXISTS, "registry.llms already has \"%s\". Choose another name",
                    name);
    return (value_find(value_at(config, "plugins"), "package", SUBSCRIPTION_PACKAGE) != NULL ||
            append(workspace, "plugins",
                   json_pack("{ss ss}", "name", "subscription", "package", SUBSCRIPTION_PACKAGE),
                   error)) &&
           append(workspace, "registry.llms",
                  json_pack("{ss ss ss}", "name", name, "provider", provider, "model", model),
                  error);
}

gboolean tool_change_config(ToolCall *call, GError **error)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    const char *operation = json_text_at(call->arguments, "operation");
    g_autoptr(Workspace) workspace = workspace_open_leniently(global_options.config_path, error);
    if (workspace == NULL)
        return FALSE;
    if (g_str_equal(operation, "config.set"))
        return set_key(workspace, call->arguments, error) && tool_say(call, "The key is set.");
    if (g_str_equal(operation, "config.auth.set"))
        return add_subscription(workspace, call->arguments, error) &&
               tool_say(call, "The model is added. Ask the user to sign in with `agent-qa auth "
                              "login --config NAME`.");
    return fail(error, QA_ERROR_INVALID, "operation must be config.set or config.auth.set");
}
