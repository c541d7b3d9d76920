#pragma once

#include "proto/message.h"

/* Reads @step with the job's phrases, and no page. Sets @needs_label if it has no verb that we
 * know, so that only a page can tell.
 * Returns: (transfer full) (nullable): why only a model could run it. */
char *step_need_of_model(const char *step, const PbJob *job, gboolean *needs_label);
