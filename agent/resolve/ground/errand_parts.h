/* The parts of a page that an errand names. */
#pragma once

#include "agent/resolve/resolve.h"

/* Adds to @found the Node.ref of each thing that @ref means. @css_answers is as in Finder.
 * Returns: (transfer full) (nullable): a selector that must be answered there first. */
char *errand_part_find(const PbScreen *screen, const Memory *memory, const PbRef *ref,
                       GHashTable *css_answers, GArray *found);
