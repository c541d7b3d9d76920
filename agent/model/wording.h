/* What the words of a clause say about how far an answer to it can be trusted or kept. Each
 * takes a sentence. */
#pragma once

#include <glib.h>

/* Returns: (transfer full): both as one key, with "Ann's" as "ann". */
char *wording_key(const char *clause, const char *more);
/* Whether that key has all the words of @text, in a row. */
gboolean wording_says(const char *key, const char *text);

/* It picks by comparing: "the newest", "the top one". */
gboolean wording_compares(const char *clause);
/* It asks for something that differs from run to run: "tomorrow", "a unique name". */
gboolean wording_is_fleeting(const char *clause);
/* What it takes depends on the page: "if", "until", "every". */
gboolean wording_branches(const char *clause);
/* It may ask for one thing to be done several times. */
gboolean wording_repeats(const char *clause);
gboolean wording_negates(const char *clause);
/* It gives a number as a bound, which the page need not show. */
gboolean wording_bounds(const char *clause);
/* It can be met by doing nothing. */
gboolean wording_is_optional(const char *clause);
