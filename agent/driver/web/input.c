/* Gestures, keys and text, as trusted input. */
#include "agent/driver/web/web.h"

/* The page may shift between aiming and pressing. The script then swallows the press. */
static gboolean confirm_press(Frame *frame, gint64 deadline_us, GError **error)
{
    g_autoptr(json_t) answer = frame_run(frame, "confirmPress", json_array(), deadline_us, NULL);
    if (json_flag_at(answer, "lost"))
        return fail(error, QA_ERROR_INVALID, "the press did not reach its frame");
    const char *missed = json_text_at(answer, "missed");
    return *missed == '\0' || fail(error, QA_ERROR_ABORTED, "%s", missed);
}

gboolean input_pointer(Web *web, const PointerStep *steps, gsize count, gint64 deadline_us,
                       GError **error)
{
    Frame *aimed = g_steal_pointer(&web->aimed);
    if (web->held_buttons == 0 && !frames_begin_action(web, deadline_us, error))
        return FALSE;
    gboolean sent = web->protocol->pointer(web->tab, steps, count, deadline_us, error);
    gboolean pressed = FALSE;
    for (const PointerStep *step = steps; step < steps + count; step++) {
        web->held_buttons = buttons_after(step, web->held_buttons);
        pressed |= step->motion == POINTER_DOWN;
    }
    return sent && (!pressed || aimed == NULL || confirm_press(aimed, deadline_us, error));
}

int buttons_after(const PointerStep *step, int held)
{
    if (step->motion == POINTER_MOVE)
        return held;
    return step->motion == POINTER_UP ? 0 : step->secondary ? 2 : 1;
}

static gboolean send_chord(const Tab *tab, const char *chord, KeyMotion motion, gint64 deadline_us,
                           GError **error)
{
    g_autoptr(GArray) strokes = keys_of_chord(chord, motion, &tab->web->held_modifiers, error);
    return strokes != NULL && tab->web->protocol->keys(tab, &g_array_index(strokes, KeyStroke, 0),
                                                       strokes->len, deadline_us, error);
}

gboolean input_key(Web *web, const char *chord, KeyMotion motion, guint times, gint64 deadline_us,
                   GError **error)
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

/* The last character is a real key press, for pages that react to keys and not to input. */
gboolean input_type(Web *web, const char *text, gint64 deadline_us, GError **error)
{
    if (*text == '\0')
        return input_key(web, "Backspace", KEY_TAP, 1, deadline_us, error);
    const char *last = text + strlen(text) - 1;
    gboolean press_last = g_ascii_isprint(*last) && web->held_modifiers == 0;
    if (!frames_begin_action(web, deadline_us, error))
        return FALSE;
    const Tab *tab = web->tab;
    g_autofree char *inserted = g_strndup(text, last - text + !press_last);
    return insert_text(web, inserted, deadline_us, error) &&
           (!press_last || web->tab != tab || send_chord(tab, last, KEY_TAP, deadline_us, error));
}

gboolean input_paste(Web *web, gint64 deadline_us, GError **error)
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
