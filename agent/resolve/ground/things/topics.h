/* Items that a tester describes, by some words of their titles, and does not name. */
#pragma once

#include "agent/resolve/ground/finder.h"

/* "The issue about closed stations": its title has each of @words.
 * Returns: (nullable): that title. */
Thing *title_about(const Outline *outline, const Thing *item, const char *words, guint least_words);

/* "The app freeze issue". */
void add_by_topic(Finder *finder, const PbRef *ref, Found *found);
/* "The trowel" is the Hand Trowel. */
void add_by_head_noun(Finder *finder, const PbWords *name, Found *found);
/* It is not the Trowel Holder. */
gboolean only_qualifies(const Outline *outline, const Thing *text, const PbWords *name);
