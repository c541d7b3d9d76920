#include "cli/workspace/glob.h"
#include "cli/workspace/workspace.h"
#include "common/error.h"

#define DEFAULT_TEST_MATCH "tests/**/*.yaml"

static gboolean is_ignored(const Workspace *workspace, const char *path)
{
    const Value *patterns = value_at(workspace->config, "workspace.testPathIgnore");
    for (guint i = 0; i < value_count(patterns); i++)
        if (glob_matches(value_item(patterns, i)->text, path))
            return TRUE;
    return FALSE;
}

static int compare_paths(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static GPtrArray *discover(const Workspace *workspace)
{
    g_autoptr(GHashTable) found = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const Value *patterns = value_at(workspace->config, "workspace.testMatch");
    if (patterns == NULL)
        glob_find(workspace->root, DEFAULT_TEST_MATCH, found);
    for (guint i = 0; i < value_count(patterns); i++)
        glob_find(workspace->root, value_item(patterns, i)->text, found);

    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GList) all = g_hash_table_get_keys(found);
    for (GList *link = all; link != NULL; link = link->next)
        if (!is_ignored(workspace, link->data))
            g_ptr_array_add(paths, g_strdup(link->data));
    g_ptr_array_sort(paths, compare_paths);
    return paths;
}

/* A plain pattern names a file or a folder, from the root or from the working folder. */
static gboolean pattern_selects(const Workspace *workspace, const char *pattern, const char *path)
{
    if (glob_has_wildcard(pattern) && glob_matches(pattern, path))
        return TRUE;
    g_autofree char *full = workspace_path(workspace, path);
    g_autofree char *from_root = workspace_path(workspace, pattern);
    g_autofree char *named = g_file_test(from_root, G_FILE_TEST_EXISTS)
                                 ? g_steal_pointer(&from_root)
                                 : g_canonicalize_filename(pattern, NULL);
    return g_str_has_prefix(full, named) &&
           (full[strlen(named)] == '\0' || full[strlen(named)] == '/');
}

GPtrArray *workspace_select_tests(const Workspace *workspace, const char *const *patterns,
                                  GError **error)
{
    g_autoptr(GPtrArray) discovered = discover(workspace);
    if (discovered->len == 0) {
        fail(error, QA_ERROR_NOT_FOUND,
             "no test files found in %s. Add one that workspace.testMatch covers "
             "(by default " DEFAULT_TEST_MATCH ")",
             workspace->root);
        return NULL;
    }
    if (patterns == NULL || *patterns == NULL)
        return g_steal_pointer(&discovered);

    g_autoptr(GPtrArray) selected = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (; *patterns != NULL; patterns++) {
        gboolean matched = FALSE;
        for (guint i = 0; i < discovered->len; i++) {
            if (!pattern_selects(workspace, *patterns, discovered->pdata[i]))
                continue;
            matched = TRUE;
            if (g_hash_table_add(seen, discovered->pdata[i]))
                g_ptr_array_add(selected, g_strdup(discovered->pdata[i]));
        }
        if (!matched) {
            fail(error, QA_ERROR_NOT_FOUND,
                 "no test matches \"%s\". Name a file that workspace.testMatch covers, such as %s",
                 *patterns, (char *)discovered->pdata[0]);
            return NULL;
        }
    }
    return g_steal_pointer(&selected);
}
