/* Aiming and gestures, as trusted input. */
#include "agent/driver/page_script.h"
#include "agent/driver/web/web.h"
#include "common/clock.h"

/* How long a page gets to settle once its target has been scrolled to. */
#define SCROLLED_SETTLE_MS 8000
/* The longest timers that are awaited once a button is held, and after each move with it. */
#define HOLD_MS 1000
#define CARRY_MS 50

static Point point_from(const json_t *answer)
{
    Point at = {json_number_at(answer, "x"), json_number_at(answer, "y"),
                json_flag_at(answer, "scrolled")};
    json_unpack(json_at(answer, "reach"), "[FFFF]", &at.reach.left, &at.reach.up, &at.reach.right,
                &at.reach.down);
    return at;
}

static json_t *aim_in_frame(const Frame *frame, guint64 ref, gboolean enabled, gboolean again,
                            gint64 deadline_us, GError **error)
{
    return frame_run(frame, "aim", json_pack("[I b b]", LOCAL_REF(ref), enabled, again),
                     deadline_us, error);
}

gboolean pointer_aim(Web *web, guint64 ref, gboolean enabled, Point *at, gint64 deadline_us,
                     GError **error)
{
    Frame *frame = web->aimed = frame_of(web, ref, deadline_us, error);
    if (frame == NULL)
        return FALSE;
    g_autoptr(json_t) point = aim_in_frame(frame, ref, enabled, FALSE, deadline_us, error);
    gboolean scrolled = json_flag_at(point, "scrolled");
    if (json_flag_at(point, "stirred")) {
        g_clear_pointer(&point, json_decref);
        gint64 settle_by_us = deadline_in_ms(web->held_buttons != 0 ? 0 : SCROLLED_SETTLE_MS);
        if (look_await_settled(frame, MIN(settle_by_us, deadline_us), error))
            point = aim_in_frame(frame, ref, enabled, TRUE, deadline_us, error);
    }
    for (; point != NULL && frame->parent != NULL; frame = frame->parent)
        point = frame_run(frame->parent, "aimThroughFrame",
                          json_pack("[I o]", (json_int_t)frame->owner, point), deadline_us, error);
    *at = point_from(point);
    at->scrolled |= scrolled;
    return point != NULL &&
           (frame == frame->tab->top || fail(error, QA_ERROR_ABORTED, "it has left the page"));
}

/* The page may shift between aiming and pressing. The script then swallows the press. */
static gboolean confirm_press(Frame *frame, gint64 deadline_us, GError **error)
{
    g_autoptr(json_t) answer = frame_run(frame, "confirmPress", json_array(), deadline_us, NULL);
    if (json_flag_at(answer, "lost"))
        return fail(error, QA_ERROR_INVALID, "the press did not reach its frame");
    const char *missed = json_text_at(answer, "missed");
    return *missed == '\0' || fail(error, QA_ERROR_ABORTED, "%s", missed);
}

gboolean pointer_send(Web *web, const PointerStep *steps, gsize count, gint64 deadline_us,
                      GError **error)
{
    Frame *aimed = g_steal_pointer(&web->aimed);
    if (web->held_buttons == 0 && !frames_begin_action(web, deadline_us, error))
        return FALSE;
    gboolean sent = web->protocol->pointer(web->tab, steps, count, deadline_us, error);
    gboolean pressed = FALSE;
    for (const PointerStep *step = steps; step < steps + count; step++) {
        web->held_buttons = buttons_after(step, web->held_buttons);
        pressed |= step->motion == POINTER_DOWN;
    }
    if (!sent || (pressed && aimed != NULL && !confirm_press(aimed, deadline_us, error)))
        return FALSE;
    if (pressed)
        web->gripped = aimed;
    /* A drag may begin only after a hold, and follow the pointer only with the next frame. */
    if (web->held_buttons != 0 && web->gripped != NULL)
        json_decref(frame_run(web->gripped, pressed ? "awaitReaction" : "awaitCarry",
                              json_pack("[i]", pressed ? HOLD_MS : CARRY_MS), deadline_us, NULL));
    return TRUE;
}

int buttons_after(const PointerStep *step, int held)
{
    if (step->motion == POINTER_MOVE)
        return held;
    return step->motion == POINTER_UP ? 0 : step->secondary ? 2 : 1;
}
