/* Servers of one protocol differ in what they accept, and only their refusals tell how. */
#pragma once

#include "proto/message.h"

typedef enum {
    LIMIT_USUAL,
    LIMIT_RENAMED, /* OpenAI's reasoning models know it only as max_completion_tokens. */
    LIMIT_MODEST,  /* The server's context is smaller than the usual limit. */
} AnswerLimit;

typedef struct {
    AnswerLimit limit;
    gboolean needs_tool; /* A server of Anthropic's protocol that has no structured output. */
} Dialect;

/* The one that last worked with @model, in this process. */
Dialect dialect_of(const PbModel *model);
void dialect_remember(const PbModel *model, Dialect dialect);

/* Returns: FALSE if @refusal suggests no other that is still to be tried. */
gboolean dialect_adapt(Dialect *dialect, const char *refusal);
