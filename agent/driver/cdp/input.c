/* Trusted mouse and keyboard events. Each gesture is written at once and only its last event is
 * awaited, since awaiting a move costs a frame. */
#include "agent/driver/cdp/browser.h"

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

/* The keys of a US keyboard that are neither letters nor named: plain, then with Shift. */
static const struct {
    const char *characters, *code;
    int virtual_code;
} symbol_keys[] = {
    {"1!", "Digit1", 49},      {"2@", "Digit2", 50},        {"3#", "Digit3", 51},
    {"4$", "Digit4", 52},      {"5%", "Digit5", 53},        {"6^", "Digit6", 54},
    {"7&", "Digit7", 55},      {"8*", "Digit8", 56},        {"9(", "Digit9", 57},
    {"0)", "Digit0", 48},      {";:", "Semicolon", 186},    {"=+", "Equal", 187},
    {",<", "Comma", 188},      {"-_", "Minus", 189},        {".>", "Period", 190},
    {"/?", "Slash", 191},      {"`~", "Backquote", 192},    {"[{", "BracketLeft", 219},
    {"\\|", "Backslash", 220}, {"]}", "BracketRight", 221}, {"'\"", "Quote", 222},
};

static int send_pointer_step(CdpDriver *cdp, const PointerStep *step)
{
    static const char *const types[] = {"mouseMoved", "mousePressed", "mouseReleased"};
    if (step->motion != POINTER_MOVE)
        cdp->held_buttons = step->motion == POINTER_UP ? 0 : step->secondary ? 2 : 1;
    gboolean hovering = step->motion == POINTER_MOVE && cdp->held_buttons == 0;
    return tab_send(cdp->tab, "Input.dispatchMouseEvent",
                    json_pack("{ss sf sf ss si si si sf}", "type", types[step->motion], "x",
                              step->at.x, "y", step->at.y, "button",
                              hovering          ? "none"
                              : step->secondary ? "right"
                                                : "left",
                              "buttons", cdp->held_buttons, "clickCount", step->click_count,
                              "modifiers", cdp->held_modifiers, "force",
                              cdp->held_buttons != 0 ? 0.5 : 0.0));
}

/* The page may shift between aiming and pressing. The script then swallows the press. */
static gboolean confirm_press(Frame *frame, gint64 deadline_us, GError **error)
{
    g_autoptr(json_t) answer = frame_run(frame, "confirmPress", json_array(), deadline_us, NULL);
    if (json_flag_at(answer, "lost"))
        return fail(error, QA_ERROR_INVALID, "the press did not reach its frame");
    const char *missed = json_text_at(answer, "missed");
    return *missed == '\0' || fail(error, QA_ERROR_ABORTED, "%s", missed);
}

gboolean input_pointer(CdpDriver *cdp, const PointerStep *steps, gsize count, gint64 deadline_us,
                       GError **error)
{
    Frame *aimed = g_steal_pointer(&cdp->aimed);
    if (cdp->held_buttons == 0 && !frames_begin_action(cdp, deadline_us, error))
        return FALSE;
    int id = 0;
    gboolean pressed = FALSE;
    for (const PointerStep *step = steps; step < steps + count; step++) {
        id = send_pointer_step(cdp, step);
        pressed |= step->motion == POINTER_DOWN;
    }
    return tab_await_input(cdp->tab, id, deadline_us, error) &&
           (!pressed || aimed == NULL || confirm_press(aimed, deadline_us, error));
}

/* Room for the strings of a definition that is in no table. */
typedef struct {
    char key[2], code[5];
} KeyStrings;

static void define_character(char character, gboolean shifted, KeyDefinition *key, KeyStrings *room)
{
    *room = (KeyStrings){{character}, {'K', 'e', 'y', g_ascii_toupper(character)}};
    *key = (KeyDefinition){room->key, room->code, g_ascii_toupper(character), room->key};
    if (shifted)
        room->key[0] = g_ascii_toupper(character);
    for (gsize i = 0; i < G_N_ELEMENTS(symbol_keys); i++) {
        if (strchr(symbol_keys[i].characters, character) == NULL)
            continue;
        key->code = symbol_keys[i].code;
        key->virtual_code = symbol_keys[i].virtual_code;
        if (shifted)
            room->key[0] = symbol_keys[i].characters[1];
    }
}

static gboolean define_key(const char *name, gboolean shifted, KeyDefinition *key, KeyStrings *room)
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
    *key = (KeyDefinition){name, "", 0, name};
    if (g_ascii_isgraph(*name))
        define_character(*name, shifted, key, room);
    return g_utf8_strlen(name, -1) == 1;
}

static int send_key(CdpDriver *cdp, const char *name, gboolean down)
{
    KeyDefinition key;
    KeyStrings room;
    define_key(name, (cdp->held_modifiers & SHIFT) != 0, &key, &room);
    cdp->held_modifiers =
        down ? cdp->held_modifiers | key.modifier : cdp->held_modifiers & ~key.modifier;
    const char *text = down && (cdp->held_modifiers & ~SHIFT) == 0 ? key.text : NULL;
    const char *type = !down ? "keyUp" : text != NULL ? "keyDown" : "rawKeyDown";
    return tab_send(cdp->tab, "Input.dispatchKeyEvent",
                    json_pack("{ss ss ss si ss* si}", "type", type, "key", key.key, "code",
                              key.code, "windowsVirtualKeyCode", key.virtual_code, "text", text,
                              "modifiers", cdp->held_modifiers));
}

static int send_chord(CdpDriver *cdp, GStrv names, KeyMotion motion)
{
    int id = 0;
    guint count = g_strv_length(names);
    for (guint i = 0; motion != KEY_RELEASE && i < count; i++)
        id = send_key(cdp, names[i], TRUE);
    for (guint i = count; motion != KEY_HOLD && i-- > 0;)
        id = send_key(cdp, names[i], FALSE);
    return id;
}

gboolean input_key(CdpDriver *cdp, const char *chord, KeyMotion motion, guint times,
                   gint64 deadline_us, GError **error)
{
    g_auto(GStrv) names = g_regex_split_simple("(?<=[^+])\\+(?=.)", chord, 0, 0);
    guint count = g_strv_length(names);
    for (guint i = 0; i < MAX(count, 1); i++)
        if (count == 0 || !define_key(names[i], FALSE, &(KeyDefinition){0}, &(KeyStrings){0}))
            return fail(error, QA_ERROR_INVALID, "there is no key \"%s\"", chord);
    if (!frames_begin_action(cdp, deadline_us, error))
        return FALSE;
    /* Each press is awaited, so that the page has rendered one before it gets the next. */
    Tab *tab = cdp->tab;
    for (guint i = 0; i < times && cdp->tab == tab && tab_with_dialog(cdp) == NULL; i++)
        if (!tab_await_input(tab, send_chord(cdp, names, motion), deadline_us, error))
            return FALSE;
    return TRUE;
}

static gboolean insert_text(Tab *tab, const char *text, gsize length, gint64 deadline_us,
                            GError **error)
{
    return length == 0 ||
           tab_await_input(
               tab, tab_send(tab, "Input.insertText", json_pack("{ss%}", "text", text, length)),
               deadline_us, error);
}

/* The last character is a real key press, for pages that react to keys and not to input. */
gboolean input_type(CdpDriver *cdp, const char *text, gint64 deadline_us, GError **error)
{
    if (*text == '\0')
        return input_key(cdp, "Backspace", KEY_TAP, 1, deadline_us, error);
    const char *last = text + strlen(text) - 1;
    gboolean press_last = g_ascii_isprint(*last) && cdp->held_modifiers == 0;
    if (!frames_begin_action(cdp, deadline_us, error))
        return FALSE;
    Tab *tab = cdp->tab;
    if (!insert_text(tab, text, last - text + !press_last, deadline_us, error))
        return FALSE;
    char *names[] = {(char *)last, NULL};
    return !press_last || cdp->tab != tab ||
           tab_await_input(tab, send_chord(cdp, names, KEY_TAP), deadline_us, error);
}

gboolean input_paste(CdpDriver *cdp, gint64 deadline_us, GError **error)
{
    if (cdp->clipboard == NULL || *cdp->clipboard == '\0')
        return fail(error, QA_ERROR_INVALID, "the clipboard is empty");
    const Frame *frame = frame_of(cdp, 0, deadline_us, error);
    if (frame == NULL)
        return FALSE;
    g_autofree char *text = g_strdup(cdp->clipboard);
    g_autoptr(json_t) answer =
        frame_run(frame, "offerPaste", json_pack("[s]", text), deadline_us, error);
    if (answer == NULL)
        return forgive_interruption(error);
    return json_flag_at(answer, "handled") ||
           insert_text(cdp->tab, text, strlen(text), deadline_us, error);
}
