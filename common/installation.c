#include "common/installation.h"

#include <glib.h>

char *installed_path(const char *relative)
{
    g_autofree char *binary = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *path =
        g_build_filename(binary != NULL ? binary : "/", "../..", relative, NULL);
    return g_canonicalize_filename(path, "/");
}
