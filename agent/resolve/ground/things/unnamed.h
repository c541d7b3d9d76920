/* What a kind means when it is said with no name: "the table", "an error". */
#pragma once

#include "agent/resolve/ground/finder.h"
#include "agent/resolve/ground/things/kinds.h"

void find_of_sort(Finder *finder, const Sort *sort, Found *found);

/* Returns: TIER_TRACE if it may have the tone, and more if it has another. */
int fit_of_tone(const Outline *outline, const Thing *message, guint tone, gboolean is_quoted);
