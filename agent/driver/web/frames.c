/* Frames: whether each is loading, and how they nest. */
#include "agent/driver/page_script.h"
#include "agent/driver/web/web.h"
#include "common/clock.h"
#include "common/origin.h"

/* A requested navigation that has not begun by then was refused. */
#define NAVIGATION_START_MS 1000
/* A document gets this long to be parsed, and an inner frame this long to be answered. */
#define DOCUMENT_MS 8000
/* A parsed document counts as loaded by then, even if an image never arrives. */
#define SUBRESOURCE_MS 3000

Frame *frame_find(const Web *web, const char *id)
{
    for (guint i = web->frames->len; i-- > 0;)
        if (g_str_equal(((Frame *)web->frames->pdata[i])->id, id))
            return web->frames->pdata[i];
    return NULL;
}

Frame *frame_get(Tab *tab, const char *id)
{
    GPtrArray *frames = tab->web->frames;
    Frame *frame = frame_find(tab->web, id);
    if (frame != NULL)
        return frame;
    frame = g_new(Frame, 1);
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
    json_decref(frame->rows);
    g_free(frame);
}

void frame_expect_load(Frame *frame)
{
    frame->loading_until = MAX(frame->loading_until, deadline_in_ms(NAVIGATION_START_MS));
    frame->loads++;
}

void frame_note_loading(Frame *frame)
{
    frame->loading_until = deadline_in_ms(DOCUMENT_MS);
    frame->loads++;
}

void frame_note_commit(Frame *frame, const char *url, gboolean unreachable)
{
    frame->unreachable = unreachable;
    replace_text(&frame->url, url);
    replace_text(&frame->navigation, NULL);
    frame_note_loading(frame);
    frame->committed_ms = wall_clock_ms();
    char *origin = unreachable ? NULL : origin_of(frame->url);
    if (origin != NULL)
        g_hash_table_add(frame->tab->web->origins, origin);
}

void frame_note_parsed(Frame *frame)
{
    frame->loading_until = MIN(frame->loading_until, deadline_in_ms(SUBRESOURCE_MS));
}

void frame_note_loaded(Frame *frame)
{
    replace_text(&frame->navigation, NULL);
    frame->loading_until = 0;
}

void frame_note_removed(Frame *frame)
{
    replace_text(&frame->context, NULL);
    frame->parent = NULL;
}

gboolean frame_is_loading(const Frame *frame)
{
    return !deadline_passed(frame->loading_until) || !deadline_passed(frame->attaching_until) ||
           (frame == frame->tab->top && frame->navigation != NULL);
}

Frame *frame_inside(Frame *parent, guint32 owner, gint64 deadline_us, GError **error)
{
    Web *web = parent->tab->web;
    for (guint i = web->frames->len; i-- > 0;) {
        Frame *frame = web->frames->pdata[i];
        if (frame->parent == parent && frame->owner == owner && frame->context != NULL)
            return frame;
    }
    g_autoptr(json_t) element = frame_find_element(parent, owner, deadline_us, error);
    if (element == NULL)
        return NULL;
    Frame *frame = web->protocol->find_frame(parent, element, deadline_us, NULL);
    if (frame == NULL) {
        fail(error, QA_ERROR_ABORTED, "its frame has left the page");
        return NULL;
    }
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

Frame *frame_of(Web *web, guint64 ref, gint64 deadline_us, GError **error)
{
    if (ref == 0)
        return focused_frame(web->tab->top, deadline_us, error);
    Frame *frame =
        FRAME_OF_REF(ref) < web->frames->len ? web->frames->pdata[FRAME_OF_REF(ref)] : NULL;
    if (frame != NULL && frame->tab == web->tab)
        return frame;
    fail(error, QA_ERROR_ABORTED, "it is not in the current tab");
    return NULL;
}

gboolean frames_require_page(Web *web, gint64 deadline_us, GError **error)
{
    return web_refresh(web, deadline_us, error) &&
           (tab_with_dialog(web) == NULL || fail(error, QA_ERROR_ABORTED, "a dialog is open"));
}

gboolean frames_begin_action(Web *web, gint64 deadline_us, GError **error)
{
    const Tab *tab = web->tab;
    if (!frames_require_page(web, deadline_us, error))
        return FALSE;
    web->tab->leaving = FALSE;
    transfers_begin_action(web);
    logs_begin_action(web);
    for (guint i = 0; i < web->frames->len; i++) {
        const Frame *frame = web->frames->pdata[i];
        if (frame->tab == tab && frame->context != NULL &&
            !succeeded(frame_run(frame, "noteAction", json_array(), deadline_us, error)) &&
            !forgive_interruption(error))
            return FALSE;
    }
    return web->tab == tab || fail(error, QA_ERROR_ABORTED, "another tab came to the front");
}
