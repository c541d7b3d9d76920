/* A run in few enough words for a model to read on every turn. */
#pragma once

#include "proto/message.h"

/* Returns: (transfer full): its counts, what is running, and its failures grouped by cause. */
json_t *digest_run(const PbRunReport *report);
