#pragma once

#include <glib.h>

typedef void (*DotenvEntry)(const char *name, const char *value, gpointer data);

/* Calls @entry for each NAME=value in UTF-8 @text, in order. Allows a BOM, CRLF, `export` and
 * quoted values of several lines. There are no escapes and no expansion. */
gboolean dotenv_read(const char *text, gsize length, DotenvEntry entry, gpointer data,
                     GError **error);
