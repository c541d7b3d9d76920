/* Looking at a device. Nothing says when an app is busy, so a screen has settled once it has not
 * changed for a while. */
#include "agent/driver/appium/appium.h"
#include "common/clock.h"

#define QUIET_US (500 * G_TIME_SPAN_MILLISECOND)
/* What still changes this long after an action, such as a clock, is not its doing. */
#define AFTERMATH_US (5 * G_TIME_SPAN_SECOND)
#define FRESH_US (300 * G_TIME_SPAN_MILLISECOND)
#define POLL_US (130 * G_TIME_SPAN_MILLISECOND)
#define SOURCE_TIMEOUT_MS 125000
#define MAX_ARRIVED 1000

static GHashTable *texts_of(const Snapshot *snapshot)
{
    GHashTable *texts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (gsize i = 0; snapshot != NULL && i < snapshot->screen->n_nodes; i++)
        if (g_str_equal(snapshot->screen->nodes[i]->role, "text"))
            g_hash_table_add(texts, g_strdup(snapshot->screen->nodes[i]->name));
    return texts;
}

static void note_arrivals(Appium *appium)
{
    const PbScreen *screen = appium->snapshot->screen;
    for (gsize i = 0; i < screen->n_nodes && appium->arrived->len < MAX_ARRIVED; i++) {
        const PbNode *node = screen->nodes[i];
        if (g_str_equal(node->role, "text") &&
            g_hash_table_add(appium->earlier, g_strdup(node->name)))
            g_ptr_array_add(appium->arrived, g_strdup(node->name));
    }
}

gboolean appium_acted(Appium *appium, gboolean done)
{
    appium->acted_us = appium->changed_us = g_get_monotonic_time();
    g_clear_pointer(&appium->earlier, g_hash_table_unref);
    appium->earlier = texts_of(appium->snapshot);
    g_ptr_array_set_size(appium->arrived, 0);
    return done;
}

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
    g_clear_pointer(&appium->snapshot, snapshot_free);
    appium->snapshot = snapshot;
    appium->changed_us = appium->seen_us;
    note_arrivals(appium);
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

/* Android's keyboard is a window of its own, which the source leaves out. */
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
    gboolean typing = FALSE;
    for (guint i = 0; i < appium->snapshot->elements->len; i++)
        typing |= element_is_keyboard(appium->snapshot->elements->pdata[i]);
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
    g_autoptr(GHashTable) present = texts_of(appium->snapshot);
    for (guint i = 0; i < appium->arrived->len; i++)
        if (!g_hash_table_contains(present, appium->arrived->pdata[i]))
            APPEND(screen, vanished, g_strdup(appium->arrived->pdata[i]));
    if (!settled)
        set_text(&screen->pending, "the screen is still changing");
    if (appium->is_ios)
        mark_ios_focus(appium, screen);
    else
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
