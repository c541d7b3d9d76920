/* The windows in a source of UiAutomator2, which lists them topmost first and does not say what
 * each is. */
#include "agent/driver/appium/source/source.h"

/* Of the display's longer side. */
#define THICKEST_BAR 0.1

static gboolean is_toast(const xmlNode *xml)
{
    return g_str_has_suffix(xml_text(xml, "class"), ".Toast");
}

static gboolean has_keys(xmlNode *xml)
{
    if (xml_flag(xml, "text-entry-key") ||
        g_str_equal(xml_text(xml, "resource-id"), "android:id/inputArea"))
        return TRUE;
    for (xmlNode *child = xmlFirstElementChild(xml); child != NULL;
         child = xmlNextElementSibling(child))
        if (has_keys(child))
            return TRUE;
    return FALSE;
}

gboolean android_is_keyboard(xmlNode *window)
{
    /* An app's own keypad may mark its keys too, but its window is the lowest. */
    const char *package = xml_text(window, "package");
    xmlNode *below = xmlNextElementSibling(window);
    return below != NULL && !is_toast(below) && !g_str_equal(package, xml_text(below, "package")) &&
           (strstr(package, ".inputmethod.") != NULL || has_keys(window));
}

static double top_of_keys(xmlNode *xml, double top)
{
    Rect box = android_read_bounds(xml);
    if (xmlFirstElementChild(xml) == NULL && box.height > 0 &&
        (xml_flag(xml, "clickable") || *xml_text(xml, "content-desc") != '\0'))
        top = MIN(top, box.y);
    for (xmlNode *child = xmlFirstElementChild(xml); child != NULL;
         child = xmlNextElementSibling(child))
        top = top_of_keys(child, top);
    return top;
}

Rect android_keyboard_box(xmlNode *window)
{
    Rect box = android_read_bounds(window);
    double bottom = box.y + box.height, top = top_of_keys(window, bottom);
    return top < bottom ? (Rect){box.x, top, box.width, bottom - top} : box;
}

/* The display's size in a source may leave the bars out. */
static gboolean is_along_an_edge(const xmlNode *window, Rect display)
{
    Rect box = android_read_bounds(window);
    double thickest = THICKEST_BAR * MAX(display.width, display.height);
    if (box.width >= display.width && box.height <= thickest)
        return box.y <= 0 || box.y + box.height >= display.height;
    return box.height >= display.height && box.width <= thickest &&
           (box.x <= 0 || box.x + box.width >= display.width);
}

GPtrArray *android_list_windows(xmlNode *top, Rect display)
{
    GPtrArray *windows = g_ptr_array_new();
    const char *app = NULL;
    for (xmlNode *xml = xmlLastElementChild(top); xml != NULL;
         xml = xmlPreviousElementSibling(xml)) {
        const char *package = xml_text(xml, "package");
        if (is_toast(xml) || (is_along_an_edge(xml, display) && g_strcmp0(package, app) != 0))
            continue;
        app = app != NULL ? app : package;
        g_ptr_array_add(windows, xml);
    }
    for (xmlNode *xml = xmlFirstElementChild(top); xml != NULL; xml = xmlNextElementSibling(xml))
        if (is_toast(xml))
            g_ptr_array_add(windows, xml);
    return windows;
}
