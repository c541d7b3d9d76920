#pragma once

#include <glib.h>

typedef enum {
    DOTENV_BY_PROGRAM,
    /* Who may or may not mean " # " after an unquoted value for a comment, so it is refused. */
    DOTENV_BY_PERSON,
} DotenvWriter;

typedef void (*DotenvEntry)(const char *name, const char *value, gpointer data);

/* Calls @entry for each NAME=value in UTF-8 @text, in order. Allows a BOM, CRLF, `export`,
 * quoted values of several lines, and a comment after a closing quote. There are no escapes and no
 * expansion. Fails at the first line that is none of these. */
gboolean dotenv_read(const char *text, gsize length, DotenvWriter writer, DotenvEntry entry,
                     gpointer data, GError **error);
