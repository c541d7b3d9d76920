/* The sign-in that a session starts from, or leaves behind. */
#pragma once

#include "agent/runner/job/session.h"

/* Makes the job's own state the session's, and has its values masked. */
void auth_state_take_over(Session *session);

/* Saves the browser's state, which becomes the session's.
 * Returns: (transfer full): the state as it should be kept, for the target's usual origin. */
PbAuthState *auth_state_capture(Session *session, GError **error);

/* Stores @state so that only the job's submitter can read it.
 * Returns: (transfer full): the digest; "" if the submitter gave no key. */
char *auth_state_seal(Session *session, const PbAuthState *state, GError **error);
