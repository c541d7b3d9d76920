/* Trusted mouse and keyboard events. Each gesture is written at once and only its last event is
 * awaited, since awaiting a move costs a frame. */
#include "agent/driver/cdp/browser.h"

gboolean cdp_pointer(const Tab *tab, const PointerStep *steps, gsize count, gint64 deadline_us,
                     GError **error)
{
    static const char *const types[] = {"mouseMoved", "mousePressed", "mouseReleased"};
    int id = 0, buttons = tab->web->held_buttons;
    for (const PointerStep *step = steps; step < steps + count; step++) {
        buttons = buttons_after(step, buttons);
        gboolean hovering = step->motion == POINTER_MOVE && buttons == 0;
        const char *button = hovering ? "none" : step->secondary ? "right" : "left";
        id = cdp_tab_send(tab, "Input.dispatchMouseEvent",
                          json_pack("{ss sf sf ss si si si sf}", "type", types[step->motion], "x",
                                    step->at.x, "y", step->at.y, "button", button, "buttons",
                                    buttons, "clickCount", step->click_count, "modifiers",
                                    tab->web->held_modifiers, "force", buttons != 0 ? 0.5 : 0.0));
    }
    return tab_await_input(tab, id, deadline_us, error);
}

gboolean cdp_keys(const Tab *tab, const KeyStroke *strokes, gsize count, gint64 deadline_us,
                  GError **error)
{
    int id = 0;
    for (const KeyStroke *stroke = strokes; stroke < strokes + count; stroke++) {
        const char *text = *stroke->text != '\0' ? stroke->text : NULL;
        const char *type = !stroke->down ? "keyUp" : text != NULL ? "keyDown" : "rawKeyDown";
        id =
            cdp_tab_send(tab, "Input.dispatchKeyEvent",
                         json_pack("{ss ss ss si ss* si}", "type", type, "key", stroke->key, "code",
                                   stroke->code, "windowsVirtualKeyCode", stroke->virtual_code,
                                   "text", text, "modifiers", stroke->modifiers));
    }
    return tab_await_input(tab, id, deadline_us, error);
}

gboolean cdp_insert_text(const Tab *tab, const char *text, gint64 deadline_us, GError **error)
{
    int id = cdp_tab_send(tab, "Input.insertText", json_pack("{ss}", "text", text));
    return tab_await_input(tab, id, deadline_us, error);
}
