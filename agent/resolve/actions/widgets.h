/* Gives a control a value, whatever sort it is, and reads the value back. */
#pragma once

#include "agent/resolve/intent.h"

/* These return: (transfer full) (nullable): NULL after recording why it cannot be done. */

/* @choosing says that the value is to be picked from what the control offers. */
Intent *widget_set(Context *context, int node, const char *value, gboolean choosing);
Intent *widget_toggle(Context *context, int node, PbToggle wanted);
Intent *widget_expand(Context *context, int node, PbToggle wanted);
/* Chooses an option, a radio button or a checkbox. */
Intent *widget_choose(Context *context, int node);
/* Types @start, then picks the first suggestion that has it and @end at its ends. */
Intent *widget_suggest(Context *context, int node, const char *start, const char *end);
/* Opens each of @labels in turn, starting at @node, and presses the last. Takes @labels. */
Intent *widget_follow_path(Context *context, int node, GStrv labels);

/* Returns: (transfer full): what a user would say that the control holds. */
char *widget_value(const View *view, int node);
