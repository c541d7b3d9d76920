/* What appState promises and Appium's capabilities do not give. */
#include "agent/driver/appium/appium.h"

/* Anything but a web address or a build's path names a vendor's upload, which only the vendor can
 * install. A scheme of one letter is a Windows drive. */
static gboolean appium_can_fetch(const char *build)
{
    const char *scheme = g_uri_peek_scheme(build);
    if (scheme != NULL && strlen(scheme) > 1)
        return g_str_equal(scheme, "http") || g_str_equal(scheme, "https");
    return g_regex_match_simple("\\.(apks?|app|ipa|zip)/?$", build, G_REGEX_CASELESS, 0);
}

/* The command heeds none of the capabilities that shape the session's own install. */
static json_t *install_arguments(const Appium *appium, const json_t *capabilities,
                                 const char *build)
{
    if (appium->is_ios)
        return json_pack("{ss}", "app", build);
    return json_pack("{ss sb sO* sO* sO*}", "appPath", build, "replace", TRUE, "grantPermissions",
                     json_object_get(capabilities, "appium:autoGrantPermissions"),
                     "allowTestPackages", json_object_get(capabilities, "appium:allowTestPackages"),
                     "timeout", json_object_get(capabilities, "appium:androidInstallTimeout"));
}

/* With noReset, both drivers leave an installed app as it is, however old. */
static gboolean install_over(Appium *appium, const json_t *capabilities, const char *build,
                             gint64 deadline_us, GError **error)
{
    return appium_knows_app(appium, error) &&
           appium_run(appium, "mobile: terminateApp",
                      json_pack("{ss}", appium->is_ios ? "bundleId" : "appId", appium->app),
                      deadline_us, error) &&
           appium_run(appium, "mobile: installApp", install_arguments(appium, capabilities, build),
                      deadline_us, error) &&
           appium_launch_app(appium, capabilities, deadline_us, error);
}

gboolean appium_prepare_app(Appium *appium, const json_t *capabilities, gint64 deadline_us,
                            GError **error)
{
    const char *build = json_text_at(capabilities, "appium:app");
    if (json_flag_at(capabilities, "appium:noReset"))
        return !appium_can_fetch(build) ||
               install_over(appium, capabilities, build, deadline_us, error);
    if (!appium->is_ios || *build != '\0')
        return TRUE;
    gboolean simulated = FALSE;
    return appium_is_simulator(appium, &simulated, deadline_us, error) &&
           (simulated ||
            fail(error, QA_ERROR_INVALID,
                 "a real iPhone or iPad clears an app's data only by installing it again. Give "
                 "the target an app.ref or app.path, or set use.mobile.appState to preserve"));
}
