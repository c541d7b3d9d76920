#include "agent/agent.h"

#include "agent/device_names.h"
#include "agent/driver/appium/local/local.h"
#include "agent/driver/driver.h"
#include "agent/driver/webkit/browser.h"
#include "agent/node/slot.h"
#include "agent/resolve/resolve.h"
#include "agent/runner/hooks/hook_runtime.h"
#include "agent/runner/hooks/sandbox.h"
#include "agent/runner/step/step_text.h"
#include "common/names.h"

struct Agent {
    Link *link;
    GPtrArray *slots;
    RemoteHost *remotes;
};

static void add_capabilities(PbHello *hello)
{
    static const char *const browsers[] = {"chromium", "firefox", "webkit"};
    APPEND(hello, capabilities, g_strdup("platform:web"));
    for (gsize i = 0; i < G_N_ELEMENTS(browsers); i++) {
        PbBrowser browser = PB_BROWSER__INIT;
        browser.name = (char *)browsers[i];
        if (agent_check_browser(&browser, NULL))
            APPEND(hello, capabilities, g_strconcat("browser:", browsers[i], NULL));
    }
    for (const char *const *platform = device_platforms; *platform != NULL; platform++) {
        g_autoptr(GPtrArray) tags = local_device_offers(*platform);
        for (guint i = 0; i < tags->len; i++)
            APPEND(hello, capabilities, g_strdup(tags->pdata[i]));
    }
    g_auto(GStrv) runtimes = hook_runtimes_available();
    for (char **runtime = runtimes; *runtime != NULL; runtime++)
        APPEND(hello, capabilities, g_strconcat("runtime:", *runtime, NULL));
}

static PbHello *describe_node(const AgentOptions *options, GError **error)
{
    g_autoptr(PbHello) hello = pb_hello_new();
    g_autofree char *id = random_name("n_");
    hello->protocol_version = PROTOCOL_VERSION;
    hello->slots = options->slots;
    set_text(&hello->node_id, id);
    set_text(&hello->name, options->name != NULL ? options->name : g_get_host_name());
    set_text(&hello->project, options->project);
    /* An embedded agent is given every job, so it need not look. */
    if (!options->embedded)
        add_capabilities(hello);
    for (const char *const *label = options->labels; label != NULL && *label != NULL; label++) {
        g_auto(GStrv) parts = g_strsplit(*label, "=", 2);
        if (g_strv_length(parts) != 2) {
            fail(error, QA_ERROR_INVALID, "--label %s needs a value: write K=V", *label);
            return NULL;
        }
        APPEND(hello, labels, pair_new(parts[0], parts[1]));
    }
    return g_steal_pointer(&hello);
}

Agent *agent_start(const AgentOptions *options, GError **error)
{
    g_autoptr(PbHello) hello = describe_node(options, error);
    RemoteHost *remotes = hello != NULL
                              ? remote_host_new(options->embedded ? options->root : NULL,
                                                options->plugins, options->plugin_log, error)
                              : NULL;
    if (remotes == NULL)
        return NULL;
    g_autoptr(GPtrArray) packages = remote_host_packages(remotes);
    for (guint i = 0; i < packages->len; i++)
        APPEND(hello, capabilities, g_strconcat("plugin:", packages->pdata[i], NULL));
    Agent *agent = g_new0(Agent, 1);
    agent->remotes = remotes;
    agent->link = link_start(&options->coordinator, hello);
    agent->slots = g_ptr_array_new();
    for (guint i = 0; i < options->slots; i++)
        g_ptr_array_add(agent->slots, slot_start(agent->link, remotes));
    return agent;
}

gboolean agent_is_welcome(Agent *agent, GError **error)
{
    return link_is_welcome(agent->link, error);
}

gboolean agent_takes_jobs(Agent *agent)
{
    return link_takes_jobs(agent->link);
}

void agent_drain(Agent *agent, gint64 grace_ms)
{
    link_drain(agent->link, grace_ms);
}

void agent_stop(Agent *agent)
{
    link_stop(agent->link);
    for (guint i = 0; i < agent->slots->len; i++)
        g_thread_join(agent->slots->pdata[i]);
    g_ptr_array_unref(agent->slots);
    remote_host_free(agent->remotes);
    link_free(agent->link);
    g_free(agent);
}

gboolean agent_check_browser(const PbBrowser *browser, GError **error)
{
    const DriverOps *ops = driver_for(browser, error);
    return ops != NULL && ops->probe(browser, error);
}

gboolean agent_serve_as_browser(void)
{
    const char *settings = g_getenv(BROWSER_SETTINGS);
    if (settings != NULL)
        webkit_browser_serve(settings);
    return settings != NULL;
}

void agent_allow_unsandboxed_hooks(void)
{
    sandbox_allow_none();
}

gboolean agent_check_hook_runtime(const char *runtime, GError **error)
{
    return hook_runtime_find(runtime, error) != NULL && sandbox_is_usable(error);
}

const char *agent_check_sandbox(GError **error)
{
    static const char *const names[] = {
        [SANDBOX_BUBBLEWRAP] = "bubblewrap", [SANDBOX_LANDLOCK] = "Landlock"};
    return names[sandbox_probe(error)];
}

PbStepNeeds *agent_step_needs(const char *text, PbPhrase *const *phrases, gsize phrase_count)
{
    return step_text_needs(text, phrases, phrase_count);
}

PbStepResult *agent_read_step(const char *text, PbPhrase *const *phrases, gsize phrase_count)
{
    g_autofree char *sentence = step_text_mark_placeholders(text);
    PbStepResult *result = sentence_preview(sentence, phrases, phrase_count);
    set_text(&result->text, text);
    return result;
}
