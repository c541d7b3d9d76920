#include "cli/author/text.h"

#include <string.h>

#define QUOTATION "(?:\"[^\"\\n]*\"|“[^”\\n]*”|(?<!\\w)'[^'\\n]*'(?!\\w))(*SKIP)(*FAIL)"
#define BULLET "^(?:(?:step\\s*)?\\d{1,3}(?:[.):]\\s+|[.)](?=\\pL)|[.)]$)|[-*•–]\\s+)"

static GRegex *compile(const char *pattern)
{
    return g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL);
}

gboolean text_matches(const char *text, const char *pattern)
{
    return g_regex_match_simple(pattern, text, G_REGEX_CASELESS, 0);
}

char *text_group(const char *text, const char *pattern)
{
    g_autoptr(GRegex) regex = compile(pattern);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, text, 0, &match))
        return NULL;
    for (int group = 1, start = -1; group < g_match_info_get_match_count(match); group++)
        if (g_match_info_fetch_pos(match, group, &start, NULL) && start >= 0)
            return g_match_info_fetch(match, group);
    return g_strdup("");
}

char *text_replace(const char *text, const char *pattern, const char *replacement)
{
    g_autoptr(GRegex) regex = compile(pattern);
    return g_regex_replace_literal(regex, text, -1, 0, replacement, 0, NULL);
}

char *text_line(const char *text)
{
    GString *line = g_string_new(NULL);
    for (const char *at = text; *at != '\0'; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (!g_unichar_isspace(letter) && !g_unichar_iscntrl(letter) && letter != 0xFEFF)
            g_string_append_unichar(line, letter);
        else if (line->len > 0 && line->str[line->len - 1] != ' ')
            g_string_append_c(line, ' ');
    }
    return g_strchomp(g_string_free(line, FALSE));
}

char *text_slug(const char *text, char joint)
{
    g_autofree char *lower = g_utf8_strdown(text, -1);
    char *words = text_replace(lower, "[^\\pL\\pM\\pN]+", " ");
    return g_strdelimit(g_strstrip(words), " ", joint);
}

char *text_cell(const char *text)
{
    g_autofree char *line = text_line(text);
    GString *cell = g_string_new(line);
    g_string_replace(cell, "\\", "\\\\", 0);
    g_string_replace(cell, "|", "\\|", 0);
    return g_string_free(cell, FALSE);
}

/* "Set Quantity to 5. Click Save" has no list number, so one must follow the one before. */
static void break_at_numbers(GString *text)
{
    g_autofree char *first = text_group(text->str, "^\\s*(\\d{1,3})[.)]");
    gsize from = 0;
    for (guint64 next = first != NULL ? g_ascii_strtoull(first, NULL, 10) + 1 : 0; next > 0;
         next++) {
        g_autofree char *pattern = g_strdup_printf(
            QUOTATION "|\\n\\s*%1$u[.)]| %1$u[.)](?!\\s+%1$u[.)])\\s*\\pL", (guint)next);
        g_autoptr(GRegex) regex = compile(pattern);
        g_autoptr(GMatchInfo) match = NULL;
        g_autofree char *own_line = g_strdup_printf("\\n\\s*%u[.)]", (guint)next);
        int start = 0;
        if (text_matches(text->str + from, own_line))
            continue;
        if (!g_regex_match_full(regex, text->str, -1, (int)from, 0, &match, NULL))
            return;
        g_match_info_fetch_pos(match, 0, &start, NULL);
        text->str[from = start] = '\n';
    }
}

GStrv text_split_steps(const char *text, gboolean sentences)
{
    g_autoptr(GString) broken = g_string_new(text);
    break_at_numbers(broken);
    g_auto(GStrv) parts =
        g_regex_split_simple(sentences ? QUOTATION "|[\\r\\n;]|(?<=[^\\d\\s]\\.)\\s+(?=\\p{Lu})"
                                       : QUOTATION "|[\\r\\n;]",
                             broken->str, 0, 0);
    g_autoptr(GStrvBuilder) steps = g_strv_builder_new();
    for (char **part = parts; *part != NULL; part++) {
        g_autofree char *line = text_line(*part), *step = text_replace(line, BULLET, "");
        if (*step != '\0')
            g_strv_builder_add(steps, step);
    }
    return g_strv_builder_end(steps);
}
