/* Screenshots in which secrets cannot be read. An app cannot be told to hide them, so the picture
 * itself is painted over. */
#include <math.h>

#include "agent/driver/appium/appium.h"
#include "agent/driver/pixels.h"
#include "common/clock.h"

/* A device takes far longer over a picture than a browser does. */
#define SLOWEST_MS 20000

static gboolean holds_any(const char *text, const char *const *secrets)
{
    g_autofree char *folded = g_utf8_casefold(text, -1);
    for (; *secrets != NULL; secrets++) {
        g_autofree char *secret = g_utf8_casefold(*secrets, -1);
        if (strstr(folded, secret) != NULL)
            return TRUE;
    }
    return FALSE;
}

/* A password field shows its last character for a moment. */
static gboolean find_secrets(Appium *appium, const char *const *secrets, GArray *boxes,
                             gint64 deadline_us, GError **error)
{
    if (!appium_refresh(appium, deadline_us, error))
        return FALSE;
    const PbScreen *screen = appium->snapshot->screen;
    for (gsize i = 1; i < screen->n_nodes; i++) {
        const PbNode *node = screen->nodes[i];
        if (!node->concealed && !holds_any(node->name, secrets) && !holds_any(node->value, secrets))
            continue;
        /* A toast does not say where it is. */
        Rect box = rect_of(rect_of(node).width > 0 ? node : screen->nodes[0]);
        g_array_append_val(boxes, box);
    }
    return TRUE;
}

static void paint(const png_image *image, guchar *pixels, Rect box, double scale)
{
    gsize left = (gsize)CLAMP(box.x * scale, 0, image->width);
    gsize right = (gsize)CLAMP(ceil((box.x + box.width) * scale), left, image->width);
    gsize bottom = (gsize)CLAMP(ceil((box.y + box.height) * scale), 0, image->height);
    for (gsize y = (gsize)CLAMP(box.y * scale, 0, bottom); y < bottom; y++)
        memset(pixels + (y * image->width + left) * 3, 0, (right - left) * 3);
}

static GBytes *paint_over(const Appium *appium, GBytes *png, const GArray *boxes, GError **error)
{
    Rect whole = rect_of(appium->snapshot->screen->nodes[0]);
    png_image image;
    g_autofree guchar *pixels = pixels_from_png(png, &image);
    if (pixels == NULL || (image.width > image.height) != (whole.width > whole.height)) {
        fail(error, QA_ERROR_INVALID, "a secret on it could not be covered");
        return NULL;
    }
    /* iOS measures in points. */
    double scale = appium->is_ios ? image.width / whole.width : 1;
    for (guint i = 0; i < boxes->len; i++)
        paint(&image, pixels, g_array_index(boxes, Rect, i), scale);
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    guchar *painted = g_malloc(size);
    png_image_write_to_memory(&image, painted, &size, 0, pixels, 0, NULL);
    return g_bytes_new_take(g_realloc(painted, size), size);
}

GBytes *appium_screenshot(Driver *driver, const char *const *covered, gint64 deadline_us,
                          GError **error)
{
    Appium *appium = (Appium *)driver;
    if (!appium->client->broken)
        deadline_us = MAX(deadline_us, deadline_in_ms(SLOWEST_MS));
    if (covered == NULL || *covered == NULL)
        return webdriver_screenshot(appium->client, deadline_us, error);
    g_autoptr(GArray) boxes = g_array_new(FALSE, FALSE, sizeof(Rect));
    if (!find_secrets(appium, covered, boxes, deadline_us, error))
        return NULL;
    guint before = boxes->len;
    g_autoptr(GBytes) png = webdriver_screenshot(appium->client, deadline_us, error);
    if (png == NULL || !find_secrets(appium, covered, boxes, deadline_us, error))
        return NULL;
    if (boxes->len == 0)
        return g_steal_pointer(&png);
    if (boxes->len == 2 * before &&
        memcmp(boxes->data, &g_array_index(boxes, Rect, before), before * sizeof(Rect)) == 0)
        return paint_over(appium, png, boxes, error);
    fail(error, QA_ERROR_ABORTED, "a secret moved while it was taken");
    return NULL;
}
