/* The easiest question for a model: which of these elements do some words mean? Pure. */
#pragma once

#include "agent/resolve/choices.h"

/* What is answered, if it is not the index of a candidate. */
enum {
    VOTE_NONE = -1,
    VOTE_PAGE = -2, /* It wants to see the whole page, and plan. */
};

/* Each returns: (transfer full). A claim's ballot leaves out what is claimed, which would draw the
 * choice to whatever bears it out. */
char *ballot_instructions(const char *rules);
char *ballot_prompt(const char *background, const char *task, const Choices *choices,
                    gboolean reversed);
json_t *ballot_schema(const Choices *choices);

int ballot_read(const Choices *choices, gboolean reversed, const json_t *answer);
