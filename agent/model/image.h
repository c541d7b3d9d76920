#pragma once

#include <glib.h>

/* Returns: (transfer full) (nullable): the PNG, made no larger than @max_pixels on its longer side
 * and @max_bytes. NULL if it cannot be read, or would be too small to be of use. */
GBytes *image_shrink(GBytes *png, guint max_pixels, gsize max_bytes);
