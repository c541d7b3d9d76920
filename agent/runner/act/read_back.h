/* Whether a field kept what was typed into it. */
#pragma once

#include <glib.h>

typedef enum {
    READ_WHOLE = 0,
    READ_APPENDED = 1 << 0,  /* Only the end of the field was typed. */
    READ_FORMATTED = 1 << 1, /* The editor has turned Markdown's marks into formatting. */
    READ_DRAWN = 1 << 2,     /* The editor may show only the last lines of a long text. */
} ReadBack;

/* A field may change case and add punctuation. It may drop only what groups a number or a code. */
gboolean read_back_agrees(const char *typed, const char *found, ReadBack how);
