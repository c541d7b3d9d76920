/* Where each frame's document runs, and its loads. */
#include "agent/driver/cdp/browser.h"
#include "common/clock.h"

#define ATTACH_MS 8000

static void note_commit(Frame *frame, const json_t *described)
{
    gboolean unreachable = json_at(described, "unreachableUrl") != NULL;
    g_autofree char *url =
        g_strconcat(json_text_at(described, unreachable ? "unreachableUrl" : "url"),
                    json_text_at(described, "urlFragment"), NULL);
    frame_note_commit(frame, url, unreachable);
}

static void track_loading(Frame *frame, const char *method, const json_t *params)
{
    if (g_str_equal(method, "Page.frameRequestedNavigation") &&
        g_str_equal(json_text_at(params, "disposition"), "currentTab")) {
        frame_expect_load(frame);
    } else if (g_str_equal(method, "Page.frameStartedLoading")) {
        frame_note_loading(frame);
    } else if (g_str_equal(method, "Network.requestWillBeSent") &&
               g_str_equal(json_text_at(params, "type"), "Document")) {
        replace_text(&frame->navigation, json_text_at(params, "requestId"));
    } else if (g_str_equal(method, "Page.navigatedWithinDocument")) {
        replace_text(&frame->url, json_text_at(params, "url"));
    } else if (g_str_equal(method, "Page.frameStoppedLoading")) {
        frame_note_loaded(frame);
    }
}

/* For the events that name a context or a request, but not its frame. */
static void note_ending(Frame *frame, const char *session, const char *method, const json_t *params)
{
    if (g_str_equal(method, "Network.loadingFailed")) {
        if (g_strcmp0(frame->navigation, json_text_at(params, "requestId")) == 0)
            replace_text(&frame->navigation, NULL);
    } else if (g_str_equal(method, "Runtime.executionContextDestroyed")
                   ? g_strcmp0(frame->context, json_text_at(params, "executionContextUniqueId")) ==
                         0
                   : g_strcmp0(frame->session, session) == 0) {
        replace_text(&frame->context, NULL);
    }
}

void cdp_handle_frame_event(Tab *tab, const char *session, const char *method, const json_t *params)
{
    static const char *const endings[] = {
        "Network.loadingFailed",
        "Runtime.executionContextDestroyed",
        "Runtime.executionContextsCleared",
        "Inspector.targetCrashed",
        NULL,
    };
    if (g_strv_contains(endings, method)) {
        for (guint i = 0; i < tab->web->frames->len; i++)
            note_ending(tab->web->frames->pdata[i], session, method, params);
    } else if (json_flag_at(params, "context.auxData.isDefault")) {
        Frame *frame = frame_get(tab, json_text_at(params, "context.auxData.frameId"));
        replace_text(&frame->session, session);
        replace_text(&frame->context, json_text_at(params, "context.uniqueId"));
        frame->attaching_until = 0;
    } else if (g_str_equal(json_text_at(params, "targetInfo.type"), "iframe")) {
        frame_get(tab, json_text_at(params, "targetInfo.targetId"))->attaching_until =
            deadline_in_ms(ATTACH_MS);
    } else if (g_str_equal(method, "Page.frameNavigated")) {
        note_commit(frame_get(tab, json_text_at(params, "frame.id")), json_at(params, "frame"));
    } else if (g_str_equal(method, "Page.domContentEventFired") &&
               g_str_equal(session, tab->handle)) {
        frame_note_parsed(tab->top);
    } else if (g_str_equal(method, "Page.frameDetached")) {
        if (g_str_equal(json_text_at(params, "reason"), "remove"))
            frame_note_removed(frame_get(tab, json_text_at(params, "frameId")));
    } else if (g_str_equal(method, "Page.documentOpened")) {
        /* A script is writing the document, and may never close it. */
        frame_get(tab, json_text_at(params, "frame.id"))->loading_until = 0;
    } else if (json_at(params, "frameId") != NULL) {
        track_loading(frame_get(tab, json_text_at(params, "frameId")), method, params);
    }
}

Frame *cdp_find_frame(Frame *parent, json_t *element, gint64 deadline_us, GError **error)
{
    int id = cdp_send(parent->tab->web, json_text_at(element, "session"), "DOM.describeNode",
                      json_pack("{ss}", "objectId", json_text_at(element, "objectId")));
    g_autoptr(json_t) described = tab_await(parent->tab, id, deadline_us, error);
    const char *frame = json_text_at(described, "node.frameId");
    return *frame != '\0' ? frame_get(parent->tab, frame) : NULL;
}

gboolean cdp_navigate(Tab *tab, const char *url, gint64 deadline_us, GError **error)
{
    g_autoptr(json_t) result =
        cdp_tab_call(tab, "Page.navigate", json_pack("{ss}", "url", url), deadline_us, error);
    const char *problem = json_text_at(result, "errorText");
    if (*problem == '\0' || json_flag_at(result, "isDownload") ||
        g_str_equal(problem, "net::ERR_HTTP_RESPONSE_CODE_FAILURE"))
        return result != NULL;
    return fail(error, QA_ERROR_NOT_FOUND, "%s", problem);
}

/* Takes @params. The reply comes before the load has begun. */
static gboolean start_load(Tab *tab, const char *method, json_t *params, gint64 deadline_us,
                           GError **error)
{
    frame_expect_load(tab->top);
    return tab_await_input(tab, cdp_tab_send(tab, method, params), deadline_us, error);
}

gboolean cdp_traverse(Tab *tab, int offset, gint64 deadline_us, GError **error)
{
    if (offset == 0)
        return start_load(tab, "Page.reload", NULL, deadline_us, error);
    g_autoptr(json_t) history =
        cdp_tab_call(tab, "Page.getNavigationHistory", NULL, deadline_us, error);
    if (history == NULL)
        return FALSE;
    const json_t *entry = json_array_get(json_at(history, "entries"),
                                         (int)json_number_at(history, "currentIndex") + offset);
    if (entry == NULL || g_str_equal(json_text_at(entry, "url"), "about:blank"))
        return fail(error, QA_ERROR_NOT_FOUND, "there is no such page");
    return start_load(tab, "Page.navigateToHistoryEntry",
                      json_pack("{si}", "entryId", (int)json_number_at(entry, "id")), deadline_us,
                      error);
}
