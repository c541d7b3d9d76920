/* A label and its value, where both ends agree that they belong together. */
#pragma once

#include "agent/resolve/outline/things.h"

/* Returns: (transfer none) (nullable): the value that the text at @node is the label of. */
Thing *outline_pair(Outline *outline, int node);

/* For "Total: $18.50". @label is folded.
 * Returns: (transfer none) (nullable): its value, if that is on the same line. */
Thing *outline_pair_in_line(Outline *outline, const Line *line, const char *label);
