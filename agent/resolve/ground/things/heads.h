/* Grounds the head of a Ref: a name, a kind, a noun, a pronoun or a selector. */
#pragma once

#include "agent/resolve/ground/finder.h"

/* Returns: (transfer none) */
Found *ground_head(Finder *finder, const PbRef *ref);
