#include "agent/driver/appium/capabilities.h"

#include "agent/device_names.h"
#include "proto/limits.h"

#define REMOTE_IDLE_S 90
#define LOCAL_IDLE_S 300
/* Deeper snapshots make XCUITest fail. */
#define IOS_SNAPSHOT_DEPTH 62
/* By default every look at an animated screen takes 10 s. look.c does the settling. */
#define ANDROID_IDLE_WAIT_MS 100

static void put_text(json_t *capabilities, const char *name, const char *value)
{
    if (*value != '\0')
        json_object_set_new(capabilities, name, json_string(value));
}

/* What the config has settled elsewhere. */
static json_t *fixed_capabilities(const PbJob *job, const LocalDevice *local)
{
    gboolean is_ios = g_str_equal(job->target->platform, "ios");
    const PbDevice *device = local != NULL ? local->device : job->device;
    const PbApp *app = job->target->app;
    json_t *fixed = json_pack("{ss sb}", "platformName", is_ios ? "iOS" : "Android",
                              "appium:noReset", app->preserve_state);
    gboolean unstarted = local != NULL && !local->running && !is_ios;
    put_text(fixed, "appium:deviceName", device->model);
    put_text(fixed, "appium:platformVersion", device->os);
    put_text(fixed, unstarted ? "appium:avd" : "appium:udid", device->id);
    put_text(fixed, is_ios ? "appium:bundleId" : "appium:appPackage", app->id);
    put_text(fixed, "appium:appActivity", app->activity);
    put_text(fixed, "appium:app", local != NULL ? app->file : app->ref);
    return fixed;
}

/* Appium ends a session that is idle for this long, as it is while the agent is suspended. */
static json_int_t idle_seconds(const PbJob *job)
{
    gint64 longest_ms = job->interaction != PB_INTERACTION_UNSPECIFIED ? INTERACTION_IDLE_MS : 0;
    for (gsize i = 0; i < job->n_tests; i++)
        longest_ms = MAX(longest_ms, job->tests[i]->limits ? job->tests[i]->limits->test_ms : 0);
    return longest_ms > 0 ? (longest_ms + 999) / 1000 : LOCAL_IDLE_S;
}

static json_t *usual_capabilities(const PbJob *job, gboolean is_local)
{
    gboolean is_ios = g_str_equal(job->target->platform, "ios");
    json_t *usual = json_pack("{ss sI}", "appium:automationName",
                              is_ios ? "XCUITest" : "UiAutomator2", "appium:newCommandTimeout",
                              is_local ? idle_seconds(job) : (json_int_t)REMOTE_IDLE_S);
    if (is_ios) {
        json_object_set_new(usual, "appium:settings[snapshotMaxDepth]",
                            json_integer(IOS_SNAPSHOT_DEPTH));
    } else {
        json_object_set_new(usual, "appium:settings[enableMultiWindows]", json_true());
        json_object_set_new(usual, "appium:settings[waitForIdleTimeout]",
                            json_integer(ANDROID_IDLE_WAIT_MS));
    }
    if (is_ios && is_local)
        json_object_set_new(usual, "appium:showIOSLog", json_true());
    /* Otherwise an app that is running stays on whatever screen the last session left. */
    if (job->target->app->preserve_state)
        json_object_set_new(usual, "appium:forceAppLaunch", json_true());
    return usual;
}

static void merge_member(json_t *into, const char *name, json_t *value)
{
    if (json_is_null(value)) {
        json_object_del(into, name);
        return;
    }
    if (!json_is_object(value)) {
        json_object_set(into, name, value);
        return;
    }
    if (!json_is_object(json_object_get(into, name)))
        json_object_set_new(into, name, json_object());
    const char *inner = NULL;
    json_t *member = NULL;
    json_object_foreach (value, inner, member)
        merge_member(json_object_get(into, name), inner, member);
}

/* A name may be written with or without its prefix, or inside appium:options. */
static void merge(json_t *capabilities, json_t *given)
{
    static const char *const standard[] = {
        "platformName",     "browserName", "browserVersion",          "acceptInsecureCerts",
        "pageLoadStrategy", "proxy",       "unhandledPromptBehavior", "timeouts",
        "webSocketUrl",     NULL};
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach (given, name, value) {
        gboolean bare = strchr(name, ':') == NULL && !g_strv_contains(standard, name);
        g_autofree char *full = g_strconcat(bare ? "appium:" : "", name, NULL);
        if (g_str_equal(full, "appium:options"))
            merge(capabilities, value);
        else
            merge_member(capabilities, full, value);
    }
}

static gboolean agree(const char *name, const json_t *fixed, const json_t *given)
{
    if (!json_is_string(fixed) || !json_is_string(given))
        return json_equal(fixed, given);
    PbDevice one = PB_DEVICE__INIT, other = PB_DEVICE__INIT;
    gboolean is_version = g_str_equal(name, "appium:platformVersion");
    *(is_version ? &one.os : &one.model) = (char *)json_string_value(fixed);
    *(is_version ? &other.os : &other.model) = (char *)json_string_value(given);
    g_autofree char *first = device_tag("", &one), *second = device_tag("", &other);
    /* Before a run, a template may yet stand for the same. */
    return device_tags_agree(first, second) || strstr(second, "{{") != NULL;
}

static gboolean check(json_t *capabilities, json_t *fixed, GError **error)
{
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach (fixed, name, value) {
        const json_t *given = json_object_get(capabilities, name);
        if (given != NULL && !agree(name, value, given))
            return fail(error, QA_ERROR_INVALID,
                        "the capability %s contradicts the device, the target or "
                        "use.mobile.appState. Remove it",
                        name);
    }
    if (json_flag_at(fixed, "appium:noReset") && json_flag_at(capabilities, "appium:fullReset"))
        return fail(error, QA_ERROR_INVALID,
                    "the capability appium:fullReset contradicts appState: preserve. Remove it");
    /* XCUITest clears an app that it is given only by installing it again. */
    if (!json_flag_at(fixed, "appium:noReset") &&
        g_str_equal(json_text_at(fixed, "platformName"), "iOS") &&
        json_is_false(json_object_get(capabilities, "appium:enforceAppInstall")))
        return fail(
            error, QA_ERROR_INVALID,
            "the capability appium:enforceAppInstall contradicts appState: reset. Remove it");
    return TRUE;
}

json_t *capabilities_for(const PbJob *job, const LocalDevice *local, GError **error)
{
    const PbEndpoint *endpoint = job->browser->endpoint;
    g_autoptr(json_t) fixed = fixed_capabilities(job, local);
    g_autoptr(json_t) capabilities = usual_capabilities(job, local != NULL);
    json_object_update(capabilities, fixed);
    const char *const layers[] = {endpoint != NULL ? endpoint->capabilities : "",
                                  job->device->capabilities};
    for (gsize i = 0; i < G_N_ELEMENTS(layers); i++) {
        g_autoptr(json_t) given = json_loads(layers[i], 0, NULL);
        merge(capabilities, given);
    }
    if (!check(capabilities, fixed, error))
        return NULL;
    if (*json_text_at(capabilities, "browserName") != '\0' &&
        g_str_equal(job->target->platform, "android") && *job->target->app->file != '\0') {
        fail(error, QA_ERROR_INVALID,
             "the capability browserName rules out the target's app.path. Remove one");
        return NULL;
    }
    return g_steal_pointer(&capabilities);
}
