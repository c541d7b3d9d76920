/* Going back on iOS, which has no button for it. XCUITest's own command presses the first button of
 * the navigation bar, be it Edit or Cancel, and succeeds when there is none. */
#include "agent/driver/appium/appium.h"

static gboolean is_near_top_left(const Snapshot *snapshot, const Element *element)
{
    Rect whole = rect_of(snapshot->screen->nodes[0]);
    return element->touch.x < whole.width / 4 && element->touch.y < whole.height / 4;
}

static gboolean is_in_bar(const Snapshot *snapshot, const Element *element)
{
    for (int up = element->index; up > 0; up = snapshot->screen->nodes[up]->parent)
        if (g_str_equal(snapshot->screen->nodes[up]->role, "banner"))
            return TRUE;
    return FALSE;
}

static gboolean says_back(const Element *element)
{
    return g_str_equal(xml_text(element->xml, "name"), "BackButton") ||
           g_ascii_strcasecmp(element->node->name, "Back") == 0;
}

/* A screen whose bar starts with one of these has no back button. */
static gboolean does_something_else(const Element *element)
{
    static const char *const commands[] = {"Edit", "Cancel", "Done", "Close",
                                           "Add",  "Save",   "Menu", NULL};
    return g_strv_contains(commands, element->node->name);
}

/* A swipe may as well open a drawer or turn a page, so not any new title will do. */
static gboolean has_one_of_titles(const Snapshot *snapshot, gconstpointer titles)
{
    return g_strv_contains(titles, snapshot->screen->title);
}

/* Returns: (transfer full): the titles that the screen behind this one may have. */
static GStrv list_titles_behind(const Appium *appium, const Element *button)
{
    g_autoptr(GStrvBuilder) titles = g_strv_builder_new();
    const char *current = appium->snapshot->screen->title, *label = button->node->name;
    if (*label != '\0' && !g_str_equal(label, current))
        g_strv_builder_add(titles, label);
    g_autoptr(GList) seen = g_hash_table_get_keys(appium->titles);
    for (const GList *title = seen; title != NULL; title = title->next)
        if (!g_str_equal(title->data, current))
            g_strv_builder_add(titles, title->data);
    return g_strv_builder_end(titles);
}

/* A back button that bears the last screen's title looks like any other @button. The system's swipe
 * from the edge goes back only if it is one. */
static gboolean swipe_back(Appium *appium, const Element *button, gint64 deadline_us,
                           GError **error)
{
    g_auto(GStrv) titles = list_titles_behind(appium, button);
    Rect whole = rect_of(appium->snapshot->screen->nodes[0]);
    return appium_swipe(appium, (Point){0, whole.height / 3},
                        (Point){whole.width * 0.85, whole.height / 3}, deadline_us, error) &&
           appium_await(appium, has_one_of_titles, titles,
                        "a swipe from the edge did not go back, and no button is called Back. Tap "
                        "the one you mean by its name",
                        deadline_us, error);
}

gboolean ios_go_back(Appium *appium, gint64 deadline_us, GError **error)
{
    if (!appium_refresh(appium, deadline_us, error))
        return FALSE;
    const Snapshot *snapshot = appium->snapshot;
    const Element *first = NULL;
    for (guint i = snapshot->elements->len; i-- > 0;) {
        const Element *element = snapshot->elements->pdata[i];
        if (!g_str_equal(element->node->role, "button"))
            continue;
        gboolean in_bar = is_in_bar(snapshot, element);
        gboolean leads = is_near_top_left(snapshot, element);
        Point at;
        if (says_back(element) && (in_bar || leads))
            return appium_aim(&appium->driver, element->node->ref, TRUE, &at, deadline_us, error) &&
                   appium_tap(appium, at, deadline_us, error);
        if (in_bar && leads)
            first = element;
    }
    if (first == NULL || does_something_else(first))
        return fail(error, QA_ERROR_ABORTED, "this screen has no back button");
    return swipe_back(appium, first, deadline_us, error);
}
