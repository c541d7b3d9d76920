/* What a clause speaks of, whatever its grammar. */
#pragma once

#include "agent/resolve/ground/finder.h"
#include "agent/resolve/parse/tokens.h"

/* Words that belong together: a name, or one of the page's own texts. */
typedef struct {
    char *text;
    gboolean is_name;  /* Quoted, a figure, or with a capital. No suggestion may lose it. */
    gboolean is_label; /* Of a column, or loosely of a field, and so no datum. */
    gboolean is_of_item;
    const Thing *column;
} Mention;

typedef struct {
    Span span;
    GPtrArray *words; /* Those that carry meaning, in canonical form. */
    GArray *mentions;
    Kinds kinds; /* Of the nouns such as "checkbox" that it has. */
    guint quotations, denials;
} Gleaning;

#define MENTION_AT(gleaning, i) (&g_array_index((gleaning)->mentions, Mention, i))

Gleaning glean(Finder *finder, Span span);
void gleaning_clear(Gleaning *gleaning);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Gleaning, gleaning_clear)

/* How many of the clause's words @text has, in any form. */
int gleaning_shared(const Gleaning *gleaning, const char *text);
/* How many telling words @text has that the clause lacks. */
int gleaning_unsaid(const Gleaning *gleaning, const char *text);

/* Returns: (transfer full): the texts of the names and data that @text lacks. They are still the
 * Gleaning's. */
GPtrArray *gleaning_data_apart_from(const Gleaning *gleaning, const char *text);
gboolean gleaning_is_kept_by(const Gleaning *gleaning, const char *text);

/* Returns: (transfer full) (nullable): the first phrase of the lexicon's @list, as it is written.
 */
char *gleaning_phrase(const Gleaning *gleaning, const char *list);
