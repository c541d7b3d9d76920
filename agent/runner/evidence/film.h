/* Screenshots on a timeline, which ffmpeg turns into WebM. */
#pragma once

#include <glib.h>

typedef struct Film Film;

/* Keeps its frames in a new folder inside @parent. UNSUPPORTED if there is no ffmpeg.
 * Returns: (transfer full) */
Film *film_new(const char *parent, GError **error);
void film_free(Film *film);

/* Shows @png from now on. Steps take milliseconds, so the frame before it is held for long enough
 * to be seen, and the film runs longer than the test did. */
gboolean film_add(Film *film, GBytes *png, GError **error);
/* Where the latest frame begins. */
gint64 film_position_ms(const Film *film);

/* Returns: (transfer full) */
GBytes *film_encode(Film *film, GError **error);
