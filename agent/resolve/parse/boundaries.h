/* Where a clause may end. */
#pragma once

#include "agent/resolve/parse/tokens.h"

typedef enum {
    BOUNDARY_NONE,
    BOUNDARY_WEAK,   /* An "and" or a comma, which a value may also hold. */
    BOUNDARY_STRONG, /* A verb follows, so only a label that the page has runs over it. */
    BOUNDARY_FINAL,  /* The end of a line, or of the step. */
} Boundary;

/* Of the place before the first token of @rest. */
Boundary boundary_at(Span rest);

/* Takes the punctuation and the connecting words that stand before a clause. */
void span_skip_connectors(Span *span);

/* Returns: @span up to its first boundary that is at least @least. */
Span span_until_boundary(Span span, Boundary least);
