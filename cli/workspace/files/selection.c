#include "cli/workspace/files/selection.h"

#include <errno.h>

#include "cli/workspace/files/glob.h"
#include "cli/workspace/files/terms.h"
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
    g_autofree char *terms = terms_file(workspace);
    return g_str_equal(path, workspace->config_file) || g_str_equal(path, terms) ||
           g_str_equal(path, value_text_at(workspace->config, "workspace.hooksFile", "")) ||
           g_str_equal(path, value_text_at(workspace->config, "workspace.phrasesFile", ""));
}

/* Returns: (transfer full) (nullable): @name with ".yml" for ".yaml", or the other way round. */
static char *spell_otherwise(const char *name)
{
    const char *ending = strrchr(name, '.');
    if (g_strcmp0(ending, ".yaml") != 0 && g_strcmp0(ending, ".yml") != 0)
        return NULL;
    return g_strdup_printf("%.*s%s", (int)(ending - name), name,
                           ending[2] == 'a' ? ".yml" : ".yaml");
}

/* Whether it is a test or a suite, and not data that a glob was written to leave out. */
static gboolean has_steps_or_members(const Workspace *workspace, const char *path)
{
    g_autofree char *full = workspace_path(workspace, path);
    g_autoptr(GMappedFile) file = g_mapped_file_new(full, FALSE, NULL);
    g_autoptr(GRegex) key = g_regex_new("^(\\xef\\xbb\\xbf)?[\"']?(steps|tests)[\"']?\\s*:",
                                        G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    return file == NULL ||
           (g_mapped_file_get_length(file) > 0 &&
            g_regex_match_full(key, g_mapped_file_get_contents(file),
                               (gssize)g_mapped_file_get_length(file), 0, 0, NULL, NULL));
}

/* A glob that names one of YAML's two endings also finds the tests that have the other. */
static gboolean covers(const Workspace *workspace, const char *key, const char *path)
{
    g_autofree char *twin = spell_otherwise(path);
    return matches_any(workspace, key, path) ||
           (twin != NULL && matches_any(workspace, key, twin) &&
            !matches_any(workspace, "workspace.testPathIgnore", twin) &&
            has_steps_or_members(workspace, path));
}

gboolean selection_would_find(const Workspace *workspace, const char *path)
{
    return (covers(workspace, "workspace.testMatch", path) ||
            covers(workspace, "workspace.suiteMatch", path)) &&
           !has_other_job(workspace, path) &&
           !matches_any(workspace, "workspace.testPathIgnore", path);
}

/* The workspace's tests, or its suites. */
typedef struct {
    GPtrArray *paths;
    GHashTable *blocked;   /* As glob_find() gives them. */
    GHashTable *by_prefix; /* A file, or a folder above it, to the paths. Made on first use. */
} Files;

static void files_clear(Files *files)
{
    g_clear_pointer(&files->paths, g_ptr_array_unref);
    g_clear_pointer(&files->blocked, g_hash_table_unref);
    g_clear_pointer(&files->by_prefix, g_hash_table_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Files, files_clear)

static Files discover(const Workspace *workspace, SelectionMode kind)
{
    Files files = {g_ptr_array_new_with_free_func(g_free),
                   g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    g_autoptr(GHashTable) found = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) named = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const char *key = kind == SELECT_TESTS ? "workspace.testMatch" : "workspace.suiteMatch";
    const Value *patterns = value_at(workspace->config, key);
    for (guint i = 0; i < value_count(patterns); i++) {
        const char *pattern = value_item(patterns, i)->text;
        g_autofree char *twin = glob_has_wildcard(pattern) ? spell_otherwise(pattern) : NULL;
        glob_find(workspace->root, pattern, named, files.blocked);
        if (twin != NULL)
            glob_find(workspace->root, twin, found, files.blocked);
    }
    g_autoptr(GList) surely = g_hash_table_get_keys(named);
    for (GList *link = surely; link != NULL; link = link->next)
        g_hash_table_add(found, g_strdup(link->data));

    g_autoptr(GList) all = g_hash_table_get_keys(found);
    for (GList *link = all; link != NULL; link = link->next) {
        const char *path = link->data;
        gboolean is_suite = kind == SELECT_TESTS && strstr(path, ".suite.") != NULL &&
                            covers(workspace, "workspace.suiteMatch", path);
        if (!is_suite && (g_hash_table_contains(named, path) || covers(workspace, key, path)) &&
            !has_other_job(workspace, path) &&
            !matches_any(workspace, "workspace.testPathIgnore", path))
            g_ptr_array_add(files.paths, g_strdup(path));
    }
    g_ptr_array_sort(files.paths, compare_paths);
    return files;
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

/* What could not be looked into may hold tests. Refuses each within @name, once. */
static void refuse_blocked(const Workspace *workspace, Files *files, const char *name)
{
    GHashTableIter blocked;
    g_hash_table_iter_init(&blocked, files->blocked);
    for (gpointer path, code; g_hash_table_iter_next(&blocked, &path, &code);) {
        if (!is_within(path, name) && !is_within(name, path))
            continue;
        g_autofree char *inside = g_strconcat(path, "/", NULL);
        if (!matches_any(workspace, "workspace.testPathIgnore", path) &&
            !matches_any(workspace, "workspace.testPathIgnore", inside))
            problems_add(
                workspace->problems, (Place){g_intern_string(path)},
                "%s, so tests may be left out. Mend it, or list it in workspace.testPathIgnore",
                GPOINTER_TO_INT(code) == EACCES ? "it cannot be read" : "this link leads nowhere");
        g_hash_table_iter_remove(&blocked);
    }
}

static void index_path(GHashTable *by_prefix, char *path)
{
    for (gsize length = 0, end = strlen(path); length <= end; length++) {
        if (length > 0 && length < end && path[length] != '/')
            continue;
        g_autofree char *prefix = g_strndup(path, length);
        GPtrArray *paths = g_hash_table_lookup(by_prefix, prefix);
        if (paths == NULL)
            g_hash_table_insert(by_prefix, g_steal_pointer(&prefix), paths = g_ptr_array_new());
        g_ptr_array_add(paths, path);
    }
}

/* Returns: (transfer none) (nullable) */
static const GPtrArray *files_within(Files *files, const char *name)
{
    if (files->by_prefix == NULL) {
        files->by_prefix = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                 (GDestroyNotify)g_ptr_array_unref);
        for (guint i = 0; i < files->paths->len; i++)
            index_path(files->by_prefix, files->paths->pdata[i]);
    }
    return g_hash_table_lookup(files->by_prefix, name);
}

/* Returns: whether @pattern matched any of @files. */
static gboolean add_matches(const Workspace *workspace, const char *pattern, Files *files,
                            GHashTable *seen, GPtrArray *selected)
{
    g_autofree char *name = name_from_root(workspace, pattern);
    gboolean wild = glob_has_wildcard(pattern), matched = FALSE;
    const GPtrArray *candidates = wild ? files->paths : files_within(files, name);
    for (guint i = 0; candidates != NULL && i < candidates->len; i++) {
        char *path = candidates->pdata[i];
        if (!is_within(path, name) && !glob_matches(pattern, path))
            continue;
        matched = TRUE;
        if (g_hash_table_add(seen, path))
            g_ptr_array_add(selected, g_strdup(path));
    }
    /* A glob may reach anything in the folder before its first wildcard. */
    const char *slash = memrchr(name, '/', strcspn(name, "*?[{"));
    g_autofree char *reach = wild ? g_strndup(name, slash != NULL ? slash - name : 0) : NULL;
    refuse_blocked(workspace, files, wild ? reach : name);
    return matched;
}

static gboolean refuse_pattern(const GPtrArray *files, const char *pattern, const char *kind,
                               GError **error)
{
    return fail(error, QA_ERROR_NOT_FOUND,
                "no %s matches \"%s\". Name a file that workspace.%sMatch covers%s%s", kind,
                pattern, kind, files->len > 0 ? ", such as " : "",
                files->len > 0 ? (char *)files->pdata[0] : "");
}

static gboolean select_by_patterns(Selection *selection, const Workspace *workspace,
                                   const char *const *patterns, SelectionMode mode, GError **error)
{
    g_auto(Files) suites = discover(workspace, SELECT_SUITES);
    g_auto(Files) tests = discover(workspace, SELECT_TESTS);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (; *patterns != NULL; patterns++) {
        gboolean for_suites = mode == SELECT_SUITES || strstr(*patterns, ".suite.") != NULL;
        gboolean matched =
            !for_suites && add_matches(workspace, *patterns, &tests, seen, selection->tests);
        if (!matched || mode == SELECT_ALL)
            matched |= add_matches(workspace, *patterns, &suites, seen, selection->suites);
        if (!matched)
            return for_suites ? refuse_pattern(suites.paths, *patterns, "suite", error)
                              : refuse_pattern(tests.paths, *patterns, "test", error);
    }
    return mode == SELECT_ALL || selection->tests->len == 0 || selection->suites->len == 0 ||
           fail(error, QA_ERROR_INVALID,
                "the patterns select both tests and suites. Name one kind, or add --all");
}

static void select_every(GPtrArray *selected, const Workspace *workspace, SelectionMode kind)
{
    g_auto(Files) files = discover(workspace, kind);
    refuse_blocked(workspace, &files, "");
    g_ptr_array_extend_and_steal(selected, g_steal_pointer(&files.paths));
}

gboolean selection_make(Selection *selection, const Workspace *workspace,
                        const char *const *patterns, SelectionMode mode, GError **error)
{
    selection->suites = g_ptr_array_new_with_free_func(g_free);
    selection->tests = g_ptr_array_new_with_free_func(g_free);
    if (patterns != NULL && *patterns != NULL)
        return select_by_patterns(selection, workspace, patterns, mode, error);
    if (mode & SELECT_SUITES)
        select_every(selection->suites, workspace, SELECT_SUITES);
    if (mode & SELECT_TESTS)
        select_every(selection->tests, workspace, SELECT_TESTS);
    return TRUE;
}
