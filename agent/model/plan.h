/* What a model is told about a clause, and what its answer may say. Pure.
 *
 * An answer picks from a few verbs and fills in their values. It becomes plain sentences, which
 * the built-in tier resolves on the page as it would a user's. */
#pragma once

#include "agent/resolve/resolve.h"

const char *plan_instructions(gboolean is_check);
/* Returns: (transfer full) */
json_t *plan_schema(gboolean is_check);
/* Returns: (transfer full): a line for each control and text. */
char *plan_describe_screen(const PbScreen *screen);

/* Returns: (transfer full): the answer's sentences, or NULL if it is malformed. */
GStrv plan_sentences(const json_t *answer, gboolean is_check);

/* Returns: (transfer full) (nullable): a quotation, variable or number of @clause that
 * @sentences leave out. */
char *plan_find_omission(const char *clause, char *const *sentences);
