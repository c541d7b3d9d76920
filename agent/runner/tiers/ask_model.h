/* Puts one question to the test's model. Each returns: (transfer full): NULL on success. */
#pragma once

#include "agent/runner/tiers/handover.h"

/* About a fresh look. A malformed answer is a failure. The Screen is stale after. */
PbFailure *ask_model(Handover *handover, Answer *answer);

/* Sets @value to text of the page that fits @description. */
PbFailure *ask_model_for_value(RunningStep *step, const char *description, char **value);

/* A question that needs neither the page's listing nor its picture. Sets @answer. */
PbFailure *ask_model_in_words(Handover *handover, const char *instructions, const char *prompt,
                              json_t *schema, json_t **answer);
