/* The auth commands. After them --config names a model, not a file. */
#include <stdio.h>

#include "agent/agent.h"
#include "cli/auth/credentials.h"
#include "cli/auth/subscription.h"
#include "cli/commands/project/project.h"
#include "cli/report/terminal.h"
#include "cli/workspace/model_entry.h"
#include "common/clock.h"

#define MAX_KEY_SIZE (16 << 10)
#define NAMING "Here --config takes a name in registry.llms."

static char *key_type, *other_provider, *other_model;

static gboolean names_a_model(GError **error)
{
    return global_options.config_path != NULL ||
           fail(error, QA_ERROR_INVALID, "add --config NAME, with a name in registry.llms");
}

/* Sets @workspace (transfer full). Returns: (transfer none): the entry that --config names. */
static const Value *find_entry(Workspace **workspace, GError **error)
{
    const char *name = global_options.config_path;
    if (!names_a_model(error) || (*workspace = workspace_open(NULL, error)) == NULL)
        return NULL;
    const Value *entry = value_find(value_at((*workspace)->config, "registry.llms"), "name", name);
    if (entry == NULL)
        fail(error, QA_ERROR_NOT_FOUND, "registry.llms has no \"%s\". Add it first", name);
    return entry;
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
    g_autoptr(Workspace) workspace = NULL;
    const Value *model = find_entry(&workspace, error);
    if (model != NULL && provider_is_subscription(value_text_at(model, "provider", "")))
        return fail(error, QA_ERROR_INVALID,
                    "%s takes no key. Run `agent-qa auth login --config %s`", name, name);
    g_autofree char *key = model != NULL ? read_key(arguments, error) : NULL;
    g_auto(CredentialsLock) lock = key != NULL ? credentials_lock(error) : -1;
    g_autoptr(json_t) credentials = lock >= 0 ? credentials_load(error) : NULL;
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
        if (provider_is_subscription(provider))
            source = json_at(json_object_get(credentials, name), "tokens") != NULL
                         ? "signed in"
                         : "not signed in";
        say(STYLE_PLAIN, "%s (%s): %s\n", name, provider, source);
    }
    return EXIT_PASSED;
}

static int log_in(char **arguments, GError **error)
{
    const char *name = global_options.config_path;
    g_autoptr(Workspace) workspace = NULL;
    const Value *entry =
        takes_no_arguments(arguments, error) ? find_entry(&workspace, error) : NULL;
    const char *provider = value_text_at(entry, "provider", "");
    if (entry != NULL && !provider_is_subscription(provider))
        fail(error, QA_ERROR_INVALID,
             "%s takes a key. Run `agent-qa auth set --config %s --type api-key`", provider, name);
    const Value *options =
        *error == NULL ? subscription_options(workspace->config, provider, error) : NULL;
    if (options == NULL || !subscription_log_in(options, name, provider, error))
        return EXIT_FAILED;
    say(STYLE_PLAIN, "Signed in for %s.\n", name);
    return EXIT_PASSED;
}

static int test(char **arguments, GError **error)
{
    g_autoptr(Workspace) workspace = NULL;
    const Value *entry =
        takes_no_arguments(arguments, error) ? find_entry(&workspace, error) : NULL;
    if (entry == NULL)
        return EXIT_FAILED;
    g_autoptr(Value) changes = value_new(VALUE_MAP, entry->place);
    if (other_provider != NULL)
        value_put(changes, "provider", value_new_scalar(VALUE_TEXT, other_provider, entry->place));
    if (other_model != NULL)
        value_put(changes, "model", value_new_scalar(VALUE_TEXT, other_model, entry->place));
    g_autoptr(Value) changed = value_merge(entry, changes);
    g_autofree char *key = NULL;
    g_autoptr(PbModel) model = model_entry_read(workspace, changed, &key);
    gint64 started_us = g_get_monotonic_time();
    if (!agent_check_model(model, key, error))
        return EXIT_FAILED;
    g_autofree char *time = duration_format(elapsed_ms(started_us));
    say(STYLE_PLAIN, "%s (%s) answered in %s.\n", model->name, model->provider, time);
    return EXIT_PASSED;
}

static int log_out(char **arguments, GError **error)
{
    g_auto(CredentialsLock) lock =
        takes_no_arguments(arguments, error) && names_a_model(error) ? credentials_lock(error) : -1;
    g_autoptr(json_t) credentials = lock >= 0 ? credentials_load(error) : NULL;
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

const Command auth_login_command = {
    .name = "auth login",
    .summary = "Sign in to a model with a subscription",
    .details = NAMING,
    .run = log_in,
};

const Command auth_test_command = {
    .name = "auth test",
    .summary = "Ask a model one small question",
    .details = NAMING,
    .options = (const GOptionEntry[]){{"provider", 0, 0, G_OPTION_ARG_STRING, &other_provider,
                                       "Try this provider in place of the entry's", "NAME"},
                                      {"model", 0, 0, G_OPTION_ARG_STRING, &other_model,
                                       "Try this model in place of the entry's", "NAME"},
                                      {NULL}},
    .run = test,
};

const Command auth_status_command = {
    .name = "auth status",
    .summary = "Show where each model's key comes from",
    .run = status,
};

const Command auth_logout_command = {
    .name = "auth logout",
    .summary = "Remove a model's stored key or sign-in",
    .details = NAMING,
    .run = log_out,
};
