/* Carries out one action, once, with a driver's primitives. */
#pragma once

#include "agent/runner/job/session.h"

/* After QA_ERROR_ABORTED nothing was delivered. @answer is set for VERB_INSPECT. */
gboolean action_perform(Session *session, const PbAction *action, char **answer, gint64 deadline_us,
                        GError **error);
