/* Runs scripts in frames, and learns from their answers what has happened. */
#include "agent/driver/page_script.h"
#include "agent/driver/webkit/session.h"
#include "common/clock.h"

/* For what a caller would not wait for, but which this protocol cannot just send off. */
#define AT_ONCE_MS 2000

/* A document that is new to us answers false. A blank one may lack the page script. */
#define WITH_NEWS \
    "const first = window.__agentQaNews?.(); if (!first) return false;" \
    "return Promise.resolve(%s).then((value) => ({value, news: [first, __agentQaNews()]}));"
#define ASKS_FOR_FOCUS "__agentQa(\"focusedFrame\""
#define REGAIN_FOCUS "window.__agentQaRegainFocus?.()"
#define START_RELAY \
    "%s\n__agentQa('startRelay', []); __agentQaNews(true);" \
    "return document.URL === 'about:blank' ? document.body?.textContent ?? '' : '';"

void webkit_find_dialog(Tab *tab, gint64 deadline_us)
{
    g_autofree char *message =
        tab->dialog == NULL
            ? webdriver_text(WEBKIT_OF(tab)->client, "/alert/text", NULL, deadline_us, NULL)
            : NULL;
    if (message == NULL)
        return;
    webkit_read_journal(WEBKIT_OF(tab));
    const json_t *event = WEBKIT_OF(tab)->last_dialog;
    tab_note_dialog(tab, NULL, json_text_at(event, "dialog"), message,
                    json_string_value(json_at(event, "suggestion")));
}

/* Takes @problem. */
static gboolean explain(Frame *frame, GError *problem, gint64 deadline_us, GError **error)
{
    Tab *tab = frame->tab;
    WebKit *webkit = WEBKIT_OF(tab);
    if (webdriver_refused(webkit->client, "unexpected alert open")) {
        webkit_find_dialog(tab, deadline_us);
        g_error_free(problem);
        return fail(error, QA_ERROR_ABORTED, "a dialog is open");
    }
    if (webdriver_refused(webkit->client, "no such window"))
        problem->code = QA_ERROR_ABORTED;
    else if (problem->code == QA_ERROR_INVALID)
        problem->code = QA_ERROR_INTERNAL;
    if (problem->code == QA_ERROR_ABORTED)
        webkit->current_frame = NULL;
    g_propagate_error(error, problem);
    return FALSE;
}

gboolean webkit_enter_tab(const Tab *tab, gint64 deadline_us, GError **error)
{
    WebKit *webkit = WEBKIT_OF(tab);
    if (webkit->current_tab == tab)
        return TRUE;
    webkit->current_frame = NULL;
    gboolean entered = webdriver_do(webkit->client, "/window",
                                    json_pack("{ss}", "handle", tab->handle), deadline_us, error);
    webkit->current_tab = entered ? tab : NULL;
    return entered;
}

static gboolean enter_frame(Frame *frame, gint64 deadline_us, GError **error)
{
    WebKit *webkit = WEBKIT_OF(frame->tab);
    gboolean is_top = frame == frame->tab->top;
    if (!webkit_enter_tab(frame->tab, deadline_us, error))
        return FALSE;
    if (webkit->current_frame == frame)
        return TRUE;
    if (!is_top && frame->parent == NULL)
        return fail(error, QA_ERROR_ABORTED, "its frame has left the page");
    if (!is_top && !enter_frame(frame->parent, deadline_us, error))
        return FALSE;
    json_t *which = is_top ? json_null() : json_pack("{ss}", ELEMENT_KEY, frame->id);
    gboolean entered =
        webdriver_do(webkit->client, "/frame", json_pack("{so}", "id", which), deadline_us, error);
    webkit->current_frame = entered ? frame : NULL;
    webkit->took_focus |= !is_top;
    if (!entered && !is_top && error_is(*error, QA_ERROR_ABORTED))
        frame_note_removed(frame);
    return entered;
}

json_t *webkit_call(const Frame *frame, const char *path, json_t *body, gint64 deadline_us,
                    GError **error)
{
    g_autoptr(json_t) owned = body;
    Frame *own = frame->tab->web->frames->pdata[frame->number];
    GError *problem = NULL;
    if (deadline_us == NO_WAIT)
        deadline_us = deadline_in_ms(AT_ONCE_MS);
    json_t *value = enter_frame(own, deadline_us, &problem)
                        ? webdriver_call(WEBKIT_OF(frame->tab)->client, path,
                                         g_steal_pointer(&owned), deadline_us, &problem)
                        : NULL;
    if (value == NULL)
        explain(own, problem, deadline_us, error);
    return value;
}

static json_t *execute(const Frame *frame, const char *script, gint64 deadline_us, GError **error)
{
    return webkit_call(frame, "/execute/sync", json_pack("{ss s[]}", "script", script, "args"),
                       deadline_us, error);
}

gboolean webkit_give_focus_back(const Tab *tab, gint64 deadline_us, GError **error)
{
    WebKit *webkit = WEBKIT_OF(tab);
    const Frame *holder = webkit->focus_holder;
    if (!webkit->took_focus)
        return TRUE;
    gboolean is_inner = holder != NULL && holder->tab == tab && holder->parent != NULL;
    gboolean given =
        succeeded(execute(is_inner ? holder : tab->top, REGAIN_FOCUS, deadline_us, error));
    webkit->took_focus = !given;
    return given || forgive_interruption(error);
}

static void hear(Frame *frame, json_t *message)
{
    Web *web = frame->tab->web;
    const char *told = json_text_at(message, "told");
    if (*told != '\0') {
        frame_hear(frame, told);
        /* No event will say that the request has begun. */
        if (g_str_has_prefix(told, "{\"leaving\""))
            frame_note_loading(frame);
    } else if (json_at(message, "chooser") != NULL) {
        transfers_note_chooser(
            web,
            json_pack("{sO si}", "element", json_at(message, "chooser"), "frame", frame->number),
            json_flag_at(message, "many"));
    }
}

/* A frame's session is how far its document has got; each stage is noted once. */
static void note_news(Frame *frame, const json_t *news)
{
    const char *state = json_text_at(news, "state");
    if (news == NULL || *state == '\0')
        return;
    if (json_number_at(news, "focusedAt") > WEBKIT_OF(frame->tab)->focused_ms) {
        WEBKIT_OF(frame->tab)->focused_ms = json_number_at(news, "focusedAt");
        WEBKIT_OF(frame->tab)->focus_holder = frame;
    }
    if (!frame->unreachable)
        replace_text(&frame->url, json_text_at(news, "url"));
    if (frame == frame->tab->top)
        g_hash_table_insert(WEBKIT_OF(frame->tab)->titles, frame->tab,
                            g_strdup(json_text_at(news, "title")));
    if (g_strcmp0(frame->session, state) != 0 && g_str_equal(state, "complete"))
        frame_note_loaded(frame);
    else if (g_strcmp0(frame->session, state) != 0 && g_str_equal(state, "interactive"))
        frame_note_parsed(frame);
    replace_text(&frame->session, state);
    const json_t *messages = json_at(news, "messages");
    for (gsize i = 0; i < json_array_size(messages); i++)
        hear(frame, json_array_get(messages, i));
}

static gboolean adopt_document(Frame *frame, gint64 deadline_us, GError **error)
{
    WebKit *webkit = WEBKIT_OF(frame->tab);
    g_autofree char *script = g_strdup_printf(START_RELAY, page_script_source());
    g_autoptr(json_t) said = execute(frame, script, deadline_us, error);
    g_autoptr(json_t) url =
        said != NULL ? execute(frame, "return document.URL", deadline_us, error) : NULL;
    if (!json_is_string(url))
        return *error == NULL && fail(error, QA_ERROR_ABORTED, "a dialog is open");
    for (guint i = 0; i < webkit->web.frames->len; i++)
        if (((Frame *)webkit->web.frames->pdata[i])->parent == frame)
            frame_note_removed(webkit->web.frames->pdata[i]);
    /* WebKit's error page is a blank one with the reason in it, under the address that failed. */
    g_autoptr(json_t) wanted = frame == frame->tab->top && json_string_length(said) > 0
                                   ? webkit_call(frame, "/url", NULL, deadline_us, NULL)
                                   : NULL;
    gboolean failed = json_is_string(wanted) && g_str_has_prefix(json_string_value(wanted), "http");
    replace_text(&webkit->last_problem, failed ? json_string_value(said) : NULL);
    replace_text(&frame->session, NULL);
    frame_note_commit(frame, json_string_value(failed ? wanted : url), failed);
    webkit->commits += frame == frame->tab->top;
    return TRUE;
}

/* Returns: (transfer full): what @expression promises. */
static json_t *run(const Frame *given, const char *expression, gint64 deadline_us, GError **error)
{
    Frame *frame = given->tab->web->frames->pdata[given->number];
    g_autofree char *script = g_strdup_printf(WITH_NEWS, expression);
    g_autoptr(GError) problem = NULL;
    g_autoptr(json_t) answer = execute(frame, script, deadline_us, &problem);
    webkit_read_journal(WEBKIT_OF(frame->tab));
    if (json_is_object(answer)) {
        note_news(frame, json_array_get(json_at(answer, "news"), 0));
        note_news(frame, json_array_get(json_at(answer, "news"), 1));
        json_t *value = json_object_get(answer, "value");
        return value != NULL ? json_incref(value) : json_null();
    }
    /* A script that a dialog interrupts answers null. */
    if (json_is_null(answer))
        webkit_find_dialog(frame->tab, deadline_us);
    if (json_is_false(answer))
        adopt_document(frame, deadline_us, &problem);
    if (problem != NULL)
        g_propagate_error(error, g_steal_pointer(&problem));
    else
        fail(error, QA_ERROR_ABORTED,
             frame->tab->dialog != NULL ? "a dialog is open" : "the page is loading");
    return NULL;
}

char *webkit_evaluate(const Frame *frame, const char *expression, gint64 deadline_us,
                      GError **error)
{
    if (frame == frame->tab->top && g_str_has_prefix(expression, ASKS_FOR_FOCUS) &&
        !webkit_give_focus_back(frame->tab, deadline_us, error))
        return NULL;
    g_autoptr(json_t) value = run(frame, expression, deadline_us, error);
    return value != NULL ? g_strdup(json_is_string(value) ? json_string_value(value) : "") : NULL;
}

json_t *webkit_find_element(const Frame *frame, const char *expression, gint64 deadline_us,
                            GError **error)
{
    g_autoptr(json_t) value = run(frame, expression, deadline_us, error);
    return json_is_object(value) ? json_pack("{sO si}", "element", value, "frame", frame->number)
                                 : NULL;
}

/* A second try follows the adoption of a new document. */
static gboolean poll_frame(Frame *frame, gint64 deadline_us, GError **error)
{
    g_autoptr(GError) problem = NULL;
    for (int tries = 0; tries < 2 && frame->context != NULL && frame->tab->dialog == NULL; tries++)
        if (succeeded(run(frame, "0", deadline_us, &problem)) || !forgive_interruption(&problem))
            break;
    if (problem == NULL || error_is(problem, QA_ERROR_INTERNAL))
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&problem));
    return FALSE;
}

Frame *webkit_find_frame(Frame *parent, json_t *element, gint64 deadline_us, GError **error)
{
    json_t *iframe = json_at(element, "element");
    const char *id = json_text_at(iframe, ELEMENT_KEY);
    g_autoptr(json_t) awaited = webkit_call(
        parent, "/execute/sync",
        json_pack("{ss s[O]}", "script", "return /^http/.test(arguments[0].src)", "args", iframe),
        deadline_us, error);
    if (awaited == NULL)
        return NULL;
    Frame *frame = frame_get(parent->tab, id);
    frame->parent = parent;
    replace_text(&frame->context, id);
    if (!poll_frame(frame, deadline_us, error) || frame->context == NULL)
        return NULL;
    if (json_is_true(awaited) && g_str_equal(frame->url, "about:blank"))
        frame_note_loading(frame);
    return frame;
}

static void note_windows(WebKit *webkit, const json_t *handles)
{
    Web *web = &webkit->web;
    g_autoptr(GHashTable) open = g_hash_table_new(NULL, NULL);
    for (gsize i = 0; i < json_array_size(handles); i++) {
        const char *handle = json_string_value(json_array_get(handles, i));
        Tab *tab = handle != NULL ? tab_find(web, handle) : NULL;
        if (handle != NULL && tab == NULL) {
            tab = tab_add(web, handle, handle, web->tab);
            replace_text(&tab->top->context, handle);
        }
        g_hash_table_add(open, tab);
    }
    for (guint i = 0; i < web->tabs->len; i++) {
        Tab *tab = web->tabs->pdata[i];
        if (!tab->closed && !g_hash_table_contains(open, tab))
            tab_note_closed(tab);
    }
}

/* While a navigation waits for its server, the browser's address is ahead of the document's. */
static void note_navigation(Frame *top, gint64 deadline_us)
{
    g_autoptr(json_t) url = webkit_call(top, "/url", NULL, deadline_us, NULL);
    const char *address = json_string_length(url) > 0 ? json_string_value(url) : top->url;
    if (!g_str_equal(address, top->url) && g_str_has_prefix(address, "http"))
        replace_text(&top->navigation, address);
    else if (top->navigation != NULL)
        frame_note_loaded(top);
}

gboolean webkit_refresh(Web *web, gint64 deadline_us, GError **error)
{
    WebKit *webkit = (WebKit *)web;
    /* The window that a download came from is sure to be listed only after we have heard of it. */
    webkit_read_journal(webkit);
    gboolean began_download = webkit->began_download;
    webkit->began_download = FALSE;
    g_autoptr(json_t) handles =
        webdriver_call(webkit->client, "/window/handles", NULL, deadline_us, error);
    if (handles == NULL)
        return FALSE;
    note_windows(webkit, handles);
    if (began_download)
        transfers_close_blank_popup(web->tab);
    Tab *tab = web->tab;
    for (guint i = 0; i < web->tabs->len; i++)
        if (((Tab *)web->tabs->pdata[i])->hidden && !((Tab *)web->tabs->pdata[i])->closed)
            tab = web->tabs->pdata[i];
    for (guint i = 0; !tab->closed && i < web->frames->len; i++) {
        Frame *frame = web->frames->pdata[i];
        if (frame->tab == tab && !poll_frame(frame, deadline_us, error))
            return FALSE;
    }
    if (!tab->closed && tab->dialog == NULL)
        note_navigation(tab->top, deadline_us);
    return TRUE;
}
