/* Keys and text, as trusted input. */
#include "agent/driver/web/web.h"

/* Longer text is inserted: into a plain textarea, and into any field. */
#define LONGEST_KEYED_PROSE 100
#define LONGEST_KEYED_TEXT 1000
/* A page that acts between keys gets this many one at a time. */
#define MOST_SLOW_KEYS 64

static gboolean send_chord(const Tab *tab, const char *chord, KeyMotion motion, gint64 deadline_us,
                           GError **error)
{
    g_autoptr(GArray) strokes = keys_of_chord(chord, motion, &tab->web->held_modifiers, error);
    return strokes != NULL && tab->web->protocol->keys(tab, &g_array_index(strokes, KeyStroke, 0),
                                                       strokes->len, deadline_us, error);
}

gboolean keyboard_press(Web *web, const char *chord, KeyMotion motion, guint times,
                        gint64 deadline_us, GError **error)
{
    if (!frames_begin_action(web, deadline_us, error))
        return FALSE;
    /* Each press is awaited, so that the page has rendered one before it gets the next. */
    const Tab *tab = web->tab;
    for (guint i = 0; i < times && web->tab == tab && tab_with_dialog(web) == NULL; i++)
        if (!send_chord(tab, chord, motion, deadline_us, error))
            return FALSE;
    return TRUE;
}

static gboolean insert_text(Web *web, const char *text, gint64 deadline_us, GError **error)
{
    if (*text == '\0')
        return TRUE;
    if (web->protocol->insert_text != NULL)
        return web->protocol->insert_text(web->tab, text, deadline_us, error);
    const Frame *frame = frame_of(web, 0, deadline_us, error);
    return frame != NULL &&
           (succeeded(frame_run(frame, "insertText", json_pack("[s]", text), deadline_us, error)) ||
            forgive_interruption(error));
}

gboolean keyboard_focus(Web *web, guint64 ref, Caret caret, gint64 deadline_us, GError **error)
{
    static const char *const carets[] = {"unchanged", "all", "end"};
    const Frame *frame = frames_begin_action(web, deadline_us, error)
                             ? frame_of(web, ref, deadline_us, error)
                             : NULL;
    if (frame == NULL || (web->protocol->allow_focus != NULL &&
                          !web->protocol->allow_focus(frame, deadline_us, error)))
        return FALSE;
    g_autoptr(json_t) answer =
        element_run(web, ref, "focus", json_pack("[s]", carets[caret]), deadline_us, error);
    const json_t *chords = json_at(answer, "keys");
    for (gsize i = 0; i < json_array_size(chords); i++) {
        const char *chord = json_string_value(json_array_get(chords, i));
        if (!send_chord(frame->tab, chord != NULL ? chord : "", KEY_TAP, deadline_us, error))
            return FALSE;
        json_decref(frame_run(frame, "awaitKey", json_array(), deadline_us, NULL));
    }
    return answer != NULL;
}

/* Presses the keys from @from up to @to without waiting between them. */
static gboolean press_characters(Web *web, const char *from, const char *to, gint64 deadline_us,
                                 GError **error)
{
    while (from < to) {
        g_autoptr(GArray) strokes = keys_of_text(&from, to);
        g_autofree char *keyless = keys_skip_keyless(&from, to);
        if ((strokes->len > 0 &&
             !web->protocol->keys(web->tab, &g_array_index(strokes, KeyStroke, 0), strokes->len,
                                  deadline_us, error)) ||
            !insert_text(web, keyless, deadline_us, error))
            return FALSE;
    }
    return TRUE;
}

/* Enter might send what there is of a message, and an editor would close each bracket twice. */
static gboolean is_for_inserting(const Frame *frame, const char *text, gint64 deadline_us)
{
    glong length = g_utf8_strlen(text, -1);
    if (frame->tab->web->held_modifiers != 0 || strchr(text, '\n') != NULL ||
        length > LONGEST_KEYED_TEXT)
        return TRUE;
    g_autoptr(json_t) field =
        length > LONGEST_KEYED_PROSE
            ? frame_run(frame, "describeFocus", json_array(), deadline_us, NULL)
            : NULL;
    return json_flag_at(field, "takesProse");
}

/* The last character is still a key press, for pages that react to keys and not to input. */
static gboolean insert_and_press(Web *web, const char *text, gint64 deadline_us, GError **error)
{
    const Tab *tab = web->tab;
    const char *end = text + strlen(text);
    const char *last = g_ascii_isprint(end[-1]) && web->held_modifiers == 0 ? end - 1 : end;
    g_autofree char *inserted = g_strndup(text, last - text);
    return insert_text(web, inserted, deadline_us, error) &&
           (web->tab != tab || press_characters(web, last, end, deadline_us, error));
}

/* The first key shows whether the page does something between keys, such as moving the caret or
 * the focus from a timer. Keys that came all at once would get ahead of that. */
static gboolean press_text(const Frame *frame, const char *text, gint64 deadline_us, GError **error)
{
    Web *web = frame->tab->web;
    const char *end = text + strlen(text);
    for (int pressed = 0; pressed < MOST_SLOW_KEYS && text < end; pressed++) {
        const char *next = g_utf8_next_char(text);
        if (!press_characters(web, text, next, deadline_us, error))
            return FALSE;
        if ((text = next) == end)
            return TRUE;
        g_autoptr(json_t) answer = frame_run(frame, "awaitKey", json_array(), deadline_us, error);
        if (answer == NULL || web->tab != frame->tab)
            return *error == NULL && fail(error, QA_ERROR_ABORTED, "another tab came to the front");
        if (!json_flag_at(answer, "slowly"))
            break;
    }
    return press_characters(web, text, end, deadline_us, error);
}

gboolean keyboard_type(Web *web, const char *text, gint64 deadline_us, GError **error)
{
    if (*text == '\0')
        return keyboard_press(web, "Backspace", KEY_TAP, 1, deadline_us, error);
    const Frame *frame =
        frames_begin_action(web, deadline_us, error) ? frame_of(web, 0, deadline_us, error) : NULL;
    if (frame == NULL)
        return FALSE;
    if (is_for_inserting(frame, text, deadline_us) ? insert_and_press(web, text, deadline_us, error)
                                                   : press_text(frame, text, deadline_us, error))
        return TRUE;
    /* Part of it has been delivered, so it must not be tried again. */
    if (error_is(*error, QA_ERROR_ABORTED)) {
        (*error)->code = QA_ERROR_INVALID;
        g_prefix_error(error, "the typing was cut short: ");
    }
    return FALSE;
}

gboolean keyboard_paste(Web *web, gint64 deadline_us, GError **error)
{
    if (web->clipboard == NULL || *web->clipboard == '\0')
        return fail(error, QA_ERROR_INVALID, "the clipboard is empty");
    const Frame *frame = frame_of(web, 0, deadline_us, error);
    if (frame == NULL)
        return FALSE;
    g_autofree char *text = g_strdup(web->clipboard);
    g_autoptr(json_t) answer =
        frame_run(frame, "offerPaste", json_pack("[s]", text), deadline_us, error);
    if (answer == NULL)
        return forgive_interruption(error);
    return json_flag_at(answer, "handled") || insert_text(web, text, deadline_us, error);
}
