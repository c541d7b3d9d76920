#include "cli/workspace/problems.h"

#include "common/error.h"

Problems *problems_new(void)
{
    return g_ptr_array_new_with_free_func(g_free);
}

void problems_add(Problems *problems, Place place, const char *format, ...)
{
    GString *line = g_string_new(place.file);
    if (place.line > 0)
        g_string_append_printf(line, ":%u:%u", place.line, place.column);
    g_string_append(line, ": ");
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(line, format, arguments);
    va_end(arguments);
    g_ptr_array_add(problems, g_string_free(line, FALSE));
}

gboolean problems_check(const Problems *problems, GError **error)
{
    if (problems->len == 0)
        return TRUE;
    if (problems->len == 1)
        return fail(error, QA_ERROR_INVALID, "%s", (char *)problems->pdata[0]);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < problems->len; i++)
        g_string_append_printf(text, "\n  %s", (char *)problems->pdata[i]);
    return fail(error, QA_ERROR_INVALID, "%u problems in the workspace:%s", problems->len,
                text->str);
}
