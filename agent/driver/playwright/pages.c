/* Pages, their frames, loads and dialogs. */
#include "agent/driver/playwright/server.h"

/* The server itself waits for a document before it runs a script. */
#define ANY_CONTEXT "current"

static void note_commit(Frame *frame, const char *url)
{
    gboolean unreachable = g_str_has_prefix(url, "chrome-error:");
    frame_note_commit(frame, unreachable ? frame->url : url, unreachable);
}

static void note_load_state(Frame *frame, const char *state)
{
    if (g_str_equal(state, "domcontentloaded"))
        frame_note_parsed(frame);
    else if (g_str_equal(state, "load") && frame->navigation == NULL)
        frame_note_loaded(frame);
}

/* A popup and its frames are announced only once they have a document. */
static void add_frame(Frame *frame, const json_t *described)
{
    replace_text(&frame->context, ANY_CONTEXT);
    const char *url = json_text_at(described, "url");
    if (*url == '\0' || g_str_equal(url, "about:blank"))
        return;
    note_commit(frame, url);
    const json_t *states = json_at(described, "loadStates");
    for (gsize i = 0; i < json_array_size(states); i++)
        note_load_state(frame, json_string_value(json_array_get(states, i)));
}

static void add_page(Web *web, const char *guid, const json_t *page)
{
    const json_t *top = playwright_object_at(web, page, "mainFrame");
    /* It was opened only for a download, and would stay blank. */
    if (strstr(json_text_at(top, "error"), "ABORTED") != NULL) {
        playwright_send(web, guid, "close", NULL);
        return;
    }
    Tab *tab = tab_add(web, guid, json_text_at(page, "mainFrame.guid"),
                       tab_find(web, json_text_at(page, "opener.guid")));
    add_frame(tab->top, top);
    playwright_send(web, guid, "updateSubscription",
                    json_pack("{ss sb}", "event", "fileChooser", "enabled", TRUE));
    if (json_flag_at(page, "isClosed"))
        tab_note_closed(tab);
}

static void note_navigation(Frame *frame, const json_t *params)
{
    /* A popup's first, empty document is reported late. */
    if (*json_text_at(params, "url") == '\0')
        return;
    if (json_at(params, "error") != NULL)
        frame_note_loaded(frame);
    else if (json_at(params, "newDocument") != NULL)
        note_commit(frame, json_text_at(params, "url"));
    else
        replace_text(&frame->url, json_text_at(params, "url"));
}

static void note_dialog(Web *web, const char *guid, const json_t *dialog)
{
    Tab *tab = tab_find(web, json_text_at(dialog, "page.guid"));
    /* A popup that has not been announced yet blocks its opener. */
    tab_note_dialog(tab != NULL ? tab : web->tab, guid, json_text_at(dialog, "type"),
                    json_text_at(dialog, "message"), json_text_at(dialog, "defaultValue"));
}

static void answer_binding(Web *web, const char *guid, const json_t *call)
{
    Frame *frame = frame_find(web, json_text_at(call, "frame.guid"));
    if (frame != NULL)
        frame_hear(frame, json_text_at(json_array_get(json_at(call, "args"), 0), "s"));
    playwright_send(web, guid, "resolve",
                    json_pack("{s{s{ss} s[]}}", "result", "value", "v", "undefined", "handles"));
}

/* The download's ID is that of the call which is answered when it has ended. */
static void watch_download(Tab *tab, const json_t *params)
{
    int call = playwright_send(tab->web, json_text_at(params, "artifact.guid"), "failure", NULL);
    g_autofree char *id = g_strdup_printf("%d", call);
    transfers_begin_download(tab->web, tab->top, id, json_text_at(params, "suggestedFilename"));
}

static void handle_tab_event(Tab *tab, const char *method, const json_t *params)
{
    const char *frame = json_text_at(params, "frame.guid");
    if (g_str_equal(method, "frameAttached"))
        add_frame(frame_get(tab, frame), playwright_object_at(tab->web, params, "frame"));
    else if (g_str_equal(method, "frameDetached"))
        frame_note_removed(frame_get(tab, frame));
    else if (g_str_equal(method, "close"))
        tab_note_closed(tab);
    else if (g_str_equal(method, "crash"))
        tab->crashed = TRUE;
    else if (g_str_equal(method, "download"))
        watch_download(tab, params);
    else if (g_str_equal(method, "fileChooser"))
        transfers_note_chooser(tab->web, json_deep_copy(json_at(params, "element")),
                               json_flag_at(params, "isMultiple"));
}

void playwright_handle_page_event(Web *web, const char *guid, const char *method,
                                  const json_t *params)
{
    Tab *tab = tab_find(web, guid);
    Frame *frame = frame_find(web, guid);
    if (g_str_equal(method, "page"))
        add_page(web, json_text_at(params, "page.guid"), playwright_object_at(web, params, "page"));
    else if (g_str_equal(method, "dialog") && web->tab != NULL)
        note_dialog(web, json_text_at(params, "dialog.guid"),
                    playwright_object_at(web, params, "dialog"));
    else if (g_str_equal(method, "bindingCall"))
        answer_binding(web, json_text_at(params, "binding.guid"),
                       playwright_object_at(web, params, "binding"));
    else if (tab != NULL)
        handle_tab_event(tab, method, params);
    else if (frame == NULL && g_str_equal(method, "navigated"))
        json_object_update_new(json_object_get(PLAYWRIGHT(web)->objects, guid),
                               json_deep_copy(params));
    else if (g_str_equal(method, "navigated"))
        note_navigation(frame, params);
    else if (frame != NULL && g_str_equal(method, "loadstate"))
        note_load_state(frame, json_text_at(params, "add"));
}

Tab *playwright_open_tab(Web *web, gint64 deadline_us, GError **error)
{
    g_autoptr(json_t) result =
        playwright_call(web, PLAYWRIGHT(web)->context, "newPage", NULL, deadline_us, error);
    Tab *tab = result != NULL
                   ? tab_await_opening(web, json_text_at(result, "page.guid"), deadline_us, error)
                   : NULL;
    if (tab != NULL && tab->hidden &&
        !succeeded(playwright_call(web, tab->handle, "setNetworkInterceptionPatterns",
                                   playwright_interception(TRUE), deadline_us, error)))
        return NULL;
    return tab;
}

gboolean playwright_close_tab(const Tab *tab, gint64 deadline_us, GError **error)
{
    return succeeded(playwright_call(tab->web, tab->handle, "close", NULL, deadline_us, error));
}

gboolean playwright_raise_tab(const Tab *tab, gint64 deadline_us, GError **error)
{
    int id = playwright_send(tab->web, tab->handle, "bringToFront", NULL);
    return tab_await_input(tab, id, deadline_us, error);
}

gboolean playwright_answer_dialog(const Tab *tab, gboolean accept, const char *text,
                                  gint64 deadline_us, GError **error)
{
    int id = playwright_send(tab->web, tab->dialog_handle, accept ? "accept" : "dismiss",
                             json_pack("{ss*}", "promptText", accept ? text : NULL));
    return tab_await_input(tab, id, deadline_us, error);
}

/* Takes @params. The server also calls it an error when a load ends as anything but a page. */
static json_t *load(Tab *tab, const char *guid, const char *method, json_t *params,
                    gint64 deadline_us, GError **error)
{
    json_object_set_new(params, "waitUntil", json_string("commit"));
    json_t *result =
        tab_await(tab, playwright_send(tab->web, guid, method, params), deadline_us, error);
    if (!error_is(*error, QA_ERROR_INTERNAL) ||
        !g_regex_match_simple("Download is starting|ERR_ABORTED|NS_BINDING_ABORTED|interrupted|"
                              "ERR_HTTP_RESPONSE_CODE_FAILURE",
                              (*error)->message, 0, 0))
        return result;
    g_clear_error(error);
    return json_object();
}

gboolean playwright_navigate(Tab *tab, const char *url, gint64 deadline_us, GError **error)
{
    if (succeeded(
            load(tab, tab->top->id, "goto", json_pack("{ss}", "url", url), deadline_us, error)))
        return TRUE;
    if (error_is(*error, QA_ERROR_INTERNAL)) {
        (*error)->code = QA_ERROR_NOT_FOUND;
        char *repeated_url = strstr((*error)->message, " at http");
        if (repeated_url != NULL)
            *repeated_url = '\0';
    }
    return FALSE;
}

gboolean playwright_traverse(Tab *tab, int offset, gint64 deadline_us, GError **error)
{
    const char *method = offset == 0 ? "reload" : offset < 0 ? "goBack" : "goForward";
    guint moves = tab->top->loads;
    g_autofree char *before = g_strdup(tab->top->url);
    /* A page that cannot be reached is for the next step to find. */
    if (!succeeded(load(tab, tab->handle, method, json_object(), deadline_us, error))) {
        if (error_is(*error, QA_ERROR_INTERNAL))
            g_clear_error(error);
        return forgive_interruption(error);
    }
    /* The reply is the same when there is nowhere to go. */
    gboolean moved = moves != tab->top->loads || !g_str_equal(before, tab->top->url);
    return offset == 0 || (moved && !g_str_equal(tab->top->url, "about:blank")) ||
           fail(error, QA_ERROR_NOT_FOUND, "there is no such page");
}

char *playwright_capture(const Tab *tab, gint64 deadline_us, GError **error)
{
    /* Hiding the caret would change the page. */
    int id = playwright_send(tab->web, tab->handle, "screenshot",
                             json_pack("{ss ss}", "type", "png", "caret", "initial"));
    g_autoptr(json_t) result = tab_await(tab, id, deadline_us, error);
    return result != NULL ? g_strdup(json_text_at(result, "binary")) : NULL;
}
