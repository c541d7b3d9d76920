/* Trusted input. The server runs calls side by side, so each is awaited before the next. */
#include "agent/driver/playwright/server.h"

/* Takes @params. */
static gboolean send_input(const Tab *tab, const char *method, json_t *params, gint64 deadline_us,
                           GError **error)
{
    int id = playwright_send(tab->web, tab->handle, method, params);
    g_autoptr(GError) problem = NULL;
    /* The server may report that the input closed the page before it reports the closing. */
    if (tab_await_input(tab, id, deadline_us, &problem) ||
        (error_is(problem, QA_ERROR_INTERNAL) && strstr(problem->message, "closed") != NULL))
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&problem));
    return FALSE;
}

gboolean playwright_pointer(const Tab *tab, const PointerStep *steps, gsize count,
                            gint64 deadline_us, GError **error)
{
    static const char *const methods[] = {"mouseMove", "mouseDown", "mouseUp"};
    for (const PointerStep *step = steps; step < steps + count; step++) {
        json_t *params = step->motion == POINTER_MOVE
                             ? json_pack("{sf sf}", "x", step->at.x, "y", step->at.y)
                             : json_pack("{ss si}", "button", step->secondary ? "right" : "left",
                                         "clickCount", step->click_count);
        if (!send_input(tab, methods[step->motion], params, deadline_us, error))
            return FALSE;
    }
    return TRUE;
}

gboolean playwright_insert_text(const Tab *tab, const char *text, gint64 deadline_us,
                                GError **error)
{
    return send_input(tab, "keyboardInsertText", json_pack("{ss}", "text", text), deadline_us,
                      error);
}

/* The server knows only the keys of a US keyboard, so a script makes the events of any other. */
static gboolean imitate_stroke(const Tab *tab, const KeyStroke *stroke, gint64 deadline_us,
                               GError **error)
{
    const Frame *frame = frame_of(tab->web, 0, deadline_us, error);
    g_autoptr(json_t) answer =
        frame != NULL ? frame_run(frame, "imitateKey",
                                  json_pack("[s b]", stroke->key, stroke->down), deadline_us, error)
                      : NULL;
    return answer != NULL && (*stroke->text == '\0' || json_flag_at(answer, "cancelled") ||
                              playwright_insert_text(tab, stroke->text, deadline_us, error));
}

static gboolean send_stroke(const Tab *tab, const KeyStroke *stroke, gint64 deadline_us,
                            GError **error)
{
    if (*stroke->code == '\0')
        return imitate_stroke(tab, stroke, deadline_us, error);
    return send_input(tab, stroke->down ? "keyboardDown" : "keyboardUp",
                      json_pack("{ss}", "key", stroke->key), deadline_us, error);
}

gboolean playwright_keys(const Tab *tab, const KeyStroke *strokes, gsize count, gint64 deadline_us,
                         GError **error)
{
    for (gsize i = 0; i < count; i++)
        if (!send_stroke(tab, &strokes[i], deadline_us, error))
            return FALSE;
    return TRUE;
}

gboolean playwright_give_files(const Tab *tab, json_t *field, const PbAction *action,
                               gint64 deadline_us, GError **error)
{
    json_t *files = transfers_read_files(action, error);
    if (files == NULL)
        return FALSE;
    int id = playwright_send(tab->web, json_text_at(field, "guid"), "setInputFiles",
                             json_pack("{so}", "payloads", files));
    return tab_await_input(tab, id, deadline_us, error);
}
