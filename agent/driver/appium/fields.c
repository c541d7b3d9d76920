/* Typing, keys, sliders and picker wheels. These need Appium's own element, not a point. */
#include "agent/driver/appium/appium.h"

static const struct {
    const char *name;
    int android;
    const char *ios; /* What to type; NULL if its keyboard has no such key. */
} keys[] = {
    {"Enter", 66, "\n"}, {"Tab", 61, "\t"}, {"Backspace", 67, "\b"}, {"Space", 62, " "},
    {" ", 62, " "},      {"Delete", 112},   {"Escape", 111},         {"ArrowUp", 19},
    {"ArrowDown", 20},   {"ArrowLeft", 21}, {"ArrowRight", 22},      {"PageUp", 92},
    {"PageDown", 93},
};

static char *locate(Appium *appium, guint64 ref, gint64 deadline_us, GError **error)
{
    const Element *element = appium_element(appium, ref, deadline_us, error);
    if (element == NULL)
        return NULL;
    g_autofree char *xpath = element_xpath(element);
    return appium_element_path(
        webdriver_call(appium->client, "/element",
                       json_pack("{ss ss}", "using", "xpath", "value", xpath), deadline_us, error),
        error);
}

/* Takes @body. */
static gboolean tell(Appium *appium, const char *element, const char *command, json_t *body,
                     gint64 deadline_us, GError **error)
{
    g_autofree char *path = g_strconcat(element, "/", command, NULL);
    return appium_acted(appium, webdriver_do(appium->client, path, body, deadline_us, error));
}

static gboolean send_text(Appium *appium, const char *element, const char *text, gint64 deadline_us,
                          GError **error)
{
    return tell(appium, element, "value", json_pack("{ss}", "text", text), deadline_us, error);
}

gboolean appium_focus(Driver *driver, guint64 ref, Caret caret, gint64 deadline_us, GError **error)
{
    Appium *appium = (Appium *)driver;
    g_free(appium->field);
    if ((appium->field = locate(appium, ref, deadline_us, error)) == NULL)
        return FALSE;
    const Element *element = snapshot_find(appium->snapshot, ref);
    const PbNode *node = element->node;
    /* The only way to give it the focus is to press it. */
    if (!node->editable)
        return appium_refuse(appium, "focus anything but a text field", error);
    if (caret == CARET_AT_END && node->concealed)
        return appium_refuse(appium, "add to a password. Fill in the whole of it", error);
    g_free(appium->typed);
    appium->typed = g_strdup(caret == CARET_AT_END ? node->value : "");
    appium->replacing = caret != CARET_UNCHANGED;
    return node->focused || tell(appium, appium->field, "click", json_object(), deadline_us, error);
}

static gboolean press_characters(Appium *appium, const char *text, gint64 deadline_us,
                                 GError **error)
{
    json_t *presses = json_array();
    for (const char *at = text; *at != '\0'; at = g_utf8_next_char(at)) {
        gsize size = g_utf8_next_char(at) - at;
        json_array_append_new(presses, json_pack("{ss ss%}", "type", "keyDown", "value", at, size));
        json_array_append_new(presses, json_pack("{ss ss%}", "type", "keyUp", "value", at, size));
    }
    json_t *body =
        json_pack("{s[{ss ss so}]}", "actions", "type", "key", "id", "keys", "actions", presses);
    return appium_acted(appium, webdriver_do(appium->client, "/actions", body, deadline_us, error));
}

/* Whether a value is added or replaces differs between drivers, so a field is always emptied and
 * given the whole of its text. */
gboolean appium_type(Driver *driver, const char *text, gint64 deadline_us, GError **error)
{
    Appium *appium = (Appium *)driver;
    if (!appium->replacing)
        return press_characters(appium, text, deadline_us, error);
    appium->replacing = FALSE;
    g_autofree char *kept = appium->typed;
    appium->typed = g_strconcat(kept, text, NULL);
    if (!tell(appium, appium->field, "clear", json_object(), deadline_us, error))
        return FALSE;
    if (*appium->typed == '\0' ||
        send_text(appium, appium->field, appium->typed, deadline_us, error))
        return TRUE;
    /* Another try would not know what the field held. */
    if (*kept != '\0' && error_is(*error, QA_ERROR_ABORTED))
        (*error)->code = QA_ERROR_INVALID;
    return FALSE;
}

char *appium_read_value(Driver *driver, guint64 ref, gint64 deadline_us, GError **error)
{
    Appium *appium = (Appium *)driver;
    const Element *element = ref != 0 ? snapshot_find(appium->snapshot, ref) : NULL;
    g_autofree char *field =
        element != NULL ? g_strdup(appium->field) : appium_locate_focus(appium, deadline_us, error);
    g_autofree char *path = field != NULL ? g_strconcat(field, "/text", NULL) : NULL;
    g_autofree char *text =
        path != NULL ? webdriver_text(appium->client, path, NULL, deadline_us, error) : NULL;
    if (text == NULL || element == NULL)
        return g_steal_pointer(&text);
    const PbNode *node = element->node;
    const char *hint = pairs_find(node->attributes, node->n_attributes, "placeholder");
    if ((g_strcmp0(text, hint) == 0 || g_str_equal(text, node->name)) &&
        !g_str_equal(text, appium->typed))
        return g_strdup("");
    /* All that a password gives away is its length. */
    if (element->password && g_utf8_strlen(text, -1) == g_utf8_strlen(appium->typed, -1))
        return g_strdup(appium->typed);
    return g_steal_pointer(&text);
}

gboolean appium_key(Driver *driver, const char *chord, KeyMotion motion, guint times,
                    gint64 deadline_us, GError **error)
{
    Appium *appium = (Appium *)driver;
    gsize key = 0;
    while (key < G_N_ELEMENTS(keys) && !g_str_equal(keys[key].name, chord))
        key++;
    gboolean named = key < G_N_ELEMENTS(keys);
    if (motion != KEY_TAP ||
        (named ? appium->is_ios && keys[key].ios == NULL : g_utf8_strlen(chord, -1) > 1)) {
        g_autofree char *what =
            g_strconcat(motion == KEY_TAP ? "press " : "hold or release ", chord, NULL);
        return appium_refuse(appium, what, error);
    }
    g_autofree char *field = NULL;
    if (named && appium->is_ios &&
        (field = appium_locate_focus(appium, deadline_us, error)) == NULL)
        return FALSE;
    gboolean done = TRUE;
    for (guint i = 0; done && i < times; i++)
        done = !named          ? press_characters(appium, chord, deadline_us, error)
               : field != NULL ? send_text(appium, field, keys[key].ios, deadline_us, error)
                               : appium_run(appium, "mobile: pressKey",
                                            json_pack("{si}", "keycode", keys[key].android),
                                            deadline_us, error);
    return done;
}

gboolean appium_assign(Appium *appium, const PbAction *action, gint64 deadline_us, GError **error)
{
    g_autofree char *widget = locate(appium, action->ref, deadline_us, error);
    if (widget == NULL)
        return FALSE;
    gboolean slides =
        g_str_equal(snapshot_find(appium->snapshot, action->ref)->node->role, "slider");
    if (action->n_arguments > 0) {
        g_autofree char *id = g_uri_unescape_string(strrchr(widget, '/') + 1, NULL);
        return appium_run(appium, "mobile: selectPickerWheelValue",
                          json_pack("{ss ss}", "elementId", id, "order", action->arguments[0]),
                          deadline_us, error);
    }
    /* iOS shows a slider in percent, and takes a share of 1. */
    g_autofree char *value =
        slides
            ? g_strdup_printf("%g", g_ascii_strtod(action->text, NULL) / (appium->is_ios ? 100 : 1))
            : g_strdup(action->text);
    return send_text(appium, widget, value, deadline_us, error);
}
