/* A Ref to the things that it may mean. */
#pragma once

#include "agent/resolve/ground/finder.h"

/* @want matters only to an ordinal. Returns: (transfer none) */
const Found *ground_ref(Finder *finder, const PbRef *ref, Want want);

/* The same, narrowed to @place unless that is NULL. */
const Found *ground_ref_in(Finder *finder, const PbRef *ref, Want want, PbRelation relation,
                           const PbRef *place);

const Found *ground_narrow(Finder *finder, const Found *found, PbRelation relation,
                           const PbRef *anchor);

/* For words that are known to be a label. */
const Found *ground_label(Finder *finder, const PbWords *label);
