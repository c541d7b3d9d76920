/* Starting the app again as Appium did when the session began. Its commands for that heed none of
 * the capabilities. */
#include "agent/driver/appium/appium.h"

/* FLAG_ACTIVITY_NEW_TASK and FLAG_ACTIVITY_RESET_TASK_IF_NEEDED */
#define LAUNCHER_FLAGS "0x10200000"

static const char *text_or(const json_t *capabilities, const char *name, const char *otherwise)
{
    const char *text = json_text_at(capabilities, name);
    return *text != '\0' ? text : otherwise;
}

static void add_preference(json_t *arguments, const char *name, const char *value)
{
    json_array_append_new(arguments, json_string(name));
    json_array_append_new(arguments, json_string(value));
}

static gboolean launch_on_ios(Appium *appium, const json_t *capabilities, gint64 deadline_us,
                              GError **error)
{
    const json_t *given = json_object_get(capabilities, "appium:processArguments");
    g_autoptr(json_t) process = json_is_string(given)
                                    ? json_loads(json_string_value(given), 0, NULL)
                                    : json_deep_copy(given);
    json_t *arguments = json_array(), *environment = json_object();
    json_array_extend(arguments, json_object_get(process, "args"));
    json_object_update(environment, json_object_get(process, "env"));

    const char *language = json_text_at(capabilities, "appium:language");
    const char *locale = json_text_at(capabilities, "appium:locale");
    const char *zone = json_text_at(capabilities, "appium:appTimeZone");
    if (*language != '\0') {
        g_autofree char *languages = g_strdup_printf("(%s)", language);
        add_preference(arguments, "-AppleLanguages", languages);
        add_preference(arguments, "-NSLanguages", languages);
    }
    if (*locale != '\0')
        add_preference(arguments, "-AppleLocale", locale);
    if (*zone != '\0')
        json_object_set_new(environment, "TZ", json_string(zone));
    return appium_run(appium, "mobile: launchApp",
                      json_pack("{ss so so}", "bundleId", appium->app, "arguments", arguments,
                                "environment", environment),
                      deadline_us, error);
}

static gboolean start_activity(Appium *appium, const json_t *capabilities, const char *activity,
                               gint64 deadline_us, GError **error)
{
    /* Appium also takes a class's bare name, or a whole component. */
    g_autofree char *component =
        strchr(activity, '/') != NULL
            ? g_strdup(activity)
            : g_strconcat(appium->app, strchr(activity, '.') != NULL ? "/" : "/.", activity, NULL);
    /* "intent" goes onto the activity manager's command line as it is. */
    json_t *intent = json_pack(
        "{ss sb ss ss ss ss* sO*}", "component", component, "wait", TRUE, "action",
        text_or(capabilities, "appium:intentAction", "android.intent.action.MAIN"), "categories",
        text_or(capabilities, "appium:intentCategory", "android.intent.category.LAUNCHER"), "flags",
        text_or(capabilities, "appium:intentFlags", LAUNCHER_FLAGS), "intent",
        text_or(capabilities, "appium:optionalIntentArguments", NULL), "user",
        json_object_get(capabilities, "appium:userProfile"));
    g_autoptr(json_t) output =
        appium_script(appium, "mobile: startActivity", intent, deadline_us, error);
    /* The activity manager may tell of a failure only in what it prints. */
    const char *complaint =
        json_is_string(output) ? strstr(json_string_value(output), "\nError: ") : NULL;
    if (complaint != NULL)
        return fail(error, QA_ERROR_INVALID, "the new build did not start. Check appActivity. %s",
                    complaint + 1);
    return appium_acted(appium, output != NULL);
}

gboolean appium_launch_app(Appium *appium, const json_t *capabilities, gint64 deadline_us,
                           GError **error)
{
    if (appium->is_ios)
        return launch_on_ios(appium, capabilities, deadline_us, error);
    /* Appium reads it from the build if it is not given. */
    const char *activity = text_or(capabilities, "appium:appActivity",
                                   json_text_at(appium->client->capabilities, "appActivity"));
    return *activity != '\0'
               ? start_activity(appium, capabilities, activity, deadline_us, error)
               : appium_run(appium, "mobile: activateApp", json_pack("{ss}", "appId", appium->app),
                            deadline_us, error);
}
