/* What is wrong with a workspace, gathered so that a user sees it all at once. */
#pragma once

#include <glib.h>

typedef GPtrArray Problems;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Problems, g_ptr_array_unref)

typedef struct {
    const char *file;   /* Interned, and relative to the workspace root. */
    guint line, column; /* 0 when the whole file is meant. */
} Place;

Problems *problems_new(void);
void problems_add(Problems *problems, Place place, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Returns: TRUE if there are none; otherwise @error has one on each line. */
gboolean problems_check(const Problems *problems, GError **error);
