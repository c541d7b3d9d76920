/* Calls to Appium that the driver's other files share. */
#include "agent/driver/appium/appium.h"

gboolean appium_acted(Appium *appium, gboolean done)
{
    appium->acted_us = appium->changed_us = g_get_monotonic_time();
    g_clear_pointer(&appium->strips, g_ptr_array_unref);
    g_clear_pointer(&appium->messages, messages_free);
    appium->messages = messages_new(appium->snapshot != NULL ? appium->snapshot->screen : NULL);
    return done;
}

json_t *appium_script(Appium *appium, const char *script, json_t *arguments, gint64 deadline_us,
                      GError **error)
{
    json_t *body = json_pack("{ss s[o]}", "script", script, "args",
                             arguments != NULL ? arguments : json_object());
    return webdriver_call(appium->client, "/execute/sync", body, deadline_us, error);
}

gboolean appium_run(Appium *appium, const char *script, json_t *arguments, gint64 deadline_us,
                    GError **error)
{
    g_autoptr(json_t) value = appium_script(appium, script, arguments, deadline_us, error);
    if (value == NULL)
        g_prefix_error(error, "\"%s\" failed: ", script);
    return appium_acted(appium, value != NULL);
}

gboolean appium_refuse(const Appium *appium, const char *what, GError **error)
{
    return fail(error, QA_ERROR_UNSUPPORTED, "a test on %s cannot %s",
                appium->is_ios ? "iOS" : "Android", what);
}

gboolean appium_knows_app(const Appium *appium, GError **error)
{
    return *appium->app != '\0' ||
           fail(error, QA_ERROR_NOT_FOUND, "the app has no known ID. Set the target's %s",
                appium->is_ios ? "bundleId" : "appPackage");
}

gboolean appium_is_simulator(Appium *appium, gboolean *simulated, gint64 deadline_us,
                             GError **error)
{
    if (appium->simulated == PB_TOGGLE_UNSPECIFIED) {
        g_autoptr(json_t) device =
            appium_script(appium, "mobile: deviceInfo", NULL, deadline_us, error);
        if (device == NULL)
            return FALSE;
        appium->simulated = toggle_of(json_flag_at(device, "isSimulator"));
    }
    *simulated = appium->simulated == PB_TOGGLE_ON;
    return TRUE;
}

char *appium_element_path(json_t *found, GError **error)
{
    g_autoptr(json_t) owned = found;
    if (owned == NULL)
        return NULL;
    const char *id = json_string_value(json_object_get(owned, ELEMENT_KEY));
    if (id == NULL) {
        fail(error, QA_ERROR_ABORTED, "it is gone");
        return NULL;
    }
    g_autofree char *escaped = g_uri_escape_string(id, NULL, FALSE);
    return g_strconcat("/element/", escaped, NULL);
}

char *appium_locate_focus(Appium *appium, gint64 deadline_us, GError **error)
{
    char *path = appium_element_path(
        webdriver_call(appium->client, "/element/active", NULL, deadline_us, error), error);
    if (error_is(*error, QA_ERROR_ABORTED)) {
        g_clear_error(error);
        fail(error, QA_ERROR_ABORTED, "no field has the focus");
    }
    return path;
}
