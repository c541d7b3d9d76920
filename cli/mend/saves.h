/* Hears of files that are saved. It watches folders, since editors replace a file to save it. */
#pragma once

#include <glib.h>

typedef struct Saves Saves;

/* Returns: (transfer full) */
Saves *saves_new(GError **error);
void saves_free(Saves *saves);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Saves, saves_free)

/* Watches the folder of an absolute path, which need not exist, and those above it up to @root. */
void saves_watch_file(Saves *saves, const char *root, const char *path);
/* Watches a folder and those in it, but for hidden ones and node_modules. */
void saves_watch_tree(Saves *saves, const char *folder);

/* Waits for up to @duration_ms, and then until a burst of saves is over.
 * Returns: (transfer full): the set of absolute paths that were written, moved or removed. */
GHashTable *saves_wait(Saves *saves, int duration_ms);
