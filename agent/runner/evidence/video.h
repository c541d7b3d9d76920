/* Screenshots on a timeline, which ffmpeg turns into WebM. */
#pragma once

#include <glib.h>

typedef struct Video Video;

/* Keeps its frames in a new folder inside @parent. UNSUPPORTED if there is no ffmpeg.
 * Returns: (transfer full) */
Video *video_new(const char *parent, GError **error);
void video_free(Video *video);

/* Shows @png from now on. Steps take milliseconds, so the frame before it is held for long enough
 * to be seen, and the video runs longer than the test did. */
gboolean video_add(Video *video, GBytes *png, GError **error);
/* Where the latest frame begins. */
gint64 video_position_ms(const Video *video);

/* Returns: (transfer full) */
GBytes *video_encode(Video *video, GError **error);
