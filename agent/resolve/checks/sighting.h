/* Looks for one subject, such as `invoice "March"` or "an error", in the context's scope. */
#pragma once

#include "agent/resolve/checks/presence.h"
#include "agent/resolve/deeds.h"

typedef struct {
    int node;
    gboolean found;
    gboolean understood; /* Not finding it means that it is not there. */
} Sighting;

Sighting sight(Context *context, Span subject, Presence presence, Sought *sought);

/* Whether the scope has @wanted as whole words. */
gboolean scope_says(const Context *context, const char *wanted, gboolean exactly,
                    Presence presence);

/* The element that @name fills, or the line of which it is one part between separators. */
int find_whole_text(const View *view, Region region, const char *name, gboolean exactly);

/* Returns: (nullable): the name that "it" or "the invoice" stands for. */
const char *remembered_name(const Context *context, Span subject);
