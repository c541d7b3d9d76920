/* Going through a list that draws only the items near its window. */
#pragma once

#include "agent/resolve/plan/intent.h"

typedef struct {
    gboolean has_begun; /* It has been at the top. */
    int moves;
} Sweep;

/* Returns: (transfer full) (nullable): the next scroll, or NULL once the end has been seen. */
PbAction *sweep_next(Sweep *sweep, Outline *outline, const Thing *collection);
/* Returns: (transfer full) */
PbAction *sweep_to_end(Outline *outline, const Thing *collection, gboolean last);
/* Whether it gave up before the end. */
gboolean sweep_is_spent(const Sweep *sweep);
