/* What each of the lexicon's "kinds" means in an outline. */
#pragma once

#include "agent/resolve/outline/kinds.h"

typedef enum {
    /* If the outline has none, there is none. */
    SORT_PROVABLE = 1 << 0,
    /* "The heading is X" means some heading. */
    SORT_ANY = 1 << 1,
    /* Words before the noun may only describe it: "the cookie banner". */
    SORT_DESCRIBED = 1 << 2,
    SORT_ITEMS = 1 << 3,
    /* Any words that it shows name it, in quotes too. */
    SORT_SAYS = 1 << 4,
    /* The noun alone could be anything. */
    SORT_NAMED = 1 << 5,
} SortTraits;

typedef struct {
    const char *word;
    Kinds first, second;
    Kinds around; /* A text names the one of these that it is in. */
    guint traits;
    guint tone;
} Sort;

const Sort *sort_named(const char *word);
