/* Workbooks, documents and slides in Office Open XML. */
#include "common/office.h"

#include "cli/author/input/document.h"
#include "cli/author/input/number_format.h"
#include "cli/author/text.h"

#define MAX_COLUMNS 200

typedef struct {
    const GPtrArray *strings, *formats; /* Elements by index, and codes by a cell's style. */
    gboolean from_1904;
} Workbook;

static guint64 number_in(const xmlNode *node, const char *attribute)
{
    return g_ascii_strtoull(xml_attribute(node, attribute), NULL, 10);
}

/* Returns: (transfer container): each style's format code, which @styles owns. */
static GPtrArray *formats_of(const xmlNode *styles)
{
    g_autoptr(GPtrArray) own = xml_find_all(xml_find(styles, "numFmts"), "numFmt");
    g_autoptr(GHashTable) codes = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < own->len; i++)
        g_hash_table_insert(codes, (gpointer)xml_attribute(own->pdata[i], "numFmtId"),
                            (gpointer)xml_attribute(own->pdata[i], "formatCode"));
    GPtrArray *formats = xml_find_all(xml_find(styles, "cellXfs"), "xf");
    for (guint i = 0; i < formats->len; i++) {
        const char *code = g_hash_table_lookup(codes, xml_attribute(formats->pdata[i], "numFmtId"));
        formats->pdata[i] =
            (gpointer)(code != NULL
                           ? code
                           : number_format_built_in(number_in(formats->pdata[i], "numFmtId")));
    }
    return formats;
}

static char *shown_in(const xmlNode *cell, const Workbook *book)
{
    g_autofree char *text = office_text_of(cell);
    const char *type = xml_attribute(cell, "t");
    char *end = NULL;
    double value = g_ascii_strtod(text, &end);
    guint64 style = number_in(cell, "s");
    if (end == text || *end != '\0')
        return g_steal_pointer(&text);
    if (g_str_equal(type, "s") && value >= 0 && value < book->strings->len)
        return office_text_of(book->strings->pdata[(guint)value]);
    if (g_str_equal(type, "b"))
        return g_strdup(value != 0 ? "TRUE" : "FALSE");
    if (*type != '\0' && !g_str_equal(type, "n"))
        return g_steal_pointer(&text);
    return number_format_apply(style < book->formats->len ? book->formats->pdata[style] : "", value,
                               book->from_1904);
}

static void add_sheet_row(GString *document, const xmlNode *row, const Workbook *book)
{
    g_autoptr(GPtrArray) found = xml_find_all(row, "c");
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < found->len; i++) {
        guint column = 0;
        for (const char *at = xml_attribute(found->pdata[i], "r");
             g_ascii_isupper(*at) && column <= MAX_COLUMNS; at++)
            column = column * 26 + (*at - 'A' + 1);
        if (column > MAX_COLUMNS)
            break;
        g_ptr_array_set_size(cells, (int)MAX(cells->len + 1, column) - 1);
        g_ptr_array_add(cells, shown_in(found->pdata[i], book));
    }
    document_add_row(document, cells);
}

static gboolean check_size(const GString *document, GError **error)
{
    return document->len <= MAX_DOCUMENT_BYTES ||
           fail(error, QA_ERROR_EXHAUSTED, "its text is past the limit of 32 MiB. Split it");
}

gboolean read_xlsx(GString *document, GBytes *content, GError **error)
{
    g_autoptr(xmlDoc) book = office_read_part(content, "xl/workbook.xml", TRUE, error);
    g_autoptr(xmlDoc) shared =
        book ? office_read_part(content, "xl/sharedStrings.xml", FALSE, error) : NULL;
    g_autoptr(xmlDoc) styles =
        *error == NULL ? office_read_part(content, "xl/styles.xml", FALSE, error) : NULL;
    if (*error != NULL)
        return FALSE;
    g_autoptr(GPtrArray) strings = xml_find_all(xmlDocGetRootElement(shared), "si");
    g_autoptr(GPtrArray) formats = formats_of(xmlDocGetRootElement(styles));
    const xmlNode *settings = xml_find(xmlDocGetRootElement(book), "workbookPr");
    const Workbook workbook = {strings, formats,
                               text_matches(xml_attribute(settings, "date1904"), "^(1|true)$")};
    g_autoptr(GPtrArray) sheets = xml_find_all(xmlDocGetRootElement(book), "sheet");
    for (guint i = 0; i < sheets->len; i++) {
        if (text_matches(xml_attribute(sheets->pdata[i], "state"), "hidden"))
            continue;
        g_autoptr(xmlDoc) sheet =
            office_read_related(content, "xl", "workbook.xml", sheets->pdata[i], error);
        if (sheet == NULL)
            return FALSE;
        g_autoptr(GPtrArray) rows = xml_find_all(xmlDocGetRootElement(sheet), "row");
        for (guint j = 0; j < rows->len; j++) {
            add_sheet_row(document, rows->pdata[j], &workbook);
            if (!check_size(document, error))
                return FALSE;
        }
        g_string_append_c(document, '\n');
    }
    return TRUE;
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
