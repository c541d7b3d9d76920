/* A project's own sentences: "sign in as {user}". */
#pragma once

#include "agent/resolve/parse/tokens.h"
#include "proto/message.h"

/* If @words start with a phrase that ends at a clause boundary, sets @end to that boundary.
 * Returns: (transfer full) (nullable): the phrase's steps, with its parameters filled in. */
GStrv phrases_expand(PbPhrase *const *phrases, gsize count, Span words, const Token **end);

/* Returns: (nullable): the phrase that is all of @words. */
const PbPhrase *phrases_find(PbPhrase *const *phrases, gsize count, Span words);

/* Returns: (transfer full): what it was read as, for the record. */
char *phrases_describe(char *const *steps);
