/* What may be done, once, to bring a missing thing up. None of it changes anything of the app's. */
#pragma once

#include "agent/resolve/ground/miss.h"
#include "agent/resolve/plan/scrolling.h"

/* What a clause has tried so far. */
typedef struct {
    guint64 opened, hovered;
    Sweep sweep;
} Detours;

/* A check may only scroll, and open the view that it names.
 * Returns: (transfer full) (nullable) */
PbAction *detour_for(Detours *detours, Finder *finder, const Miss *miss, gboolean is_check);

/* Closes a list that an earlier step left open, if it is in the way of @task.
 * Returns: (transfer full) (nullable) */
PbAction *detour_to_tidy(Finder *finder, guint64 left_open, const Task *task);
