/* What is under a person's pointer, in whichever frame that is. */
#include "agent/driver/page_script.h"
#include "agent/driver/web/web.h"

/* Runs @method at @at, and again inside each frame that it names. Adds to @refs unless it is NULL.
 */
static gboolean run_at(Web *web, const char *method, Point at, Point by, GArray *refs,
                       gint64 deadline_us, GError **error)
{
    Frame *frame = frames_require_page(web, deadline_us, error) ? web->tab->top : NULL;
    while (frame != NULL) {
        g_autoptr(json_t) answer = frame_run(
            frame, method, json_pack("[ffff]", at.x, at.y, by.x, by.y), deadline_us, error);
        const json_t *found = json_at(answer, "refs");
        for (gsize i = json_array_size(found); refs != NULL && i-- > 0;) {
            double local = json_number_value(json_array_get(found, i));
            guint64 ref = REF_IN_FRAME(frame->number, (guint32)CLAMP(local, 0, G_MAXUINT32));
            g_array_append_val(refs, ref);
        }
        if (json_at(answer, "owner") == NULL)
            return answer != NULL;
        at = (Point){json_number_at(answer, "x"), json_number_at(answer, "y")};
        frame = frame_inside(frame, (guint32)json_number_at(answer, "owner"), deadline_us, error);
    }
    return FALSE;
}

GArray *pointing_find(Web *web, Point at, gint64 deadline_us, GError **error)
{
    g_autoptr(GArray) refs = g_array_new(FALSE, FALSE, sizeof(guint64));
    return run_at(web, "findAt", at, (Point){0}, refs, deadline_us, error) ? g_steal_pointer(&refs)
                                                                           : NULL;
}

gboolean pointing_turn_wheel(Web *web, Point at, Point by, gint64 deadline_us, GError **error)
{
    return run_at(web, "turnWheel", at, by, NULL, deadline_us, error);
}

char *pointing_find_selector(Web *web, guint64 ref, gint64 deadline_us, GError **error)
{
    g_autoptr(json_t) answer =
        element_run(web, ref, "findSelector", json_array(), deadline_us, error);
    return answer != NULL ? g_strdup(json_text_at(answer, "selector")) : NULL;
}
