/* Trusted input, and files. */
#include "agent/driver/bidi/session.h"
#include "agent/driver/w3c_actions.h"

/* Takes @actions. */
static gboolean perform(const Tab *tab, json_t *actions, gint64 deadline_us, GError **error)
{
    int id = bidi_tab_send(tab, "input.performActions", json_pack("{so}", "actions", actions));
    g_autoptr(GError) problem = NULL;
    /* Firefox may report that the input closed the tab before it reports the closing. */
    if (tab_await_input(tab, id, deadline_us, &problem) ||
        g_str_has_prefix(problem->message, "no such frame"))
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&problem));
    return FALSE;
}

gboolean bidi_pointer(const Tab *tab, const PointerStep *steps, gsize count, gint64 deadline_us,
                      GError **error)
{
    return perform(tab, w3c_mouse_actions(steps, count), deadline_us, error);
}

gboolean bidi_keys(const Tab *tab, const KeyStroke *strokes, gsize count, gint64 deadline_us,
                   GError **error)
{
    return perform(tab, w3c_key_actions(strokes, count), deadline_us, error);
}

gboolean bidi_give_files(const Tab *tab, json_t *field, const PbAction *action, gint64 deadline_us,
                         GError **error)
{
    json_t *files = json_array();
    for (gsize i = 0; i < action->n_arguments; i++)
        json_array_append_new(files, json_string(action->arguments[i]));
    int id =
        bidi_send(tab->web, "input.setFiles",
                  json_pack("{ss s{ss} so}", "context", json_text_at(field, "context"), "element",
                            "sharedId", json_text_at(field, "sharedId"), "files", files));
    return tab_await_input(tab, id, deadline_us, error);
}
