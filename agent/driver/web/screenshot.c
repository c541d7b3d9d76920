/* Screenshots in which secrets cannot be read. */
#include "agent/driver/pixels.h"
#include "agent/driver/web/web.h"
#include "common/clock.h"

#define ATTEMPTS 3
#define LOOKS_FOR_MARK 8
#define UNCOVER_TIMEOUT_MS 2000

static GBytes *capture(const Tab *tab, gint64 deadline_us, GError **error)
{
    g_autofree char *encoded = tab->web->protocol->capture(tab, deadline_us, error);
    if (encoded == NULL)
        return NULL;
    gsize size = 0;
    guchar *png = g_base64_decode(encoded, &size);
    return g_bytes_new_take(png, size);
}

/* Lays a mark after the covers, so that a picture which shows it shows them too. Its colour
 * changes after any failure, since calls that timed out run in any order, and a picture from that
 * time may yet arrive. */
static GBytes *capture_marked(const Tab *tab, gint64 deadline_us, GError **error)
{
    const guint8 colour[] = {1, 2, tab->web->failed_covers};
    for (int look = 0; look < LOOKS_FOR_MARK; look++) {
        json_t *arguments = json_pack("[[iii]]", colour[0], colour[1], colour[2]);
        if (!succeeded(frame_run(tab->top, "markCorner", arguments, deadline_us, error)))
            return NULL;
        g_autoptr(GBytes) png = capture(tab, deadline_us, error);
        if (png == NULL)
            return NULL;
        png_image image;
        g_autofree guint8 *pixels = pixels_from_png(png, &image);
        if (pixels != NULL && memcmp(pixels, colour, sizeof colour) == 0)
            return g_steal_pointer(&png);
    }
    fail(error, QA_ERROR_INVALID, "the browser did not draw what covers secrets");
    return NULL;
}

/* Runs @method in every frame, even after one fails. */
static gboolean run_in_frames(const Tab *tab, const char *method, json_t *texts, gint64 deadline_us,
                              GError **error)
{
    gboolean ok = TRUE;
    const GPtrArray *frames = tab->web->frames;
    for (guint i = 0; i < frames->len; i++) {
        const Frame *frame = frames->pdata[i];
        /* A frame that still waits for its first document shows nothing. */
        gboolean blank = frame->navigation != NULL && g_str_equal(frame->url, "about:blank");
        if (frame->tab == tab && (frame == tab->top || (frame->context != NULL && !blank)))
            ok &= succeeded(
                frame_run(frame, method, json_pack("[O]", texts), deadline_us, ok ? error : NULL));
    }
    return ok;
}

/* ABORTED if a secret moved or appeared while the picture was taken. */
static GBytes *capture_covered(const Tab *tab, json_t *texts, gint64 deadline_us, GError **error)
{
    g_autoptr(GBytes) png = NULL;
    if (run_in_frames(tab, "cover", texts, deadline_us, error))
        png = tab->web->protocol->captures_late ? capture_marked(tab, deadline_us, error)
                                                : capture(tab, deadline_us, error);
    gboolean held = run_in_frames(tab, "uncover", texts, deadline_in_ms(UNCOVER_TIMEOUT_MS),
                                  png != NULL ? error : NULL);
    tab->web->failed_covers += png == NULL || !held;
    return held ? g_steal_pointer(&png) : NULL;
}

GBytes *screenshot_take(Web *web, const char *const *covered, gint64 deadline_us, GError **error)
{
    if (web->unresponsive) {
        fail(error, QA_ERROR_UNAVAILABLE, "the browser does not answer");
        return NULL;
    }
    if (covered == NULL || *covered == NULL)
        return capture(web->tab, deadline_us, error);
    /* Without events, only a look tells of a new frame. */
    g_autoptr(PbScreen) seen =
        web->connection == NULL ? look_when_settled(web, deadline_in_ms(0), error) : NULL;
    if (web->connection == NULL && seen == NULL)
        return NULL;
    g_autoptr(json_t) texts = json_array();
    for (; *covered != NULL; covered++)
        json_array_append_new(texts, json_string(*covered));
    for (int attempt = 1;; attempt++) {
        GBytes *png = capture_covered(web->tab, texts, deadline_us, error);
        if (png != NULL || attempt == ATTEMPTS || !forgive_interruption(error))
            return png;
    }
}
