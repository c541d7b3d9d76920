/* A project's own words for an element of one kind of page. */
#pragma once

#include "agent/resolve/ground/finder.h"

/* Returns: (transfer none): what @ref means if it is a term of this page, and otherwise @found. */
const Found *ground_term(Finder *finder, const PbRef *ref, const Found *found);

/* Returns: (transfer full): as in Term.words. */
char *term_key(const char *words);

/* Returns: (transfer full): NULL if nothing but its position tells @node from others. */
PbTerm *term_for(const Outline *outline, int node, const char *words);
/* Returns: NO_NODE unless exactly one element fits. */
int term_find(const Outline *outline, const PbTerm *term);
