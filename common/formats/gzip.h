/* Whole buffers in gzip's format. */
#pragma once

#include <glib.h>

/* Quick rather than small. Returns: (transfer full) */
GBytes *gzip_pack(gconstpointer data, gsize size);

/* Refuses what would unpack to more than @most_bytes. Returns: (transfer full) */
GBytes *gzip_unpack(GBytes *packed, gsize most_bytes, GError **error);
