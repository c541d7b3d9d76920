#include "cli/workspace/keys/registry.h"

#include "common/template.h"

typedef void (*EntryCheck)(const Value *config, const Value *entry, Problems *problems);

static void check_remote_name(const Value *config, const Value *name, Problems *problems)
{
    if (name != NULL && !g_str_equal(name->text, "local"))
        registry_find(config, "registry.remotes", "remote", name, problems);
}

void registry_check_use(const Value *config, const Value *use, Problems *problems)
{
    registry_find(config, "registry.llms", "model", value_at(use, "llm"), problems);
    registry_find(config, "registry.devices", "device", value_at(use, "device"), problems);
    check_remote_name(config, value_at(use, "browser.remote"), problems);
}

static gboolean matches(const char *regex, const char *text)
{
    return g_regex_match_simple(regex, text, G_REGEX_CASELESS, 0);
}

static void check_target(const Value *config, const Value *target, Problems *problems)
{
    if (g_str_equal(value_text_at(target, "platform", ""), "web"))
        registry_require(target, "url", "a web target", problems);
    registry_find(config, "registry.devices", "device", value_at(target, "device"), problems);
    const Value *app = value_at(target, "app.path");
    if (app != NULL && g_path_is_absolute(app->text))
        problems_add(problems, app->place, "app.path must be relative to the workspace root");
}

static void check_device(const Value *config, const Value *device, Problems *problems)
{
    check_remote_name(config, value_at(device, "remote"), problems);
    registry_check_credentials(value_at(device, "capabilities"), problems);
}

static void check_llm(G_GNUC_UNUSED const Value *config, const Value *llm, Problems *problems)
{
    const char *provider = value_text_at(llm, "provider", "");
    if (matches("^(anthropic|openai|google|ollama|lmstudio|custom)$", provider))
        problems_add(problems, value_at(llm, "provider")->place,
                     "there is no provider \"%s\". Use openai-compatible, anthropic-compatible "
                     "or gemini",
                     provider);
    if (g_str_has_suffix(provider, "-compatible"))
        registry_require(llm, "baseURL", provider, problems);
    if (!g_str_equal(provider, "anthropic-compatible"))
        registry_forbid(llm, "providerHeaders", "this provider", problems);
    const Value *headers = value_at(llm, "providerHeaders");
    for (guint i = 0; i < value_count(headers); i++)
        if (matches("authorization|cookie|api-key|token|secret", value_key(headers, i)))
            problems_add(problems, value_item(headers, i)->place,
                         "%s is a credential, which does not belong in the config. "
                         "Save it with `agent-qa auth set`",
                         value_key(headers, i));
}

static void check_entries(const Value *config, const char *path, EntryCheck check,
                          Problems *problems)
{
    const Value *entries = value_at(config, path);
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < value_count(entries); i++) {
        const Value *name = value_at(value_item(entries, i), "name");
        if (name != NULL && !g_hash_table_add(names, name->text))
            problems_add(problems, name->place, "two entries of %s are named \"%s\". Rename one",
                         path, name->text);
        check(config, value_item(entries, i), problems);
    }
}

void registry_check(const Value *config, Problems *problems)
{
    check_entries(config, "registry.targets", check_target, problems);
    check_entries(config, "registry.devices", check_device, problems);
    check_entries(config, "registry.llms", check_llm, problems);
    check_entries(config, "registry.remotes", registry_check_remote, problems);
    check_entries(config, "plugins", registry_check_plugin, problems);
    registry_check_use(config, value_at(config, "use"), problems);
}

void registry_collect_secrets(const Value *value, GHashTable *names)
{
    if (value != NULL && value->kind == VALUE_TEXT)
        template_collect_secrets(value->text, names);
    for (guint i = 0; i < value_count(value); i++)
        registry_collect_secrets(value_item(value, i), names);
}

GHashTable *registry_connection_secrets(const Value *config)
{
    static const char *const paths[] = {"registry.remotes", "registry.devices", "registry.llms",
                                        "plugins"};
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(paths); i++)
        registry_collect_secrets(value_at(config, paths[i]), names);
    const Value *targets = value_at(config, "registry.targets");
    for (guint i = 0; i < value_count(targets); i++)
        registry_collect_secrets(value_at(value_item(targets, i), "app.ref"), names);
    return names;
}
