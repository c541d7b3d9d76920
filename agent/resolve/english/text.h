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

/* Whether two words differ at most as singular and plural. */
gboolean word_same_noun(const char *a, const char *b);
/* Whether @word is a form of the @length bytes of @verb: clicks, clicked, clicking. */
gboolean word_is_form_of(const char *word, const char *verb, gsize length);
/* The first letter of any verb that @word is a form of: "g" for "went". */
char word_verb_initial(const char *word);
/* Whether some word of @key is the same noun as @word. */
gboolean key_has_noun(const char *key, const char *word);

/* Reads text that holds exactly one number, such as "$1,200.50" or "5 items".
 * @unit, which may be NULL, gets the folded rest. */
gboolean text_read_amount(const char *text, double *amount, char **unit);

/* Whether @part is all that stands between two separators of @text, as "Live" is in "/api - Live".
 */
gboolean text_has_part(const char *text, const char *part);

/* Whether @found is the whole value @expected: in any case, and for a number by its amount and any
 * unit that @expected states. */
gboolean text_is_value(const char *found, const char *expected);
