/* Tabs and their dialogs, and the setting up of everything that the browser attaches us to. */
#include "agent/driver/cdp/browser.h"
#include "agent/driver/page_script.h"
#include "common/clock.h"

/* A tab that was asked for and has not appeared by then was refused. */
#define POPUP_START_MS 1000

void tab_free(gpointer data)
{
    Tab *tab = data;
    message_free(tab->dialog);
    g_free(tab->session);
    g_free(tab->suggested_answer);
    g_free(tab);
}

static gboolean is_listed(const Tab *tab)
{
    return !tab->hidden && !tab->closed;
}

static void emulate(CdpDriver *cdp, const char *session)
{
    const PbBrowser *browser = cdp->browser;
    session_send(cdp, session, "Emulation.setFocusEmulationEnabled",
                 json_pack("{sb}", "enabled", TRUE));
    if (*browser->locale != '\0')
        session_send(cdp, session, "Emulation.setLocaleOverride",
                     json_pack("{ss}", "locale", browser->locale));
    if (*browser->timezone != '\0')
        session_send(cdp, session, "Emulation.setTimezoneOverride",
                     json_pack("{ss}", "timezoneId", browser->timezone));
    if (*browser->locale != '\0' || *browser->user_agent != '\0')
        session_send(cdp, session, "Emulation.setUserAgentOverride",
                     json_pack("{ss ss*}", "userAgent", browser->user_agent, "acceptLanguage",
                               *browser->locale != '\0' ? browser->locale : NULL));
}

/* For a tab, or a frame in a process of its own. */
static void prepare_documents(CdpDriver *cdp, const char *session)
{
    session_send(cdp, session, "Page.enable", NULL);
    session_send(cdp, session, "Runtime.addBinding", json_pack("{ss}", "name", "__agentQaTell"));
    session_send(cdp, session, "Page.addScriptToEvaluateOnNewDocument",
                 json_pack("{ss sb}", "source", page_script_source(), "runImmediately", TRUE));
    session_send(cdp, session, "Page.setInterceptFileChooserDialog",
                 json_pack("{sb}", "enabled", TRUE));
    session_send(cdp, session, "Target.setAutoAttach",
                 json_pack("{sb sb sb s[{ss} {ss}]}", "autoAttach", TRUE, "waitForDebuggerOnStart",
                           TRUE, "flatten", TRUE, "filter", "type", "iframe", "type", "worker"));
    emulate(cdp, session);
}

static Tab *find_tab(const CdpDriver *cdp, const char *target)
{
    for (guint i = 0; i < cdp->tabs->len; i++) {
        Tab *tab = cdp->tabs->pdata[i];
        if (g_str_equal(tab->top->id, target))
            return tab;
    }
    return NULL;
}

static Tab *add_tab(CdpDriver *cdp, const char *session, const json_t *info)
{
    Tab *tab = g_new0(Tab, 1);
    Tab *opener = find_tab(cdp, json_text_at(info, "openerId"));
    tab->cdp = cdp;
    tab->session = g_strdup(session);
    tab->top = frame_get(tab, json_text_at(info, "targetId"));
    tab->opener = opener != NULL ? opener : cdp->tab;
    tab->hidden = cdp->opening_hidden_tab && opener == NULL;
    g_ptr_array_add(cdp->tabs, tab);
    if (tab->hidden)
        return tab;
    tab->popup = !deadline_passed(cdp->popup_expected_until);
    if (tab->popup)
        frame_expect_load(tab->top);
    cdp->popup_expected_until = 0;
    cdp->tab = tab;
    const PbBrowser *browser = cdp->browser;
    tab_send(tab, "Emulation.setDeviceMetricsOverride",
             json_pack("{si si si sb}", "width", browser->width, "height", browser->height,
                       "deviceScaleFactor", 1, "mobile", FALSE));
    return tab;
}

/* The new target waits until it is told to run, so nothing of it is missed. */
static void attach(CdpDriver *cdp, Tab *parent, const json_t *params)
{
    const char *session = json_text_at(params, "sessionId");
    const json_t *info = json_at(params, "targetInfo");
    const char *type = json_text_at(info, "type");
    if (g_str_equal(json_text_at(info, "browserContextId"), cdp->context)) {
        Tab *tab = g_str_equal(type, "page") ? add_tab(cdp, session, info) : parent;
        g_hash_table_insert(cdp->sessions, g_strdup(session), tab);
        if (g_str_equal(type, "page") || g_str_equal(type, "iframe"))
            prepare_documents(cdp, session);
        session_send(cdp, session, "Runtime.enable", NULL);
        network_prepare(cdp, session);
    }
    session_send(cdp, session, "Runtime.runIfWaitingForDebugger", NULL);
}

void tab_note_closed(Tab *tab)
{
    CdpDriver *cdp = tab->cdp;
    tab->closed = TRUE;
    g_clear_pointer(&tab->dialog, message_free);
    if (cdp->tab != tab)
        return;
    Tab *next = tab->opener;
    for (guint i = cdp->tabs->len; (next == NULL || !is_listed(next)) && i-- > 0;)
        next = cdp->tabs->pdata[i];
    if (next != NULL && is_listed(next)) {
        cdp->tab = next;
        tab_send(next, "Page.bringToFront", NULL);
    }
}

static void detach(CdpDriver *cdp, const char *session)
{
    Tab *tab = g_hash_table_lookup(cdp->sessions, session);
    if (tab != NULL)
        frames_handle_event(tab, session, "Runtime.executionContextsCleared", NULL);
    if (tab != NULL && g_str_equal(tab->session, session))
        tab_note_closed(tab);
    if (g_strcmp0(cdp->chooser.session, session) == 0)
        cdp->chooser.session = NULL;
    g_hash_table_remove(cdp->sessions, session);
}

int tab_answer_dialog(Tab *tab, gboolean accept, const char *text)
{
    g_clear_pointer(&tab->dialog, message_free);
    return tab_send(tab, "Page.handleJavaScriptDialog",
                    json_pack("{sb ss*}", "accept", accept, "promptText", text));
}

static void note_dialog(Tab *tab, const json_t *params)
{
    if (tab->leaving && g_str_equal(json_text_at(params, "type"), "beforeunload")) {
        tab_answer_dialog(tab, TRUE, NULL);
        return;
    }
    message_free(tab->dialog);
    tab->dialog = pb_dialog_new();
    set_text(&tab->dialog->kind, json_text_at(params, "type"));
    set_text(&tab->dialog->message, json_text_at(params, "message"));
    g_free(tab->suggested_answer);
    tab->suggested_answer = g_strdup(json_text_at(params, "defaultPrompt"));
}

static gboolean announces_popup(const char *method, const json_t *params)
{
    if (g_str_equal(method, "Page.windowOpen"))
        return !g_str_has_prefix(json_text_at(params, "url"), "about:");
    return g_str_equal(method, "Page.frameRequestedNavigation") &&
           g_str_has_prefix(json_text_at(params, "disposition"), "new");
}

void tabs_handle_event(CdpDriver *cdp, const char *session, const char *method,
                       const json_t *params)
{
    Tab *tab = g_hash_table_lookup(cdp->sessions, session);
    if (g_str_equal(method, "Target.attachedToTarget"))
        attach(cdp, tab, params);
    else if (g_str_equal(method, "Target.detachedFromTarget"))
        detach(cdp, json_text_at(params, "sessionId"));
    else if (tab == NULL)
        return;
    else if (announces_popup(method, params))
        cdp->popup_expected_until = deadline_in_ms(POPUP_START_MS);
    else if (g_str_equal(method, "Page.javascriptDialogOpening"))
        note_dialog(tab, params);
    else if (g_str_equal(method, "Page.javascriptDialogClosed"))
        g_clear_pointer(&tab->dialog, message_free);
    else if (g_str_equal(method, "Inspector.targetCrashed") && g_str_equal(session, tab->session))
        tab->crashed = TRUE;
}

Tab *tab_with_dialog(const CdpDriver *cdp)
{
    if (cdp->tab != NULL && cdp->tab->dialog != NULL)
        return cdp->tab;
    for (guint i = 0; i < cdp->tabs->len; i++) {
        Tab *tab = cdp->tabs->pdata[i];
        if (tab->dialog != NULL)
            return tab;
    }
    return NULL;
}

Tab *tab_open(CdpDriver *cdp, gboolean hidden, gint64 deadline_us, GError **error)
{
    cdp->opening_hidden_tab = hidden;
    g_autoptr(json_t) created =
        browser_call(cdp, "Target.createTarget",
                     json_pack("{ss ss sb}", "url", "about:blank", "browserContextId", cdp->context,
                               "background", hidden),
                     deadline_us, error);
    Tab *tab = NULL;
    while (created != NULL && (tab = find_tab(cdp, json_text_at(created, "targetId"))) == NULL &&
           browser_wait(cdp, deadline_us, error))
        ;
    cdp->opening_hidden_tab = FALSE;
    if (tab == NULL && *error == NULL)
        fail(error, QA_ERROR_DEADLINE, "the browser did not open a tab in time");
    /* Replies come in order, so this one means that the tab has been set up. */
    if (tab == NULL || !succeeded(tab_call(tab, "Page.getFrameTree", NULL, deadline_us, error)))
        return NULL;
    return tab;
}

gboolean tab_close(Tab *tab, gint64 deadline_us, GError **error)
{
    tab->leaving = TRUE;
    if (!succeeded(browser_call(tab->cdp, "Target.closeTarget",
                                json_pack("{ss}", "targetId", tab->top->id), deadline_us, error)))
        return FALSE;
    tab_note_closed(tab);
    return TRUE;
}

static Tab *listed_tab(const CdpDriver *cdp, gint64 index)
{
    for (guint i = 0; i < cdp->tabs->len; i++)
        if (is_listed(cdp->tabs->pdata[i]) && index-- == 0)
            return cdp->tabs->pdata[i];
    return NULL;
}

gboolean tabs_switch(CdpDriver *cdp, gint64 index, gint64 deadline_us, GError **error)
{
    Tab *tab = listed_tab(cdp, index);
    if (tab == NULL)
        return fail(error, QA_ERROR_ABORTED, "there is no tab %" G_GINT64_FORMAT, index + 1);
    cdp->tab = tab;
    return tab_await_input(tab, tab_send(tab, "Page.bringToFront", NULL), deadline_us, error);
}

gboolean tabs_close_current(CdpDriver *cdp, gint64 deadline_us, GError **error)
{
    if (listed_tab(cdp, 1) == NULL)
        return fail(error, QA_ERROR_INVALID, "the only tab cannot be closed");
    return tab_close(cdp->tab, deadline_us, error);
}

gboolean tabs_describe(CdpDriver *cdp, PbScreen *screen, gint64 deadline_us, GError **error)
{
    const Tab *tab = NULL;
    for (gint64 i = 0; (tab = listed_tab(cdp, i)) != NULL; i++) {
        PbTab *described = pb_tab_new();
        APPEND(screen, tabs, described);
        described->current = tab == cdp->tab;
        set_text(&described->url, described->current ? screen->url : tab->top->url);
        set_text(&described->title, described->current ? screen->title : "");
        if (described->current)
            continue;
        g_autoptr(json_t) info =
            browser_call(cdp, "Target.getTargetInfo", json_pack("{ss}", "targetId", tab->top->id),
                         deadline_us, error);
        set_text(&described->title, json_text_at(info, "targetInfo.title"));
        /* It closed meanwhile. */
        if (error_is(*error, QA_ERROR_INTERNAL))
            g_clear_error(error);
        if (*error != NULL)
            return FALSE;
    }
    return TRUE;
}
