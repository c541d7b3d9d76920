/* What is known while clauses are grounded in one look. */
#pragma once

#include "agent/resolve/ground/match.h"
#include "agent/resolve/memory.h"

typedef struct NameIndex NameIndex;

typedef struct {
    Outline *outline;
    const Memory *memory;
    /* The answers so far to VERB_INSPECT "css", by selector. */
    GHashTable *css_answers;
    const char *css_wanted; /* A selector that has none yet. */

    NameIndex *names;
    GHashTable *memo;
    GPtrArray *kept;
} Finder;

/* Borrows its arguments. */
Finder finder_new(Outline *outline, const Memory *memory, GHashTable *css_answers);
void finder_clear(Finder *finder);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Finder, finder_clear)

/* Return: (transfer none): they last as long as the finder. */
Found *found_new(Finder *finder);
/* With all but the matches of @model. */
Found *found_like(Finder *finder, const Found *model);
const PbWords *finder_words(Finder *finder, const char *text, gboolean quoted);

/* Adds @match, as being of @thing, unless that is NULL. */
void found_add(Found *found, Match match, Thing *thing, Tier tier, int misfit);

/* The best matches of a Found. */
typedef struct {
    GArray *matches; /* In the page's order. Owned by the finder. */
    Rank rank;
    gboolean has_trace;
    const Thing *trace; /* The first thing that is only like what was sought. May be NULL. */
    Thing *collection;  /* That items were counted in. */
    const Found *found;
} Choice;

Choice choose(Finder *finder, const Found *found, Want want);

static inline Thing *choice_thing(const Choice *choice, guint index)
{
    return MATCH_AT(choice->matches, index)->thing;
}

/* Whether it is certain that there is none. */
gboolean choice_is_absent(const Choice *choice);
