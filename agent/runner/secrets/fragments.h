/* The parts of secrets that are long enough to give them away, in any case. */
#pragma once

#include <glib.h>

typedef struct Fragments Fragments;

Fragments *fragments_new(void);
void fragments_free(Fragments *fragments);

void fragments_add(Fragments *fragments, const char *secret);
/* Forgets those that @text holds. */
void fragments_remove(Fragments *fragments, const char *text);

/* Returns: the length of the one that starts at @at, or 0. Longer parts are several that overlap.
 */
gsize fragments_match(const Fragments *fragments, const char *at);
