#include "agent/remote/plugin_calls.h"

#include <unistd.h>

#include "agent/remote/address.h"
#include "agent/remote/schema/schema.h"
#include "common/clock.h"
#include "common/plugin_protocol.h"

#define INITIALIZE_MS 10000
#define MAX_REASON_CHARACTERS 600

static json_t *read_block(const char *name, const char *text, const Manifest *manifest,
                          const PluginPlaces *places, const PbJob *job, Refusal **refusal)
{
    g_autoptr(json_t) written = remote_object(text, name, refusal);
    if (written == NULL)
        return NULL;
    g_autoptr(GPtrArray) problems = g_ptr_array_new_with_free_func(message_free);
    schema_validate(g_str_equal(name, "options") ? manifest->options_schema
                                                 : manifest->settings_schema,
                    written, name, places->root != NULL, problems);
    manifest_explain_misplaced(manifest, problems);
    if (problems->len == 0)
        return remote_reveal(written, job, refusal);
    const PbPair *first = problems->pdata[0];
    refuse(refusal, PB_REFUSAL_REFUSED, "%s %s", first->name, first->value);
    (*refusal)->path = g_strdup(first->name);
    return NULL;
}

json_t *plugin_settings(const PluginSetup *setup, const PluginPlaces *places, const PbJob *job,
                        Refusal **refusal)
{
    for (gsize i = 0; i < job->n_secrets; i++)
        plugin_text_conceal(setup->text, job->secrets[i]->name, job->secrets[i]->value);
    return read_block("settings", job->remote->settings, setup->manifest, places, job, refusal);
}

gboolean plugin_setup_prepare(PluginSetup *setup, const PluginPlaces *places, const PbJob *job,
                              const char *run_id, PluginLogSink sink, Refusal **refusal)
{
    const PbPlugin *entry = job->remote->plugin;
    const Manifest *manifest = setup->manifest = manifest_find(places, entry);
    if (!manifest_check_usable(manifest, entry, refusal))
        return FALSE;
    json_t *options = read_block("options", entry->options, manifest, places, job, refusal);
    if (options == NULL)
        return FALSE;
    setup->folder = g_strdup(places->root != NULL ? places->root : manifest->folder);
    setup->text = plugin_text_new(entry->name, sink);
    for (gsize i = 0; i < job->n_secrets; i++)
        plugin_text_conceal(setup->text, job->secrets[i]->name, job->secrets[i]->value);
    json_t *facts =
        manifest_lists(manifest, "runFacts", "runId") ? json_pack("{ss}", "runId", run_id) : NULL;
    setup->initialize =
        json_pack("{s[i] s{si ss ss ss} ss so so*}", "protocolVersions", PLUGIN_PROTOCOL, "host",
                  "pid", (int)getpid(), "agentQaVersion", host_version(), "playwrightVersion",
                  REMOTE_PLAYWRIGHT_VERSION, "webdriverioVersion", "unknown", "entry", entry->name,
                  "options", options, "runFacts", facts);
    return TRUE;
}

void plugin_setup_clear(PluginSetup *setup)
{
    g_clear_pointer(&setup->manifest, manifest_free);
    g_clear_pointer(&setup->folder, g_free);
    g_clear_pointer(&setup->initialize, json_decref);
    g_clear_pointer(&setup->text, plugin_text_free);
}

PluginProcess *plugin_launch(const PluginSetup *setup, Refusal **refusal)
{
    g_autoptr(GError) error = NULL;
    PluginProcess *process =
        plugin_process_start(setup->manifest, setup->folder, plugin_text_log, setup->text, &error);
    if (process == NULL)
        refuse(refusal, PB_REFUSAL_REFUSED, "the plugin cannot start: %s", error->message);
    if (process == NULL && g_str_equal(json_text_at(setup->manifest->declared, "runs"), "process"))
        (*refusal)->fix = g_strdup("Install Node.js, which this plugin needs");
    return process;
}

gboolean plugin_initialize(const PluginSetup *setup, PluginProcess *process, Caller *caller,
                           Refusal **refusal)
{
    const PluginCall call = {"initialize", json_incref(setup->initialize),
                             deadline_in_ms(INITIALIZE_MS), .patience_ms = 1};
    g_auto(PluginReply) reply = plugin_process_call(process, &call, caller);
    g_autoptr(json_t) result = plugin_result(setup, process, call.method, &reply, caller, refusal);
    if (result == NULL)
        return FALSE;
    if (json_unpack(result, "{sF s{ss ss} s[] s[]}", "protocolVersion", &(double){0}, "plugin",
                    "name", &(const char *){0}, "version", &(const char *){0}, "serves",
                    "methods") != 0)
        return refuse(refusal, PB_REFUSAL_REFUSED,
                      "the plugin's answer to initialize needs protocolVersion, plugin, serves "
                      "and methods");
    return json_number_at(result, "protocolVersion") == PLUGIN_PROTOCOL ||
           refuse(refusal, PB_REFUSAL_VERSION,
                  "the plugin chose protocol %.0f, and agent-qa speaks %d",
                  json_number_at(result, "protocolVersion"), PLUGIN_PROTOCOL);
}

static PbRefusal kind_named(const char *word)
{
    for (int kind = PB_REFUSAL_AUTH; kind <= PB_REFUSAL_LOST; kind++)
        if (g_str_equal(word, enum_word(&pb_refusal__descriptor, kind)))
            return kind;
    return PB_REFUSAL_REFUSED;
}

static void read_error(const PluginSetup *setup, const char *method, const PluginReply *reply,
                       Refusal **refusal)
{
    const json_t *error = json_at(reply->message, "error");
    const char *said = json_text_at(error, "message");
    if (*said == '\0' && reply->log_line != NULL)
        said = reply->log_line;
    g_autofree char *reason = plugin_text_line(setup->text, said, MAX_REASON_CHARACTERS);
    refuse(refusal,
           json_number_at(error, "code") == PLUGIN_CANCELLED
               ? PB_REFUSAL_TIMEOUT
               : kind_named(json_text_at(error, "data.kind")),
           "%s", *reason != '\0' ? reason : "the plugin failed and gave no reason");

    g_autofree char *path =
        plugin_text_line(setup->text, json_text_at(error, "data.path"), PLUGIN_MAX_TEXT_CHARACTERS);
    const char *block = g_regex_match_simple("^(options|settings)(\\.|$)", path, 0, 0) ? ""
                        : g_str_equal(method, "initialize")                            ? "options."
                                                            : "settings.";
    if (*path != '\0')
        (*refusal)->path = g_strconcat(block, path, NULL);
}

static void explain_fault(const PluginSetup *setup, const char *fault, const char *method,
                          const PluginReply *reply, Refusal **refusal)
{
    g_autofree char *said = plugin_text_line(setup->text, reply->log_line ? reply->log_line : "",
                                             PLUGIN_MAX_TEXT_CHARACTERS);
    PbRefusal kind = reply->late                         ? PB_REFUSAL_TIMEOUT
                     : g_str_equal(method, "initialize") ? PB_REFUSAL_REFUSED
                                                         : PB_REFUSAL_LOST;
    refuse(refusal, kind, "the plugin %s%s%s", fault, *said != '\0' ? ": " : "", said);
    (*refusal)->fix = g_strdup("Add --verbose to see the plugin's log");
}

json_t *plugin_result(const PluginSetup *setup, PluginProcess *process, const char *method,
                      const PluginReply *reply, const Caller *caller, Refusal **refusal)
{
    json_t *result = json_at(reply->message, "result");
    if (caller->cancelled_us != 0)
        refuse_as_cancelled(refusal);
    else if (reply->message == NULL)
        explain_fault(setup, plugin_process_fault(process), method, reply, refusal);
    else if (reply->late)
        refuse(refusal, PB_REFUSAL_TIMEOUT, "%s",
               g_str_equal(method, "acquire")     ? "no session came within connectTimeout"
               : g_str_equal(method, "uploadApp") ? "the app was not sent within uploadTimeout"
                                                  : "the plugin did not answer in time");
    else if (json_is_object(json_at(reply->message, "error")))
        read_error(setup, method, reply, refusal);
    else if (!json_is_object(result))
        refuse(refusal, PB_REFUSAL_REFUSED, "the plugin's answer to %s is not an object", method);
    else
        return json_incref(result);
    return NULL;
}

gboolean plugin_serves_job(const Manifest *manifest, const PbJob *job, Refusal **refusal)
{
    const json_t *serves = json_at(manifest->declared, "serves");
    for (gsize i = 0; i < json_array_size(serves); i++) {
        g_clear_pointer(refusal, refusal_free);
        if (protocol_fits_job(json_string_value(json_array_get(serves, i)), job, refusal))
            return TRUE;
    }
    return FALSE;
}

json_t *plugin_acquire_params(const PluginSetup *setup, const PbJob *job, const json_t *settings,
                              const json_t *capabilities)
{
    json_t *session =
        capabilities != NULL
            ? json_pack("{ss sO}", "platform", job->target->platform, "capabilities", capabilities)
            : json_pack("{ss ss ss}", "platform", "web", "engine",
                        *job->browser->name != '\0' ? job->browser->name : "chromium", "context",
                        job->remote->reuse_context ? "reuse" : "new");
    const char *name = job->suite != NULL ? job->suite->name
                       : job->n_tests > 0 ? job->tests[0]->info->name
                                          : "Interactive session";
    json_t *run = manifest_lists(setup->manifest, "runFacts", "testName")
                      ? json_pack("{ss}", "testName", name)
                      : NULL;
    return json_pack("{ss sO so so*}", "remote", job->remote->name, "settings", settings, "session",
                     session, "run", run);
}

static gboolean holds_only_strings(json_t *container)
{
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach (container, name, value)
        if (!json_is_string(value))
            return FALSE;
    for (gsize i = 0; i < json_array_size(container); i++)
        if (!json_is_string(json_array_get(container, i)))
            return FALSE;
    return TRUE;
}

PbEndpoint *plugin_endpoint(const PluginSetup *setup, const PbJob *job, const json_t *result,
                            Refusal **refusal)
{
    const char *protocol = NULL, *url = NULL, *link = NULL, *name = NULL, *question = NULL;
    json_t *headers = json_at(result, "headers"), *value = NULL;
    if (json_unpack((json_t *)result, "{so ss ss s?{} s?{} s?[] s?s s?s}", "handle", &value,
                    "protocol", &protocol, "url", &url, "headers", "capabilities", "mask", "link",
                    &link, "identify", &question) != 0 ||
        !holds_only_strings(headers) || !holds_only_strings(json_at(result, "mask"))) {
        refuse(refusal, PB_REFUSAL_REFUSED,
               "the plugin's answer to acquire needs a handle, a protocol and a url, and the "
               "right type in every other field");
        return NULL;
    }
    if (!manifest_lists(setup->manifest, "serves", protocol)) {
        refuse(refusal, PB_REFUSAL_REFUSED,
               "the plugin gave a session of a protocol that its manifest does not serve");
        return NULL;
    }
    g_autoptr(PbEndpoint) endpoint = pb_endpoint_new();
    set_text(&endpoint->protocol, protocol);
    set_text(&endpoint->url, url);
    set_text(&endpoint->identify, question);
    json_object_foreach (headers, name, value)
        APPEND(endpoint, headers, pair_new(name, json_string_value(value)));
    return endpoint_check(endpoint, job, TRUE, refusal) ? g_steal_pointer(&endpoint) : NULL;
}

gboolean plugin_check_is_wellformed(const json_t *result, Refusal **refusal)
{
    const char *state = json_text_at(result, "state");
    json_t *lines = json_at(result, "lines");
    return ((g_str_equal(state, "ok") || g_str_equal(state, "warn")) && json_is_array(lines) &&
            holds_only_strings(lines)) ||
           refuse(refusal, PB_REFUSAL_REFUSED,
                  "the plugin's answer to check needs a state of ok or warn, and lines of text");
}
