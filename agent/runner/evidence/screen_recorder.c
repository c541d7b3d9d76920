#include "agent/runner/evidence/screen_recorder.h"

#include "agent/runner/evidence/screenshots.h"
#include "agent/runner/evidence/video.h"
#include "common/clock.h"

/* Between frames that nothing cued. It grows with each frame, so a long wait stays small. */
#define FRAME_GAP_MS 400
#define GLIMPSE_GAP_MS 1000
#define PAUSE_AFTER_TIMEOUT_MS 30000

struct ScreenRecorder {
    const Session *session;
    gboolean failures_only;
    PbVideo *record; /* NULL if none is wanted. */
    Video *video;    /* NULL also once it has failed. */
    guint frame_count;
    gsize steps_shown; /* Those whose first frame has been taken. */
    gboolean cued;
    gint64 next_frame_us, next_glimpse_us, paused_until_us;
    GBytes *glimpse;
};

static void give_up(ScreenRecorder *recorder, const GError *error)
{
    set_text(&recorder->record->error, error->message);
    g_clear_pointer(&recorder->video, video_free);
}

ScreenRecorder *recorder_new(const Session *session, const PbEvidence *evidence)
{
    ScreenRecorder *recorder = g_new0(ScreenRecorder, 1);
    recorder->session = session;
    if (evidence == NULL || !evidence->video)
        return recorder;
    recorder->failures_only = evidence->video_of_failures_only;
    recorder->record = pb_video_new();
    g_autoptr(GError) error = NULL;
    if ((recorder->video = video_new(session->driver->folder, &error)) == NULL)
        give_up(recorder, error);
    return recorder;
}

void recorder_free(ScreenRecorder *recorder)
{
    g_clear_pointer(&recorder->video, video_free);
    g_clear_pointer(&recorder->glimpse, g_bytes_unref);
    message_free(recorder->record);
    g_free(recorder);
}

void recorder_begin_step(ScreenRecorder *recorder)
{
    recorder->cued = TRUE;
    if (recorder->video != NULL)
        APPEND(recorder->record, step_starts_ms, video_position_ms(recorder->video));
}

void recorder_follow(ScreenRecorder *recorder, const Session *session)
{
    if (recorder != NULL)
        recorder->session = session;
}

void recorder_cue(ScreenRecorder *recorder)
{
    if (recorder != NULL)
        recorder->cued = TRUE;
}

static void add_frame(ScreenRecorder *recorder, GBytes *png)
{
    g_autoptr(GError) error = NULL;
    if (!video_add(recorder->video, png, &error)) {
        give_up(recorder, error);
        return;
    }
    PbVideo *record = recorder->record;
    while (recorder->steps_shown < record->n_step_starts_ms)
        record->step_starts_ms[recorder->steps_shown++] = video_position_ms(recorder->video);
    recorder->cued = FALSE;
    recorder->next_frame_us = deadline_in_ms(FRAME_GAP_MS + recorder->frame_count++);
}

static void send_glimpse(ScreenRecorder *recorder, GBytes *png)
{
    const JobPort *port = recorder->session->job->port;
    recorder->next_glimpse_us = deadline_in_ms(GLIMPSE_GAP_MS);
    if (recorder->glimpse != NULL && g_bytes_equal(recorder->glimpse, png))
        return;
    g_clear_pointer(&recorder->glimpse, g_bytes_unref);
    recorder->glimpse = g_bytes_ref(png);
    g_autoptr(GError) error = NULL;
    g_autofree char *digest = port->put_blob(port->data, png, &error);
    PbGlimpse glimpse = PB_GLIMPSE__INIT;
    glimpse.screenshot = digest;
    if (digest != NULL)
        job_report(recorder->session->job, PB_EVENT__KIND_GLIMPSE, &glimpse);
    else
        recorder->next_glimpse_us = G_MAXINT64;
}

void recorder_see(ScreenRecorder *recorder, const PbScreen *screen)
{
    /* A page that a dialog blocks cannot be photographed. */
    if (recorder == NULL || screen == NULL || screen->dialog != NULL ||
        !deadline_passed(recorder->paused_until_us))
        return;
    const JobPort *port = recorder->session->job->port;
    gboolean records =
        recorder->video != NULL && (recorder->cued || deadline_passed(recorder->next_frame_us));
    gboolean shows = deadline_passed(recorder->next_glimpse_us) && port->is_watched(port->data);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) png =
        records || shows ? session_take_screenshot(recorder->session, &error) : NULL;
    if (error_is(error, QA_ERROR_DEADLINE))
        recorder->paused_until_us = deadline_in_ms(PAUSE_AFTER_TIMEOUT_MS);
    if (png != NULL && records)
        add_frame(recorder, png);
    if (png != NULL && shows)
        send_glimpse(recorder, png);
}

gboolean recorder_is_wanted(const ScreenRecorder *recorder)
{
    const JobPort *port = recorder != NULL ? recorder->session->job->port : NULL;
    return port != NULL && (recorder->video != NULL || port->is_watched(port->data));
}

static gboolean will_keep_video(const ScreenRecorder *recorder, gboolean failed)
{
    return recorder->record != NULL && (failed || !recorder->failures_only) &&
           !g_cancellable_is_cancelled(recorder->session->job->port->cancellable);
}

gboolean recorder_cue_last_frame(ScreenRecorder *recorder, gboolean failed)
{
    recorder->cued = TRUE;
    return recorder->video != NULL && will_keep_video(recorder, failed);
}

PbVideo *recorder_finish(ScreenRecorder *recorder, gboolean failed)
{
    if (!will_keep_video(recorder, failed))
        return NULL;
    const JobPort *port = recorder->session->job->port;
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) webm = recorder->video != NULL ? video_encode(recorder->video, &error) : NULL;
    g_autofree char *digest = webm != NULL ? port->put_blob(port->data, webm, &error) : NULL;
    set_text(&recorder->record->digest, digest);
    if (error != NULL)
        give_up(recorder, error);
    return g_steal_pointer(&recorder->record);
}
