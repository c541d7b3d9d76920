/* How well some words fit a label. Every word counts on the page's side too: what the words leave
 * out of a label must be known to change nothing. */
#pragma once

#include "agent/resolve/ground/match.h"

#define LONGEST_LABEL 120
#define NO_FIT ((Tier)(TIER_TRACE + 1))

/* A text in the forms in which it is compared. */
typedef struct {
    const char *text, *key, *canonical;
} Spelling;

/* Return: (transfer full): the key in the singular, with one word for each meaning, and no
 * articles. */
char *canonical_key(const char *text);
char *canonical_of_key(const char *key);
/* Whether each word of @words is in @text. */
gboolean text_mentions(const char *text, const char *words);

/* Whether they differ only in spaces, inflection, a synonym or a decoration. */
gboolean spellings_are_near(Spelling had, Spelling said, gboolean quoted, gboolean may_count);

/* @had is a name of @thing. With no @outline, its surroundings explain nothing. */
Tier label_fit(Outline *outline, const Thing *thing, Spelling had, NameSource source, Spelling said,
               gboolean quoted);
/* Returns: TIER_TRACE if @words are not a name of @thing. */
Tier name_fit(const Thing *thing, const PbWords *words);
