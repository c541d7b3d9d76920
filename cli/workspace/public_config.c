#include "cli/workspace/public_config.h"

/* Named one by one, so that a new key is private until it is added here. */
static const char *const plugin_keys[] = {"name", "package", "path", NULL};
static const char *const remote_keys[] = {"name", "plugin", "protocol", "maxSessions", NULL};
static const char *const model_keys[] = {"name", "provider", "model", NULL};
static const char *const device_keys[] = {"platform", "model", "os", "remote", NULL};
static const char *const target_keys[] = {"platform", "url",    "environment", "appPackage",
                                          "bundleId", "device", NULL};

/* A URL's user, password and query often hold a key. */
static json_t *public_url(const char *url)
{
    g_autoptr(GRegex) private = g_regex_new("(?<=//)[^/]*@|[?#].*", 0, 0, NULL);
    g_autofree char *rest = g_regex_replace_literal(private, url, -1, 0, "", 0, NULL);
    return json_string(rest);
}

static json_t *pick(const Value *map, const char *const *keys)
{
    json_t *picked = json_object();
    for (; *keys != NULL; keys++) {
        const Value *value = value_member(map, *keys);
        if (value != NULL)
            json_object_set_new(picked, *keys,
                                g_str_equal(*keys, "url") ? public_url(value->text)
                                                          : value_to_json(value));
    }
    return picked;
}

/* Of a list or a map of entries. */
static json_t *pick_each(const Value *entries, const char *const *keys, ValueKind kind)
{
    json_t *picked = kind == VALUE_MAP ? json_object() : json_array();
    for (guint i = 0; entries != NULL && entries->kind == kind && i < value_count(entries); i++) {
        if (kind == VALUE_MAP)
            json_object_set_new(picked, value_key(entries, i), pick(value_item(entries, i), keys));
        else
            json_array_append_new(picked, pick(value_item(entries, i), keys));
    }
    return picked;
}

json_t *workspace_describe(const Workspace *workspace)
{
    const Value *config = workspace->config, *registry = value_at(config, "registry");
    json_t *shown =
        pick(config, (const char *const[]){"workspace", "use", "services", "analytics", NULL});
    json_object_set_new(shown, "plugins",
                        pick_each(value_at(config, "plugins"), plugin_keys, VALUE_LIST));
    json_object_set_new(
        shown, "registry",
        json_pack("{so so so so}", "targets",
                  pick_each(value_at(registry, "targets"), target_keys, VALUE_MAP), "devices",
                  pick_each(value_at(registry, "devices"), device_keys, VALUE_MAP), "llms",
                  pick_each(value_at(registry, "llms"), model_keys, VALUE_LIST), "remotes",
                  pick_each(value_at(registry, "remotes"), remote_keys, VALUE_LIST)));
    g_autofree char *folder = g_filename_display_basename(workspace->root);
    g_autofree char *file = g_filename_display_name(workspace->config_file);
    return json_pack("{ss ss so}", "name",
                     value_text_at(config, "services.dashboard.workspace", folder), "file", file,
                     "config", shown);
}
