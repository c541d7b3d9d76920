/* The options of `run` that say how a run is queued. */
#pragma once

#include "cli/client/connection.h"

#define DEFAULT_ORPHAN_TIMEOUT_MS (2 * 60 * 1000)

extern const GOptionEntry queueing_options[];

/* Puts them in @plan's header, and warns of a target that a remote fleet cannot reach. */
gboolean queueing_apply(PbSubmitRequest *plan, GError **error);

/* Returns: TRUE, having printed the run's ID, if the submitter is not to wait for it. */
gboolean queueing_leaves_run(const PbRun *run);

/* Reads an option such as "10m", unless @text is NULL. */
gboolean duration_option(const char *option, const char *text, gint64 *duration_ms, GError **error);
