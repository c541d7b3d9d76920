/* Pictures and Screens that are kept as evidence. */
#pragma once

#include "agent/runner/state/session.h"

/* Returns: (transfer full): a PNG in which the job's secrets are covered. Look first, since that
 * is how their other forms are found. */
GBytes *session_take_screenshot(const Session *session, GError **error);

/* Return: (transfer full) (nullable): the digest of the stored evidence. */
char *session_save_screenshot(const Session *session);
char *job_save_screen(const RunningJob *job, const PbScreen *screen);
/* Takes @bytes, which may be NULL, and must be masked already. */
char *job_save_evidence(const RunningJob *job, const char *what, GBytes *bytes);
