/* Where one clause may end and the next begin, as far as the words alone can tell. */
#pragma once

#include "agent/resolve/english/lexicon.h"

/* Takes "and then the user" and its like off the front. */
void span_skip_openers(Span *span);

/* Whether a clause could end just before @token: at a comma, a stop, "and" or "then". */
gboolean is_boundary(const Token *token, Span sentence);
/* The same, where what follows plainly starts a clause. */
gboolean is_hard_boundary(const Token *token, Span sentence);
/* Returns: @span up to its first hard boundary. */
Span span_until_hard_boundary(Span span);

/* Returns: (transfer full): the Spans of "A, B and C"; just @span if it is no list. */
GArray *span_split_list(Span span);

/* Reads the words of a value: `exactly "x"`, `the text "x"` or `4 Mill Road`.
 * Returns: (transfer full) (nullable): NULL if they are more than a value. */
char *span_value(Span span);
