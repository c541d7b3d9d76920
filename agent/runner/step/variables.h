/* Values for {{env:}}. Lowest first: the env file, the suite's setup hooks, --var, what earlier
 * members of the suite captured, and what the test itself sets. */
#pragma once

#include "agent/runner/job/session.h"

/* Forgets what was set for one test only. */
void variables_reset(Session *session);

/* @source is "hook" or "capture". A @lasting value also reaches later members of the suite. */
void variables_set(Session *session, const char *name, const char *value, const char *source,
                   gboolean lasting);

/* Returns: (transfer full): @text with the target's origin in place of the one that it replaces. */
char *variables_move_origin(const Session *session, const char *text);
