/* Scrolls through the lists on the screen, and back to where each was. */
#include <math.h>

#include "agent/driver/appium/appium.h"
#include "agent/driver/appium/source/scrollers.h"

#define MOST_DRAGS 60
/* As shares of the screen's height. A longer pull at the top of a list would refresh it, or close
 * the sheet that it is on; and a shorter drag might be taken for a tap. */
#define LONGEST_PULL 0.125
#define SHORTEST_DRAG 0.035

typedef struct {
    Appium *appium;
    guint64 ref;
    Strip *strip;
    Rect area;
    double screen_height;
    gint64 deadline_us;
} Sweep;

/* Scrolls down by about @distance. Returns: FALSE, perhaps with no @error, if it cannot be told
 * how far the list went. */
static gboolean scroll_by(const Sweep *sweep, double distance, GError **error)
{
    Appium *appium = sweep->appium;
    const Element *list = snapshot_find(appium->snapshot, sweep->ref);
    Point from = {0, sweep->area.y + (sweep->area.height + distance) / 2};
    return list != NULL && appium_find_grip(appium->snapshot, list, sweep->area, &from) &&
           appium_drag_to_look(appium, from, (Point){from.x, from.y - distance}, sweep->deadline_us,
                               error) &&
           appium_refresh(appium, sweep->deadline_us, error) &&
           strip_add(sweep->strip, appium->snapshot->screen);
}

static gboolean scroll_to_end(const Sweep *sweep, double stride, GError **error)
{
    for (int i = 0; i < MOST_DRAGS; i++) {
        double before = strip_offset(sweep->strip);
        if (!scroll_by(sweep, stride, error))
            return FALSE;
        /* An end may spring back while it is looked at. */
        if ((strip_offset(sweep->strip) - before) * copysign(1, stride) < 1)
            return TRUE;
    }
    return FALSE;
}

static gboolean scroll_back(const Sweep *sweep, double stride, GError **error)
{
    double left = G_MAXDOUBLE;
    for (double offset; fabs(offset = strip_offset(sweep->strip)) < left &&
                        fabs(offset) >= SHORTEST_DRAG * sweep->screen_height;) {
        left = fabs(offset);
        if (!scroll_by(sweep, CLAMP(-offset, -stride, stride), error))
            return FALSE;
    }
    return TRUE;
}

static void scroll_through(Sweep *sweep, GError **error)
{
    if (!appium_area(sweep->appium, sweep->ref, TRUE, &sweep->area, sweep->deadline_us, error))
        return;
    double stride = sweep->area.height / 2;
    if (stride < SHORTEST_DRAG * sweep->screen_height)
        return;
    gboolean is_whole =
        scroll_to_end(sweep, -MIN(stride, LONGEST_PULL * sweep->screen_height), error) &&
        scroll_to_end(sweep, stride, error);
    if (*error == NULL && scroll_back(sweep, stride, error) && is_whole)
        strip_finish(sweep->strip);
}

gboolean appium_read_whole_lists(Appium *appium, gint64 deadline_us, GError **error)
{
    g_autoptr(PbScreen) screen = message_copy(appium->snapshot->screen);
    g_autoptr(GPtrArray) strips = g_ptr_array_new_with_free_func((GDestroyNotify)strip_free);
    for (gsize i = 0; i < screen->n_nodes && *error == NULL; i++) {
        if (!scroller_has_rows(screen->nodes[i]))
            continue;
        guint64 ref = screen->nodes[i]->ref;
        Sweep sweep = {appium, ref, strip_new(appium->snapshot->screen, ref),
                       .screen_height = screen->viewport->height, .deadline_us = deadline_us};
        g_ptr_array_add(strips, sweep.strip);
        scroll_through(&sweep, error);
    }
    g_clear_pointer(&appium->strips, g_ptr_array_unref);
    appium->strips = *error == NULL ? g_steal_pointer(&strips) : NULL;
    return *error == NULL;
}
