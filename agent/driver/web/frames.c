/* Frames, and whether each is loading. */
#include "agent/driver/web/web.h"
#include "common/clock.h"
#include "common/net/origin.h"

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
