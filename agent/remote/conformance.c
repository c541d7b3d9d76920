/* `plugins check`: the protocol's rules, each tried on a fresh process of the plugin. */
#include <signal.h>

#include "agent/driver/driver.h"
#include "agent/remote/address.h"
#include "agent/remote/plugin_calls.h"
#include "agent/remote/wire.h"
#include "common/clock.h"
#include "common/plugin_protocol.h"

#define ANSWER_MS 5000
#define SESSION_MS (5 * 60000)
#define SIGNAL_MS 300

typedef struct {
    PluginSetup setup;
    const PbJob *job;
    json_t *settings;
    PluginProcess *process;
    json_t *handle; /* Of the session that is open, if one is. */
} Trial;

/* Takes @params. Returns: (transfer full): the result. */
static json_t *call(Trial *trial, const char *method, json_t *params, gint64 limit_ms,
                    Refusal **refusal)
{
    Caller caller = {0};
    g_auto(PluginReply) reply = plugin_process_call(
        trial->process, &(PluginCall){method, params, deadline_in_ms(limit_ms)}, &caller);
    plugin_text_take_masks(trial->setup.text, json_at(reply.message, "result.mask"));
    if (g_str_equal(method, "acquire"))
        trial->handle = json_incref(wire_handle(reply.message));
    return plugin_result(&trial->setup, trial->process, method, &reply, &caller, refusal);
}

static gboolean succeeds(Trial *trial, const char *method, json_t *params, Refusal **refusal)
{
    g_autoptr(json_t) result = call(trial, method, params, SHORT_CALL_MS, refusal);
    return result != NULL;
}

static gboolean fails_with(Trial *trial, const char *method, json_t *params, PluginErrorCode code,
                           Refusal **refusal)
{
    g_auto(PluginReply) reply = plugin_process_call(
        trial->process, &(PluginCall){method, params, deadline_in_ms(ANSWER_MS)}, &(Caller){0});
    const char *fault = plugin_process_fault(trial->process);
    if (fault != NULL)
        return refuse(refusal, PB_REFUSAL_REFUSED, "the plugin %s", fault);
    return json_number_at(reply.message, "error.code") == code ||
           refuse(refusal, PB_REFUSAL_REFUSED, "%s was not answered with the error code %d", method,
                  code);
}

static gboolean exits_on(Trial *trial, int signal, Refusal **refusal)
{
    int code = 0;
    if (!plugin_process_dismiss(trial->process, signal, ANSWER_MS, &code))
        return refuse(refusal, PB_REFUSAL_REFUSED, "it still runs after 5 s");
    return code == 0 || refuse(refusal, PB_REFUSAL_REFUSED, "it exited with code %d", code);
}

static gboolean restart(Trial *trial, gboolean initialized, Refusal **refusal)
{
    if (trial->process != NULL)
        plugin_process_dismiss(trial->process, 0, ANSWER_MS, &(int){0});
    g_clear_pointer(&trial->process, plugin_process_free);
    return (trial->process = plugin_launch(&trial->setup, refusal)) != NULL &&
           (!initialized ||
            plugin_initialize(&trial->setup, trial->process, &(Caller){0}, refusal));
}

static gboolean lists_the_same(const json_t *a, const json_t *b)
{
    for (gsize i = 0; i < json_array_size(a); i++)
        if (!json_lists(b, json_string_value(json_array_get(a, i))))
            return FALSE;
    return json_array_size(a) == json_array_size(b);
}

static gboolean agrees_with_manifest(Trial *trial, Refusal **refusal)
{
    const json_t *declared = trial->setup.manifest->declared;
    g_autoptr(json_t) result =
        call(trial, "initialize", json_incref(trial->setup.initialize), SHORT_CALL_MS, refusal);
    return result != NULL &&
           ((lists_the_same(json_at(declared, "serves"), json_at(result, "serves")) &&
             lists_the_same(json_at(declared, "methods"), json_at(result, "methods"))) ||
            refuse(refusal, PB_REFUSAL_REFUSED, "its serves or methods are not the manifest's"));
}

static gboolean wants_initialize_once(Trial *trial, Refusal **refusal)
{
    return fails_with(trial, "release", json_pack("{s{}}", "handle"), PLUGIN_BAD_REQUEST,
                      refusal) &&
           plugin_initialize(&trial->setup, trial->process, &(Caller){0}, refusal) &&
           fails_with(trial, "initialize", json_incref(trial->setup.initialize), PLUGIN_BAD_REQUEST,
                      refusal);
}

static gboolean refuses_unknown_method(Trial *trial, Refusal **refusal)
{
    return fails_with(trial, "noSuchMethod", json_object(), PLUGIN_UNKNOWN_METHOD, refusal);
}

static gboolean survives_noise(Trial *trial, Refusal **refusal)
{
    plugin_process_write(trial->process,
                         "\nnot JSON\n{\"jsonrpc\":\"2.0\",\"method\":\"$/later\"}");
    return refuses_unknown_method(trial, refusal);
}

static gboolean ignores_interrupt(Trial *trial, Refusal **refusal)
{
    plugin_process_dismiss(trial->process, SIGINT, SIGNAL_MS, &(int){0});
    return refuses_unknown_method(trial, refusal);
}

static gboolean checks_account(Trial *trial, Refusal **refusal)
{
    json_t *params = json_pack("{s[{ss sO}]}", "remotes", "name", trial->job->remote->name,
                               "settings", trial->settings);
    g_autoptr(json_t) result = call(trial, "check", params, CHECK_MS, refusal);
    return result != NULL && plugin_check_is_wellformed(result, refusal);
}

static gboolean shuts_down(Trial *trial, Refusal **refusal)
{
    return succeeds(trial, "shutdown", json_object(), refusal) && exits_on(trial, 0, refusal);
}

static gboolean leaves_at_end_of_input(Trial *trial, Refusal **refusal)
{
    return exits_on(trial, 0, refusal);
}

static gboolean leaves_on_sigterm(Trial *trial, Refusal **refusal)
{
    return exits_on(trial, SIGTERM, refusal);
}

static json_t *acquire_params(const Trial *trial)
{
    g_autoptr(json_t) capabilities =
        trial->job->device != NULL ? json_pack("{ss}", "platformName", "Android") : NULL;
    return plugin_acquire_params(&trial->setup, trial->job, trial->settings, capabilities);
}

static gboolean connects(Trial *trial, PbEndpoint *endpoint, Refusal **refusal)
{
    PbBrowser browser = *trial->job->browser;
    browser.endpoint = endpoint;
    g_autoptr(GError) error = NULL;
    const DriverOps *ops = driver_for(&browser, &error);
    Driver *driver = ops != NULL ? ops->launch(&browser, deadline_in_ms(SESSION_MS), &error) : NULL;
    if (driver == NULL)
        return refuse(refusal, PB_REFUSAL_UNREACHABLE, "%s", error->message);
    ops->quit(driver);
    return TRUE;
}

static gboolean tells(Trial *trial, const char *method, const char *outcome, Refusal **refusal)
{
    return !(g_str_equal(method, "release") ||
             manifest_lists(trial->setup.manifest, "methods", method)) ||
           succeeds(trial, method,
                    json_pack("{sO ss*}", "handle", trial->handle, "outcome", outcome), refusal);
}

static gboolean serves_a_session(Trial *trial, Refusal **refusal)
{
    g_autoptr(json_t) result = call(trial, "acquire", acquire_params(trial), SESSION_MS, refusal);
    g_autoptr(PbEndpoint) endpoint =
        result != NULL ? plugin_endpoint(&trial->setup, trial->job, result, refusal) : NULL;
    return endpoint != NULL && (trial->job->device != NULL || connects(trial, endpoint, refusal)) &&
           tells(trial, "started", NULL, refusal) && tells(trial, "end", "cancelled", refusal) &&
           tells(trial, "release", NULL, refusal) && tells(trial, "release", NULL, refusal);
}

static gboolean releases_anothers_handle(Trial *trial, Refusal **refusal)
{
    g_autoptr(json_t) result = call(trial, "acquire", acquire_params(trial), SESSION_MS, refusal);
    if (result == NULL)
        return FALSE;
    g_clear_pointer(&trial->process, plugin_process_free);
    return restart(trial, TRUE, refusal) && tells(trial, "release", NULL, refusal);
}

static gboolean answers_a_cancel(Trial *trial, Refusal **refusal)
{
    g_autoptr(json_t) result = call(trial, "acquire", acquire_params(trial), 0, refusal);
    if (plugin_process_fault(trial->process) != NULL)
        return *refusal == NULL;
    g_clear_pointer(refusal, refusal_free);
    return TRUE;
}

static gboolean has_a_skill(Trial *trial, Refusal **refusal)
{
    const Manifest *manifest = trial->setup.manifest;
    g_autofree char *path = g_build_filename(
        manifest->folder, json_text_at(manifest->declared, "skill"), "SKILL.md", NULL);
    g_autofree char *text = NULL;
    return (g_file_get_contents(path, &text, NULL, NULL) &&
            g_regex_match_simple(
                "\\A---\\r?\\n(?=((?!---).*\\n)*name:)(?=((?!---).*\\n)*description:)", text,
                G_REGEX_RAW | G_REGEX_NEWLINE_LF, 0)) ||
           refuse(refusal, PB_REFUSAL_REFUSED,
                  "its SKILL.md needs front matter with a name and a description");
}

typedef enum {
    NEEDS_NOTHING,
    NEEDS_NO_HANDSHAKE,
    NEEDS_SKILL,
    NEEDS_CHECK,
    NEEDS_SESSION,
} Need;

static const struct {
    const char *name;
    gboolean (*holds)(Trial *trial, Refusal **refusal);
    Need need;
} rules[] = {
    {"initialize agrees with the manifest", agrees_with_manifest, NEEDS_NO_HANDSHAKE},
    {"initialize comes first, and once", wants_initialize_once, NEEDS_NO_HANDSHAKE},
    {"an unknown method is refused", refuses_unknown_method},
    {"a bad line and an unknown notification do no harm", survives_noise},
    {"SIGINT is ignored", ignores_interrupt},
    {"it exits after shutdown", shuts_down},
    {"it exits when its input ends", leaves_at_end_of_input},
    {"it exits on SIGTERM", leaves_on_sigterm},
    {"its skill is complete", has_a_skill, NEEDS_SKILL},
    {"check answers with a state and lines", checks_account, NEEDS_CHECK},
    {"a session connects, and can be released twice", serves_a_session, NEEDS_SESSION},
    {"a fresh process can release a session", releases_anothers_handle, NEEDS_SESSION},
    {"a cancelled acquire is answered", answers_a_cancel, NEEDS_SESSION},
};

static void try_rule(Trial *trial, gsize index, RuleReporter report, gpointer data)
{
    g_autoptr(Refusal) refusal = NULL;
    plugin_text_hold_log(trial->setup.text);
    if (restart(trial, rules[index].need != NEEDS_NO_HANDSHAKE, &refusal))
        rules[index].holds(trial, &refusal);
    g_autoptr(Refusal) ignored = NULL;
    if (trial->handle != NULL && restart(trial, TRUE, &ignored))
        tells(trial, "release", NULL, &ignored);
    g_clear_pointer(&trial->handle, json_decref);
    plugin_text_resume_log(trial->setup.text);
    g_autofree char *problem =
        refusal != NULL ? plugin_text_line(trial->setup.text, refusal->reason, G_MAXLONG) : NULL;
    report(rules[index].name, problem, data);
}

void remotes_test_plugin(const char *root, const PbJob *job, gboolean with_sessions,
                         PluginLogSink log, RuleReporter report, gpointer data)
{
    const PluginPlaces places = {root};
    Trial trial = {.job = job};
    g_autoptr(Refusal) refusal = NULL;
    if (plugin_setup_prepare(&trial.setup, &places, job, "check", log, &refusal) &&
        (trial.settings = plugin_settings(&trial.setup, &places, job, &refusal)) != NULL)
        restart(&trial, TRUE, &refusal);
    report("it starts with its options and settings", refusal ? refusal->reason : NULL, data);
    for (gsize i = 0; refusal == NULL && i < G_N_ELEMENTS(rules); i++) {
        const Manifest *manifest = trial.setup.manifest;
        if ((rules[i].need != NEEDS_SESSION || with_sessions) &&
            (rules[i].need != NEEDS_SKILL || json_at(manifest->declared, "skill") != NULL) &&
            (rules[i].need != NEEDS_CHECK || manifest_lists(manifest, "methods", "check")))
            try_rule(&trial, i, report, data);
    }
    if (trial.process != NULL)
        plugin_process_dismiss(trial.process, 0, ANSWER_MS, &(int){0});
    g_clear_pointer(&trial.process, plugin_process_free);
    json_decref(trial.settings);
    plugin_setup_clear(&trial.setup);
}
