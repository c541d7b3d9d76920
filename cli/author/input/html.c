#include <libxml/HTMLparser.h>

#include "cli/author/input/document.h"
#include "cli/author/input/html.h"
#include "cli/author/text.h"
#include "common/formats/xml.h"

static gboolean is_one_of(const xmlNode *node, const char *names)
{
    g_autofree char *word = g_strconcat(" ", node->name, " ", NULL);
    return node->type == XML_ELEMENT_NODE && strstr(names, word) != NULL;
}

#define BLOCKS " p div li br tr ul ol dt dd section article h1 h2 h3 h4 h5 h6 table pre body "

/* A line for each block. */
static void append_text(GString *text, const xmlNode *node)
{
    if (node->type == XML_TEXT_NODE) {
        g_autofree char *run = g_strdelimit(g_strdup((const char *)node->content), "\r\n", ' ');
        g_string_append(text, run);
    }
    if (node->type != XML_ELEMENT_NODE || is_one_of(node, " script style "))
        return;
    const char *end = is_one_of(node, BLOCKS) ? "\n" : "";
    g_string_append(text, end);
    for (const xmlNode *child = node->children; child != NULL; child = child->next)
        append_text(text, child);
    g_string_append(text, end);
}

static char *text_of(const xmlNode *node)
{
    GString *text = g_string_new(NULL);
    if (node != NULL)
        append_text(text, node);
    return g_string_free(text, FALSE);
}

static void add_table(GString *document, const xmlNode *table)
{
    g_autoptr(GPtrArray) rows = xml_find_all(table, "tr");
    g_autoptr(GArray) spans = g_array_new(FALSE, TRUE, sizeof(guint64));
    for (guint i = 0; i < rows->len; i++) {
        g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
        for (const xmlNode *cell = ((xmlNode *)rows->pdata[i])->children; cell; cell = cell->next) {
            if (!is_one_of(cell, " td th "))
                continue;
            /* Under a cell that spans rows stand empty ones, as in a spreadsheet. */
            while (cells->len < spans->len && g_array_index(spans, guint64, cells->len) > i)
                g_ptr_array_add(cells, NULL);
            g_array_set_size(spans, MAX(spans->len, cells->len + 1));
            g_array_index(spans, guint64, cells->len) =
                i + g_ascii_strtoull(xml_attribute(cell, "rowspan"), NULL, 10);
            g_ptr_array_add(cells, text_of(cell));
        }
        document_add_row(document, cells);
    }
    g_string_append_c(document, '\n');
}

static void end_line(GString *document, GString *line)
{
    document_add_line(document, "", line->str);
    g_string_truncate(line, 0);
}

static void add_blocks(GString *document, const xmlNode *node, GString *line)
{
    for (const xmlNode *child = node->children; child != NULL; child = child->next) {
        if (child->type == XML_TEXT_NODE)
            g_string_append(line, (const char *)child->content);
        if (child->type != XML_ELEMENT_NODE || is_one_of(child, " head script style nav "))
            continue;
        gboolean is_block = is_one_of(child, BLOCKS);
        if (is_block && !g_str_equal(line->str, "- "))
            end_line(document, line);
        if (is_one_of(child, " li h1 h2 h3 h4 h5 h6 "))
            g_string_assign(line, xml_is(child, "li") ? "- " : "## ");
        if (xml_is(child, "table"))
            add_table(document, child);
        else
            add_blocks(document, child, line);
        if (is_block)
            end_line(document, line);
    }
}

static xmlDoc *parse(const char *text)
{
    return htmlReadDoc((const xmlChar *)text, NULL, "UTF-8",
                       HTML_PARSE_NONET | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING);
}

gboolean read_html(GString *document, GBytes *content, GError **error)
{
    g_autofree char *text = text_of_file(content, error);
    g_autoptr(xmlDoc) page = text != NULL ? parse(text) : NULL;
    g_autoptr(GString) line = g_string_new(NULL);
    if (xmlDocGetRootElement(page) != NULL)
        add_blocks(document, xmlDocGetRootElement(page), line);
    return text != NULL;
}

char *html_to_lines(const char *text)
{
    g_autoptr(xmlDoc) page = text_matches(text, "^\\s*<(p|ol|ul|div)[ >]") ? parse(text) : NULL;
    return page != NULL ? text_of(xmlDocGetRootElement(page)) : g_strdup(text);
}
