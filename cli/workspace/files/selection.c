#include "cli/workspace/files/selection.h"

#include "cli/workspace/files/glob.h"
#include "common/error.h"

void selection_clear(Selection *selection)
{
    g_clear_pointer(&selection->suites, g_ptr_array_unref);
    g_clear_pointer(&selection->tests, g_ptr_array_unref);
}

static gboolean matches_any(const Workspace *workspace, const char *key, const char *path)
{
    const Value *patterns = value_at(workspace->config, key);
    for (guint i = 0; i < value_count(patterns); i++)
        if (glob_matches(value_item(patterns, i)->text, path))
            return TRUE;
    return FALSE;
}

/* The same on every machine, so that shards agree. */
static int compare_paths(gconstpointer a, gconstpointer b)
{
    int order = g_ascii_strcasecmp(*(char *const *)a, *(char *const *)b);
    return order != 0 ? order : strcmp(*(char *const *)a, *(char *const *)b);
}

/* A wide testMatch, such as every YAML file, also covers files that are not tests. */
static gboolean has_other_job(const Workspace *workspace, const char *path)
{
    return g_str_equal(path, workspace->config_file) ||
           g_str_equal(path, value_text_at(workspace->config, "workspace.hooksFile", "")) ||
           g_str_equal(path, value_text_at(workspace->config, "workspace.phrasesFile", ""));
}

gboolean selection_would_find(const Workspace *workspace, const char *path)
{
    return (matches_any(workspace, "workspace.testMatch", path) ||
            matches_any(workspace, "workspace.suiteMatch", path)) &&
           !has_other_job(workspace, path) &&
           !matches_any(workspace, "workspace.testPathIgnore", path);
}

static GPtrArray *discover(const Workspace *workspace, SelectionMode kind)
{
    g_autoptr(GHashTable) found = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const Value *patterns = value_at(
        workspace->config, kind == SELECT_TESTS ? "workspace.testMatch" : "workspace.suiteMatch");
    for (guint i = 0; i < value_count(patterns); i++)
        glob_find(workspace->root, value_item(patterns, i)->text, found);

    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GList) all = g_hash_table_get_keys(found);
    for (GList *link = all; link != NULL; link = link->next) {
        const char *path = link->data;
        gboolean is_suite = kind == SELECT_TESTS && strstr(path, ".suite.") != NULL &&
                            matches_any(workspace, "workspace.suiteMatch", path);
        if (!is_suite && !has_other_job(workspace, path) &&
            !matches_any(workspace, "workspace.testPathIgnore", path))
            g_ptr_array_add(paths, g_strdup(path));
    }
    g_ptr_array_sort(paths, compare_paths);
    return paths;
}

/* A plain pattern names a file or a folder, from the root or from the working folder.
 * Returns: (transfer full): it relative to the root, which is "". */
static char *name_from_root(const Workspace *workspace, const char *pattern)
{
    g_autofree char *from_root = workspace_path(workspace, pattern);
    g_autofree char *full = g_file_test(from_root, G_FILE_TEST_EXISTS)
                                ? g_steal_pointer(&from_root)
                                : g_canonicalize_filename(pattern, NULL);
    g_autofree char *root = g_build_filename(workspace->root, "/", NULL);
    if (g_str_equal(full, workspace->root))
        return g_strdup("");
    return g_strdup(g_str_has_prefix(full, root) ? full + strlen(root) : pattern);
}

static gboolean is_within(const char *path, const char *name)
{
    gsize length = strlen(name);
    return strncmp(path, name, length) == 0 &&
           (length == 0 || path[length] == '\0' || path[length] == '/');
}

/* Returns: whether @pattern matched any of @files. */
static gboolean add_matches(const Workspace *workspace, const char *pattern, const GPtrArray *files,
                            GHashTable *seen, GPtrArray *selected)
{
    g_autofree char *name = name_from_root(workspace, pattern);
    gboolean wild = glob_has_wildcard(pattern), matched = FALSE;
    for (guint i = 0; i < files->len; i++) {
        char *path = files->pdata[i];
        if (!is_within(path, name) && !(wild && glob_matches(pattern, path)))
            continue;
        matched = TRUE;
        if (g_hash_table_add(seen, path))
            g_ptr_array_add(selected, g_strdup(path));
    }
    return matched;
}

static gboolean refuse_pattern(const Selection *all, const char *pattern, gboolean for_suites,
                               GError **error)
{
    const GPtrArray *files = for_suites ? all->suites : all->tests;
    const char *kind = for_suites ? "suite" : "test";
    return fail(error, QA_ERROR_NOT_FOUND,
                "no %s matches \"%s\". Name a file that workspace.%sMatch covers%s%s", kind,
                pattern, kind, files->len > 0 ? ", such as " : "",
                files->len > 0 ? (char *)files->pdata[0] : "");
}

static gboolean select_by_patterns(Selection *selection, const Selection *all,
                                   const Workspace *workspace, const char *const *patterns,
                                   SelectionMode mode, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (; *patterns != NULL; patterns++) {
        gboolean for_suites = mode == SELECT_SUITES || strstr(*patterns, ".suite.") != NULL;
        gboolean matched =
            !for_suites && add_matches(workspace, *patterns, all->tests, seen, selection->tests);
        if (!matched || mode == SELECT_ALL)
            matched |= add_matches(workspace, *patterns, all->suites, seen, selection->suites);
        if (!matched)
            return refuse_pattern(all, *patterns, for_suites, error);
    }
    return mode == SELECT_ALL || selection->tests->len == 0 || selection->suites->len == 0 ||
           fail(error, QA_ERROR_INVALID,
                "the patterns select both tests and suites. Name one kind, or add --all");
}

gboolean selection_make(Selection *selection, const Workspace *workspace,
                        const char *const *patterns, SelectionMode mode, GError **error)
{
    g_auto(Selection) all = {discover(workspace, SELECT_SUITES), discover(workspace, SELECT_TESTS)};
    selection->suites = g_ptr_array_new_with_free_func(g_free);
    selection->tests = g_ptr_array_new_with_free_func(g_free);
    if (patterns != NULL && *patterns != NULL)
        return select_by_patterns(selection, &all, workspace, patterns, mode, error);
    if (mode & SELECT_SUITES)
        g_ptr_array_extend_and_steal(selection->suites, g_steal_pointer(&all.suites));
    if (mode & SELECT_TESTS)
        g_ptr_array_extend_and_steal(selection->tests, g_steal_pointer(&all.tests));
    return TRUE;
}
