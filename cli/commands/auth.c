/* auth set, status and logout. After these commands --config names a model, not a file. */
#include <stdio.h>

#include "cli/commands/project.h"
#include "cli/credentials.h"
#include "cli/report/terminal.h"
#include "cli/workspace/workspace.h"

#define MAX_KEY_SIZE (16 << 10)
#define NAMING "Here --config takes a name in registry.llms."

static char *key_type;

static gboolean names_a_model(GError **error)
{
    return global_options.config_path != NULL ||
           fail(error, QA_ERROR_INVALID, "add --config NAME, with a name in registry.llms");
}

static char *read_key(char **arguments, GError **error)
{
    g_autofree char *key = *arguments != NULL ? g_strdup(*arguments) : g_malloc0(MAX_KEY_SIZE + 1);
    gboolean fits = *arguments != NULL ? arguments[1] == NULL
                                       : fread(key, 1, MAX_KEY_SIZE, stdin) < MAX_KEY_SIZE;
    if (fits && g_str_is_ascii(key) && g_regex_match_simple("^[!-~]+$", g_strstrip(key), 0, 0))
        return g_steal_pointer(&key);
    fail(error, QA_ERROR_INVALID, "give the key as one word of ASCII, shorter than 16 KiB");
    return NULL;
}

static gboolean store_key(char **arguments, GError **error)
{
    const char *name = global_options.config_path;
    gboolean is_bearer = g_strcmp0(key_type, "bearer-token") == 0;
    if (!is_bearer && g_strcmp0(key_type, "api-key") != 0)
        return fail(error, QA_ERROR_INVALID, "add --type api-key or --type bearer-token");
    g_autoptr(Workspace) workspace = workspace_open(NULL, error);
    if (workspace == NULL)
        return FALSE;
    const Value *model = value_find(value_at(workspace->config, "registry.llms"), "name", name);
    if (model == NULL)
        return fail(error, QA_ERROR_NOT_FOUND, "registry.llms has no \"%s\". Add it first", name);
    g_autofree char *key = read_key(arguments, error);
    g_autoptr(json_t) credentials = key != NULL ? credentials_load(error) : NULL;
    if (credentials == NULL)
        return FALSE;
    json_object_set_new(credentials, name,
                        json_pack("{ss ss ss}", "type", is_bearer ? "bearer" : "api", "provider",
                                  value_text_at(model, "provider", ""), is_bearer ? "token" : "key",
                                  key));
    return credentials_save(credentials, error);
}

static int set(char **arguments, GError **error)
{
    if (!names_a_model(error) || !store_key(arguments, error))
        return EXIT_FAILED;
    say(STYLE_PLAIN, "Stored the key for %s.\n", global_options.config_path);
    return EXIT_PASSED;
}

static int status(char **arguments, GError **error)
{
    g_autoptr(Workspace) workspace = takes_no_arguments(arguments, error)
                                         ? workspace_open(global_options.config_path, error)
                                         : NULL;
    g_autoptr(json_t) credentials = workspace != NULL ? credentials_load(error) : NULL;
    if (credentials == NULL)
        return EXIT_FAILED;
    const Value *models = value_at(workspace->config, "registry.llms");
    if (value_count(models) == 0)
        say(STYLE_PLAIN, "registry.llms has no models.\n");
    for (guint i = 0; i < value_count(models); i++) {
        const char *name = value_text_at(value_item(models, i), "name", "");
        const char *provider = value_text_at(value_item(models, i), "provider", "");
        const char *variable = credentials_variable(provider), *value = g_getenv(variable);
        gboolean is_bearer = FALSE;
        const char *source = value != NULL && *value != '\0' ? variable : "no key";
        if (credentials_find(credentials, name, provider, &is_bearer) != NULL)
            source = "stored key";
        say(STYLE_PLAIN, "%s (%s): %s\n", name, provider, source);
    }
    return EXIT_PASSED;
}

static int log_out(char **arguments, GError **error)
{
    g_autoptr(json_t) credentials = takes_no_arguments(arguments, error) && names_a_model(error)
                                        ? credentials_load(error)
                                        : NULL;
    if (credentials == NULL)
        return EXIT_FAILED;
    gboolean existed = json_object_del(credentials, global_options.config_path) == 0;
    if (existed && !credentials_save(credentials, error))
        return EXIT_FAILED;
    say(STYLE_PLAIN, existed ? "Removed the key for %s.\n" : "No key is stored for %s.\n",
        global_options.config_path);
    return EXIT_PASSED;
}

const Command auth_set_command = {
    .name = "auth set",
    .arguments = "[KEY]",
    .summary = "Store a model's key",
    .details = NAMING " Without a key, reads it from standard input.",
    .options = (const GOptionEntry[]){{"type", 0, 0, G_OPTION_ARG_STRING, &key_type,
                                       "api-key or bearer-token", "TYPE"},
                                      {NULL}},
    .run = set,
};

const Command auth_status_command = {
    .name = "auth status",
    .summary = "Show where each model's key comes from",
    .run = status,
};

const Command auth_logout_command = {
    .name = "auth logout",
    .summary = "Remove a model's stored key",
    .details = NAMING,
    .run = log_out,
};
