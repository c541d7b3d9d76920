#include "common/files.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>

#include "common/error.h"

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

gboolean make_folder(const char *path, int mode, GError **error)
{
    return g_mkdir_with_parents(path, mode) == 0 || fail_with_errno(error, "create", path);
}

gboolean write_file(const char *path, const char *data, gssize length, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    return make_folder(folder, 0777, error) && g_file_set_contents(path, data, length, error);
}
