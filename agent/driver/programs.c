#include "agent/driver/programs.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/error.h"

#define LONGEST_WRAPPER 8192

char *program_snap(const char *program)
{
    g_autofree char *target = g_file_read_link(program, NULL);
    if (g_str_has_prefix(program, "/snap/bin/") ||
        (target != NULL && g_str_has_suffix(target, "/bin/snap")))
        return g_path_get_basename(program);
    /* Ubuntu's packages are scripts that pass their arguments on. */
    char start[LONGEST_WRAPPER + 1] = "";
    FILE *file = fopen(program, "re");
    if (file == NULL)
        return NULL;
    start[fread(start, 1, LONGEST_WRAPPER, file)] = '\0';
    (void)fclose(file);
    g_auto(GStrv) parts = g_regex_split_simple("/snap/bin/([a-z0-9-]+)", start, G_REGEX_RAW, 0);
    return g_str_has_prefix(start, "#!") && g_strv_length(parts) > 1 ? g_strdup(parts[1]) : NULL;
}

static gboolean is_same_program(gconstpointer one, gconstpointer other)
{
    g_autofree char *first = realpath(one, NULL), *second = realpath(other, NULL);
    return g_strcmp0(first, second) == 0;
}

GPtrArray *programs_find(const char *variable, const char *const *names, GError **error)
{
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);
    const char *chosen = g_getenv(variable);
    if (chosen != NULL && *chosen != '\0') {
        g_ptr_array_add(found, g_find_program_in_path(chosen));
        if (found->pdata[0] != NULL)
            return g_steal_pointer(&found);
        fail(error, QA_ERROR_UNAVAILABLE,
             "%s names %s, which is not a program. Correct it or unset it", variable, chosen);
        return NULL;
    }
    for (int plain = 0; *names != NULL; names++) {
        g_autofree char *path = g_find_program_in_path(*names);
        if (path == NULL || g_ptr_array_find_with_equal_func(found, path, is_same_program, NULL))
            continue;
        g_autofree char *snap = program_snap(path);
        g_ptr_array_insert(found, snap != NULL ? -1 : plain++, g_steal_pointer(&path));
    }
    return g_steal_pointer(&found);
}
