#include "common/baselines.h"

#include <string.h>

#include "common/error.h"

#define FOLDER "__screenshots__"
#define LONGEST_STEM 160

char *baseline_folder(const char *test_file)
{
    g_autofree char *folder = g_path_get_dirname(test_file);
    return g_str_equal(folder, ".") ? g_strdup(FOLDER) : g_build_filename(folder, FOLDER, NULL);
}

char *baseline_stem(const char *name)
{
    g_autofree char *lower = g_utf8_strdown(name, -1);
    g_autoptr(GRegex) gaps = g_regex_new("\\.png$|[^\\p{L}\\p{N}_]+", 0, 0, NULL);
    char *spaced = g_regex_replace_literal(gaps, lower, -1, 0, " ", 0, NULL);
    return g_strdelimit(g_strstrip(spaced), " ", '-');
}

char *baseline_path(const char *test_file, const char *name, const char *engine, int width,
                    int height, GError **error)
{
    g_autofree char *folder = baseline_folder(test_file), *stem = baseline_stem(name);
    if (*stem != '\0' && strlen(stem) <= LONGEST_STEM)
        return g_strdup_printf("%s/%s.%s.%dx%d.png", folder, stem, engine, width, height);
    fail(error, QA_ERROR_NOT_FOUND, "a screenshot's name has from 1 to 160 letters and digits");
    return NULL;
}

gboolean baseline_is_of(const char *path, const char *test_file)
{
    g_autofree char *folder = baseline_folder(test_file);
    return g_str_has_prefix(path, folder) && g_utf8_validate(path, -1, NULL) &&
           g_regex_match_simple("^/[\\p{L}\\p{N}_-]+\\.[a-z]+\\.\\d+x\\d+\\.png\\z",
                                path + strlen(folder), 0, 0);
}
