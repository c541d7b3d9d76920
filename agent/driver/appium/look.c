/* Looking at a device. Nothing says when an app is busy, so a screen has settled once it has not
 * changed for a while. */
#include "agent/driver/appium/appium.h"
#include "agent/driver/appium/source/scrollers.h"
#include "common/clock.h"

#define QUIET_US (500 * G_TIME_SPAN_MILLISECOND)
/* What still changes this long after an action, such as a clock, is not its doing. */
#define AFTERMATH_US (5 * G_TIME_SPAN_SECOND)
#define EFFECT_TIMEOUT_MS 3000
#define FRESH_US (300 * G_TIME_SPAN_MILLISECOND)
#define POLL_US (130 * G_TIME_SPAN_MILLISECOND)
#define SOURCE_TIMEOUT_MS 125000

gboolean appium_refresh(Appium *appium, gint64 deadline_us, GError **error)
{
    g_autofree char *source = webdriver_text(appium->client, "/source", NULL, deadline_us, error);
    if (source == NULL)
        return FALSE;
    appium->seen_us = g_get_monotonic_time();
    if (appium->snapshot != NULL && g_str_equal(source, appium->snapshot->source))
        return TRUE;
    Snapshot *snapshot = snapshot_read(source, appium->is_ios ? "ios" : "android", error);
    if (snapshot == NULL)
        return FALSE;
    scrollers_mark(snapshot);
    g_clear_pointer(&appium->snapshot, snapshot_free);
    appium->snapshot = snapshot;
    appium->changed_us = appium->seen_us;
    messages_note(appium->messages, snapshot->screen);
    if (*snapshot->screen->title != '\0')
        g_hash_table_add(appium->titles, g_strdup(snapshot->screen->title));
    return TRUE;
}

const Element *appium_element(Appium *appium, guint64 ref, gint64 deadline_us, GError **error)
{
    const Element *element = appium->snapshot != NULL ? snapshot_find(appium->snapshot, ref) : NULL;
    if (element != NULL && (appium->seen_us < appium->acted_us ||
                            g_get_monotonic_time() - appium->seen_us > FRESH_US)) {
        Rect before = element->touch;
        if (!appium_refresh(appium, deadline_us, error))
            return NULL;
        element = snapshot_find(appium->snapshot, ref);
        if (element != NULL && (element->touch.x != before.x || element->touch.y != before.y)) {
            fail(error, QA_ERROR_ABORTED, "it is moving");
            return NULL;
        }
    }
    if (element == NULL)
        fail(error, QA_ERROR_ABORTED, "it is gone");
    return element;
}

gboolean appium_await(Appium *appium, SnapshotTest *test, gconstpointer data, const char *otherwise,
                      gint64 deadline_us, GError **error)
{
    for (gint64 patience_us = deadline_in_ms(EFFECT_TIMEOUT_MS);; g_usleep(POLL_US)) {
        gboolean is_last = deadline_passed(MIN(patience_us, deadline_us));
        if (!appium_refresh(appium, deadline_in_ms(SOURCE_TIMEOUT_MS), error))
            return FALSE;
        if (test(appium->snapshot, data))
            return TRUE;
        if (is_last)
            return fail(error, QA_ERROR_INVALID, "%s", otherwise);
    }
}

/* Android's keyboard is a window of its own, which a source may leave out. */
static void add_android_keyboard(Appium *appium, PbScreen *screen)
{
    gboolean typing = FALSE;
    for (gsize i = 0; i < screen->n_nodes; i++)
        typing |= screen->nodes[i]->editable && screen->nodes[i]->focused;
    g_autoptr(json_t) shown = typing ? appium_script(appium, "mobile: isKeyboardShown", NULL,
                                                     deadline_in_ms(SOURCE_TIMEOUT_MS), NULL)
                                     : NULL;
    if (!json_is_true(shown))
        return;
    PbNode *keyboard = pb_node_new();
    keyboard->ref = G_MAXUINT32;
    set_text(&keyboard->role, "group");
    set_text(&keyboard->name, KEYBOARD_NAME);
    APPEND(screen, nodes, keyboard);
}

/* The source of iOS does not say which field the keyboard is for. */
static void mark_ios_focus(Appium *appium, PbScreen *screen)
{
    gboolean typing = snapshot_keyboard(appium->snapshot) != NULL;
    g_autoptr(GError) ignored = NULL;
    gint64 deadline = deadline_in_ms(SOURCE_TIMEOUT_MS);
    g_autofree char *field = typing ? appium_locate_focus(appium, deadline, &ignored) : NULL;
    g_autofree char *path = field != NULL ? g_strconcat(field, "/rect", NULL) : NULL;
    g_autoptr(json_t) place =
        path != NULL ? webdriver_call(appium->client, path, NULL, deadline, NULL) : NULL;
    for (gsize i = 0; place != NULL && i < screen->n_nodes; i++)
        screen->nodes[i]->focused =
            screen->nodes[i]->editable &&
            rect_has(rect_of(screen->nodes[i]),
                     json_number_at(place, "x") + json_number_at(place, "width") / 2,
                     json_number_at(place, "y") + json_number_at(place, "height") / 2);
}

static PbScreen *describe(Appium *appium, gboolean settled)
{
    PbScreen *screen = message_copy(appium->snapshot->screen);
    messages_add_departed(appium->messages, screen);
    g_autoptr(GPtrArray) strips = settled ? g_steal_pointer(&appium->strips) : NULL;
    for (guint i = 0; strips != NULL && i < strips->len; i++)
        strip_lay_into(strips->pdata[i], screen);
    if (appium->misses_popups)
        set_text(&screen->incomplete,
                 "popups cannot be read while Appium's setting enableMultiWindows is off");
    else if (appium->depth_limit > 0 && appium->snapshot->depth >= appium->depth_limit)
        set_text(&screen->incomplete,
                 "the screen is nested deeper than Appium's setting snapshotMaxDepth");
    if (!settled)
        set_text(&screen->pending, "the screen is still changing");
    if (appium->is_ios)
        mark_ios_focus(appium, screen);
    else if (snapshot_keyboard(appium->snapshot) == NULL)
        add_android_keyboard(appium, screen);
    return screen;
}

PbScreen *appium_look(Driver *driver, gint64 settle_by_us, GError **error)
{
    Appium *appium = (Appium *)driver;
    for (;; g_usleep(POLL_US)) {
        gint64 asked_us = g_get_monotonic_time();
        if (!appium_refresh(appium, deadline_in_ms(SOURCE_TIMEOUT_MS), error))
            return NULL;
        gboolean settled = asked_us - appium->changed_us >= QUIET_US ||
                           asked_us - appium->acted_us >= AFTERMATH_US;
        if (settled || deadline_passed(settle_by_us))
            return describe(appium, settled);
    }
}

void appium_wait_for_change(G_GNUC_UNUSED Driver *driver, gint64 deadline_us)
{
    g_usleep(CLAMP(deadline_us - g_get_monotonic_time(), 0, POLL_US));
}

void appium_watch(Driver *driver, gint64 until_us)
{
    g_autoptr(GError) ignored = NULL;
    appium_refresh((Appium *)driver, deadline_in_ms(SOURCE_TIMEOUT_MS), &ignored);
    appium_wait_for_change(driver, until_us);
}
