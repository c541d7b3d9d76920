/* What the files that relate things to an anchor share. */
#pragma once

#include "agent/resolve/ground/finder.h"

#define MOST_ANCHORS 200

typedef struct {
    Finder *finder;
    const Found *base;
    const Match *anchor;
    Found *found;
    gboolean names_view;
    gboolean is_tight; /* Only their standing side by side joins the words. */
} Relating;

/* Keeps @thing, which may be NULL, as fitting no better than @match and the anchor do. */
void relating_keep(const Relating *relating, const Match *match, Thing *thing);
/* Whether it has a match that is neither loose nor a trace. */
gboolean found_is_real(const Found *found);

/* neighbours.c */
void keep_labelled(const Relating *relating);
void keep_near(const Relating *relating, const Thing *anchor);
void keep_nearest(const Relating *relating, const Thing *anchor, PbRelation relation);

/* contents.c. For RELATION_WITH and those after it. */
void relate_by_content(Relating *relating, PbRelation relation, const Choice *anchors,
                       const PbWords *value);
