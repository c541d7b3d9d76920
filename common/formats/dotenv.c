#include "common/formats/dotenv.h"

#include <string.h>

#include "common/error.h"

static gboolean ends_value(const char *rest)
{
    gsize spaces = strspn(rest, " \t");
    return rest[spaces] == '\0' || (spaces > 0 && rest[spaces] == '#');
}

/* Returns: (transfer full): @text without its quotes, or whole if more follows them. */
static char *read_quoted_line(const char *text)
{
    const char *last = strrchr(text, *text), *first = strchr(text + 1, *text);
    const char *end = ends_value(first + 1) && last[1] != '\0' ? first : last;
    return ends_value(end + 1) ? g_strndup(text + 1, end - text - 1) : g_strdup(text);
}

/* Moves @line to the last line of the value. Returns: NULL if its quote is never closed. */
static char *read_value(const char *start, char ***line)
{
    start += strspn(start, " \t");
    g_autofree char *text = g_strchomp(g_strdup(start));
    char quote = *text;
    if (quote != '"' && quote != '\'')
        return g_steal_pointer(&text);
    if (strchr(text + 1, quote) != NULL)
        return read_quoted_line(text);

    g_autoptr(GString) value = g_string_new(start + 1);
    while (*++*line != NULL) {
        const char *end = strchrnul(**line, quote);
        g_string_append_printf(value, "\n%.*s", (int)(end - **line), **line);
        /* A quote with more after it opens a later value. */
        if (*end != '\0')
            return ends_value(end + 1) ? g_strdup(value->str) : NULL;
    }
    return NULL;
}

/* @written is the first line of @value, as it stands in the file. */
static gboolean may_end_in_comment(const char *written, const char *value)
{
    g_autofree char *trimmed = g_strstrip(g_strdup(written));
    return g_str_equal(trimmed, value) &&
           (strstr(written, " # ") != NULL || strstr(written, "\t# ") != NULL);
}

gboolean dotenv_read(const char *text, gsize length, DotenvWriter writer, DotenvEntry entry,
                     gpointer data, GError **error)
{
    if (length == 0)
        return TRUE;
    if (!g_utf8_validate_len(text, length, NULL))
        return fail(error, QA_ERROR_INVALID, "this is not UTF-8 text. Save the file as UTF-8");
    g_autofree char *copy = g_strndup(text, length);
    g_auto(GStrv) lines = g_regex_split_simple(
        "\r\n|\r|\n", copy + (g_str_has_prefix(copy, "\uFEFF") ? 3 : 0), G_REGEX_RAW, 0);
    /* The errors repeat nothing of a line, which may be part of a secret. */
    for (char **line = lines; *line != NULL; line++) {
        const char *start = *line + strspn(*line, " \t");
        if (*start == '#' || *start == '\0')
            continue;
        if (g_str_has_prefix(start, "export ") || g_str_has_prefix(start, "export\t"))
            start += strlen("export ");
        gsize number = line - lines + 1;
        const char *equals = strchrnul(start, '=');
        g_autofree char *name = g_strstrip(g_strndup(start, equals - start));
        if (*equals == '\0' || *name == '\0' || strpbrk(name, " \t:") != NULL)
            return fail(error, QA_ERROR_INVALID,
                        "line %zu is not NAME=value. Write it so, start a comment with \"#\", or "
                        "put quotes around a value of several lines",
                        number);
        g_autofree char *value = read_value(equals + 1, &line);
        if (value == NULL)
            return fail(error, QA_ERROR_INVALID,
                        "the quote on line %zu is never closed. Close it, or if it is part of the "
                        "value, put the other kind of quotes around that",
                        number);
        if (writer == DOTENV_BY_PERSON && may_end_in_comment(equals + 1, value))
            return fail(error, QA_ERROR_INVALID,
                        "the \"#\" on line %zu may start a comment, or be part of the value. Put "
                        "quotes around the value, and any comment after them",
                        number);
        entry(name, value, data);
    }
    return TRUE;
}
