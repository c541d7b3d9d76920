#include "cli/workspace/remotes.h"

#include "cli/workspace/keys/registry.h"

const Value *workspace_plugins(const Workspace *workspace)
{
    const Value *plugins = value_at(workspace->config, "plugins");
    return plugins != NULL && plugins->kind == VALUE_LIST ? plugins : NULL;
}

GPtrArray *workspace_remotes_of(const Workspace *workspace, const Value *entry)
{
    GPtrArray *found = g_ptr_array_new();
    const Value *remotes = value_at(workspace->config, "registry.remotes");
    for (guint i = 0; i < value_count(remotes); i++)
        if (g_strcmp0(value_text_at(value_item(remotes, i), "plugin", NULL),
                      value_text_at(entry, "name", "")) == 0)
            g_ptr_array_add(found, (gpointer)value_item(remotes, i));
    return found;
}

static const Value *entry_of(const Workspace *workspace, const Value *remote)
{
    return value_find(workspace_plugins(workspace), "name", value_text_at(remote, "plugin", ""));
}

static void set_json(char **field, const Value *value)
{
    g_autoptr(json_t) json = value != NULL ? value_to_json(value) : NULL;
    g_autofree char *text = json != NULL ? json_write(json) : NULL;
    set_text(field, text);
}

PbPlugin *plugin_from_entry(const Value *entry)
{
    PbPlugin *plugin = pb_plugin_new();
    set_text(&plugin->name, value_text_at(entry, "name", ""));
    set_text(&plugin->package, value_text_at(entry, "package", ""));
    set_text(&plugin->path, value_text_at(entry, "path", ""));
    set_json(&plugin->options, value_at(entry, "options"));
    return plugin;
}

/* A number goes out as it was written, so that 1.60 does not become 1.6. */
static void set_query(char **field, const Value *query)
{
    g_autoptr(json_t) json = json_object();
    for (guint i = 0; i < value_count(query); i++) {
        const Value *item = value_item(query, i);
        if (item->kind != VALUE_NULL)
            json_object_set_new(json, value_key(query, i),
                                item->kind == VALUE_NUMBER ? json_string(item->text)
                                                           : value_to_json(item));
    }
    g_autofree char *text = json_write(json);
    set_text(field, text);
}

static PbRemote *remote_from_value(const Workspace *workspace, const Value *given)
{
    PbRemote *remote = pb_remote_new();
    set_text(&remote->name, value_text_at(given, "name", ""));
    remote->connect_timeout_ms = value_as_duration_ms(value_at(given, "connectTimeout"), 0);
    remote->reuse_context = g_str_equal(value_text_at(given, "context", ""), "reuse");
    set_text(&remote->protocol, value_text_at(given, "protocol", ""));
    set_text(&remote->url, value_text_at(given, "url", ""));
    set_query(&remote->query, value_at(given, "query"));
    const Value *headers = value_at(given, "headers");
    for (guint i = 0; i < value_count(headers); i++)
        APPEND(remote, headers, pair_new(value_key(headers, i), value_item(headers, i)->text));
    set_text(&remote->user, value_text_at(given, "basicAuth.user", ""));
    set_text(&remote->password, value_text_at(given, "basicAuth.password", ""));
    if (entry_of(workspace, given) != NULL)
        remote->plugin = plugin_from_entry(entry_of(workspace, given));
    set_json(&remote->settings, value_at(given, "settings"));
    remote->upload_timeout_ms = value_as_duration_ms(value_at(given, "uploadTimeout"), 0);
    return remote;
}

/* Returns: (transfer full): sorted. */
static GList *secrets_named_by(const Workspace *workspace, const Value *remote)
{
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    registry_collect_secrets(remote, names);
    registry_collect_secrets(entry_of(workspace, remote), names);
    GList *list = g_hash_table_get_keys(names);
    g_hash_table_steal_all(names);
    return g_list_sort(list, (GCompareFunc)strcmp);
}

void job_use_remote(PbJob *job, const Workspace *workspace, const Definitions *definitions,
                    const Value *remote)
{
    job->remote = remote_from_value(workspace, remote);
    GList *names = secrets_named_by(workspace, remote);
    for (GList *name = names; name != NULL; name = name->next) {
        const char *value = g_tree_lookup(definitions->secrets, name->data);
        if (value == NULL || *value == '\0')
            continue;
        PbSecret *secret = pb_secret_new();
        set_text(&secret->name, name->data);
        set_text(&secret->value, value);
        secret->connection_only = TRUE;
        APPEND(job, secrets, secret);
    }
    g_list_free_full(names, g_free);
}

GPtrArray *remote_unset_secrets(const Workspace *workspace, const Definitions *definitions,
                                const Value *remote)
{
    GPtrArray *unset = g_ptr_array_new_with_free_func(g_free);
    GList *names = secrets_named_by(workspace, remote);
    for (GList *name = names; name != NULL; name = name->next) {
        const char *value = g_tree_lookup(definitions->secrets, name->data);
        if (value == NULL || *value == '\0')
            g_ptr_array_add(unset, g_strdup(name->data));
    }
    g_list_free_full(names, g_free);
    return unset;
}

Value *remote_with_no_settings(const Value *entry)
{
    Value *remote = value_new(VALUE_MAP, entry->place);
    value_put(remote, "name", value_ref(value_at(entry, "name")));
    value_put(remote, "plugin", value_ref(value_at(entry, "name")));
    return remote;
}

PbJob *job_for_remote(const Workspace *workspace, const Definitions *definitions,
                      const Value *remote)
{
    PbJob *job = pb_job_new();
    job_use_remote(job, workspace, definitions, remote);
    return job;
}
