/* The sign-in that a job starts from, or leaves behind. */
#pragma once

#include "agent/runner/state/session.h"

/* Has its values masked. Returns: (transfer full): @given, for the target's present origin. */
PbAuthState *auth_state_adopt(RunningJob *job, const PbAuthState *given);

/* Makes the state that came with the job its current one, and has its values masked. */
void auth_state_take_over(RunningJob *job);

/* Saves the browser's state, which becomes the job's current one.
 * Returns: (transfer full): the state as it should be kept, for the target's usual origin. */
PbAuthState *auth_state_capture(Session *session, GError **error);

/* Stores @state so that only the job's submitter can read it.
 * Returns: (transfer full): the digest; "" if the submitter gave no key. */
char *auth_state_seal(const RunningJob *job, const PbAuthState *state, GError **error);
