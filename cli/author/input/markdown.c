/* Markdown's blocks, as cmark-gfm finds them. Their text stays as it was written, since a step's
 * backticks, stars and <gen_test_data> are no formatting. */
#include <cmark-gfm-core-extensions.h>

#include "cli/author/input/document.h"
#include "cli/author/text.h"

static void add_row(GString *document, cmark_node *row)
{
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    for (cmark_node *cell = cmark_node_first_child(row); cell != NULL; cell = cmark_node_next(cell))
        g_ptr_array_add(cells, text_replace(cmark_node_get_string_content(cell), "<br ?/?>", "\n"));
    document_add_row(document, cells);
}

static void add_text(GString *document, const char *prefix, const char *text)
{
    g_autofree char *marked = g_strchomp(g_strconcat(prefix, text, NULL));
    document_add_plain_text(document, marked);
}

/* Returns: what begins the paragraph of a list's item, else "". */
static const char *item_mark(cmark_node *paragraph)
{
    cmark_node *item = cmark_node_parent(paragraph);
    if (cmark_node_get_type(item) != CMARK_NODE_ITEM || cmark_node_previous(paragraph) != NULL)
        return "";
    return cmark_node_get_list_type(cmark_node_parent(item)) == CMARK_ORDERED_LIST ? "1. " : "- ";
}

static void add_block(GString *document, cmark_node *node)
{
    cmark_node_type type = cmark_node_get_type(node);
    const char *content = cmark_node_get_string_content(node);
    if (type == CMARK_NODE_PARAGRAPH) {
        add_text(document, item_mark(node), content);
    } else if (type == CMARK_NODE_HEADING) {
        /* Several lines with a rule straight under them were not meant as a heading. */
        add_text(document, text_matches(content, "\\n.") ? "" : "## ", content);
    } else if (type == CMARK_NODE_CODE_BLOCK) {
        add_text(document, "", cmark_node_get_literal(node));
    } else if (type == CMARK_NODE_HTML_BLOCK) {
        g_autofree char *shown = text_replace(cmark_node_get_literal(node), "(?s)<!--.*?-->", "");
        add_text(document, "", shown);
    } else if (g_str_equal(cmark_node_get_type_string(cmark_node_parent(node)), "table")) {
        add_row(document, node);
    }
}

static void add_blocks(GString *document, cmark_node *outermost)
{
    cmark_iter *nodes = cmark_iter_new(outermost);
    for (cmark_event_type event; (event = cmark_iter_next(nodes)) != CMARK_EVENT_DONE;)
        if (event == CMARK_EVENT_ENTER)
            add_block(document, cmark_iter_get_node(nodes));
    cmark_iter_free(nodes);
    g_string_append_c(document, '\n');
}

gboolean read_markdown(GString *document, GBytes *content, GError **error)
{
    g_autofree char *text = text_of_file(content, error);
    if (text == NULL)
        return FALSE;
    cmark_gfm_core_extensions_ensure_registered();
    cmark_parser *parser = cmark_parser_new(CMARK_OPT_DEFAULT);
    cmark_parser_attach_syntax_extension(parser, cmark_find_syntax_extension("table"));
    cmark_parser_feed(parser, text, strlen(text));
    cmark_node *root = cmark_parser_finish(parser);
    for (cmark_node *node = cmark_node_first_child(root); node != NULL;
         node = cmark_node_next(node))
        add_blocks(document, node);
    cmark_node_free(root);
    cmark_parser_free(parser);
    return TRUE;
}
