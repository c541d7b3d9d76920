#include "cli/workspace/yaml/spelling.h"

#include "cli/workspace/yaml/reader.h"

static gboolean reads_as(const char *spelling, const char *text)
{
    g_autofree char *line = g_strconcat("- ", spelling, NULL);
    g_autoptr(GBytes) bytes = g_bytes_new_static(line, strlen(line));
    g_autoptr(Problems) problems = problems_new();
    g_autoptr(GPtrArray) documents = yaml_read("", bytes, problems);
    const Value *list = documents != NULL && documents->len == 1 ? documents->pdata[0] : NULL;
    const Value *item = value_count(list) == 1 ? value_item(list, 0) : NULL;
    return item != NULL && item->kind == VALUE_TEXT && item->end_line == 1 &&
           g_str_equal(item->text, text);
}

static char *in_double_quotes(const char *text)
{
    GString *spelling = g_string_new("\"");
    for (const char *at = text; *at != '\0'; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (letter == '"' || letter == '\\')
            g_string_append_printf(spelling, "\\%c", *at);
        else if (letter == '\n')
            g_string_append(spelling, "\\n");
        else if (letter <= 0xFFFF &&
                 (!g_unichar_isprint(letter) || letter == 0x2028 || letter == 0x2029))
            g_string_append_printf(spelling, "\\u%04X", letter);
        else
            g_string_append_unichar(spelling, letter);
    }
    return g_string_free(g_string_append_c(spelling, '"'), FALSE);
}

char *yaml_spell(const char *text, Quotes least)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    if (least == QUOTES_NONE && reads_as(valid, valid))
        return g_steal_pointer(&valid);
    g_autoptr(GString) single = g_string_new(valid);
    g_string_replace(single, "'", "''", 0);
    g_string_append_c(g_string_prepend_c(single, '\''), '\'');
    return least <= QUOTES_SINGLE && reads_as(single->str, valid) ? g_strdup(single->str)
                                                                  : in_double_quotes(valid);
}
