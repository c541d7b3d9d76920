/* Comparing what a tester wrote with what a page shows. */
#pragma once

#include <glib.h>

/* These return: (transfer full) */

/* Unicode, quotes and white space normalised; line breaks become spaces. */
char *text_tidy(const char *text, gssize length);
/* Tidy, and without case. */
char *text_fold(const char *text, gssize length);
/* Folded, and without the punctuation that a label may or may not have. */
char *text_key(const char *text, gssize length);
/* The key of an identifier such as "firstName" or "btn-save". */
char *text_identifier_key(const char *identifier);
/* In quotes, and cut short if long. */
char *text_quote(const char *text);

/* Finds @needle as whole words, and numbers whole with their sign: 5 is not in 15, -5 or 5.5.
 * Both are tidy, folded or keys. Returns: (nullable) */
const char *text_find_words(const char *haystack, const char *needle);
const char *text_find_words_from(const char *haystack, const char *from, const char *needle);

/* Whether two words differ at most as singular and plural. */
gboolean word_same_noun(const char *a, const char *b);
/* Returns: (transfer full) */
char *word_singular(const char *word);
/* Whether some word of @key is the same noun as @word. */
gboolean key_has_noun(const char *key, const char *word);

/* Whether a key is one of @choices, which are separated by "|", with "_" for a space. */
gboolean key_is(const char *key, const char *choices);

/* A file's name or an address, in which dots and dashes do not part words. */
gboolean text_is_identifier(const char *text);

/* Whether it has a letter or a digit. */
gboolean text_has_words(const char *text);
gboolean text_same_but_for_spaces(const char *a, const char *b);
