/* Small operations on the sentences of test cases. Patterns are regular expressions, in any case.
 */
#pragma once

#include <glib.h>

gboolean text_matches(const char *text, const char *pattern);

/* The rest return: (transfer full) */

/* The first group that took part, or NULL if there is no match. */
char *text_group(const char *text, const char *pattern);
/* @replacement is taken literally. */
char *text_replace(const char *text, const char *pattern, const char *replacement);

/* Every run of white space or control characters becomes one space, and none at the ends. */
char *text_line(const char *text);
/* Its letters and digits in lower case, with @joint between words. */
char *text_slug(const char *text, char joint);
/* For a cell of a Markdown or Gherkin table. */
char *text_cell(const char *text);

/* Splits at line breaks, list numbers and semicolons, but not inside quotes; with @sentences also
 * after a full stop. Bullets and numbers are dropped. */
GStrv text_split_steps(const char *text, gboolean sentences);
