/* A session's browser or device, when a remote supplies it. It is never kept warm. */
#pragma once

#include "agent/runner/state/session.h"

/* Sets Session.driver, or @failure (transfer full). A vendor's queue has a limit of its own, so
 * @test_deadline_us moves on by the time that this takes. */
gboolean remote_browser_open(Session *session, gint64 *test_deadline_us, PbFailure **failure);

/* Gives each member of a suite, and not only its first, the link to the session. */
void remote_browser_begin_test(Session *session);

/* If the remote has taken the session away, that replaces @failure, which may point to NULL. */
void remote_browser_check(Session *session, PbFailure **failure);

/* Releases the session, if there is one, as having ended with @result. */
void remote_browser_release(Session *session, const PbTestResult *result);

/* Tells the remote how the job went, and releases the session, if there is one. */
void remote_browser_close(Session *session, const PbAttemptFinished *finished);
