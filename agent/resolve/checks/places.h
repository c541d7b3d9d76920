/* The place that a claim or an opening phrase is confined to: "in the Paid view". */
#pragma once

#include "agent/resolve/intent.h"

/* Sets @region and @node, and returns NULL. Otherwise returns (transfer full) a verdict: a view
 * to open first, or why there is no such place. */
Intent *place_find(Context *context, Span phrase, Region *region, int *node);

/* Whether the page or view that @words name is the one that is shown. */
gboolean place_is_current(Context *context, Span words);
/* Whether anything seen in this test has been called so. */
gboolean place_is_known(const Context *context, Span words);

/* The row, card or section of the one thing that @anchor names. */
gboolean place_around(Context *context, Span anchor, Region *region);

/* Of the Matches for "the heading", keeps those that head the page or its dialog. */
void keep_main_headings(const View *view, GArray *headings);
