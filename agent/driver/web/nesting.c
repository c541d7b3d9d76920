/* Finds the frame of an element, of the focus, or inside an iframe, by asking the page script. */
#include "agent/driver/page_script.h"
#include "agent/driver/web/web.h"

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

json_t *element_run(Web *web, guint64 ref, const char *method, json_t *arguments,
                    gint64 deadline_us, GError **error)
{
    g_autoptr(json_t) owned = arguments;
    json_array_insert_new(owned, 0, json_integer(LOCAL_REF(ref)));
    const Frame *frame = frame_of(web, ref, deadline_us, error);
    return frame != NULL ? frame_run(frame, method, g_steal_pointer(&owned), deadline_us, error)
                         : NULL;
}
