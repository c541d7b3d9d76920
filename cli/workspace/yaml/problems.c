#include "cli/workspace/yaml/problems.h"

#include <string.h>

#include "common/error.h"
#include "common/names.h"

#define MAX_NAMES_LISTED 20

char *place_describe(Place place)
{
    return place.line > 0 ? g_strdup_printf("%s:%u:%u", place.file, place.line, place.column)
                          : g_strdup(place.file);
}

Problems *problems_new(void)
{
    Problems *problems = g_new(Problems, 1);
    problems->errors = g_ptr_array_new_with_free_func(g_free);
    problems->notices = g_ptr_array_new_with_free_func(g_free);
    problems->noticed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return problems;
}

void problems_free(Problems *problems)
{
    g_ptr_array_unref(problems->errors);
    g_ptr_array_unref(problems->notices);
    g_hash_table_unref(problems->noticed);
    g_free(problems);
}

static void add_line(GPtrArray *lines, Place place, const char *text)
{
    g_autofree char *where = place_describe(place);
    g_ptr_array_add(lines, g_strconcat(where, ": ", text, NULL));
}

void problems_add(Problems *problems, Place place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    add_line(problems->errors, place, text);
}

void problems_notice(Problems *problems, Place place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (g_hash_table_add(problems->noticed, text))
        add_line(problems->notices, place, text);
}

char *suggest_name(const char *name, const GPtrArray *names)
{
    if (names->len == 0)
        return g_strdup(" There are none yet");
    g_autofree const char **list = g_new0(const char *, names->len + 1);
    memcpy(list, names->pdata, names->len * sizeof *list);
    const char *nearest = nearest_name(name, list);
    if (nearest != NULL)
        return g_strdup_printf(" Did you mean \"%s\"?", nearest);
    list[MIN(names->len, MAX_NAMES_LISTED)] = NULL;
    g_autofree char *all = g_strjoinv(", ", (char **)list);
    return g_strconcat(" Use one of: ", all, names->len > MAX_NAMES_LISTED ? ", …" : "", NULL);
}

static int compare_lines(gconstpointer a, gconstpointer b)
{
    return strverscmp(*(char *const *)a, *(char *const *)b);
}

gboolean problems_check(Problems *problems, GError **error)
{
    g_ptr_array_sort(problems->errors, compare_lines);
    /* A test that is also in a suite is read twice. */
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < problems->errors->len; i++)
        if (g_hash_table_add(seen, problems->errors->pdata[i]))
            g_string_append_printf(text, "\n  %s", (char *)problems->errors->pdata[i]);
    guint count = g_hash_table_size(seen);
    if (count == 1)
        return fail(error, QA_ERROR_INVALID, "%s", (char *)problems->errors->pdata[0]);
    return count == 0 ||
           fail(error, QA_ERROR_INVALID, "%u problems in the workspace:%s", count, text->str);
}
