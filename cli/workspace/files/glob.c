#include "cli/workspace/files/glob.h"

#include <fnmatch.h>
#include <string.h>

gboolean glob_has_wildcard(const char *pattern)
{
    return strpbrk(pattern, "*?[{") != NULL;
}

/* Adds each alternative of @pattern to @patterns, split into its segments. */
static void expand_braces(const char *pattern, GPtrArray *patterns)
{
    const char *close = strchr(pattern, '}');
    const char *open = close != NULL ? memrchr(pattern, '{', close - pattern) : NULL;
    if (open == NULL) {
        g_ptr_array_add(patterns,
                        g_strsplit(pattern + (g_str_has_prefix(pattern, "./") ? 2 : 0), "/", -1));
        return;
    }
    for (const char *start = open + 1; start <= close; start += strcspn(start, ",}") + 1) {
        g_autofree char *expanded = g_strdup_printf("%.*s%.*s%s", (int)(open - pattern), pattern,
                                                    (int)strcspn(start, ",}"), start, close + 1);
        expand_braces(expanded, patterns);
    }
}

static GPtrArray *alternatives_of(const char *pattern)
{
    GPtrArray *patterns = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    expand_braces(pattern, patterns);
    return patterns;
}

static gboolean segments_match(char **pattern, char **path)
{
    if (*pattern == NULL || *path == NULL)
        return *pattern == *path;
    if (!g_str_equal(*pattern, "**"))
        return fnmatch(*pattern, *path, FNM_PERIOD) == 0 && segments_match(pattern + 1, path + 1);
    return segments_match(pattern + 1, path) ||
           (**path != '.' && (segments_match(pattern, path + 1) || (!pattern[1] && !path[1])));
}

gboolean glob_matches(const char *pattern, const char *path)
{
    g_autoptr(GPtrArray) patterns = alternatives_of(pattern);
    g_auto(GStrv) segments = g_strsplit(path, "/", -1);
    for (guint i = 0; i < patterns->len; i++)
        if (segments_match(patterns->pdata[i], segments))
            return TRUE;
    return FALSE;
}

static void walk(const char *root, const char *path, char **pattern, GHashTable *paths)
{
    g_autofree char *full = g_build_filename(root, path, NULL);
    if (*pattern == NULL) {
        if (g_file_test(full, G_FILE_TEST_IS_REGULAR))
            g_hash_table_add(paths, g_strdup(path));
        return;
    }
    if (!glob_has_wildcard(*pattern)) {
        g_autofree char *child = g_build_filename(path, *pattern, NULL);
        walk(root, child, pattern + 1, paths);
        return;
    }
    gboolean any_depth = g_str_equal(*pattern, "**");
    if (any_depth)
        walk(root, path, pattern + 1, paths);
    g_autoptr(GDir) folder = g_dir_open(full, 0, NULL);
    for (const char *name; folder != NULL && (name = g_dir_read_name(folder)) != NULL;) {
        if (fnmatch(*pattern, name, FNM_PERIOD) != 0)
            continue;
        g_autofree char *child = g_build_filename(path, name, NULL);
        g_autofree char *child_full = g_build_filename(full, name, NULL);
        /* ** does not follow links, which may form a loop. */
        if (!any_depth)
            walk(root, child, pattern + 1, paths);
        else if (!g_file_test(child_full, G_FILE_TEST_IS_SYMLINK))
            walk(root, child, pattern, paths);
    }
}

void glob_find(const char *root, const char *pattern, GHashTable *paths)
{
    g_autoptr(GPtrArray) patterns = alternatives_of(pattern);
    for (guint i = 0; i < patterns->len; i++)
        walk(root, "", patterns->pdata[i], paths);
}
