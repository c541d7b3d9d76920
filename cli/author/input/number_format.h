/* A workbook's numbers as its cells show them, in English (ECMA-376, part 1, 18.8.30 and 31). */
#pragma once

#include <glib.h>

/* A NumberWriter. A code that is not understood counts as General. Returns: (transfer full) */
char *number_format_apply(double value, guint64 id, const char *code, gboolean from_1904);
