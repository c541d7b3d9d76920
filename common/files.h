#pragma once

#include <glib.h>

/* Removes a folder and all in it, as far as it can. Links are not followed. */
void remove_tree(const char *path);

/* Creates a folder and its parents. */
gboolean make_folder(const char *path, int mode, GError **error);

/* Writes a whole file atomically, creating its folder if need be. */
gboolean write_file(const char *path, const char *data, gssize length, GError **error);

/* Sets @error from errno, as "cannot VERB PATH: reason". Returns: FALSE. */
gboolean fail_with_errno(GError **error, const char *verb, const char *path);
