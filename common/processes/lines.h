/* Text that comes a line at a time from another program. */
#pragma once

#include <glib.h>

/* Start it with only @limit set. */
typedef struct {
    gsize limit; /* In bytes, without the line's ending. */
    GString *partial;
    gboolean skipping;
} LineReader;

/* @line ends with a NUL at @length. It is NULL, once, for a line past the limit. */
typedef void (*LineHandler)(const char *line, gsize length, gpointer data);

/* Calls @handler for each line that @bytes complete, unless it is blank. "\r\n" ends one too. */
void line_reader_feed(LineReader *reader, const char *bytes, gsize size, LineHandler handler,
                      gpointer data);
void line_reader_clear(LineReader *reader);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LineReader, line_reader_clear)

/* Returns: (transfer full): the first line of @text that says anything, as valid UTF-8 with no
 * escape sequences or control characters, and at most @max_characters. */
char *plain_line(const char *text, glong max_characters);
