/* Noun phrases that may be read as a thing. None has been verified. */
#pragma once

#include "agent/resolve/say/rehearsal.h"

/* Returns: (transfer full): strings, from the plainest and steadiest to @selector, which may be
 * NULL. */
GPtrArray *names_of(Wording *page, const Thing *thing, const char *selector);
/* The same, of which each has @key, a text of @thing or of the item that it is in. */
GPtrArray *names_by_key(Wording *page, const Thing *thing, const char *key);
/* Returns: (transfer none): as Proposal.kind, for a sentence that has one of those. */
const char *names_kind(const char *name);

/* Returns: (transfer full): texts that a row, card or item may be known by, best first. None is
 * part of @except, which may be NULL. */
GPtrArray *item_keys(const Outline *outline, const Thing *item, const Thing *except);
/* Returns: (transfer full): such as `the row for "Noor"`. */
char *item_name(const Thing *item, const char *key);
/* Returns: (transfer full): @label, with quotes unless it needs none. */
char *say_label(const char *label);

/* Returns: (transfer full) (nullable): @text on one line, if it has words and is fit to quote. */
char *quotable(const char *text);
/* Whether it has no time, date or generated identifier, which the next run would not show. */
gboolean text_is_steady(const char *text);
/* Returns: (transfer full) (nullable): if @text has numbers, its longest stretch without. */
char *text_without_numbers(const char *text);
