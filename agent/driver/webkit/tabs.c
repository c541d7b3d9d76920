/* Windows, navigation and input. */
#include "agent/driver/w3c_actions.h"
#include "agent/driver/webkit/session.h"
#include "common/clock.h"

#define AT_ONCE_MS 2000
#define TRAVERSAL_START_MS 1000
/* A hidden tab needs only an origin. Of all its addresses, this is the least likely to do harm. */
#define HARMLESS_PATH "/robots.txt"
#define IS_BARRED "navigator.userActivation.hasBeenActive || frameElement !== null ? '' : 'barred'"

static gint64 or_soon(gint64 deadline_us)
{
    return deadline_us != NO_WAIT ? deadline_us : deadline_in_ms(AT_ONCE_MS);
}

/* A session starts with one window. */
Tab *webkit_open_tab(Web *web, gint64 deadline_us, GError **error)
{
    WebKit *webkit = (WebKit *)web;
    gboolean first = web->tabs->len == 0;
    g_autoptr(json_t) window =
        first ? webdriver_call(webkit->client, "/window", NULL, deadline_us, error)
              : webkit_call(web->tab->top, "/window/new", json_pack("{ss}", "type", "tab"),
                            deadline_us, error);
    if (window == NULL)
        return NULL;
    const char *handle =
        json_is_string(window) ? json_string_value(window) : json_text_at(window, "handle");
    Tab *tab = tab_add(web, handle, handle, NULL);
    replace_text(&tab->top->context, handle);
    return webkit_refresh(web, deadline_us, error) ? tab : NULL;
}

gboolean webkit_close_tab(const Tab *tab, gint64 deadline_us, GError **error)
{
    WebKit *webkit = WEBKIT_OF(tab);
    gboolean closed = webkit_enter_tab(tab, or_soon(deadline_us), error) &&
                      webdriver_delete(webkit->client, "/window", or_soon(deadline_us), error);
    webkit->current_tab = NULL;
    /* The server takes no command about the session until it is in a window again. */
    if (closed && tab != tab->web->tab)
        webkit_enter_tab(tab->web->tab, or_soon(deadline_us), NULL);
    return closed;
}

gboolean webkit_raise_tab(const Tab *tab, gint64 deadline_us, GError **error)
{
    return webkit_enter_tab(tab, or_soon(deadline_us), error);
}

/* Asking another tab would bring it to the front. */
char *webkit_read_title(const Tab *tab, G_GNUC_UNUSED gint64 deadline_us,
                        G_GNUC_UNUSED GError **error)
{
    const char *title = g_hash_table_lookup(WEBKIT_OF(tab)->titles, tab);
    return g_strdup(title != NULL ? title : "");
}

gboolean webkit_answer_dialog(const Tab *tab, gboolean accept, const char *text, gint64 deadline_us,
                              GError **error)
{
    WebDriver *client = WEBKIT_OF(tab)->client;
    if (g_strcmp0(tab->dialog_handle, PASSED_DIALOG) == 0)
        return accept || tab->leaving ||
               web_refuse(tab->web, "stay on a page that asks before it is left", error);
    deadline_us = or_soon(deadline_us);
    if (!webkit_enter_tab(tab, deadline_us, error))
        return FALSE;
    /* Only a prompt takes text, and the others say so. */
    if (accept && text != NULL)
        webdriver_do(client, "/alert/text", json_pack("{ss}", "text", text), deadline_us, NULL);
    return webdriver_do(client, accept ? "/alert/accept" : "/alert/dismiss", json_object(),
                        deadline_us, error);
}

/* Waits for a new document, a download or a new address within the document. */
static gboolean await_arrival(Tab *tab, const char *from, guint commits, gint64 begin_by_us,
                              gint64 deadline_us, GError **error)
{
    WebKit *webkit = WEBKIT_OF(tab);
    Frame *top = tab->top;
    while (webkit->commits == commits && g_str_equal(top->url, from) && tab->dialog == NULL &&
           (frame_is_loading(top) || !deadline_passed(begin_by_us))) {
        if (!web_wait(tab->web, deadline_us, error))
            return *error == NULL && fail(error, QA_ERROR_DEADLINE, "no answer came in time");
    }
    if (webkit->commits != commits && top->unreachable)
        return fail(error, QA_ERROR_NOT_FOUND, "%s", webkit->last_problem);
    return TRUE;
}

gboolean webkit_navigate(Tab *tab, const char *url, gint64 deadline_us, GError **error)
{
    g_autofree char *from = g_strdup(tab->top->url);
    g_autofree char *to = g_strconcat(url, tab->hidden ? HARMLESS_PATH : "", NULL);
    guint commits = WEBKIT_OF(tab)->commits;
    return succeeded(
               webkit_call(tab->top, "/url", json_pack("{ss}", "url", to), deadline_us, error)) &&
           await_arrival(tab, from, commits, deadline_in_ms(TRAVERSAL_START_MS), deadline_us,
                         error);
}

gboolean webkit_traverse(Tab *tab, int offset, gint64 deadline_us, GError **error)
{
    WebKit *webkit = WEBKIT_OF(tab);
    g_autofree char *from = g_strdup(tab->top->url);
    guint commits = webkit->commits;
    const char *path = offset == 0 ? "/refresh" : offset < 0 ? "/back" : "/forward";
    if (!succeeded(webkit_call(tab->top, path, json_object(), deadline_us, error)) ||
        !await_arrival(tab, from, commits, deadline_in_ms(TRAVERSAL_START_MS), deadline_us, error))
        return FALSE;
    /* The protocol takes a step past the end of the history without a word. */
    return offset == 0 || webkit->commits != commits || !g_str_equal(tab->top->url, from) ||
           tab->dialog != NULL || fail(error, QA_ERROR_NOT_FOUND, "there is no such page");
}

/* Takes @sources. Points are measured from the current frame, so that must be the top one. */
static gboolean perform(const Tab *tab, json_t *sources, gint64 deadline_us, GError **error)
{
    g_autoptr(json_t) body = json_pack("{so}", "actions", sources);
    return webkit_give_focus_back(tab, deadline_us, error) &&
           (succeeded(webkit_call(tab->top, "/actions", json_incref(body), deadline_us, error)) ||
            forgive_interruption(error));
}

gboolean webkit_pointer(const Tab *tab, const PointerStep *steps, gsize count, gint64 deadline_us,
                        GError **error)
{
    return perform(tab, w3c_mouse_actions(steps, count), deadline_us, error);
}

gboolean webkit_keys(const Tab *tab, const KeyStroke *strokes, gsize count, gint64 deadline_us,
                     GError **error)
{
    return perform(tab, w3c_key_actions(strokes, count), deadline_us, error);
}

/* A frame of another origin cannot take the focus until the user has done something in it. A tap
 * of Shift is the least that counts. */
static gboolean activate(const Frame *frame, gint64 deadline_us, GError **error)
{
    if (frame->parent == NULL)
        return TRUE;
    if (!activate(frame->parent, deadline_us, error))
        return FALSE;
    g_autofree char *barred = webkit_evaluate(frame, IS_BARRED, deadline_us, error);
    if (barred == NULL || *barred == '\0')
        return barred != NULL;
    int held = frame->tab->web->held_modifiers;
    g_autoptr(GArray) tap = keys_of_chord("Shift", KEY_TAP, &held, error);
    WEBKIT_OF(frame->tab)->focus_holder = frame;
    return succeeded(frame_run(frame->parent, "focus",
                               json_pack("[Is]", (json_int_t)frame->owner, "unchanged"),
                               deadline_us, error)) &&
           webkit_keys(frame->tab, &g_array_index(tap, KeyStroke, 0), tap->len, deadline_us, error);
}

/* WebKit would take the focus from the frame that was entered last, and not from its holder. */
gboolean webkit_allow_focus(const Frame *frame, gint64 deadline_us, GError **error)
{
    WebKit *webkit = WEBKIT_OF(frame->tab);
    const Frame *holder = webkit->focus_holder;
    if (holder != NULL && holder != frame && holder->tab == frame->tab && holder->context != NULL)
        g_free(webkit_evaluate(holder, "document.activeElement?.blur()", deadline_us, NULL));
    gboolean allowed = activate(frame, deadline_us, error);
    webkit->focus_holder = frame;
    return allowed && webkit_give_focus_back(frame->tab, deadline_us, error);
}

gboolean webkit_give_files(const Tab *tab, json_t *field, const PbAction *action,
                           gint64 deadline_us, GError **error)
{
    const Frame *frame = tab->web->frames->pdata[(guint)json_number_at(field, "frame")];
    g_autofree char *id =
        g_uri_escape_string(json_text_at(field, "element." ELEMENT_KEY), NULL, FALSE);
    g_autofree char *path = g_strconcat("/element/", id, "/value", NULL);
    g_autoptr(GString) files = g_string_new(NULL);
    for (gsize i = 0; i < action->n_arguments; i++)
        g_string_append_printf(files, "%s%s", i > 0 ? "\n" : "", action->arguments[i]);
    return succeeded(
        webkit_call(frame, path, json_pack("{ss}", "text", files->str), deadline_us, error));
}

char *webkit_capture(const Tab *tab, gint64 deadline_us, GError **error)
{
    g_autoptr(json_t) png = webkit_call(tab->top, "/screenshot", NULL, deadline_us, error);
    return png != NULL ? g_strdup(json_is_string(png) ? json_string_value(png) : "") : NULL;
}
