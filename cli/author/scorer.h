/* The bdd-quality-scorer: a card from the counts of the phases that ran.
 *
 * The counts are a JSON object: entries and processed; discovered and validated, if a page was
 * explored; cases and covered; tests and passed; failures and fixed, if healing ran; and the flags
 * missingOutput, neverStarted and aborted. */
#pragma once

#include "common/json.h"

/* Adds to @counts what one TestProof, as JSON, says. */
void scorer_count_proof(json_t *counts, const json_t *test);

/* Each returns: (transfer full) */
json_t *scorer_card(const json_t *counts);
char *scorer_text(const json_t *card);
char *scorer_html(const json_t *card);
