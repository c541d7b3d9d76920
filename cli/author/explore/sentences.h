/* Turns a case, as its author wrote it, into the sentences to run. */
#pragma once

#include "proto/message.h"

/* In the sentence that counts before a case acts, and the one that compares afterwards. */
#define BASELINE_SUFFIX "_BEFORE"

/* Fills in Case.performed, with no deeds yet. @keys are those of the values that earlier cases of
 * its chain generate, and it adds its own.
 * Returns: FALSE, with Case.problem set, if it cannot be run as written. */
gboolean sentences_prepare(PbCase *test, GPtrArray *keys, gboolean signed_in);

/* Returns: (transfer none) */
PbPerformed *sentences_add(PbCase *test, const char *keyword, const char *text);

gboolean sentence_is_check(const char *text);

/* Whether it was seen to pass, or at least has a locator for every step. */
gboolean case_is_ready(const PbCase *test);
/* Whether a precondition says so. */
gboolean case_starts_signed_out(const PbCase *test);
/* Whether it goes on from the page and the data that another case left. */
gboolean case_is_chained(const PbCase *test);
