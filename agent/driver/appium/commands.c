/* The verbs that are neither fingers nor fields. */
#include "agent/driver/appium/appium.h"

static const struct {
    const char *name;
    int android;     /* A key code; 0 if it has no such button. */
    const char *ios; /* NULL likewise. */
} buttons[] = {
    {"home", 3, "home"},          {"recent", 187},
    {"volumeUp", 24, "volumeUp"}, {"volumeDown", 25, "volumeDown"},
    {"action", 0, "action"},
};

static gboolean press_button(Appium *appium, const PbAction *action, gint64 deadline_us,
                             GError **error)
{
    const char *name = action->text;
    int code = g_str_equal(name, "keycode") ? (int)action->number : 0;
    for (gsize i = 0; i < G_N_ELEMENTS(buttons); i++) {
        if (!g_str_equal(buttons[i].name, name))
            continue;
        if (appium->is_ios && buttons[i].ios != NULL)
            return appium_run(appium, "mobile: pressButton",
                              json_pack("{ss}", "name", buttons[i].ios), deadline_us, error);
        code = buttons[i].android;
    }
    if (!appium->is_ios && code != 0)
        return appium_run(appium, "mobile: pressKey", json_pack("{si}", "keycode", code),
                          deadline_us, error);
    if (!appium->is_ios && g_str_equal(name, "notifications"))
        return appium_run(appium, "mobile: openNotifications", NULL, deadline_us, error);
    if (!appium->is_ios && g_str_equal(name, "quickSettings"))
        return appium_run(appium, "mobile: statusBar",
                          json_pack("{ss}", "command", "expandSettings"), deadline_us, error);
    g_autofree char *what = g_strdup_printf("use the device button \"%s\"", name);
    return appium_refuse(appium, what, error);
}

static gboolean manage_app(Appium *appium, const PbAction *action, gint64 deadline_us,
                           GError **error)
{
    if (g_str_equal(action->text, "background"))
        return appium_run(
            appium, "mobile: backgroundApp",
            json_pack("{sf}", "seconds", action->number > 0 ? (double)action->number / 1000 : -1.0),
            deadline_us, error);
    if (action->n_arguments == 0 && !appium_knows_app(appium, error))
        return FALSE;
    const char *id = action->n_arguments > 0 ? action->arguments[0] : appium->app;
    g_autoptr(json_t) app = json_pack("{ss}", appium->is_ios ? "bundleId" : "appId", id);
    return (g_str_equal(action->text, "open") ||
            appium_run(appium, "mobile: terminateApp", json_incref(app), deadline_us, error)) &&
           (g_str_equal(action->text, "close") ||
            appium_run(appium, "mobile: activateApp", json_incref(app), deadline_us, error));
}

static gboolean switch_context(Appium *appium, const char *name, gint64 deadline_us, GError **error)
{
    return webdriver_do(appium->client, "/context", json_pack("{ss}", "name", name), deadline_us,
                        error);
}

/* Takes @body. A mobile browser is seen and touched natively, and entered only to navigate. */
static gboolean navigate(Appium *appium, const char *path, json_t *body, gint64 deadline_us,
                         GError **error)
{
    g_autoptr(json_t) owned = body;
    const char *web = appium->web_context;
    if (web != NULL && !switch_context(appium, web, deadline_us, error))
        return FALSE;
    gboolean done = webdriver_do(appium->client, path, json_incref(owned), deadline_us, error);
    if (web != NULL && !switch_context(appium, "NATIVE_APP", deadline_us, done ? error : NULL))
        done = FALSE;
    return appium_acted(appium, done);
}

static gboolean open_link(Appium *appium, const char *url, gint64 deadline_us, GError **error)
{
    json_t *link = json_pack("{ss}", "url", url);
    if (appium->web_context != NULL && g_str_has_prefix(url, "http"))
        return navigate(appium, "/url", link, deadline_us, error);
    /* A web address would otherwise open in the browser. Any other scheme knows its own app. */
    if (*appium->app != '\0' && g_str_has_prefix(url, "http"))
        json_object_set_new(link, appium->is_ios ? "bundleId" : "package",
                            json_string(appium->app));
    return appium_run(appium, "mobile: deepLink", link, deadline_us, error);
}

static gboolean hide_keyboard(Appium *appium, gint64 deadline_us, GError **error)
{
    if (appium->is_ios)
        return ios_hide_keyboard(appium, deadline_us, error);
    g_autoptr(json_t) shown =
        appium_script(appium, "mobile: isKeyboardShown", NULL, deadline_us, error);
    return shown != NULL && (!json_is_true(shown) ||
                             appium_run(appium, "mobile: hideKeyboard", NULL, deadline_us, error));
}

static gboolean paste(Appium *appium, gint64 deadline_us, GError **error)
{
    g_autofree char *text = appium_read_clipboard(appium, deadline_us, error);
    return text != NULL && appium_type(&appium->driver, text, deadline_us, error);
}

static gboolean run_script(Appium *appium, const PbAction *action, gint64 deadline_us,
                           GError **error)
{
    json_t *arguments = json_loads(action->n_arguments > 0 ? action->arguments[0] : "{}", 0, NULL);
    for (gsize i = 0; i < action->n_pairs; i++)
        json_object_set_new(arguments, action->pairs[i]->name,
                            json_string(action->pairs[i]->value));
    return appium_run(appium, action->text, arguments, deadline_us, error);
}

static gboolean refuse_verb(const Appium *appium, const PbAction *action, GError **error)
{
    g_autofree char *verb =
        g_strdelimit(g_strdup(enum_word(&pb_verb__descriptor, action->verb)), "_", ' ');
    g_autofree char *what = action->verb == PB_VERB_INSPECT
                                ? g_strdup_printf("read a web page's %s", action->text)
                                : g_strdup_printf("do \"%s\", which needs a web target", verb);
    return appium_refuse(appium, what, error);
}

gboolean appium_command(Driver *driver, const PbAction *action, char **answer, gint64 deadline_us,
                        GError **error)
{
    Appium *appium = (Appium *)driver;
    switch (action->verb) {
    case PB_VERB_LONG_PRESS:
    case PB_VERB_SWIPE:
    case PB_VERB_PINCH:
    case PB_VERB_MULTI_TAP:
    case PB_VERB_TAP_POINT:
    case PB_VERB_SCROLL:
        return appium_gesture(appium, action, deadline_us, error);
    case PB_VERB_SCROLL_TO:
        /* A device's Screen holds only what is in view. */
        return appium_element(appium, action->ref, deadline_us, error) != NULL;
    case PB_VERB_SELECT:
        return appium_assign(appium, action, deadline_us, error);
    case PB_VERB_DEVICE_BUTTON:
        return press_button(appium, action, deadline_us, error);
    case PB_VERB_APP:
        return manage_app(appium, action, deadline_us, error);
    case PB_VERB_HIDE_KEYBOARD:
        return hide_keyboard(appium, deadline_us, error);
    case PB_VERB_ORIENT: {
        const char *way = g_str_equal(action->text, "landscape") ? "LANDSCAPE" : "PORTRAIT";
        return appium_acted(appium, webdriver_do(appium->client, "/orientation",
                                                 json_pack("{ss}", "orientation", way), deadline_us,
                                                 error));
    }
    case PB_VERB_NAVIGATE:
    case PB_VERB_DEEP_LINK:
        return open_link(appium, action->text, deadline_us, error);
    case PB_VERB_BACK:
        return appium->is_ios && appium->web_context == NULL
                   ? ios_go_back(appium, deadline_us, error)
                   : navigate(appium, "/back", json_object(), deadline_us, error);
    case PB_VERB_FORWARD:
    case PB_VERB_RELOAD:
        return appium->web_context == NULL
                   ? refuse_verb(appium, action, error)
                   : navigate(appium, action->verb == PB_VERB_RELOAD ? "/refresh" : "/forward",
                              json_object(), deadline_us, error);
    case PB_VERB_COPY:
        return appium_write_clipboard(appium, action->text, deadline_us, error);
    case PB_VERB_PASTE:
        return paste(appium, deadline_us, error);
    case PB_VERB_INSPECT:
        if (g_str_equal(action->text, "lists"))
            return appium_read_whole_lists(appium, deadline_us, error);
        return g_str_equal(action->text, "clipboard")
                   ? (*answer = appium_read_clipboard(appium, deadline_us, error)) != NULL
                   : refuse_verb(appium, action, error);
    case PB_VERB_APPIUM:
        return run_script(appium, action, deadline_us, error);
    default:
        return refuse_verb(appium, action, error);
    }
}
