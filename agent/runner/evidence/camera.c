#include "agent/runner/evidence/camera.h"

#include "agent/runner/evidence/film.h"
#include "common/clock.h"

/* Between frames that nothing cued. It grows with each frame, so a long wait stays small. */
#define FRAME_GAP_MS 400
#define GLIMPSE_GAP_MS 1000
#define PAUSE_AFTER_TIMEOUT_MS 30000
#define LAST_SETTLE_MS 2000

struct Camera {
    Session *session;
    PbVideo *video; /* NULL if none is wanted. */
    Film *film;     /* NULL also once it has failed. */
    guint frame_count;
    gsize steps_shown; /* Those whose first frame has been taken. */
    gboolean cued;
    gint64 next_frame_us, next_glimpse_us, paused_until_us;
    GBytes *glimpse;
};

static void give_up(Camera *camera, const GError *error)
{
    set_text(&camera->video->error, error->message);
    g_clear_pointer(&camera->film, film_free);
}

Camera *camera_new(Session *session)
{
    Camera *camera = g_new0(Camera, 1);
    camera->session = session;
    if (session->test->evidence == NULL || !session->test->evidence->video)
        return camera;
    camera->video = pb_video_new();
    g_autoptr(GError) error = NULL;
    if ((camera->film = film_new(session->driver->folder, &error)) == NULL)
        give_up(camera, error);
    return camera;
}

void camera_free(Camera *camera)
{
    g_clear_pointer(&camera->film, film_free);
    g_clear_pointer(&camera->glimpse, g_bytes_unref);
    message_free(camera->video);
    g_free(camera);
}

void camera_begin_step(Camera *camera)
{
    camera->cued = TRUE;
    if (camera->film != NULL)
        APPEND(camera->video, step_starts_ms, film_position_ms(camera->film));
}

void camera_cue(Camera *camera)
{
    if (camera != NULL)
        camera->cued = TRUE;
}

static void add_frame(Camera *camera, GBytes *png)
{
    g_autoptr(GError) error = NULL;
    if (!film_add(camera->film, png, &error)) {
        give_up(camera, error);
        return;
    }
    PbVideo *video = camera->video;
    while (camera->steps_shown < video->n_step_starts_ms)
        video->step_starts_ms[camera->steps_shown++] = film_position_ms(camera->film);
    camera->cued = FALSE;
    camera->next_frame_us = deadline_in_ms(FRAME_GAP_MS + camera->frame_count++);
}

static void send_glimpse(Camera *camera, GBytes *png)
{
    const JobPort *port = camera->session->port;
    camera->next_glimpse_us = deadline_in_ms(GLIMPSE_GAP_MS);
    if (camera->glimpse != NULL && g_bytes_equal(camera->glimpse, png))
        return;
    g_clear_pointer(&camera->glimpse, g_bytes_unref);
    camera->glimpse = g_bytes_ref(png);
    g_autoptr(GError) error = NULL;
    g_autofree char *digest = port->put_blob(port->data, png, &error);
    PbGlimpse glimpse = PB_GLIMPSE__INIT;
    glimpse.screenshot = digest;
    if (digest != NULL)
        session_report(camera->session, PB_EVENT__KIND_GLIMPSE, &glimpse);
    else
        camera->next_glimpse_us = G_MAXINT64;
}

void camera_see(Camera *camera, const PbScreen *screen)
{
    /* A page that a dialog blocks cannot be photographed. */
    if (camera == NULL || screen == NULL || screen->dialog != NULL ||
        !deadline_passed(camera->paused_until_us))
        return;
    const JobPort *port = camera->session->port;
    gboolean films =
        camera->film != NULL && (camera->cued || deadline_passed(camera->next_frame_us));
    gboolean shows = deadline_passed(camera->next_glimpse_us) && port->is_watched(port->data);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) png =
        films || shows ? session_take_screenshot(camera->session, &error) : NULL;
    if (error_is(error, QA_ERROR_DEADLINE))
        camera->paused_until_us = deadline_in_ms(PAUSE_AFTER_TIMEOUT_MS);
    if (png != NULL && films)
        add_frame(camera, png);
    if (png != NULL && shows)
        send_glimpse(camera, png);
}

PbVideo *camera_finish(Camera *camera, gboolean failed)
{
    Session *session = camera->session;
    if (camera->video == NULL || (!failed && session->test->evidence->video_of_failures_only) ||
        g_cancellable_is_cancelled(session->port->cancellable))
        return NULL;
    if (camera->film != NULL) {
        g_autoptr(GError) ignored = NULL;
        camera->cued = TRUE;
        message_free(session_look(session, deadline_in_ms(failed ? 0 : LAST_SETTLE_MS), &ignored));
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) webm = camera->film != NULL ? film_encode(camera->film, &error) : NULL;
    g_autofree char *digest =
        webm != NULL ? session->port->put_blob(session->port->data, webm, &error) : NULL;
    set_text(&camera->video->digest, digest);
    if (error != NULL)
        give_up(camera, error);
    return g_steal_pointer(&camera->video);
}
