/* Claims about the state of a control. */
#pragma once

#include "agent/resolve/intent.h"

/* @state is the words after "is": "disabled", "checked". Each returns: (transfer full) (nullable):
 * NULL if those are no state, or none that the subject can have. */
Intent *state_check(Context *context, Span subject, Span state, gboolean negated);
/* The same for a known element. @word is a key. */
Intent *state_check_node(Context *context, int node, const char *word);

/* @words are such as `aria-expanded="true"` or `the placeholder "Search"`. */
Intent *attribute_check(Context *context, Span subject, Span words, gboolean negated);
