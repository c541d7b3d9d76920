/* One try's trace: the page before and after each action, and its requests in full. It stays in
 * memory until the try ends, when all that must be masked in it is known. */
#pragma once

#include "agent/runner/state/session.h"

typedef struct Trace Trace;

/* Borrows @session, which need not be open yet. */
Trace *trace_new(const Session *session);
void trace_free(Trace *trace);

/* These accept a NULL @trace. */

/* Goes on in another user's @session. */
void trace_follow(Trace *trace, const Session *session);
/* The runner has looked at the page. */
void trace_see(Trace *trace);
/* @action has placeholders for secrets. */
void trace_begin_action(Trace *trace, guint step_index, const PbAction *action);
void trace_end_action(Trace *trace, const GError *error);
/* The latest look shows what the step left. */
void trace_close_step(Trace *trace, guint step_index);

/* Returns: (transfer full) (nullable): gzipped JSON; NULL if the driver cannot be traced. */
GBytes *trace_finish(Trace *trace, gboolean with_requests);
