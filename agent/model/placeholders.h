/* The values of one run, and what stands for them in a cache entry. Pure. */
#pragma once

#include <glib.h>

typedef struct Placeholders Placeholders;

/* Starts with {{1}}, {{2}} and so on for the values in the sentence @clause, which it borrows.
 * Returns: (transfer full) */
Placeholders *placeholders_new(const char *clause);
void placeholders_free(Placeholders *placeholders);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Placeholders, placeholders_free)

void placeholders_add(Placeholders *placeholders, const char *placeholder, const char *value);

/* Each returns: (transfer full) */

/* The clause, as it would read on any run. */
char *placeholders_outline(const Placeholders *placeholders);
/* @text with a placeholder wherever it has a value as whole words. */
char *placeholders_blank(const Placeholders *placeholders, const char *text);
char *placeholders_fill(const Placeholders *placeholders, const char *text);
