/* The lists in grammar/NAME.lexicon. A list maps each of its phrases to a value. */
#pragma once

#include <glib.h>

/* In words. */
#define LONGEST_PHRASE 7

/* Returns: (transfer none) (nullable): @phrase's value in @list; "" if the list gives none. */
const char *lexicon_value(const char *list, const char *phrase);
gboolean lexicon_has(const char *list, const char *phrase);
/* Whether a word of @key, or two in a row, is in @list. */
gboolean lexicon_has_any(const char *list, const char *key);

/* Returns: (transfer none): of phrase to value. The list must exist. */
GHashTable *lexicon_list(const char *list);

/* Calls @take with each line of the grammar's files with that suffix, but for comments. */
void grammar_each_line(const char *suffix, void (*take)(char *line, gpointer data), gpointer data);
