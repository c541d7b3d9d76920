/* A device describes only the rows that are in view, which some claims cannot be judged by. */
#pragma once

#include "agent/resolve/evaluate/verdict.h"

typedef enum {
    NO_ROWS_MISSING,
    ROWS_TO_SCROLL_THROUGH,
    ROWS_OUT_OF_REACH,
} MissingRows;

/* Whether rows that @outline lacks could overturn @verdict. */
MissingRows missing_rows(const Outline *outline, const Case *grounded, const Verdict *verdict);
