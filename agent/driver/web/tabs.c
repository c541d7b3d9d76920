/* Tabs and their dialogs. */
#include "agent/driver/web/web.h"
#include "common/clock.h"

/* A tab that was asked for and has not appeared by then was refused. */
#define POPUP_START_MS 1000

void tab_free(gpointer data)
{
    Tab *tab = data;
    message_free(tab->dialog);
    g_free(tab->handle);
    g_free(tab->dialog_handle);
    g_free(tab->suggested_answer);
    g_free(tab);
}

static gboolean is_listed(const Tab *tab)
{
    return !tab->hidden && !tab->closed;
}

Tab *tab_find(const Web *web, const char *handle)
{
    for (guint i = 0; i < web->tabs->len; i++) {
        Tab *tab = web->tabs->pdata[i];
        if (g_str_equal(tab->handle, handle))
            return tab;
    }
    return NULL;
}

void tabs_expect_popup(Web *web)
{
    web->popup_expected_until = deadline_in_ms(POPUP_START_MS);
}

Tab *tab_add(Web *web, const char *handle, const char *top_frame, Tab *opener)
{
    Tab *tab = g_new0(Tab, 1);
    tab->web = web;
    tab->handle = g_strdup(handle);
    tab->top = frame_get(tab, top_frame);
    tab->opener = opener != NULL ? opener : web->tab;
    tab->hidden = web->opening_hidden_tab && opener == NULL;
    g_ptr_array_add(web->tabs, tab);
    if (tab->hidden)
        return tab;
    tab->popup = !deadline_passed(web->popup_expected_until);
    if (tab->popup)
        frame_expect_load(tab->top);
    web->popup_expected_until = 0;
    web->tab = tab;
    return tab;
}

Tab *tab_await_opening(Web *web, const char *handle, gint64 deadline_us, GError **error)
{
    Tab *tab = NULL;
    while ((tab = tab_find(web, handle)) == NULL && web_wait(web, deadline_us, error))
        ;
    if (tab == NULL && *error == NULL)
        fail(error, QA_ERROR_DEADLINE, "the browser did not open a tab in time");
    return tab;
}

void tab_note_closed(Tab *tab)
{
    Web *web = tab->web;
    tab->closed = TRUE;
    tab_note_dialog_closed(tab);
    if (web->tab != tab)
        return;
    Tab *next = tab->opener;
    for (guint i = web->tabs->len; (next == NULL || !is_listed(next)) && i-- > 0;)
        next = web->tabs->pdata[i];
    if (next != NULL && is_listed(next)) {
        web->tab = next;
        web->protocol->raise_tab(next, NO_WAIT, NULL);
    }
}

void tab_note_dialog_closed(Tab *tab)
{
    g_clear_pointer(&tab->dialog, message_free);
}

gboolean tab_answer_dialog(Tab *tab, gboolean accept, const char *text, gint64 deadline_us,
                           GError **error)
{
    tab_note_dialog_closed(tab);
    return tab->web->protocol->answer_dialog(tab, accept, text, deadline_us, error);
}

void tab_note_dialog(Tab *tab, const char *handle, const char *kind, const char *message,
                     const char *suggested_answer)
{
    logs_add_console(tab->web, "dialog", message, "", 0);
    replace_text(&tab->dialog_handle, handle);
    if (tab->leaving && g_str_equal(kind, "beforeunload")) {
        tab_answer_dialog(tab, TRUE, NULL, NO_WAIT, NULL);
        return;
    }
    message_free(tab->dialog);
    tab->dialog = pb_dialog_new();
    set_text(&tab->dialog->kind, kind);
    set_text(&tab->dialog->message, message);
    replace_text(&tab->suggested_answer, suggested_answer);
}

Tab *tab_open(Web *web, gboolean hidden, gint64 deadline_us, GError **error)
{
    web->opening_hidden_tab = hidden;
    Tab *tab = web->protocol->open_tab(web, deadline_us, error);
    web->opening_hidden_tab = FALSE;
    return tab;
}

gboolean tab_close(Tab *tab, gint64 deadline_us, GError **error)
{
    tab->leaving = TRUE;
    if (!tab->web->protocol->close_tab(tab, deadline_us, error))
        return FALSE;
    tab_note_closed(tab);
    return TRUE;
}

static Tab *listed_tab(const Web *web, gint64 index)
{
    for (guint i = 0; i < web->tabs->len; i++)
        if (is_listed(web->tabs->pdata[i]) && index-- == 0)
            return web->tabs->pdata[i];
    return NULL;
}

gboolean tabs_switch(Web *web, gint64 index, gint64 deadline_us, GError **error)
{
    Tab *tab = listed_tab(web, index);
    if (tab == NULL)
        return fail(error, QA_ERROR_ABORTED, "there is no tab %" G_GINT64_FORMAT, index + 1);
    web->tab = tab;
    return web->protocol->raise_tab(tab, deadline_us, error);
}

gboolean tabs_close_current(Web *web, gint64 deadline_us, GError **error)
{
    if (listed_tab(web, 1) == NULL)
        return fail(error, QA_ERROR_INVALID, "the only tab cannot be closed");
    return tab_close(web->tab, deadline_us, error);
}

static char *read_title(const Tab *tab, gint64 deadline_us, GError **error)
{
    if (tab->web->protocol->read_title != NULL)
        return tab->web->protocol->read_title(tab, deadline_us, error);
    g_autoptr(json_t) answer = frame_run(tab->top, "readTitle", json_array(), deadline_us, error);
    return g_strdup(json_text_at(answer, "title"));
}

gboolean tabs_describe(Web *web, PbScreen *screen, gint64 deadline_us, GError **error)
{
    const Tab *tab = NULL;
    for (gint64 i = 0; (tab = listed_tab(web, i)) != NULL; i++) {
        PbTab *described = pb_tab_new();
        APPEND(screen, tabs, described);
        described->current = tab == web->tab;
        set_text(&described->url, described->current ? screen->url : tab->top->url);
        set_text(&described->title, described->current ? screen->title : "");
        if (described->current)
            continue;
        g_autofree char *title = read_title(tab, deadline_us, error);
        set_text(&described->title, title);
        /* It closed or moved on meanwhile. */
        if (error_is(*error, QA_ERROR_INTERNAL) || error_is(*error, QA_ERROR_ABORTED))
            g_clear_error(error);
        if (*error != NULL)
            return FALSE;
    }
    return TRUE;
}
