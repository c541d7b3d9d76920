/* Narrows things by where they are, or whose. */
#pragma once

#include "agent/resolve/ground/finder.h"

/* What may stand after the preposition. */
Want want_of_anchor(PbRelation relation);

/* No relation is that of "the basket badge". @value is for RELATION_WITH, and may be NULL. Returns:
 * (transfer none) */
Found *relate(Finder *finder, const Found *base, PbRelation relation, const Choice *anchors,
              const PbWords *value);

/* For one subject among many. Returns: (transfer none) */
Found *relate_to_thing(Finder *finder, const Found *base, PbRelation relation, Thing *anchor);

/* @side is a value of the lexicon's "sides". @place may be NULL, for the window. Returns: (transfer
 * none) */
Found *keep_side(Finder *finder, const Found *base, const char *side, const Thing *place);
