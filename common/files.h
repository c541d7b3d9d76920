#pragma once

#include <glib.h>
#include <unistd.h>

/* Removes a folder and all in it, as far as it can. Links are not followed. */
void remove_tree(const char *path);

/* g_dir_make_tmp() for a folder that goes even if we are killed. Returns: (transfer full) */
char *make_temporary_folder(const char *name_template, GError **error);
char *make_temporary_folder_in(const char *parent, const char *name_template, GError **error);
void remove_temporary_folder(const char *path);

/* Creates a folder and its parents. */
gboolean make_folder(const char *path, int mode, GError **error);

/* Closes a file or folder to other users, if it is there and its permissions are ours to change. */
void keep_private(const char *path);
/* Creates a folder for this user alone, or closes the one that is there. Not so its parents. */
gboolean make_private_folder(const char *path, GError **error);

/* Writes a whole file atomically, creating its folder if need be. */
gboolean write_file(const char *path, const char *data, gssize length, GError **error);

/* The same for a file that its user keeps: it stays behind its link, with its permissions. */
gboolean rewrite_file(const char *path, const char *data, gssize length, GError **error);

/* Held from reading a file in the folder to rewriting it, so that no other process's change is
 * lost. */
typedef int FolderLock;
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(FolderLock, close, -1)
/* Waits for up to a minute. Returns: -1 with @error set. */
FolderLock lock_folder(const char *path, GError **error);

/* Sets @error from errno, as "cannot VERB PATH: reason". Returns: FALSE. */
gboolean fail_with_errno(GError **error, const char *verb, const char *path);

/* Returns: (transfer full): UTF-8 @content, without a byte order mark. */
char *text_of_file(GBytes *content, GError **error);
