/* Whether a message says, in its own words, what a tester reports it to say. */
#pragma once

#include <glib.h>

#define MOST_LINES_RETOLD 2000

/* @text has every word of @report that carries meaning, in any form, its names and numbers in the
 * same order, and a "not" or a "will" only if @report has one. */
gboolean text_gives_gist(const char *text, const char *report);

/* The same for a line that nothing marks as a message, which must also tell of no other deed. */
gboolean text_is_retold(const char *text, const char *report, guint least_words);

/* Whether they have a word in common that carries meaning. */
gboolean texts_share_a_word(const char *a, const char *b);
