/* Screenshots in which secrets cannot be read. */
#include "agent/driver/web/web.h"
#include "common/clock.h"

#define ATTEMPTS 3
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
    g_autoptr(GBytes) png = run_in_frames(tab, "cover", texts, deadline_us, error)
                                ? capture(tab, deadline_us, error)
                                : NULL;
    gboolean held = run_in_frames(tab, "uncover", texts, deadline_in_ms(UNCOVER_TIMEOUT_MS),
                                  png != NULL ? error : NULL);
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
