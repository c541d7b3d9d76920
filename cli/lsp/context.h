/* Where a cursor is among a file's keys. It goes by indentation, since a file that is being typed
 * is often not YAML. */
#pragma once

#include "cli/lsp/document.h"

typedef struct {
    const Key *map;   /* Whose keys may be written here. May be NULL. */
    const Key *value; /* What the rest of the line is. May be NULL. */
    const char *list; /* The name of the innermost list around it, or "". */
    gsize start;      /* Of that key or value, in the line. */
} Context;

Context context_at(const Document *document, guint line);
