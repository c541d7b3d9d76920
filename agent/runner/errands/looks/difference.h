/* Where two pictures differ, as an eye would tell. */
#pragma once

#include "agent/runner/errands/looks/picture.h"

typedef struct {
    const Picture *before, *after;
    int width, height; /* Of the two together. */
    guint8 *marks;     /* For each pixel. */
    gsize count;       /* Of those that differ. */
    gsize compared;
} Difference;

/* Borrows both. What both ignore is left out, however its size has changed. */
Difference difference_find(const Picture *before, const Picture *after);
void difference_clear(Difference *difference);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Difference, difference_clear)

/* Returns: the least area that holds every differing pixel of @area; its width is 0 for none. */
Area difference_within(const Difference *difference, Area area);

/* Returns: (transfer full): the newer picture, faded, with what differs in red. */
Picture *difference_draw(const Difference *difference);
