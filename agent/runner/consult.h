/* Asks the test's model about a clause that the built-in tier declined. */
#pragma once

#include "agent/runner/session.h"

/* Sets @sentences to what must be done or confirmed. Returns: (transfer full): NULL on success. */
PbFailure *consult_model(Session *session, const Declined *declined, const PbScreen *screen,
                         gint64 deadline_us, GStrv *sentences);

/* Sets @value to text that the page really shows. Returns: (transfer full): NULL on success. */
PbFailure *consult_for_value(Session *session, const char *description, char **value);
