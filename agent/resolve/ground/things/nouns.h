/* What an application calls its items: "invoice" in "3 invoices" and in `invoice "March"`. */
#pragma once

#include "agent/resolve/ground/finder.h"

/* @found is for the rest of the head. Returns: (transfer none) */
Found *narrow_by_noun(Finder *finder, const PbRef *ref, Found *found);

/* Whether each of @words is in the thing, its markup, or the title of something around it. */
gboolean surroundings_mention(Finder *finder, const Thing *thing, const char *words);

/* Whether a search box says what it searches, and that is not @words, which may be NULL. */
gboolean search_is_of_other_things(const Thing *box, const char *words);

/* Returns: (nullable): @place if it is a message that says @report in its own words, else a line of
 * it that does. */
const Thing *find_retelling(Outline *outline, const Thing *place, const char *report);

/* Whether any items in @place would have been found: it has a collection, says that it is empty,
 * or shows next to nothing. */
gboolean place_shows_its_items(const Outline *outline, const Thing *place);

/* Returns: (nullable): the nearest heading before it whose section holds it. */
const Thing *title_over(Outline *outline, const Thing *thing);
