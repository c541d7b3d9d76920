/* Says things, claims and instructions back in plain English. Each returns: (transfer full) */
#pragma once

#include "agent/resolve/ground/claims/claims.h"
#include "agent/resolve/ground/tasks/tasks.h"

/* (nullable): the shortest noun phrase that is read back as @thing and nothing else. */
char *say_thing(Finder *finder, const Thing *thing);

typedef struct {
    const char *sentence; /* That the form's Refs point into. */
    Finder *finder;       /* NULL without a page: then a Ref is said as it was written. */
    gboolean expects;     /* "X to be shown", in place of "X is shown". */
} Saying;

char *say_ref(const Saying *saying, const PbRef *ref);
/* @grounded is NULL without a page. */
char *say_claim(const Saying *saying, const PbClaim *claim, const Case *grounded);
/* Without a page, @task has no things. */
char *say_task(const Saying *saying, const Task *task);

/* @text in quotes that it does not hold itself. */
char *say_quoted(const char *text);
