#pragma once

#include <glib.h>
#include <png.h>

/* Describes the picture in @image. Returns: (transfer full) (nullable): its red, green and blue
 * bytes, row by row. NULL if it cannot be read, or is too large. */
guint8 *pixels_from_png(GBytes *png, png_image *image);
