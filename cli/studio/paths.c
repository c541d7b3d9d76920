#include "cli/studio/paths.h"

#include "cli/workspace/files/selection.h"
#include "common/error.h"

#define LONGEST_STEM 60
#define MOST_NAMESAKES 1000

static gboolean is_taken(const char *path)
{
    return g_file_test(path, G_FILE_TEST_EXISTS) || g_file_test(path, G_FILE_TEST_IS_SYMLINK);
}

char *studio_path(const Workspace *workspace, const char *file, GError **error)
{
    g_autofree char *path = workspace_path(workspace, file), *existing = g_strdup(path);
    while (!is_taken(existing) && strrchr(existing, '/') != NULL)
        *strrchr(existing, '/') = '\0';
    g_autofree char *real = realpath(existing, NULL), *real_root = realpath(workspace->root, NULL);
    g_autofree char *inside = g_strconcat(real != NULL ? real : "", "/", NULL),
                    *root = real_root != NULL ? g_build_filename(real_root, "/", NULL) : NULL;
    if (real != NULL && root != NULL && g_str_has_prefix(inside, root))
        return g_steal_pointer(&path);
    fail(error, QA_ERROR_DENIED, "%s is outside the project, so Studio leaves it alone", file);
    return NULL;
}

TestFile *studio_read(const Workspace *workspace, const json_t *which, GError **error)
{
    const char *name = json_text_at(which, "file");
    g_autofree char *path = studio_path(workspace, name, error);
    if (path != NULL && !selection_would_find(workspace, name)) {
        fail(error, QA_ERROR_DENIED, "%s is no test or suite of this project", name);
        return NULL;
    }
    g_autoptr(TestFile) file = path != NULL ? test_file_read(path, error) : NULL;
    double index = json_number_at(which, "index");
    if (file == NULL)
        return NULL;
    if (index < 0 || index >= test_file_test_count(file)) {
        fail(error, QA_ERROR_PRECONDITION, "%s no longer has that test", name);
        return NULL;
    }
    test_file_choose(file, (guint)index);
    return g_steal_pointer(&file);
}

static char *stem_of(const char *name)
{
    g_autofree char *lower = g_utf8_strdown(name, -1),
                    *cut = g_utf8_substring(lower, 0, MIN(g_utf8_strlen(lower, -1), LONGEST_STEM));
    g_auto(GStrv) words = g_str_tokenize_and_fold(cut, NULL, NULL);
    return words[0] != NULL ? g_strjoinv("-", words) : g_strdup("test");
}

/* The first glob's folder, and its ending with the first of any choices: "e2e/" and ".test.yaml".
 */
char *studio_choose_file(const Workspace *workspace, const char *name, gboolean is_suite,
                         GError **error)
{
    const char *key = is_suite ? "workspace.suiteMatch" : "workspace.testMatch";
    const Value *globs = value_at(workspace->config, key);
    const char *glob = value_count(globs) > 0 ? value_item(globs, 0)->text : "";
    g_autofree char *folder = g_strndup(glob, strcspn(glob, "*?[{")), *stem = stem_of(name);
    g_autoptr(GRegex) choices = g_regex_new("\\{([^,}]*)[^}]*\\}", 0, 0, NULL);
    g_autofree char *ending = g_regex_replace(
        choices, strrchr(glob, '*') != NULL ? strrchr(glob, '*') + 1 : "", -1, 0, "\\1", 0, NULL);
    for (int count = 1; count <= MOST_NAMESAKES; count++) {
        g_autofree char *number = count > 1 ? g_strdup_printf("-%d", count) : g_strdup(""),
                        *file = g_strconcat(folder + (g_str_has_prefix(folder, "./") ? 2 : 0), stem,
                                            number, ending, NULL),
                        *path = workspace_path(workspace, file);
        if (!is_taken(path) && selection_would_find(workspace, file))
            return g_steal_pointer(&file);
    }
    fail(error, QA_ERROR_INVALID,
         "no new file would match the first glob of %s. Begin it with one such as %s", key,
         is_suite ? "suites/**/*.suite.yaml" : "tests/**/*.yaml");
    return NULL;
}
