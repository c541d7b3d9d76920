/* Gestures, as W3C actions of touch pointers. */
#include <math.h>

#include "agent/driver/appium/appium.h"

#define TAP_MS 60
#define LONG_PRESS_MS 800
#define SWIPE_MS 300
#define GLIDE_MS 80
#define PINCH_MS 500
/* A finger that stops before it lifts gives a list no momentum, so no row flies past unseen. */
#define SCROLL_MS 500
#define SCROLL_REST_MS 150
#define MAX_SCROLLS 50

static void add_move(json_t *stroke, Point to, int duration_ms)
{
    json_array_append_new(stroke, json_pack("{ss si si si ss}", "type", "pointerMove", "duration",
                                            duration_ms, "x", (int)lround(to.x), "y",
                                            (int)lround(to.y), "origin", "viewport"));
}

static void add_contact(json_t *stroke, const char *type)
{
    json_array_append_new(stroke, json_pack("{ss si}", "type", type, "button", 0));
}

static void add_pause(json_t *stroke, int duration_ms)
{
    json_array_append_new(stroke, json_pack("{ss si}", "type", "pause", "duration", duration_ms));
}

static json_t *stroke_new(Point from, Point to, int move_ms, int rest_ms)
{
    json_t *stroke = json_array();
    add_move(stroke, from, 0);
    add_contact(stroke, "pointerDown");
    if (move_ms > 0)
        add_move(stroke, to, move_ms);
    if (rest_ms > 0)
        add_pause(stroke, rest_ms);
    add_contact(stroke, "pointerUp");
    return stroke;
}

/* Takes @strokes, one for each finger. */
static gboolean send_strokes(Appium *appium, json_t *strokes, gint64 deadline_us, GError **error)
{
    g_autoptr(json_t) owned = strokes;
    json_t *fingers = json_array();
    for (gsize i = 0; i < json_array_size(owned); i++) {
        g_autofree char *id = g_strdup_printf("finger%zu", i + 1);
        json_array_append_new(fingers, json_pack("{ss ss s{ss} sO}", "type", "pointer", "id", id,
                                                 "parameters", "pointerType", "touch", "actions",
                                                 json_array_get(owned, i)));
    }
    return webdriver_do(appium->client, "/actions", json_pack("{so}", "actions", fingers),
                        deadline_us, error);
}

static gboolean perform(Appium *appium, json_t *strokes, gint64 deadline_us, GError **error)
{
    return appium_acted(appium, send_strokes(appium, strokes, deadline_us, error));
}

gboolean appium_drag_to_look(Appium *appium, Point from, Point to, gint64 deadline_us,
                             GError **error)
{
    return send_strokes(appium, json_pack("[o]", stroke_new(from, to, SWIPE_MS, SCROLL_REST_MS)),
                        deadline_us, error);
}

gboolean appium_tap(Appium *appium, Point at, gint64 deadline_us, GError **error)
{
    return perform(appium, json_pack("[o]", stroke_new(at, at, 0, TAP_MS)), deadline_us, error);
}

gboolean appium_swipe(Appium *appium, Point from, Point to, gint64 deadline_us, GError **error)
{
    return perform(appium, json_pack("[o]", stroke_new(from, to, SWIPE_MS, 0)), deadline_us, error);
}

/* A gesture cannot span requests, so a finger that stays down is only noted until it lifts. It is
 * a drag then, and apps begin one after a long press. */
gboolean appium_pointer(Driver *driver, const PointerStep *steps, gsize count, gint64 deadline_us,
                        GError **error)
{
    Appium *appium = (Appium *)driver;
    gboolean dragging = appium->stroke != NULL;
    if (!dragging && (count == 1 || steps[count - 1].secondary))
        return appium_refuse(appium, count == 1 ? "hover" : "right-click. Long press it", error);
    json_t *stroke = dragging ? appium->stroke : (appium->stroke = json_array());
    for (gsize i = 0; i < count; i++) {
        if (steps[i].motion == POINTER_MOVE) {
            add_move(stroke, steps[i].at, dragging ? GLIDE_MS : 0);
            continue;
        }
        add_contact(stroke, steps[i].motion == POINTER_DOWN ? "pointerDown" : "pointerUp");
        if (steps[i].motion == POINTER_DOWN || i + 1 < count)
            add_pause(stroke, i + 1 < count ? TAP_MS : LONG_PRESS_MS);
    }
    return steps[count - 1].motion != POINTER_UP ||
           perform(appium, json_pack("[o]", g_steal_pointer(&appium->stroke)), deadline_us, error);
}

static Point heading_of(const char *direction)
{
    return (Point){g_str_equal(direction, "right") - g_str_equal(direction, "left"),
                   g_str_equal(direction, "down") - g_str_equal(direction, "up")};
}

/* @share of the way across @area from its centre: 0.5 is its border. */
static Point from_centre(Rect area, Point heading, double share)
{
    return (Point){area.x + (area.width - 1) * (0.5 + heading.x * share),
                   area.y + (area.height - 1) * (0.5 + heading.y * share)};
}

static json_t *swipe(Rect area, const PbAction *action)
{
    Point heading = heading_of(action->text);
    double start = action->n_arguments > 0 ? -0.5 : -0.35;
    return json_pack("[o]", stroke_new(from_centre(area, heading, start),
                                       from_centre(area, heading, 0.35), SWIPE_MS, 0));
}

static json_t *pinch(Rect area, double scale)
{
    const double widest = 0.4;
    double start = scale > 1 ? widest / scale : widest;
    json_t *strokes = json_array();
    for (int side = -1; side <= 1; side += 2) {
        Point heading = {side, 0};
        json_array_append_new(strokes,
                              stroke_new(from_centre(area, heading, start),
                                         from_centre(area, heading, start * scale), PINCH_MS, 0));
    }
    return strokes;
}

static json_t *tap_together(Rect area, int fingers)
{
    json_t *strokes = json_array();
    for (int i = 0; i < fingers; i++) {
        Point at = from_centre(area, (Point){1, 0}, 0.15 * (i - (fingers - 1) / 2.0));
        json_array_append_new(strokes, stroke_new(at, at, 0, TAP_MS));
    }
    return strokes;
}

static gboolean scroll_once(Appium *appium, Rect area, const char *direction, gint64 deadline_us,
                            GError **error)
{
    Point heading = heading_of(direction);
    json_t *stroke = stroke_new(from_centre(area, heading, 0.3), from_centre(area, heading, -0.3),
                                SCROLL_MS, SCROLL_REST_MS);
    return perform(appium, json_pack("[o]", stroke), deadline_us, error);
}

static gboolean scroll_to_end(Appium *appium, Rect area, const char *direction, gint64 deadline_us,
                              GError **error)
{
    for (int i = 0; i < MAX_SCROLLS; i++) {
        g_autofree char *before = g_strdup(appium->snapshot->source);
        if (!scroll_once(appium, area, direction, deadline_us, error) ||
            !appium_refresh(appium, deadline_us, error))
            return FALSE;
        if (g_str_equal(before, appium->snapshot->source))
            return TRUE;
    }
    return fail(error, QA_ERROR_INVALID, "%d swipes did not reach the end", MAX_SCROLLS);
}

static gboolean scroll(Appium *appium, Rect area, const char *where, gint64 deadline_us,
                       GError **error)
{
    if (g_str_equal(where, "top") || g_str_equal(where, "bottom"))
        return scroll_to_end(appium, area, *where == 't' ? "up" : "down", deadline_us, error);
    return scroll_once(appium, area, where, deadline_us, error);
}

static gboolean tap_point(Appium *appium, Rect screen, const PbAction *action, gint64 deadline_us,
                          GError **error)
{
    const char *x = pairs_find(action->pairs, action->n_pairs, "x");
    const char *y = pairs_find(action->pairs, action->n_pairs, "y");
    Point at = {x != NULL ? g_ascii_strtod(x, NULL) : -1, y != NULL ? g_ascii_strtod(y, NULL) : -1};
    if (!rect_has(screen, at.x, at.y))
        return fail(error, QA_ERROR_INVALID, "%g, %g is outside the screen, which is %g by %g",
                    at.x, at.y, screen.width, screen.height);
    return appium_tap(appium, at, deadline_us, error);
}

gboolean appium_gesture(Appium *appium, const PbAction *action, gint64 deadline_us, GError **error)
{
    if (action->verb == PB_VERB_LONG_PRESS) {
        Point at;
        int held_ms = action->number > 0 ? (int)MIN(action->number, G_MAXINT) : LONG_PRESS_MS;
        return appium_aim(&appium->driver, action->ref, TRUE, &at, deadline_us, error) &&
               perform(appium, json_pack("[o]", stroke_new(at, at, 0, held_ms)), deadline_us,
                       error);
    }
    Rect area;
    if (!appium_area(appium, action->ref, action->verb == PB_VERB_SCROLL, &area, deadline_us,
                     error))
        return FALSE;
    switch (action->verb) {
    case PB_VERB_SCROLL:
        return scroll(appium, area, action->text, deadline_us, error);
    case PB_VERB_TAP_POINT:
        return tap_point(appium, rect_of(appium->snapshot->screen->nodes[0]), action, deadline_us,
                         error);
    case PB_VERB_SWIPE:
        return perform(appium, swipe(area, action), deadline_us, error);
    case PB_VERB_PINCH:
        return perform(appium, pinch(area, (double)action->number / 100), deadline_us, error);
    default:
        return perform(appium, tap_together(area, (int)CLAMP(action->number, 1, 5)), deadline_us,
                       error);
    }
}
