#include "cli/workspace/files/glob.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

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

typedef struct {
    const char *root;
    GHashTable *paths, *blocked;
    GHashTable *entered; /* Each folder's identity, with the segment that was matched in it. */
    GQueue links;        /* Of Link. They wait, so that a folder is found by its own name first. */
} Search;

typedef struct {
    char *path;
    char **pattern;
} Link;

static void note_blocked(Search *search, const char *path, int code)
{
    if (search->blocked != NULL)
        g_hash_table_insert(search->blocked, g_strdup(path), GINT_TO_POINTER(code));
}

static gboolean look_at(Search *search, const char *path, const char *full, struct stat *status)
{
    if (stat(full, status) == 0)
        return TRUE;
    int code = errno;
    if (code == EACCES || lstat(full, status) == 0)
        note_blocked(search, path, code);
    return FALSE;
}

static gboolean leads_upwards(const char *link)
{
    g_autofree char *folder = g_path_get_dirname(link);
    g_autofree char *from = realpath(folder, NULL), *to = realpath(link, NULL);
    g_autofree char *prefix = to != NULL ? g_build_filename(to, "/", NULL) : NULL;
    return from != NULL && prefix != NULL && g_str_has_prefix(from, prefix);
}

static void walk(Search *search, const char *path, char **pattern);

static int compare_names(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

static void walk_entry(Search *search, const char *path, const char *name, char **pattern)
{
    if (fnmatch(*pattern, name, FNM_PERIOD) != 0 || g_str_equal(name, ".") ||
        g_str_equal(name, ".."))
        return;
    g_autofree char *child = g_build_filename(path, name, NULL);
    g_autofree char *full = g_build_filename(search->root, child, NULL);
    if (!g_str_equal(*pattern, "**"))
        walk(search, child, pattern + 1);
    else if (!g_file_test(full, G_FILE_TEST_IS_SYMLINK))
        walk(search, child, pattern);
    else if (!leads_upwards(full))
        g_queue_push_tail(&search->links,
                          g_memdup2(&(Link){g_steal_pointer(&child), pattern}, sizeof(Link)));
}

static void walk_folder(Search *search, const char *path, const char *full, char **pattern)
{
    struct dirent **entries = NULL;
    int count = scandir(full, &entries, NULL, compare_names);
    if (count < 0)
        note_blocked(search, path, errno);
    for (int i = 0; i < count; i++) {
        walk_entry(search, path, entries[i]->d_name, pattern);
        free(entries[i]);
    }
    free((void *)entries);
}

static void walk(Search *search, const char *path, char **pattern)
{
    g_autofree char *full = g_build_filename(search->root, path, NULL);
    struct stat status;
    if (!look_at(search, path, full, &status))
        return;
    gboolean any_depth = g_strcmp0(*pattern, "**") == 0;
    if (S_ISREG(status.st_mode) && (*pattern == NULL || (any_depth && pattern[1] == NULL)))
        g_hash_table_add(search->paths, g_strdup(path));
    if (*pattern == NULL || !S_ISDIR(status.st_mode))
        return;
    if (!glob_has_wildcard(*pattern)) {
        g_autofree char *child = g_build_filename(path, *pattern, NULL);
        walk(search, child, pattern + 1);
        return;
    }
    if (any_depth && !g_hash_table_add(search->entered,
                                       g_strdup_printf("%ju %ju %p", (uintmax_t)status.st_dev,
                                                       (uintmax_t)status.st_ino, (void *)pattern)))
        return;
    if (any_depth)
        walk(search, path, pattern + 1);
    walk_folder(search, path, full, pattern);
}

void glob_find(const char *root, const char *pattern, GHashTable *paths, GHashTable *blocked)
{
    g_autoptr(GPtrArray) patterns = alternatives_of(pattern);
    g_autoptr(GHashTable) entered = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Search search = {root, paths, blocked, entered};
    for (guint i = 0; i < patterns->len; i++)
        walk(&search, "", patterns->pdata[i]);
    for (Link *link; (link = g_queue_pop_head(&search.links)) != NULL; g_free(link)) {
        walk(&search, link->path, link->pattern);
        g_free(link->path);
    }
}
