/* Whether a message says, in its own words, what a tester reports it to say. */
#pragma once

#include <glib.h>

#define MOST_LINES_RETOLD 2000

/* Each clause of @report is a clause of @text, but for small words, inflection, the passive, a name
 * that it leaves out, and a circumstance at the end. */
gboolean text_gives_gist(const char *text, const char *report);

/* The same for a line that nothing marks as a message, so that @report needs @least_words. */
gboolean text_is_retold(const char *text, const char *report, guint least_words);

/* Whether @report only names a topic, as "about a title" does, and @text has each of its words. */
gboolean text_has_topic(const char *text, const char *report);

/* Whether they have a word in common that carries meaning. */
gboolean texts_share_a_word(const char *a, const char *b);

/* Whether it is a short text such as "No results". */
gboolean text_says_empty(const char *text);

/* Whether @text has each word of @report that carries meaning, in any form, and there are at least
 * @least_words of them. */
gboolean text_has_words_of(const char *text, const char *report, guint least_words);
/* The same, where @report denies nothing. */
gboolean text_is_about(const char *text, const char *report, guint least_words);
