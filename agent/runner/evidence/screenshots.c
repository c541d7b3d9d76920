#include "agent/runner/evidence/screenshots.h"

#include "common/clock.h"

#define SCREENSHOT_TIMEOUT_MS 5000

char *job_save_evidence(const RunningJob *job, const char *what, GBytes *bytes)
{
    g_autoptr(GBytes) owned = bytes;
    g_autoptr(GError) error = NULL;
    char *digest = owned != NULL ? job->port->put_blob(job->port->data, owned, &error) : NULL;
    if (error != NULL)
        job_notice(job, "A %s was not kept: %s.", what, error->message);
    return digest;
}

GBytes *session_take_screenshot(const Session *session, GError **error)
{
    g_autofree const char **covered = sightings_list(session->job->sightings);
    return session->driver->ops->screenshot(session->driver, covered,
                                            deadline_in_ms(SCREENSHOT_TIMEOUT_MS), error);
}

char *session_save_screenshot(const Session *session)
{
    g_autoptr(GError) error = NULL;
    GBytes *png = session_take_screenshot(session, &error);
    return job_save_evidence(session->job, "screenshot", png);
}

char *job_save_screen(const RunningJob *job, const PbScreen *screen)
{
    g_autoptr(PbScreen) masked = job_masked_copy(job, screen);
    return job_save_evidence(job, "Screen", message_pack(masked));
}
