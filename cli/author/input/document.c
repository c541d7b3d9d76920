#include "cli/author/input/document.h"

#include "cli/author/text.h"

/* In bytes, since GRegex would check the rest of a UTF-8 text again for each line. */
#define LINE_BREAK "\\r\\n|[\\r\\n\\x0b\\f]|\\xc2\\x85|\\xe2\\x80[\\xa8\\xa9]"

void document_add_line(GString *document, const char *prefix, const char *text)
{
    g_autofree char *line = text_line(text);
    if (*line != '\0')
        g_string_append_printf(document, "%s%s\n", prefix, line);
}

void document_add_row(GString *document, const GPtrArray *cells)
{
    for (guint i = 0; i < cells->len; i++) {
        g_auto(GStrv) lines = g_strsplit_set(cells->pdata[i] ? cells->pdata[i] : "", "\r\n", -1);
        g_string_append(document, i == 0 ? ROW_MARK : CELL_MARK);
        for (char **line = lines; *line != NULL; line++) {
            g_autofree char *plain = text_line(*line);
            g_string_append_printf(document, "%s%s", line > lines ? CELL_BREAK : "", plain);
        }
    }
    g_string_append(document, cells->len > 0 ? "\n" : "");
}

static void add_piped_row(GString *document, const char *line)
{
    g_auto(GStrv) parts = g_regex_split_simple("(?<!\\\\)\\|", line + 1, 0, 0);
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    for (char **part = parts; *part != NULL; part++) {
        g_autofree char *broken = text_replace(*part, "<br ?/?>", "\n");
        g_ptr_array_add(cells, text_replace(broken, "\\\\\\|", "|"));
    }
    document_add_row(document, cells);
}

void document_add_plain_text(GString *document, const char *text)
{
    g_auto(GStrv) lines = g_regex_split_simple(LINE_BREAK, text, G_REGEX_RAW, 0);
    for (char **each = lines; *each != NULL; each++) {
        g_autofree char *line = text_line(*each);
        if (*line != '|')
            g_string_append_printf(document, "%s\n", line);
        else if (line[strspn(line, "|-: ")] != '\0')
            add_piped_row(document, line);
    }
}
