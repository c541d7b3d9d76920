/* Claims that something is, or is not, on the page or in a part of it. */
#pragma once

#include "agent/resolve/intent.h"

typedef struct {
    gboolean absent;
    gboolean listed;  /* The subject is an item, so it matches whole. */
    gboolean single;  /* Its verb is singular, so an "and" in it makes no list. */
    gboolean as_text; /* After "says": the words are not a description or a list. */
} Presence;

/* Judges within the context's scope. @subject may be a list, and hold counts and "but not".
 * Returns: (transfer full) (nullable) */
Intent *presence_check(Context *context, Span subject, Presence presence);

/* "At least 3 rows". Returns: (transfer full) (nullable): NULL if @subject is no count. */
Intent *count_check(Context *context, Span subject, gboolean negated);

/* "The number of rows". Returns: (transfer full) (nullable): NULL if it is no such thing. */
char *count_value(Context *context, Span subject);

/* Returns: (transfer full) (nullable): a refusal if part of the page could not be read. */
Intent *refuse_if_incomplete(const Context *context);
