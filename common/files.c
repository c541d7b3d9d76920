#include "common/files.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>

#include "common/clock.h"
#include "common/error.h"
#include "common/processes/warden.h"

#define LOCK_WAIT_MS 60000
#define LOCK_POLL_US 5000

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                        G_GNUC_UNUSED int kind, G_GNUC_UNUSED struct FTW *walk)
{
    remove(path);
    return 0;
}

void remove_tree(const char *path)
{
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

gboolean fail_with_errno(GError **error, const char *verb, const char *path)
{
    int code = errno;
    return fail(error, code == ENOSPC || code == EDQUOT ? QA_ERROR_EXHAUSTED : QA_ERROR_INTERNAL,
                "cannot %s %s: %s", verb, path, g_strerror(code));
}

char *make_temporary_folder_in(const char *parent, const char *name_template, GError **error)
{
    g_autofree char *made = g_build_filename(parent, name_template, NULL);
    if (g_mkdtemp(made) == NULL) {
        fail_with_errno(error, "create a folder in", parent);
        return NULL;
    }
    char *path = g_canonicalize_filename(made, NULL);
    warden_watch_path(path);
    return path;
}

char *make_temporary_folder(const char *name_template, GError **error)
{
    return make_temporary_folder_in(g_get_tmp_dir(), name_template, error);
}

void remove_temporary_folder(const char *path)
{
    remove_tree(path);
    warden_forget_path(path);
}

gboolean make_folder(const char *path, int mode, GError **error)
{
    return g_mkdir_with_parents(path, mode) == 0 || fail_with_errno(error, "create", path);
}

void keep_private(const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0 && (status.st_mode & 077) != 0)
        chmod(path, status.st_mode & 07700);
}

gboolean make_private_folder(const char *path, GError **error)
{
    keep_private(path);
    g_autofree char *parent = g_path_get_dirname(path);
    return make_folder(parent, 0777, error) && make_folder(path, 0700, error);
}

gboolean write_file(const char *path, const char *data, gssize length, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    return make_folder(folder, 0777, error) && g_file_set_contents(path, data, length, error);
}

gboolean rewrite_file(const char *path, const char *data, gssize length, GError **error)
{
    g_autofree char *real = realpath(path, NULL);
    struct stat status;
    if (real == NULL || stat(real, &status) != 0)
        return write_file(path, data, length, error);
    if (!S_ISREG(status.st_mode))
        return fail(error, QA_ERROR_INVALID, "%s is not a plain file, so it is left alone", path);
    return g_file_set_contents_full(real, data, length, G_FILE_SET_CONTENTS_CONSISTENT,
                                    (int)(status.st_mode & 0777), error);
}

FolderLock lock_folder(const char *path, GError **error)
{
    int folder = open(path, O_RDONLY | O_CLOEXEC);
    if (folder < 0) {
        fail_with_errno(error, "open", path);
        return -1;
    }
    for (gint64 deadline = deadline_in_ms(LOCK_WAIT_MS); flock(folder, LOCK_EX | LOCK_NB) != 0;
         g_usleep(LOCK_POLL_US)) {
        if (errno != EWOULDBLOCK || deadline_passed(deadline)) {
            fail_with_errno(error, "lock", path);
            close(folder);
            return -1;
        }
    }
    return folder;
}

char *text_of_file(GBytes *content, GError **error)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(content, &size);
    if (size > 0 && !g_utf8_validate_len(data, size, NULL)) {
        fail(error, QA_ERROR_INVALID,
             "it is not UTF-8. Save it as that; Excel calls it \"CSV UTF-8\"");
        return NULL;
    }
    gsize mark = size >= 3 && memcmp(data, "\uFEFF", 3) == 0 ? 3 : 0;
    return size > 0 ? g_strndup(data + mark, size - mark) : g_strdup("");
}
