/* A workbook's numbers as its cells show them, in English (ECMA-376, part 1, 18.8.30 and 31). */
#pragma once

#include <glib.h>

/* Returns: the code of a format that a workbook need not spell out, or "General". */
const char *number_format_built_in(guint64 id);

/* A code that is not understood counts as General. Returns: (transfer full) */
char *number_format_apply(const char *code, double value, gboolean from_1904);
