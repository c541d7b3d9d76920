/* What `plugins list`, `plugins describe`, `validate` and `doctor` show. */
#include "agent/remote/address.h"
#include "agent/remote/plugin_run.h"
#include "agent/remote/schema/schema.h"
#include "common/clock.h"

#define MAX_CHECK_CHARACTERS 400

static json_t *list_or_none(const Manifest *manifest, const char *key)
{
    json_t *list = json_at(manifest->declared, key);
    return list != NULL ? json_incref(list) : json_array();
}

json_t *remotes_describe_plugin(const char *root, const PbPlugin *entry)
{
    static const char *const states[] = {[PLUGIN_OK] = "ok",
                                         [PLUGIN_NOT_INSTALLED] = "not_installed",
                                         [PLUGIN_BAD_MANIFEST] = "bad_manifest",
                                         [PLUGIN_VERSION_MISMATCH] = "version_mismatch",
                                         [PLUGIN_PROTOCOL_MISMATCH] = "protocol_mismatch"};
    g_autoptr(Manifest) manifest = manifest_find(&(PluginPlaces){root}, entry);
    json_t *protocol = json_at(manifest->package, "agent-qa.plugin.protocol");
    json_t *description = json_pack(
        "{ss ss ss* ss* sO* ss* ss* sb}", "origin", manifest->origin, "state",
        states[manifest->state], "name", json_string_value(json_at(manifest->package, "name")),
        "version", json_string_value(json_at(manifest->package, "version")), "protocol",
        json_is_integer(protocol) ? protocol : NULL, "reason", manifest->reason, "install",
        manifest->install, "builtIn", manifest->built_in);
    if (manifest->unused_copy != NULL)
        json_object_set_new(
            description, "passedOver",
            json_sprintf(
                "%s is built in, so the copy in node_modules is not used. Uninstall it, or give its folder as \"path\"",
                entry->package));
    if (manifest->state != PLUGIN_OK)
        return description;
    const char *skill = json_string_value(json_at(manifest->declared, "skill"));
    g_autofree char *skill_folder =
        skill != NULL ? g_canonicalize_filename(skill, manifest->folder) : NULL;
    json_object_update_new(
        description,
        json_pack("{so so so ss* so* so so}", "serves", list_or_none(manifest, "serves"), "methods",
                  list_or_none(manifest, "methods"), "runFacts", list_or_none(manifest, "runFacts"),
                  "skill", skill, "skillFolder", json_string(skill_folder), "options",
                  schema_fields(manifest->options_schema), "settings",
                  schema_fields(manifest->settings_schema)));
    return description;
}

static void check_block(const char *name, const char *text, const json_t *schema,
                        GPtrArray *problems)
{
    g_autoptr(Refusal) refusal = NULL;
    g_autoptr(json_t) value = remote_object(text, name, &refusal);
    if (value != NULL)
        schema_validate(schema, value, name, TRUE, problems);
}

GPtrArray *remotes_find_problems(const char *root, const PbJob *job)
{
    GPtrArray *problems = g_ptr_array_new_with_free_func(message_free);
    const PbRemote *remote = job->remote;
    g_autoptr(Refusal) refusal = NULL;
    g_autoptr(Manifest) manifest =
        remote->plugin != NULL ? manifest_find(&(PluginPlaces){root}, remote->plugin) : NULL;
    if (manifest != NULL && manifest_check_usable(manifest, remote->plugin, &refusal)) {
        check_block("options", remote->plugin->options, manifest->options_schema, problems);
        check_block("settings", remote->settings, manifest->settings_schema, problems);
        manifest_explain_misplaced(manifest, problems);
    }
    if (refusal == NULL && job->target != NULL && manifest != NULL)
        plugin_serves_job(manifest, job, &refusal);
    else if (refusal == NULL && job->target != NULL)
        protocol_fits_job(remote->protocol, job, &refusal);
    if (refusal != NULL) {
        g_autofree char *message = g_strjoin(". ", refusal->reason, refusal->fix, NULL);
        g_ptr_array_add(problems, pair_new("", message));
    }
    return problems;
}

static json_t *ask_for_check(const PluginPlaces *places, const GPtrArray *jobs, PluginLogSink log,
                             Refusal **refusal)
{
    g_auto(PluginSetup) prepared = {0};
    if (!plugin_setup_prepare(&prepared, places, jobs->pdata[0], "doctor", log, refusal))
        return NULL;
    if (!manifest_lists(prepared.manifest, "methods", "check"))
        return json_pack("{ss s[]}", "state", "ok", "lines");
    g_autoptr(json_t) remotes = json_array();
    for (guint i = 0; i < jobs->len; i++) {
        const PbJob *job = jobs->pdata[i];
        json_t *settings = plugin_settings(&prepared, places, job, refusal);
        if (settings == NULL)
            return NULL;
        json_array_append_new(
            remotes, json_pack("{ss so}", "name", job->remote->name, "settings", settings));
    }
    g_autoptr(PluginRun) run = plugin_run_start(&prepared);
    const PluginCall call = {"check", json_pack("{sO}", "remotes", remotes),
                             deadline_in_ms(CHECK_MS)};
    g_autoptr(json_t) result = plugin_run_call(run, &call, &(Caller){0}, refusal);
    if (result == NULL || !plugin_check_is_wellformed(result, refusal))
        return NULL;
    json_t *lines = json_array();
    for (gsize i = 0; i < json_array_size(json_at(result, "lines")); i++) {
        g_autofree char *line = plugin_text_line(
            plugin_run_setup(run)->text,
            json_string_value(json_array_get(json_at(result, "lines"), i)), MAX_CHECK_CHARACTERS);
        json_array_append_new(lines, json_string(line));
    }
    return json_pack("{sO so}", "state", json_at(result, "state"), "lines", lines);
}

json_t *remotes_check_account(const char *root, const GPtrArray *jobs, PluginLogSink log)
{
    g_autoptr(Refusal) refusal = NULL;
    json_t *result = ask_for_check(&(PluginPlaces){root}, jobs, log, &refusal);
    if (result != NULL)
        return result;
    g_autofree char *line = refusal->path != NULL
                                ? g_strdup_printf("%s (%s)", refusal->reason, refusal->path)
                                : g_strdup(refusal->reason);
    return json_pack("{ss s[s]}", "state", "warn", "lines", line);
}
