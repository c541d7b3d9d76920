/* What the readers that end in a press have in common. */
#pragma once

#include "agent/resolve/actions/forms.h"

/* Returns: (transfer full) (nullable) */
Intent *press(Context *context, int node);

/* The control that shows and hides what @node titles or holds. */
int disclosure_of(const View *view, int node);

/* Whether "the new task" or "it" only refers to what @node works on. The noun is remembered. */
gboolean is_implied_object(Context *context, int node, Span object);
