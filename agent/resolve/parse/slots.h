/* The slots of a rule that no list can fill: labels, values, numbers, keys and addresses. */
#pragma once

#include "agent/resolve/parse/boundaries.h"
#include "proto/message.h"

/* What is asked again and again of each token. */
typedef struct {
    Boundary boundary;
    gboolean is_structure, is_kind;
    gboolean opens; /* A sentence starts with it, so its capital means nothing. */
} TokenFacts;

typedef struct {
    const char *name;
    int most_tokens;
    /* @facts start at the first token.
     * Returns: (transfer full) (nullable): the text that it stands for, if it fits. */
    char *(*read)(Span span, const TokenFacts *facts);
} OpenSlot;

/* Returns: (nullable) */
const OpenSlot *open_slot_named(const char *name);

TokenFacts token_facts(Span rest, gboolean opens);
/* Fills in all but the text. */
void words_describe(PbWords *words, Span span, const TokenFacts *facts);

/* Returns: (transfer full) (nullable): "Control+k" for "ctrl + K". */
char *key_chord_of(const char *text);
