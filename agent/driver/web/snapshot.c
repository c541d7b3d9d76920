/* Joins the snapshots of the current tab's documents into one. */
#include "agent/driver/page_script.h"
#include "agent/driver/web/web.h"

#define STATE_COLUMN 3

static json_t *snapshot_frame(Frame *frame, gboolean with_pixels, gint64 deadline_us,
                              GError **error)
{
    Traffic *traffic = frame->tab->web->traffic;
    json_t *snapshot = frame_run(frame, "snapshot",
                                 json_pack("[ob]", traffic_list_resources(traffic), with_pixels),
                                 deadline_us, error);
    traffic_add_resources(traffic, json_at(snapshot, "resources"));
    json_object_del(snapshot, "resources");
    const json_t *rows = json_at(snapshot, "rows");
    for (gsize i = 0; i < json_array_size(rows); i++) {
        json_t *state = json_array_get(json_array_get(rows, i), STATE_COLUMN);
        guint32 local = (guint32)CLAMP(json_number_at(state, "ref"), 0, G_MAXUINT32);
        if (local == 0)
            continue;
        json_object_set_new(state, "ref",
                            json_integer((json_int_t)REF_IN_FRAME(frame->number, local)));
        g_autoptr(GError) ignored = NULL;
        Frame *inner =
            json_flag_at(state, "frame") ? frame_inside(frame, local, deadline_us, &ignored) : NULL;
        json_t *shown =
            inner != NULL ? snapshot_frame(inner, with_pixels, deadline_us, &ignored) : NULL;
        if (shown != NULL)
            json_object_set_new(state, "document", shown);
    }
    return snapshot;
}

json_t *snapshot_take(Web *web, gboolean with_pixels, gint64 deadline_us, GError **error)
{
    if (web->traffic != NULL && !web->unresponsive)
        return snapshot_frame(web->tab->top, with_pixels, deadline_us, error);
    fail(error, QA_ERROR_UNAVAILABLE, "the browser cannot give a snapshot");
    return NULL;
}
