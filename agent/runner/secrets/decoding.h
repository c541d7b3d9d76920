/* Text with one more layer of encoding taken off, and where each of its bytes came from. */
#pragma once

#include <glib.h>

typedef struct {
    char *text;
    /* For each byte, where it starts and ends in the first text. NULL in that text itself. */
    GArray *origins;
} Decoded;

typedef struct {
    gsize start, end;
} Extent;

typedef enum {
    DECODE_PERCENT,
    DECODE_BACKSLASHES,
    /* Drops them, as for base64 that was wrapped, or a number in groups. */
    DECODE_SPACES,
} Decoding;

/* Returns: FALSE, leaving @to empty, if @from has nothing of the kind. */
gboolean decode(const Decoded *from, Decoding decoding, Decoded *to);
void decoded_clear(Decoded *decoded);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Decoded, decoded_clear)

/* Returns: the part of the first text that @length bytes from @start came from. */
Extent decoded_origin(const Decoded *decoded, gsize start, gsize length);
