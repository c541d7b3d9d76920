/* Carries out one action, once, with a driver's primitives. */
#pragma once

#include "agent/runner/state/running_test.h"

/* @masker tells which text is secret. After QA_ERROR_ABORTED nothing was delivered. @answer is set
 * for VERB_INSPECT. */
gboolean action_perform(RunningTest *test, const Masker *masker, const PbAction *action,
                        char **answer, gint64 deadline_us, GError **error);

/* Gives the browser the cookies that responses have set. */
gboolean test_give_cookies(RunningTest *test, GError **error);
