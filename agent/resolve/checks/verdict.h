/* What a claim comes to on one Screen. Each returns: (transfer full) */
#pragma once

#include "agent/resolve/intent.h"

/* The claim is that the page has @expected; @found says what it has. */
Intent *verdict(const Context *context, int node, gboolean holds, const char *expected,
                const char *found);

/* The claim cannot be judged here, though another look may change that. */
Intent *verdict_refused(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Something must be done before it can be judged. Takes @action. */
Intent *verdict_after(const Context *context, PbAction *action);

gboolean verdict_holds(const Intent *intent);
/* Whether it is false, as opposed to refused or not yet judged. */
gboolean verdict_is_false(const Intent *intent);
