/* Workbooks, documents and slides in Office Open XML. */
#include "common/formats/office.h"

#include "cli/author/input/document.h"
#include "cli/author/input/number_format.h"
#include "cli/author/text.h"
#include "common/formats/table.h"

static gboolean check_size(const GString *document, GError **error)
{
    return document->len <= MAX_DOCUMENT_BYTES ||
           fail(error, QA_ERROR_EXHAUSTED, "its text is past the limit of 32 MiB. Split it");
}

gboolean read_xlsx(GString *document, GBytes *content, GError **error)
{
    g_autoptr(GPtrArray) sheets = workbook_read_shown(content, number_format_apply, error);
    for (guint i = 0; sheets != NULL && i < sheets->len; i++) {
        const GPtrArray *rows = sheets->pdata[i];
        for (guint j = 0; j < rows->len; j++)
            document_add_row(document, rows->pdata[j]);
        g_string_append_c(document, '\n');
    }
    return sheets != NULL && check_size(document, error);
}

static void add_table(GString *document, const xmlNode *table)
{
    g_autoptr(GPtrArray) rows = xml_find_all(table, "tr");
    for (guint i = 0; i < rows->len; i++) {
        g_autoptr(GPtrArray) found = xml_find_all(rows->pdata[i], "tc");
        g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
        for (guint j = 0; j < found->len; j++)
            g_ptr_array_add(cells, office_text_of(found->pdata[j]));
        document_add_row(document, cells);
    }
    g_string_append_c(document, '\n');
}

/* @prefix is for a paragraph whose style says nothing. */
static void add_blocks(GString *document, const xmlNode *node, const char *prefix)
{
    for (const xmlNode *child = node->children; child != NULL; child = child->next) {
        if (xml_is(child, "tbl")) {
            add_table(document, child);
        } else if (xml_is(child, "p")) {
            const char *style = xml_attribute(xml_find(child, "pStyle"), "val");
            gboolean listed = xml_find(child, "numPr") != NULL || text_matches(style, "^list");
            gboolean heads =
                text_matches(style, "^(heading|title)") || xml_find(child, "outlineLvl");
            g_autofree char *text = office_text_of(child);
            document_add_line(document, heads ? "## " : listed ? "- " : prefix, text);
        } else if (xml_is(child, "sp")) {
            gboolean is_title =
                text_matches(xml_attribute(xml_find(child, "ph"), "type"), "title$");
            add_blocks(document, child, is_title ? "## " : "- ");
        } else if (child->type == XML_ELEMENT_NODE) {
            add_blocks(document, child, prefix);
        }
    }
}

gboolean read_docx(GString *document, GBytes *content, GError **error)
{
    g_autoptr(xmlDoc) text = office_read_part(content, "word/document.xml", TRUE, error);
    if (text != NULL)
        add_blocks(document, xmlDocGetRootElement(text), "");
    return text != NULL;
}

gboolean read_pptx(GString *document, GBytes *content, GError **error)
{
    g_autoptr(xmlDoc) deck = office_read_part(content, "ppt/presentation.xml", TRUE, error);
    if (deck == NULL)
        return FALSE;
    g_autoptr(GPtrArray) slides =
        xml_find_all(xml_find(xmlDocGetRootElement(deck), "sldIdLst"), "sldId");
    for (guint i = 0; i < slides->len; i++) {
        g_autoptr(xmlDoc) slide =
            office_read_related(content, "ppt", "presentation.xml", slides->pdata[i], error);
        if (slide == NULL || !check_size(document, error))
            return FALSE;
        add_blocks(document, xmlDocGetRootElement(slide), "");
    }
    return TRUE;
}
