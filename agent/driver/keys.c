#include "agent/driver/keys.h"

#define W3C_FIRST_NAMED 0xE000
#define W3C_F1 0xE031

static const struct {
    const char *key, *code;
    int virtual_code;
    gunichar w3c_value;
    const char *text;
    Modifier modifier;
} named_keys[] = {
    {"Enter", "Enter", 13, 0xE006, "\r"},
    {" ", "Space", 32, ' ', " "},
    {"Tab", "Tab", 9, 0xE004},
    {"Escape", "Escape", 27, 0xE00C},
    {"Backspace", "Backspace", 8, 0xE003},
    {"Delete", "Delete", 46, 0xE017},
    {"Insert", "Insert", 45, 0xE016},
    {"PageUp", "PageUp", 33, 0xE00E},
    {"PageDown", "PageDown", 34, 0xE00F},
    {"End", "End", 35, 0xE010},
    {"Home", "Home", 36, 0xE011},
    {"ArrowLeft", "ArrowLeft", 37, 0xE012},
    {"ArrowUp", "ArrowUp", 38, 0xE013},
    {"ArrowRight", "ArrowRight", 39, 0xE014},
    {"ArrowDown", "ArrowDown", 40, 0xE015},
    {"Alt", "AltLeft", 18, 0xE00A, .modifier = MODIFIER_ALT},
    {"Control", "ControlLeft", 17, 0xE009, .modifier = MODIFIER_CONTROL},
    {"Meta", "MetaLeft", 91, 0xE03D, .modifier = MODIFIER_META},
    {"Shift", "ShiftLeft", 16, 0xE008, .modifier = MODIFIER_SHIFT},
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

#define SET(field, text) g_strlcpy(field, text, sizeof(field))

static void define_ascii(KeyStroke *stroke, char character)
{
    gboolean shifted = (stroke->modifiers & MODIFIER_SHIFT) != 0;
    char capital = g_ascii_toupper(character);
    g_snprintf(stroke->code, sizeof stroke->code, "Key%c", capital);
    stroke->virtual_code = (guchar)capital;
    if (shifted)
        stroke->key[0] = capital;
    for (gsize i = 0; i < G_N_ELEMENTS(symbol_keys); i++) {
        if (strchr(symbol_keys[i].characters, character) == NULL)
            continue;
        SET(stroke->code, symbol_keys[i].code);
        stroke->virtual_code = symbol_keys[i].virtual_code;
        if (shifted)
            stroke->key[0] = symbol_keys[i].characters[1];
    }
}

static gboolean define_named(KeyStroke *stroke, const char *name)
{
    gint64 number = 0;
    if (name[0] == 'F' && g_ascii_string_to_signed(name + 1, 10, 1, 12, &number, NULL)) {
        SET(stroke->code, name);
        stroke->virtual_code = 111 + (int)number;
        g_unichar_to_utf8(W3C_F1 + number - 1, stroke->w3c_value);
        return TRUE;
    }
    for (gsize i = 0; i < G_N_ELEMENTS(named_keys); i++) {
        if (!g_str_equal(named_keys[i].key, g_str_equal(name, "Space") ? " " : name))
            continue;
        SET(stroke->key, named_keys[i].key);
        SET(stroke->code, named_keys[i].code);
        SET(stroke->text, named_keys[i].text != NULL ? named_keys[i].text : "");
        stroke->virtual_code = named_keys[i].virtual_code;
        g_unichar_to_utf8(named_keys[i].w3c_value, stroke->w3c_value);
        int modifier = (int)named_keys[i].modifier;
        stroke->modifiers =
            stroke->down ? stroke->modifiers | modifier : stroke->modifiers & ~modifier;
        return TRUE;
    }
    return FALSE;
}

static gboolean add_stroke(GArray *strokes, const char *name, gboolean down, int *modifiers)
{
    KeyStroke stroke = {.down = down, .modifiers = *modifiers};
    SET(stroke.key, name);
    if (!define_named(&stroke, name)) {
        if (g_utf8_strlen(name, -1) != 1)
            return FALSE;
        if (g_ascii_isgraph(*name))
            define_ascii(&stroke, *name);
        SET(stroke.text, stroke.key);
        SET(stroke.w3c_value, stroke.key);
    }
    if (!down || (stroke.modifiers & ~MODIFIER_SHIFT) != 0)
        SET(stroke.text, "");
    *modifiers = stroke.modifiers;
    g_array_append_val(strokes, stroke);
    return TRUE;
}

/* W3C input actions use the private area for named keys, and not every engine has a key for what
 * lies beyond it or joins the character before. */
static gboolean has_key(gunichar character)
{
    return character < W3C_FIRST_NAMED && g_unichar_isprint(character) &&
           !g_unichar_ismark(character);
}

static gboolean needs_shift(char character)
{
    for (gsize i = 0; i < G_N_ELEMENTS(symbol_keys); i++)
        if (symbol_keys[i].characters[1] == character)
            return TRUE;
    return g_ascii_isupper(character);
}

GArray *keys_of_text(const char **text, const char *end)
{
    GArray *strokes = g_array_new(FALSE, FALSE, sizeof(KeyStroke));
    for (; *text < end && has_key(g_utf8_get_char(*text)); *text = g_utf8_next_char(*text)) {
        g_autofree char *name = g_strndup(*text, g_utf8_next_char(*text) - *text);
        int modifiers = 0;
        if (needs_shift(*name))
            add_stroke(strokes, "Shift", TRUE, &modifiers);
        add_stroke(strokes, name, TRUE, &modifiers);
        add_stroke(strokes, name, FALSE, &modifiers);
        if (modifiers != 0)
            add_stroke(strokes, "Shift", FALSE, &modifiers);
    }
    return strokes;
}

char *keys_skip_keyless(const char **text, const char *end)
{
    const char *start = *text;
    while (*text < end && !has_key(g_utf8_get_char(*text)))
        *text = g_utf8_next_char(*text);
    return g_strndup(start, *text - start);
}

GArray *keys_of_chord(const char *chord, KeyMotion motion, int *modifiers, GError **error)
{
    g_auto(GStrv) names = g_regex_split_simple("(?<=[^+])\\+(?=.)", chord, 0, 0);
    guint count = g_strv_length(names);
    g_autoptr(GArray) strokes = g_array_new(FALSE, FALSE, sizeof(KeyStroke));
    int held = *modifiers;
    gboolean known = count > 0;
    for (guint i = 0; motion != KEY_RELEASE && i < count; i++)
        known &= add_stroke(strokes, names[i], TRUE, &held);
    for (guint i = count; motion != KEY_HOLD && i-- > 0;)
        known &= add_stroke(strokes, names[i], FALSE, &held);
    if (!known) {
        fail(error, QA_ERROR_INVALID, "there is no key \"%s\"", chord);
        return NULL;
    }
    *modifiers = held;
    return g_steal_pointer(&strokes);
}
