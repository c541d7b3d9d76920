/* Passes a person's input on to the page, and writes down what they mean by it. */
#pragma once

#include "agent/runner/live/notebook.h"

typedef struct {
    Notebook notebook;
    /* The button that is down, and the press before it. */
    Spot press, last_press;
    Point pressed_at;
    gboolean last_is_step;
} Scribe;

void scribe_clear(Scribe *scribe);

gboolean scribe_follow_pointer(Scribe *scribe, const PbInput *input, GError **error);
/* In scribe_keys.c. */
gboolean scribe_follow_keys(Notebook *notebook, const PbInput *input, GError **error);
