/* Hiding the keyboard on iOS. XCUITest's own command presses Done, which submits the field. */
#include "agent/driver/appium/appium.h"

#define SPOTS_ACROSS 5
#define SPOT_STEP 20
/* A finger also presses a control that it only comes near. */
#define CLEARANCE 12
/* A tap on the status bar scrolls to the top. */
#define STATUS_BAR_HEIGHT 64
/* Suggestions lie above the keyboard's own frame. */
#define SUGGESTIONS_HEIGHT 60

static gboolean lacks_keyboard(const Snapshot *snapshot, G_GNUC_UNUSED gconstpointer data)
{
    return snapshot_keyboard(snapshot) == NULL;
}

/* An iPad has one. */
static gboolean find_hide_key(xmlNode *xml, Point *at)
{
    if (g_ascii_strcasecmp(xml_text(xml, "label"), "Hide keyboard") == 0) {
        Rect key = ios_read_frame(xml);
        *at = (Point){key.x + key.width / 2, key.y + key.height / 2};
        return TRUE;
    }
    for (xmlNode *child = xmlFirstElementChild(xml); child != NULL;
         child = xmlNextElementSibling(child))
        if (find_hide_key(child, at))
            return TRUE;
    return FALSE;
}

static gboolean is_blank(const PbScreen *screen, Point at)
{
    for (gsize i = 1; i < screen->n_nodes; i++) {
        const PbNode *node = screen->nodes[i];
        /* A tap beside a dialog may close it. */
        if (node->modal)
            return FALSE;
        Rect box = rect_of(node);
        Rect near = {box.x - CLEARANCE, box.y - CLEARANCE, box.width + 2 * CLEARANCE,
                     box.height + 2 * CLEARANCE};
        if (!g_str_equal(node->role, "generic") && !g_str_equal(node->role, "list") &&
            rect_has(near, at.x, at.y))
            return FALSE;
    }
    return TRUE;
}

static gboolean find_blank(const PbScreen *screen, Rect keyboard, Point *at)
{
    double width = rect_of(screen->nodes[0]).width;
    for (int y = (int)keyboard.y - SUGGESTIONS_HEIGHT; y > STATUS_BAR_HEIGHT; y -= SPOT_STEP)
        for (int column = 0; column < SPOTS_ACROSS; column++) {
            *at = (Point){width * (column + 0.5) / SPOTS_ACROSS, y};
            if (is_blank(screen, *at))
                return TRUE;
        }
    return FALSE;
}

/* More fields may come into view, but none that was filled may empty or go. */
static gboolean is_same_form(const PbScreen *before, const Snapshot *after)
{
    for (gsize i = 0; i < before->n_nodes; i++) {
        const PbNode *field = before->nodes[i];
        if (!field->editable || (*field->value == '\0' && !field->concealed))
            continue;
        const Element *now = snapshot_find(after, field->ref);
        if (now == NULL || (*now->node->value == '\0' && !now->node->concealed))
            return FALSE;
    }
    return g_str_equal(before->title, after->screen->title);
}

gboolean ios_hide_keyboard(Appium *appium, gint64 deadline_us, GError **error)
{
    if (!appium_refresh(appium, deadline_us, error))
        return FALSE;
    const Element *keyboard = snapshot_keyboard(appium->snapshot);
    if (keyboard == NULL)
        return TRUE;
    g_autoptr(PbScreen) before = message_copy(appium->snapshot->screen);
    Point at;
    if (!find_hide_key(keyboard->xml, &at) && !find_blank(before, keyboard->touch, &at))
        return fail(error, QA_ERROR_INVALID,
                    "this keyboard has no key that hides it, and there is no blank place to tap. "
                    "Press Enter, or tap what closes it in this app");
    return appium_tap(appium, at, deadline_us, error) &&
           appium_await(appium, lacks_keyboard, NULL,
                        "the keyboard stayed after a tap outside it. Press Enter, or tap what "
                        "closes it in this app",
                        deadline_us, error) &&
           (is_same_form(before, appium->snapshot) ||
            fail(error, QA_ERROR_INVALID,
                 "the tap that hid the keyboard also left the screen or emptied a field"));
}
