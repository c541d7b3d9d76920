/* Writes text so that YAML reads it back as itself. */
#pragma once

#include <glib.h>

typedef enum {
    QUOTES_NONE,
    QUOTES_SINGLE,
    QUOTES_DOUBLE,
} Quotes;

/* Returns: (transfer full): one line, in the lightest quotes from @least on that keep it whole.
 * Inside […] or {…}, ask for some. */
char *yaml_spell(const char *text, Quotes least);
