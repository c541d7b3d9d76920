/* Tabs and their dialogs, and the setting up of everything that the browser attaches us to. */
#include "agent/driver/cdp/browser.h"
#include "agent/driver/page_script.h"

void cdp_install_script(Web *web, const char *session)
{
    cdp_send(web, session, "Page.enable", NULL);
    cdp_send(web, session, "Runtime.addBinding", json_pack("{ss}", "name", "__agentQaTell"));
    cdp_send(web, session, "Page.addScriptToEvaluateOnNewDocument",
             json_pack("{ss sb}", "source", page_script_source(), "runImmediately", TRUE));
}

/* For a tab, or a frame in a process of its own. */
static void prepare_documents(Web *web, const char *session, gboolean has_script)
{
    if (!has_script)
        cdp_install_script(web, session);
    cdp_send(web, session, "Page.setInterceptFileChooserDialog",
             json_pack("{sb}", "enabled", TRUE));
    cdp_watch_sockets(web, session);
    json_t *filter = json_pack("[{ss} {ss}]", "type", "iframe", "type", "worker");
    /* The browser announces a service worker only once its script has been asked for. */
    if (web->target->n_headers > 0)
        json_array_append_new(filter, json_pack("{ss}", "type", "service_worker"));
    cdp_send(web, session, "Target.setAutoAttach",
             json_pack("{sb sb sb so}", "autoAttach", TRUE, "waitForDebuggerOnStart", TRUE,
                       "flatten", TRUE, "filter", filter));
    cdp_prepare_surroundings(web, session);
}

static Tab *find_opener(const Web *web, const json_t *info)
{
    const Frame *top = frame_find(web, json_text_at(info, "openerId"));
    return top != NULL ? top->tab : NULL;
}

/* The new target waits until it is told to run, so nothing of it is missed. */
static Tab *adopt_target(Web *web, Tab *parent, const json_t *attached)
{
    const char *session = json_text_at(attached, "sessionId");
    const json_t *info = json_at(attached, "targetInfo");
    const char *type = json_text_at(info, "type");
    Tab *tab = g_str_equal(type, "page")
                   ? tab_add(web, session, json_text_at(info, "targetId"), find_opener(web, info))
                   : parent;
    g_hash_table_insert(CDP(web)->sessions, g_strdup(session), tab);
    if (g_str_equal(type, "page") || g_str_equal(type, "iframe"))
        prepare_documents(web, session, attached == CDP(web)->first_tab);
    cdp_send(web, session, "Runtime.enable", NULL);
    cdp_prepare_network(web, session);
    cdp_send(web, session, "Runtime.runIfWaitingForDebugger", NULL);
    return tab;
}

void cdp_release_target(Web *web, const json_t *attached)
{
    const char *session = json_text_at(attached, "sessionId");
    cdp_send(web, session, "Runtime.runIfWaitingForDebugger", NULL);
}

/* All else is heard on the session that the browser announces. */
static void hold_requests_only(Web *web, const json_t *attached)
{
    const char *session = json_text_at(attached, "sessionId");
    g_hash_table_insert(CDP(web)->sessions, g_strdup(session), NULL);
    cdp_send(web, session, "Fetch.enable", NULL);
    cdp_release_target(web, attached);
}

static void attach(Web *web, Tab *parent, const json_t *attached)
{
    const json_t *info = json_at(attached, "targetInfo");
    if (parent != NULL && g_str_equal(json_text_at(info, "type"), "service_worker"))
        hold_requests_only(web, attached);
    else if (parent != NULL || find_opener(web, info) != NULL ||
             g_strcmp0(json_text_at(info, "browserContextId"), CDP(web)->context) == 0)
        adopt_target(web, parent, attached);
    else if (CDP(web)->unclaimed != NULL)
        json_object_set_new(CDP(web)->unclaimed, json_text_at(info, "targetId"),
                            json_deep_copy(attached));
    else
        cdp_release_target(web, attached);
}

static void detach(Web *web, const char *session)
{
    Tab *tab = g_hash_table_lookup(CDP(web)->sessions, session);
    if (tab != NULL)
        cdp_handle_frame_event(tab, session, "Runtime.executionContextsCleared", NULL);
    if (tab != NULL && g_str_equal(tab->handle, session))
        tab_note_closed(tab);
    g_hash_table_remove(CDP(web)->sessions, session);
}

static gboolean announces_popup(const char *method, const json_t *params)
{
    if (g_str_equal(method, "Page.windowOpen"))
        return !g_str_has_prefix(json_text_at(params, "url"), "about:");
    return g_str_equal(method, "Page.frameRequestedNavigation") &&
           g_str_has_prefix(json_text_at(params, "disposition"), "new");
}

void cdp_handle_tab_event(Web *web, Tab *tab, const char *session, const char *method,
                          const json_t *params)
{
    if (g_str_equal(method, "Target.attachedToTarget"))
        attach(web, tab, params);
    else if (g_str_equal(method, "Target.detachedFromTarget"))
        detach(web, json_text_at(params, "sessionId"));
    else if (tab == NULL)
        return;
    else if (announces_popup(method, params))
        tabs_expect_popup(web);
    else if (g_str_equal(method, "Page.javascriptDialogOpening"))
        tab_note_dialog(tab, NULL, json_text_at(params, "type"), json_text_at(params, "message"),
                        json_text_at(params, "defaultPrompt"));
    else if (g_str_equal(method, "Page.javascriptDialogClosed"))
        tab_note_dialog_closed(tab);
    else if (g_str_equal(method, "Inspector.targetCrashed") && g_str_equal(session, tab->handle))
        tab->crashed = TRUE;
}

/* A tab is announced before its ID is given to whoever asked for it. In a context that others
 * share, only that ID tells ours from theirs. */
static void claim_target(Web *web, const char *target)
{
    g_autoptr(json_t) announced = g_steal_pointer(&CDP(web)->unclaimed);
    const char *id = NULL;
    json_t *attached = NULL;
    json_object_foreach (announced, id, attached) {
        if (g_str_equal(id, target))
            adopt_target(web, NULL, attached);
        else
            cdp_release_target(web, attached);
    }
}

static Tab *create_tab(Web *web, gint64 deadline_us, GError **error)
{
    if (CDP(web)->reuses_context)
        CDP(web)->unclaimed = json_object();
    json_t *params =
        json_pack("{ss sb}", "url", "about:blank", "background", web->opening_hidden_tab);
    g_autoptr(json_t) created =
        cdp_call(web, "Target.createTarget", cdp_in_context(web, params), deadline_us, error);
    const char *target = json_text_at(created, "targetId");
    claim_target(web, target);
    const Frame *top = NULL;
    while (created != NULL && (top = frame_find(web, target)) == NULL &&
           web_wait(web, deadline_us, error))
        ;
    if (top == NULL && *error == NULL)
        fail(error, QA_ERROR_DEADLINE, "the browser did not open a tab in time");
    return top != NULL ? top->tab : NULL;
}

Tab *cdp_open_tab(Web *web, gint64 deadline_us, GError **error)
{
    const json_t *spare = CDP(web)->first_tab;
    Tab *tab = spare != NULL ? adopt_target(web, NULL, spare) : create_tab(web, deadline_us, error);
    g_clear_pointer(&CDP(web)->first_tab, json_decref);
    /* Replies come in order, so this one means that the tab has been set up. */
    return tab != NULL &&
                   succeeded(cdp_tab_call(tab, "Page.getFrameTree", NULL, deadline_us, error))
               ? tab
               : NULL;
}

gboolean cdp_close_tab(const Tab *tab, gint64 deadline_us, GError **error)
{
    return succeeded(cdp_call(tab->web, "Target.closeTarget",
                              json_pack("{ss}", "targetId", tab->top->id), deadline_us, error));
}

gboolean cdp_raise_tab(const Tab *tab, gint64 deadline_us, GError **error)
{
    return tab_await_input(tab, cdp_tab_send(tab, "Page.bringToFront", NULL), deadline_us, error);
}

char *cdp_read_title(const Tab *tab, gint64 deadline_us, GError **error)
{
    g_autoptr(json_t) info =
        cdp_call(tab->web, "Target.getTargetInfo", json_pack("{ss}", "targetId", tab->top->id),
                 deadline_us, error);
    return g_strdup(json_text_at(info, "targetInfo.title"));
}

gboolean cdp_answer_dialog(const Tab *tab, gboolean accept, const char *text, gint64 deadline_us,
                           GError **error)
{
    int id = cdp_tab_send(tab, "Page.handleJavaScriptDialog",
                          json_pack("{sb ss*}", "accept", accept, "promptText", text));
    return tab_await_input(tab, id, deadline_us, error);
}

char *cdp_capture(const Tab *tab, gint64 deadline_us, GError **error)
{
    g_autoptr(json_t) result =
        cdp_tab_call(tab, "Page.captureScreenshot", NULL, deadline_us, error);
    return result != NULL ? g_strdup(json_text_at(result, "data")) : NULL;
}
