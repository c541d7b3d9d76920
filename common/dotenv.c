#include "common/dotenv.h"

#include <string.h>

#include "common/error.h"

static gboolean ends_with_quote(const char *text, char quote)
{
    g_autofree char *trimmed = g_strchomp(g_strdup(text));
    return *trimmed != '\0' && trimmed[strlen(trimmed) - 1] == quote;
}

/* Moves @line to the last line of the value. */
static char *read_value(const char *start, char ***line)
{
    g_autoptr(GString) value = g_string_new(start + strspn(start, " \t"));
    char quote = value->str[0];
    if (quote != '"' && quote != '\'')
        return g_strchomp(g_strdup(value->str));

    if (strchr(value->str + 1, quote) == NULL) {
        char **last = *line + 1;
        while (*last != NULL && strchr(*last, quote) == NULL)
            last++;
        while (*last != NULL && ends_with_quote(*last, quote) && *line != last)
            g_string_append_printf(value, "\n%s", *++*line);
    }
    char *text = g_strchomp(value->str);
    return ends_with_quote(text + 1, quote) ? g_strndup(text + 1, strlen(text) - 2)
                                            : g_strdup(text);
}

gboolean dotenv_read(const char *text, gsize length, DotenvEntry entry, gpointer data,
                     GError **error)
{
    if (length == 0)
        return TRUE;
    if (!g_utf8_validate_len(text, length, NULL))
        return fail(error, QA_ERROR_INVALID, "this is not UTF-8 text. Save the file as UTF-8");
    g_autofree char *copy = g_strndup(text, length);
    g_auto(GStrv) lines = g_regex_split_simple(
        "\r\n|\r|\n", copy + (g_str_has_prefix(copy, "\uFEFF") ? 3 : 0), G_REGEX_RAW, 0);
    for (char **line = lines; *line != NULL; line++) {
        const char *start = *line + strspn(*line, " \t");
        const char *equals = strchr(start, '=');
        if (*start == '#' || equals == NULL)
            continue;
        if (g_str_has_prefix(start, "export "))
            start += strlen("export ");
        g_autofree char *name = g_strstrip(g_strndup(start, equals - start));
        g_autofree char *value = read_value(equals + 1, &line);
        if (*name != '\0')
            entry(name, value, data);
    }
    return TRUE;
}
