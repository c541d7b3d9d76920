#include "cli/workspace/public_config.h"

/* Named one by one, so that a new key is private until it is added here. */
static const char *const plugin_keys[] = {"name", "package", "path", NULL};
static const char *const remote_keys[] = {"name", "plugin", "protocol", "maxSessions", NULL};
static const char *const model_keys[] = {"name", "provider", "model", NULL};
static const char *const device_keys[] = {"platform", "model", "os", "remote", NULL};
static const char *const target_keys[] = {"platform", "url",    "environment", "appPackage",
                                          "bundleId", "device", NULL};

/* A password may hold any character, so it runs to the last "@", unless that reads as a port with
 * a path or a query. Templates are no passwords. */
#define URL_PASSWORD \
    "^((?:[a-z][\\w+.-]*://)?+(?:\\{\\{.*?\\}\\}|[^/?#:\\s])*+:)" \
    "(?!\\{\\{[^{}]*\\}\\}@|\\d+/(?:.*/)?@|\\d+(?:/[^?]*)?\\?.*=).*@"
#define HIDDEN "***"

static char *hide_password(const char *key, const char *text)
{
    if (g_str_equal(key, "password") && strstr(text, "{{") == NULL)
        return g_strdup(HIDDEN);
    if (strstr(text, "://") == NULL && !g_str_equal(key, "proxy"))
        return g_strdup(text);
    g_autoptr(GRegex) password =
        g_regex_new(URL_PASSWORD, G_REGEX_CASELESS | G_REGEX_DOTALL, 0, NULL);
    return g_regex_replace(password, text, -1, 0, "\\1" HIDDEN "@", 0, NULL);
}

static Value *copy_without_passwords(const char *key, const Value *value)
{
    if (value->kind == VALUE_TEXT) {
        g_autofree char *text = hide_password(key, value->text);
        return value_new_scalar(VALUE_TEXT, text, value->place);
    }
    if (value_count(value) == 0)
        return value_ref(value);
    Value *copy = value_new(value->kind, value->place);
    for (guint i = 0; i < value_count(value); i++) {
        if (value->kind == VALUE_MAP)
            value_add_member(copy, value->keys->pdata[i],
                             copy_without_passwords(value_key(value, i), value_item(value, i)));
        else
            g_ptr_array_add(copy->items, copy_without_passwords(key, value_item(value, i)));
    }
    return copy;
}

Value *config_without_passwords(const Value *config)
{
    return copy_without_passwords("", config);
}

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
    g_autoptr(Value) config = config_without_passwords(workspace->config);
    const Value *registry = value_at(config, "registry");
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
