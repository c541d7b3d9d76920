/* Finds what has a name, in tiers: things, texts, and what those texts label or head. */
#pragma once

#include "agent/resolve/ground/finder.h"

NameIndex *name_index_new(Outline *outline);
void name_index_free(NameIndex *index);

/* Return: (transfer none): they last as long as the index. */
const GArray *names_find(NameIndex *index, const PbWords *words);
const PbWords *name_index_words(NameIndex *index, const char *text, gboolean quoted);

/* Returns: TIER_TRACE if @words are not a name of @thing. */
Tier name_fit(const Thing *thing, const PbWords *words);

/* Returns: (transfer full): the key of @text in the singular, with one word for each meaning, and
 * no articles. */
char *canonical_key(const char *text);
/* Whether each word of @words is in @text. */
gboolean text_mentions(const char *text, const char *words);
