/* Trusted mouse and keyboard events. Each gesture is written at once and only its last event is
 * awaited, since awaiting a move costs a frame. */
#include "agent/driver/cdp/page.h"

enum {
    ALT = 1,
    CONTROL = 2,
    META = 4,
    SHIFT = 8
};

typedef struct {
    const char *key, *code;
    int virtual_code;
    const char *text;
    int modifier;
} KeyDefinition;

static const KeyDefinition named_keys[] = {
    {"Enter", "Enter", 13, "\r"},
    {"Space", "Space", 32, " "},
    {"Tab", "Tab", 9},
    {"Escape", "Escape", 27},
    {"Backspace", "Backspace", 8},
    {"Delete", "Delete", 46},
    {"Insert", "Insert", 45},
    {"PageUp", "PageUp", 33},
    {"PageDown", "PageDown", 34},
    {"End", "End", 35},
    {"Home", "Home", 36},
    {"ArrowLeft", "ArrowLeft", 37},
    {"ArrowUp", "ArrowUp", 38},
    {"ArrowRight", "ArrowRight", 39},
    {"ArrowDown", "ArrowDown", 40},
    {"Alt", "AltLeft", 18, .modifier = ALT},
    {"Control", "ControlLeft", 17, .modifier = CONTROL},
    {"Meta", "MetaLeft", 91, .modifier = META},
    {"Shift", "ShiftLeft", 16, .modifier = SHIFT},
};

static int send_to_page(const CdpDriver *cdp, const char *method, json_t *params)
{
    return cdp_send(cdp->chromium->connection, cdp->page->session, method, params);
}

gboolean cdp_pointer(Driver *driver, const PointerStep *steps, gsize count, gint64 deadline_us,
                     GError **error)
{
    static const char *const types[] = {"mouseMoved", "mousePressed", "mouseReleased"};
    CdpDriver *cdp = (CdpDriver *)driver;
    int id = 0;
    for (const PointerStep *step = steps; step < steps + count; step++) {
        const char *button = step->secondary ? "right" : "left";
        id = send_to_page(cdp, "Input.dispatchMouseEvent",
                          json_pack("{ss sf sf ss si si}", "type", types[step->motion], "x",
                                    step->at.x, "y", step->at.y, "button",
                                    step->motion == POINTER_MOVE ? "none" : button, "clickCount",
                                    step->click_count, "modifiers", cdp->held_modifiers));
    }
    return page_await_input(cdp, id, deadline_us, error);
}

/* @code is room for the definition's own. */
static gboolean define_key(const char *name, KeyDefinition *key, char code[8])
{
    for (gsize i = 0; i < G_N_ELEMENTS(named_keys); i++) {
        if (g_str_equal(named_keys[i].key, g_str_equal(name, " ") ? "Space" : name)) {
            *key = named_keys[i];
            key->key = key->virtual_code == ' ' ? " " : key->key;
            return TRUE;
        }
    }
    gint64 number = 0;
    if (name[0] == 'F' && g_ascii_string_to_signed(name + 1, 10, 1, 12, &number, NULL)) {
        *key = (KeyDefinition){name, name, 111 + (int)number};
        return TRUE;
    }
    gboolean plain = g_ascii_isalnum(*name);
    g_snprintf(code, 8, "%s%c", g_ascii_isdigit(*name) ? "Digit" : "Key", g_ascii_toupper(*name));
    *key = (KeyDefinition){name, plain ? code : "", plain ? g_ascii_toupper(*name) : 0, name};
    return g_utf8_strlen(name, -1) == 1;
}

static int send_key(CdpDriver *cdp, const char *name, gboolean down)
{
    KeyDefinition key;
    char code[8];
    define_key(name, &key, code);
    cdp->held_modifiers =
        down ? cdp->held_modifiers | key.modifier : cdp->held_modifiers & ~key.modifier;
    const char *text = down && (cdp->held_modifiers & ~SHIFT) == 0 ? key.text : NULL;
    const char *type = !down ? "keyUp" : text != NULL ? "keyDown" : "rawKeyDown";
    return send_to_page(cdp, "Input.dispatchKeyEvent",
                        json_pack("{ss ss ss si ss* si}", "type", type, "key", key.key, "code",
                                  key.code, "windowsVirtualKeyCode", key.virtual_code, "text", text,
                                  "modifiers", cdp->held_modifiers));
}

gboolean cdp_key(Driver *driver, const char *chord, KeyMotion motion, gint64 deadline_us,
                 GError **error)
{
    CdpDriver *cdp = (CdpDriver *)driver;
    g_auto(GStrv) names = g_regex_split_simple("(?<=[^+])\\+(?=.)", chord, 0, 0);
    guint count = g_strv_length(names);
    for (guint i = 0; i < MAX(count, 1); i++)
        if (count == 0 || !define_key(names[i], &(KeyDefinition){0}, (char[8]){0}))
            return fail(error, QA_ERROR_INVALID, "there is no key \"%s\"", chord);
    int id = 0;
    for (guint i = 0; motion != KEY_RELEASE && i < count; i++)
        id = send_key(cdp, names[i], TRUE);
    for (guint i = count; motion != KEY_HOLD && i-- > 0;)
        id = send_key(cdp, names[i], FALSE);
    return page_await_input(cdp, id, deadline_us, error);
}

/* The last character is a real key press, for pages that react to keys and not to input. */
gboolean cdp_type(Driver *driver, const char *text, gint64 deadline_us, GError **error)
{
    CdpDriver *cdp = (CdpDriver *)driver;
    if (*text == '\0')
        return cdp_key(driver, "Backspace", KEY_TAP, deadline_us, error);
    const char *last = text + strlen(text) - 1;
    gboolean press_last = g_ascii_isprint(*last);
    gsize inserted = last - text + !press_last;
    if (inserted > 0) {
        int id = send_to_page(cdp, "Input.insertText", json_pack("{ss%}", "text", text, inserted));
        if (!page_await_input(cdp, id, deadline_us, error))
            return FALSE;
    }
    return !press_last || cdp_key(driver, last, KEY_TAP, deadline_us, error);
}
