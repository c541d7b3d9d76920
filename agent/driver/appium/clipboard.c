/* The device's clipboard. iOS gives it only to the app in front: to any other it reads as empty,
 * and a write is dropped, both without an error. */
#include "agent/driver/appium/appium.h"
#include "common/clock.h"

#define RUNNER_ID "com.facebook.WebDriverAgentRunner"
#define RUNNER_SUFFIX ".xctrunner"
#define RETURN_TIMEOUT_MS 30000

/* Takes @arguments. Unlike appium_run(), this is no action: a check may read the clipboard. */
static gboolean ask(Appium *appium, const char *script, json_t *arguments, gint64 deadline_us,
                    GError **error)
{
    g_autoptr(json_t) value = appium_script(appium, script, arguments, deadline_us, error);
    return value != NULL;
}

/* Each exchange writes @text, unless that is NULL. Returns: (transfer full): what it then holds. */
static char *exchange(Appium *appium, const char *text, gint64 deadline_us, GError **error)
{
    if (text != NULL) {
        g_autofree char *content = g_base64_encode((const guchar *)text, strlen(text));
        if (!ask(appium, "mobile: setClipboard",
                 json_pack("{ss ss}", "content", content, "contentType", "plaintext"), deadline_us,
                 error))
            return NULL;
    }
    g_autoptr(json_t) value =
        appium_script(appium, "mobile: getClipboard", NULL, deadline_us, error);
    if (value == NULL)
        return NULL;
    gsize size = 0;
    g_autofree guchar *bytes =
        g_base64_decode(json_is_string(value) ? json_string_value(value) : "", &size);
    return g_utf8_make_valid((const char *)bytes, (gssize)size);
}

static char *exchange_with_simulator(Appium *appium, const char *text, gint64 deadline_us,
                                     GError **error)
{
    if (text != NULL && !ask(appium, "mobile: setPasteboard", json_pack("{ss}", "content", text),
                             deadline_us, error))
        return NULL;
    g_autoptr(json_t) value =
        appium_script(appium, "mobile: getPasteboard", NULL, deadline_us, error);
    return value == NULL ? NULL : g_strdup(json_is_string(value) ? json_string_value(value) : "");
}

static char *app_in_front(Appium *appium, gint64 deadline_us, GError **error)
{
    g_autoptr(json_t) app =
        appium_script(appium, "mobile: activeAppInfo", NULL, deadline_us, error);
    return app != NULL ? g_strdup(json_text_at(app, "bundleId")) : NULL;
}

static gboolean bring_to_front(Appium *appium, const char *id, gint64 deadline_us, GError **error)
{
    if (!ask(appium, "mobile: activateApp", json_pack("{ss}", "bundleId", id), deadline_us, error))
        return FALSE;
    g_autofree char *front = app_in_front(appium, deadline_us, error);
    return front != NULL && (g_str_equal(front, id) ||
                             fail(error, QA_ERROR_INVALID, "%s did not come to the front", id));
}

static char *runner_id(const json_t *granted)
{
    const char *id = json_text_at(granted, "updatedWDABundleId");
    const char *suffix = json_string_value(json_object_get(granted, "updatedWDABundleIdSuffix"));
    return g_strconcat(*id != '\0' ? id : RUNNER_ID, suffix != NULL ? suffix : RUNNER_SUFFIX, NULL);
}

static char *exchange_through_runner(Appium *appium, const char *text, gint64 deadline_us,
                                     GError **error)
{
    g_autofree char *before = app_in_front(appium, deadline_us, error);
    if (before == NULL)
        return NULL;
    g_autofree char *runner = runner_id(appium->client->capabilities), *held = NULL;
    if (bring_to_front(appium, runner, deadline_us, error))
        held = exchange(appium, text, deadline_us, error);
    else
        g_prefix_error(error, "an iPhone's clipboard needs WebDriverAgent in front, which the "
                              "capability updatedWDABundleId names: ");
    /* Even when the step has run out of time, the next one needs its app. */
    gboolean returned = bring_to_front(appium, before, deadline_in_ms(RETURN_TIMEOUT_MS),
                                       held != NULL ? error : NULL);
    return returned ? g_steal_pointer(&held) : NULL;
}

static char *exchange_anywhere(Appium *appium, const char *text, gint64 deadline_us, GError **error)
{
    if (!appium->is_ios)
        return exchange(appium, text, deadline_us, error);
    gboolean simulated = FALSE;
    if (!appium_is_simulator(appium, &simulated, deadline_us, error))
        return NULL;
    return simulated ? exchange_with_simulator(appium, text, deadline_us, error)
                     : exchange_through_runner(appium, text, deadline_us, error);
}

char *appium_read_clipboard(Appium *appium, gint64 deadline_us, GError **error)
{
    return exchange_anywhere(appium, NULL, deadline_us, error);
}

gboolean appium_write_clipboard(Appium *appium, const char *text, gint64 deadline_us,
                                GError **error)
{
    g_autofree char *held = exchange_anywhere(appium, text, deadline_us, error);
    return appium_acted(appium, held != NULL && (g_str_equal(held, text) ||
                                                 fail(error, QA_ERROR_INVALID,
                                                      "the clipboard did not keep the text")));
}
