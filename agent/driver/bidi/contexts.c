/* Browsing contexts: tabs and frames, with their loads, dialogs and downloads. */
#include "agent/driver/bidi/session.h"

/* Firefox itself waits for a document before it runs a script. */
#define ANY_CONTEXT "current"

static void add_context(Web *web, const json_t *info)
{
    bidi_hear_extension(web, info);
    const char *id = json_text_at(info, "context");
    const Frame *parent = frame_find(web, json_text_at(info, "parent"));
    const Frame *opener = frame_find(web, json_text_at(info, "originalOpener"));
    if (parent == NULL && frame_find(web, id) == NULL &&
        g_str_equal(json_text_at(info, "userContext"), BIDI(web)->user_context))
        replace_text(&tab_add(web, id, id, opener != NULL ? opener->tab : NULL)->top->context,
                     ANY_CONTEXT);
    else if (parent != NULL)
        replace_text(&frame_get(parent->tab, id)->context, ANY_CONTEXT);
}

static void remove_context(Web *web, const json_t *info) /* NOLINT(misc-no-recursion) */
{
    Frame *frame = frame_find(web, json_text_at(info, "context"));
    if (frame != NULL && frame == frame->tab->top)
        tab_note_closed(frame->tab);
    else if (frame != NULL)
        frame_note_removed(frame);
    for (gsize i = 0; i < json_array_size(json_at(info, "children")); i++)
        remove_context(web, json_array_get(json_at(info, "children"), i));
}

static void note_commit(Frame *frame, const char *url)
{
    gboolean unreachable = g_regex_match_simple("^about:(net|cert|httpsonly)error", url, 0, 0);
    frame_note_commit(frame, unreachable ? frame->url : url, unreachable);
    if (g_str_has_prefix(url, "about:tabcrashed"))
        frame->tab->crashed = TRUE;
}

static void track_loading(Frame *frame, const char *event, const json_t *params)
{
    const char *navigation = json_text_at(params, "navigation"), *url = json_text_at(params, "url");
    /* One that has been replaced by another ends after that has begun. */
    gboolean current = frame->navigation == NULL || g_str_equal(frame->navigation, navigation);
    if (g_str_equal(event, "navigationStarted")) {
        frame_note_loading(frame);
        replace_text(&frame->navigation, navigation);
    } else if (g_str_equal(event, "navigationCommitted")) {
        note_commit(frame, url);
    } else if (g_str_equal(event, "fragmentNavigated") || g_str_equal(event, "historyUpdated")) {
        replace_text(&frame->url, url);
    } else if (current && g_str_equal(event, "domContentLoaded")) {
        frame_note_parsed(frame);
    } else if (current && (g_str_equal(event, "load") || g_str_equal(event, "navigationFailed") ||
                           g_str_equal(event, "downloadWillBegin"))) {
        frame_note_loaded(frame);
    }
}

void bidi_handle_context_event(Web *web, const char *event, const json_t *params)
{
    Frame *frame = frame_find(web, json_text_at(params, "context"));
    /* A download that no navigation led to is known only by its URL. */
    g_autofree char *download =
        g_strconcat(json_text_at(params, "navigation"), json_text_at(params, "url"), NULL);
    if (frame != NULL)
        track_loading(frame, event, params);
    if (g_str_equal(event, "contextCreated"))
        add_context(web, params);
    else if (g_str_equal(event, "contextDestroyed"))
        remove_context(web, params);
    else if (g_str_equal(event, "downloadEnd"))
        transfers_end_download(web, download,
                               g_str_equal(json_text_at(params, "status"), "complete"),
                               json_string_value(json_at(params, "filepath")));
    else if (frame == NULL)
        return;
    else if (g_str_equal(event, "downloadWillBegin"))
        transfers_begin_download(web, frame, download, json_text_at(params, "suggestedFilename"));
    else if (g_str_equal(event, "userPromptOpened"))
        tab_note_dialog(frame->tab, frame->id, json_text_at(params, "type"),
                        json_text_at(params, "message"), json_text_at(params, "defaultValue"));
    else if (g_str_equal(event, "userPromptClosed"))
        tab_note_dialog_closed(frame->tab);
}

Tab *bidi_open_tab(Web *web, gint64 deadline_us, GError **error)
{
    g_autoptr(json_t) created =
        bidi_call(web, "browsingContext.create",
                  json_pack("{ss ss sb}", "type", "tab", "userContext", BIDI(web)->user_context,
                            "background", web->opening_hidden_tab),
                  deadline_us, error);
    Tab *tab = created != NULL
                   ? tab_await_opening(web, json_text_at(created, "context"), deadline_us, error)
                   : NULL;
    if (tab == NULL)
        return NULL;
    frame_note_loaded(tab->top);
    return !tab->hidden || bidi_apply_routes(web, deadline_us, error) ? tab : NULL;
}

gboolean bidi_close_tab(const Tab *tab, gint64 deadline_us, GError **error)
{
    int id = bidi_tab_send(tab, "browsingContext.close", json_object());
    return succeeded(web_await(tab->web, id, deadline_us, error));
}

gboolean bidi_raise_tab(const Tab *tab, gint64 deadline_us, GError **error)
{
    int id = bidi_tab_send(tab, "browsingContext.activate", json_object());
    return tab_await_input(tab, id, deadline_us, error);
}

gboolean bidi_answer_dialog(const Tab *tab, gboolean accept, const char *text, gint64 deadline_us,
                            GError **error)
{
    int id = bidi_send(tab->web, "browsingContext.handleUserPrompt",
                       json_pack("{ss sb ss*}", "context", tab->dialog_handle, "accept", accept,
                                 "userText", text));
    return tab_await_input(tab, id, deadline_us, error);
}

gboolean bidi_navigate(Tab *tab, const char *url, gint64 deadline_us, GError **error)
{
    int id = bidi_tab_send(tab, "browsingContext.navigate",
                           json_pack("{ss ss}", "url", url, "wait", "none"));
    if (succeeded(tab_await(tab, id, deadline_us, error)))
        return TRUE;
    if (error_is(*error, QA_ERROR_INTERNAL))
        (*error)->code = QA_ERROR_NOT_FOUND;
    return FALSE;
}

gboolean bidi_traverse(Tab *tab, int offset, gint64 deadline_us, GError **error)
{
    frame_expect_load(tab->top);
    int id = offset == 0
                 ? bidi_tab_send(tab, "browsingContext.reload", json_pack("{ss}", "wait", "none"))
                 : bidi_tab_send(tab, "browsingContext.traverseHistory",
                                 json_pack("{si}", "delta", offset));
    if (tab_await_input(tab, id, deadline_us, error))
        return TRUE;
    if (g_str_has_prefix((*error)->message, "no such history entry"))
        (*error)->code = QA_ERROR_NOT_FOUND;
    return FALSE;
}

char *bidi_capture(const Tab *tab, gint64 deadline_us, GError **error)
{
    int id = bidi_tab_send(tab, "browsingContext.captureScreenshot", json_object());
    g_autoptr(json_t) result = tab_await(tab, id, deadline_us, error);
    return result != NULL ? g_strdup(json_text_at(result, "data")) : NULL;
}
