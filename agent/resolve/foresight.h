/* Tells from a clause's words alone that no page would make it readable without a model. */
#pragma once

#include "agent/resolve/english/words.h"

/* Matching patterns against a clause of more words would take too long. */
#define LONGEST_OUTLINED 120

/* @place is the sentence's "In …," or "For …,", and may be empty.
 * Returns: (transfer full) (nullable): why, as a sentence. */
char *foresee_model(Span words, Span place, gboolean is_check);
