/* Frames: where each one's document runs, whether it is loading, and how they nest. */
#include "agent/driver/cdp/browser.h"
#include "agent/driver/page_script.h"
#include "common/clock.h"
#include "common/origin.h"

/* A requested navigation that has not begun by then was refused. */
#define NAVIGATION_START_MS 1000
/* A document gets this long to be parsed, and an inner frame this long to be answered. */
#define DOCUMENT_MS 8000
/* A parsed document counts as loaded by then, even if an image never arrives. */
#define SUBRESOURCE_MS 3000

Frame *frame_get(Tab *tab, const char *id)
{
    GPtrArray *frames = tab->cdp->frames;
    for (guint i = frames->len; i-- > 0;)
        if (g_str_equal(((Frame *)frames->pdata[i])->id, id))
            return frames->pdata[i];
    Frame *frame = g_new(Frame, 1);
    *frame = (Frame){
        .tab = tab, .id = g_strdup(id), .number = frames->len, .url = g_strdup("about:blank")};
    g_ptr_array_add(frames, frame);
    return frame;
}

void frame_free(gpointer data)
{
    Frame *frame = data;
    g_free(frame->id);
    g_free(frame->session);
    g_free(frame->context);
    g_free(frame->url);
    g_free(frame->navigation);
    g_free(frame);
}

static void replace(char **field, const char *text)
{
    g_free(*field);
    *field = g_strdup(text);
}

void frame_expect_load(Frame *frame)
{
    frame->loading_until = MAX(frame->loading_until, deadline_in_ms(NAVIGATION_START_MS));
    frame->loads++;
}

gboolean frame_is_loading(const Frame *frame)
{
    return !deadline_passed(frame->loading_until) || !deadline_passed(frame->attaching_until) ||
           (frame == frame->tab->top && frame->navigation != NULL);
}

static void note_commit(Frame *frame, const json_t *described)
{
    frame->unreachable = json_at(described, "unreachableUrl") != NULL;
    g_free(frame->url);
    frame->url = g_strconcat(json_text_at(described, frame->unreachable ? "unreachableUrl" : "url"),
                             json_text_at(described, "urlFragment"), NULL);
    replace(&frame->navigation, NULL);
    frame->loading_until = deadline_in_ms(DOCUMENT_MS);
    frame->loads++;
    frame->committed_ms = wall_clock_ms();
    char *origin = frame->unreachable ? NULL : origin_of(frame->url);
    if (origin != NULL)
        g_hash_table_add(frame->tab->cdp->origins, origin);
}

static void track_loading(Frame *frame, const char *method, const json_t *params)
{
    if (g_str_equal(method, "Page.frameRequestedNavigation") &&
        g_str_equal(json_text_at(params, "disposition"), "currentTab")) {
        frame_expect_load(frame);
    } else if (g_str_equal(method, "Page.frameStartedLoading")) {
        frame->loading_until = deadline_in_ms(DOCUMENT_MS);
        frame->loads++;
    } else if (g_str_equal(method, "Network.requestWillBeSent") &&
               g_str_equal(json_text_at(params, "type"), "Document")) {
        replace(&frame->navigation, json_text_at(params, "requestId"));
    } else if (g_str_equal(method, "Page.navigatedWithinDocument")) {
        replace(&frame->url, json_text_at(params, "url"));
    } else if (g_str_equal(method, "Page.frameStoppedLoading")) {
        replace(&frame->navigation, NULL);
        frame->loading_until = 0;
    }
}

/* For the events that name a context or a request, but not its frame. */
static void note_ending(Frame *frame, const char *session, const char *method, const json_t *params)
{
    if (g_str_equal(method, "Network.loadingFailed")) {
        if (g_strcmp0(frame->navigation, json_text_at(params, "requestId")) == 0)
            replace(&frame->navigation, NULL);
    } else if (g_str_equal(method, "Runtime.executionContextDestroyed")
                   ? g_strcmp0(frame->context, json_text_at(params, "executionContextUniqueId")) ==
                         0
                   : g_strcmp0(frame->session, session) == 0) {
        replace(&frame->context, NULL);
    }
}

void frames_handle_event(Tab *tab, const char *session, const char *method, const json_t *params)
{
    static const char *const endings[] = {
        "Network.loadingFailed",
        "Runtime.executionContextDestroyed",
        "Runtime.executionContextsCleared",
        "Inspector.targetCrashed",
        NULL,
    };
    if (g_strv_contains(endings, method)) {
        for (guint i = 0; i < tab->cdp->frames->len; i++)
            note_ending(tab->cdp->frames->pdata[i], session, method, params);
    } else if (json_flag_at(params, "context.auxData.isDefault")) {
        Frame *frame = frame_get(tab, json_text_at(params, "context.auxData.frameId"));
        replace(&frame->session, session);
        replace(&frame->context, json_text_at(params, "context.uniqueId"));
        frame->attaching_until = 0;
    } else if (g_str_equal(json_text_at(params, "targetInfo.type"), "iframe")) {
        frame_get(tab, json_text_at(params, "targetInfo.targetId"))->attaching_until =
            deadline_in_ms(DOCUMENT_MS);
    } else if (g_str_equal(method, "Page.frameNavigated")) {
        note_commit(frame_get(tab, json_text_at(params, "frame.id")), json_at(params, "frame"));
    } else if (g_str_equal(method, "Page.domContentEventFired") &&
               g_str_equal(session, tab->session)) {
        tab->top->loading_until = MIN(tab->top->loading_until, deadline_in_ms(SUBRESOURCE_MS));
    } else if (g_str_equal(method, "Page.frameDetached")) {
        Frame *frame = frame_get(tab, json_text_at(params, "frameId"));
        if (g_str_equal(json_text_at(params, "reason"), "remove")) {
            replace(&frame->context, NULL);
            frame->parent = NULL;
        }
    } else if (g_str_equal(method, "Page.documentOpened")) {
        /* A script is writing the document, and may never close it. */
        frame_get(tab, json_text_at(params, "frame.id"))->loading_until = 0;
    } else if (json_at(params, "frameId") != NULL) {
        track_loading(frame_get(tab, json_text_at(params, "frameId")), method, params);
    }
}

Frame *frame_inside(Frame *parent, guint32 owner, gint64 deadline_us, GError **error)
{
    CdpDriver *cdp = parent->tab->cdp;
    for (guint i = cdp->frames->len; i-- > 0;) {
        Frame *frame = cdp->frames->pdata[i];
        if (frame->parent == parent && frame->owner == owner && frame->context != NULL)
            return frame;
    }
    g_autofree char *object = frame_find_object(parent, owner, deadline_us, error);
    if (object == NULL)
        return NULL;
    int id = session_send(cdp, parent->session, "DOM.describeNode",
                          json_pack("{ss}", "objectId", object));
    g_autoptr(json_t) described = tab_await(parent->tab, id, deadline_us, NULL);
    if (json_at(described, "node.frameId") == NULL) {
        fail(error, QA_ERROR_ABORTED, "its frame has left the page");
        return NULL;
    }
    Frame *frame = frame_get(parent->tab, json_text_at(described, "node.frameId"));
    frame->parent = parent;
    frame->owner = owner;
    return frame;
}

static Frame *focused_frame(Frame *frame, gint64 deadline_us, GError **error)
{
    while (frame != NULL) {
        g_autoptr(json_t) answer =
            frame_run(frame, "focusedFrame", json_array(), deadline_us, error);
        if (answer == NULL)
            return NULL;
        if (json_at(answer, "owner") == NULL)
            break;
        frame = frame_inside(frame, (guint32)json_number_at(answer, "owner"), deadline_us, error);
    }
    return frame;
}

Frame *frame_of(CdpDriver *cdp, guint64 ref, gint64 deadline_us, GError **error)
{
    if (ref == 0)
        return focused_frame(cdp->tab->top, deadline_us, error);
    Frame *frame =
        FRAME_OF_REF(ref) < cdp->frames->len ? cdp->frames->pdata[FRAME_OF_REF(ref)] : NULL;
    if (frame != NULL && frame->tab == cdp->tab)
        return frame;
    fail(error, QA_ERROR_ABORTED, "it is not in the current tab");
    return NULL;
}

json_t *element_run(CdpDriver *cdp, guint64 ref, const char *method, json_t *arguments,
                    gint64 deadline_us, GError **error)
{
    g_autoptr(json_t) owned = arguments;
    json_array_insert_new(owned, 0, json_integer(LOCAL_REF(ref)));
    const Frame *frame = frame_of(cdp, ref, deadline_us, error);
    return frame != NULL ? frame_run(frame, method, g_steal_pointer(&owned), deadline_us, error)
                         : NULL;
}

gboolean frames_begin_action(CdpDriver *cdp, gint64 deadline_us, GError **error)
{
    const Tab *tab = cdp->tab;
    if (tab_with_dialog(cdp) != NULL)
        return fail(error, QA_ERROR_ABORTED, "a dialog is open");
    cdp->tab->leaving = FALSE;
    cdp->chooser.session = NULL;
    for (guint i = 0; i < cdp->frames->len; i++) {
        const Frame *frame = cdp->frames->pdata[i];
        if (frame->tab == tab && frame->context != NULL &&
            !succeeded(frame_run(frame, "noteAction", json_array(), deadline_us, error)) &&
            !forgive_interruption(error))
            return FALSE;
    }
    return cdp->tab == tab || fail(error, QA_ERROR_ABORTED, "another tab came to the front");
}

gboolean frames_aim(CdpDriver *cdp, guint64 ref, gboolean enabled, Point *at, gint64 deadline_us,
                    GError **error)
{
    Frame *frame = cdp->aimed = frame_of(cdp, ref, deadline_us, error);
    if (frame == NULL)
        return FALSE;
    g_autoptr(json_t) point =
        frame_run(frame, "aim", json_pack("[I b]", LOCAL_REF(ref), enabled), deadline_us, error);
    for (; point != NULL && frame->parent != NULL; frame = frame->parent)
        point = frame_run(frame->parent, "aimThroughFrame",
                          json_pack("[I o]", (json_int_t)frame->owner, point), deadline_us, error);
    *at = (Point){json_number_at(point, "x"), json_number_at(point, "y"),
                  json_flag_at(point, "scrolled")};
    return point != NULL &&
           (frame == frame->tab->top || fail(error, QA_ERROR_ABORTED, "it has left the page"));
}
