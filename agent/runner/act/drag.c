#include "agent/runner/act/drag.h"

#include <math.h>

/* Widgets wait for the pointer to move a little before they call it a drag. */
#define NUDGE_PIXELS 12.0
#define GLIDE_MOVES 6
#define EDGE_PIXELS 4.0

static gboolean move(Driver *driver, PointerMotion motion, Point at, gint64 deadline_us,
                     GError **error)
{
    const PointerStep step = {motion, at, FALSE, motion != POINTER_MOVE};
    return driver->ops->pointer(driver, &step, 1, deadline_us, error);
}

static Point between(Point from, Point to, double share)
{
    return (Point){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

static gboolean glide(Driver *driver, Point from, Point to, int moves, gint64 deadline_us,
                      GError **error)
{
    for (int i = 1; i <= moves; i++)
        if (!move(driver, POINTER_MOVE, between(from, to, (double)i / moves), deadline_us, error))
            return FALSE;
    return TRUE;
}

static double offset_of(const PbAction *action, const char *axis)
{
    const char *text = pairs_find(action->pairs, action->n_pairs, axis);
    return text != NULL ? g_ascii_strtod(text, NULL) : 0;
}

typedef struct {
    Point from, to;
    guint64 destination;
    const char *edge; /* "" for its middle. */
    /* The destination is out of view, and is aimed at again once the drag has begun. */
    gboolean distant;
} Path;

static const char *opposite_of(const char *edge)
{
    return g_str_equal(edge, "above")   ? "below"
           : g_str_equal(edge, "below") ? "above"
           : g_str_equal(edge, "left")  ? "right"
                                        : "left";
}

/* In a list that makes room as it is dragged over, touching an item takes its place. So a drag
 * that is to stop short of one ends on the far edge of the item before. */
static void choose_destination(Driver *driver, const PbAction *action, Path *path,
                               gint64 deadline_us)
{
    guint64 before = *action->text != '\0' && driver->ops->find_last_passed != NULL
                         ? driver->ops->find_last_passed(driver, action->ref, action->others[0],
                                                         action->text, deadline_us)
                         : 0;
    path->destination = before != 0 ? before : action->others[0];
    path->edge = before != 0 ? opposite_of(action->text) : action->text;
}

/* Just inside the edge, if one is named. */
static gboolean aim_at_destination(Driver *driver, Path *path, gint64 deadline_us, GError **error)
{
    Point *to = &path->to;
    if (!driver->ops->aim(driver, path->destination, FALSE, to, deadline_us, error))
        return FALSE;
    if (*path->edge == '\0')
        return TRUE;
    double width = to->reach.left + to->reach.right, height = to->reach.up + to->reach.down;
    if (width <= 0 || height <= 0)
        return fail(error, QA_ERROR_UNSUPPORTED, "its edges are not known");
    if (g_str_equal(path->edge, "above"))
        to->y -= to->reach.up - MIN(height / 4, EDGE_PIXELS);
    else if (g_str_equal(path->edge, "below"))
        to->y += to->reach.down - MIN(height / 4, EDGE_PIXELS);
    else if (g_str_equal(path->edge, "left"))
        to->x -= to->reach.left - MIN(width / 4, EDGE_PIXELS);
    else if (g_str_equal(path->edge, "right"))
        to->x += to->reach.right - MIN(width / 4, EDGE_PIXELS);
    return TRUE;
}

static gboolean plan_path(Driver *driver, const PbAction *action, Path *path, gint64 deadline_us,
                          GError **error)
{
    gboolean onto = action->n_others > 0;
    if (onto)
        choose_destination(driver, action, path, deadline_us);
    if (onto && !aim_at_destination(driver, path, deadline_us, error)) {
        g_prefix_error(error, "its destination cannot be reached: ");
        return FALSE;
    }
    guint64 grip = driver->ops->find_grip != NULL
                       ? driver->ops->find_grip(driver, action->ref, deadline_us, error)
                       : action->ref;
    if (*error != NULL || !driver->ops->aim(driver, grip, TRUE, &path->from, deadline_us, error))
        return FALSE;
    path->distant = onto && path->from.scrolled;
    if (!onto)
        path->to =
            (Point){path->from.x + offset_of(action, "x"), path->from.y + offset_of(action, "y")};
    return TRUE;
}

static gboolean carry(Driver *driver, Path *path, gint64 deadline_us, GError **error)
{
    double length = MAX(fabs(path->to.x - path->from.x), fabs(path->to.y - path->from.y));
    Point nudged = path->distant
                       ? (Point){path->from.x + NUDGE_PIXELS, path->from.y}
                       : between(path->from, path->to, NUDGE_PIXELS / MAX(length, NUDGE_PIXELS));
    if (!glide(driver, path->from, nudged, 2, deadline_us, error) ||
        (path->distant && !aim_at_destination(driver, path, deadline_us, error)))
        return FALSE;
    /* Items that were passed on the way would make room, and so move the edge. */
    Point start = *path->edge != '\0' ? (Point){path->to.x - 2, path->to.y - 2} : nudged;
    /* A drop counts only where the pointer has hovered, hence the last move. */
    return glide(driver, start, path->to, GLIDE_MOVES, deadline_us, error) &&
           move(driver, POINTER_MOVE, path->to, deadline_us, error) &&
           move(driver, POINTER_UP, path->to, deadline_us, error);
}

gboolean drag_perform(Driver *driver, const PbAction *action, gint64 deadline_us, GError **error)
{
    Path path = {.edge = ""};
    if (!plan_path(driver, action, &path, deadline_us, error))
        return FALSE;
    const PointerStep grab[] = {{POINTER_MOVE, path.from}, {POINTER_DOWN, path.from, FALSE, 1}};
    gboolean grabbed = driver->ops->pointer(driver, grab, G_N_ELEMENTS(grab), deadline_us, error);
    if (grabbed && carry(driver, &path, deadline_us, error))
        return TRUE;
    /* Half a drag has been delivered, so it must not be tried again. */
    if (grabbed && error_is(*error, QA_ERROR_ABORTED))
        (*error)->code = QA_ERROR_INVALID;
    g_autoptr(GError) ignored = NULL;
    move(driver, POINTER_UP, path.from, deadline_us, &ignored);
    return FALSE;
}
