#include <math.h>
#include <string.h>

#include "common/error.h"
#include "common/formats/office.h"
#include "common/formats/table.h"

#define MAX_COLUMNS 16384
/* Shared strings and far columns let a small file stand for much. */
#define MAX_BYTES (64 << 20)
#define LAST_DAY 2958465

typedef struct {
    guint64 id;
    const char *code; /* NULL for a built-in format. */
} Style;

typedef struct {
    GPtrArray *strings;         /* Of xmlNode. */
    GArray *styles;             /* Of Style. */
    NumberWriter *write_number; /* May be NULL. */
    gboolean from_1904;
    gsize bytes;
} Book;

static gboolean shows_date(Style style)
{
    return style.code != NULL
               ? g_regex_match_simple("(\"[^\"]*\"|\\[[^\\]]*\\]|\\\\.)(*SKIP)(*FAIL)|[dyh]",
                                      style.code, G_REGEX_CASELESS, 0)
               : style.id >= 14 && style.id <= 22;
}

static void read_styles(Book *book, const xmlNode *root)
{
    g_autoptr(GPtrArray) formats = xml_find_all(xml_find(root, "numFmts"), "numFmt");
    g_autoptr(GPtrArray) styles = xml_find_all(xml_find(root, "cellXfs"), "xf");
    g_autoptr(GHashTable) codes = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < formats->len; i++)
        g_hash_table_insert(codes, (gpointer)xml_attribute(formats->pdata[i], "numFmtId"),
                            (gpointer)xml_attribute(formats->pdata[i], "formatCode"));
    for (guint i = 0; i < styles->len; i++) {
        const char *id = xml_attribute(styles->pdata[i], "numFmtId");
        Style style = {g_ascii_strtoull(id, NULL, 10), g_hash_table_lookup(codes, id)};
        g_array_append_val(book->styles, style);
    }
}

static char *write_date(const Book *book, double days)
{
    g_autoptr(GDateTime) epoch = book->from_1904 ? g_date_time_new_utc(1904, 1, 1, 0, 0, 0)
                                                 : g_date_time_new_utc(1899, 12, 30, 0, 0, 0);
    g_autoptr(GDateTime) time = g_date_time_add_seconds(epoch, round(days * 86400));
    return time == NULL ? g_strdup("")
                        : g_date_time_format(time, days < 1              ? "%R"
                                                   : days == floor(days) ? "%F"
                                                                         : "%F %R");
}

static char *read_cell(const Book *book, const xmlNode *cell)
{
    g_autofree char *text = office_text_of(cell);
    const char *type = xml_attribute(cell, "t");
    guint64 index = g_ascii_strtoull(text, NULL, 10),
            style = g_ascii_strtoull(xml_attribute(cell, "s"), NULL, 10);
    if (*text != '\0' && g_str_equal(type, "s") && index < book->strings->len)
        return office_text_of(book->strings->pdata[index]);
    if (*text != '\0' && g_str_equal(type, "b"))
        return g_strdup(book->write_number != NULL ? (index != 0 ? "TRUE" : "FALSE")
                                                   : (index != 0 ? "true" : "false"));
    char *end = NULL, written[G_ASCII_DTOSTR_BUF_SIZE];
    double number = g_ascii_strtod(text, &end);
    if (end == text || *end != '\0' || (*type != '\0' && !g_str_equal(type, "n")))
        return g_steal_pointer(&text);
    Style format =
        style < book->styles->len ? g_array_index(book->styles, Style, style) : (Style){0};
    if (book->write_number != NULL)
        return book->write_number(number, format.id, format.code, book->from_1904);
    if (shows_date(format) && number >= 0 && number <= LAST_DAY)
        return write_date(book, number);
    /* Excel shows 15 digits, and stores 18.1 as 18.100000000000001. */
    return strchr(text, '.') != NULL
               ? g_strdup(g_ascii_formatd(written, sizeof written, "%.15g", number))
               : g_steal_pointer(&text);
}

/* It ends with its last cell that is not empty. */
static GPtrArray *read_row(Book *book, const xmlNode *row)
{
    g_autoptr(GPtrArray) found = xml_find_all(row, "c");
    GPtrArray *cells = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0, column = 0; i < found->len && book->bytes <= MAX_BYTES; i++) {
        guint named = 0;
        for (const char *at = xml_attribute(found->pdata[i], "r");
             g_ascii_isupper(*at) && named <= MAX_COLUMNS; at++)
            named = named * 26 + (*at - 'A' + 1);
        column = MAX(column + 1, MIN(named, MAX_COLUMNS));
        g_autofree char *text = read_cell(book, found->pdata[i]);
        if (*text == '\0')
            continue;
        book->bytes += strlen(text) + (column - cells->len) * sizeof(char *);
        while (cells->len + 1 < column)
            g_ptr_array_add(cells, g_strdup(""));
        g_ptr_array_add(cells, g_steal_pointer(&text));
    }
    return cells;
}

static GPtrArray *read_sheet(Book *book, xmlDoc *sheet)
{
    GPtrArray *rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GPtrArray) found = xml_find_all(xmlDocGetRootElement(sheet), "row");
    for (guint i = 0; i < found->len; i++) {
        g_autoptr(GPtrArray) cells = read_row(book, found->pdata[i]);
        if (cells->len > 0)
            g_ptr_array_add(rows, g_steal_pointer(&cells));
    }
    return rows;
}

GPtrArray *workbook_read(GBytes *content, GError **error)
{
    return workbook_read_shown(content, NULL, error);
}

GPtrArray *workbook_read_shown(GBytes *content, NumberWriter *write_number, GError **error)
{
    g_autoptr(xmlDoc) index = office_read_part(content, "xl/workbook.xml", TRUE, error);
    g_autoptr(xmlDoc) shared =
        *error == NULL ? office_read_part(content, "xl/sharedStrings.xml", FALSE, error) : NULL;
    g_autoptr(xmlDoc) styles =
        *error == NULL ? office_read_part(content, "xl/styles.xml", FALSE, error) : NULL;
    if (*error != NULL)
        return NULL;
    const xmlNode *root = xmlDocGetRootElement(index);
    g_autoptr(GPtrArray) strings = xml_find_all(xmlDocGetRootElement(shared), "si");
    g_autoptr(GArray) formats = g_array_new(FALSE, FALSE, sizeof(Style));
    Book book = {strings, formats, write_number,
                 strspn(xml_attribute(xml_find(root, "workbookPr"), "date1904"), "1t") > 0};
    read_styles(&book, xmlDocGetRootElement(styles));
    g_autoptr(GPtrArray) listed = xml_find_all(root, "sheet");
    g_autoptr(GPtrArray) sheets = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < listed->len; i++) {
        if (strcasestr(xml_attribute(listed->pdata[i], "state"), "hidden") != NULL)
            continue;
        g_autoptr(xmlDoc) sheet =
            office_read_related(content, "xl", "workbook.xml", listed->pdata[i], error);
        if (sheet == NULL)
            return NULL;
        g_ptr_array_add(sheets, read_sheet(&book, sheet));
    }
    if (book.bytes > MAX_BYTES)
        fail(error, QA_ERROR_EXHAUSTED, "its text is past the limit of 64 MiB. Split it");
    else if (sheets->len == 0)
        fail(error, QA_ERROR_INVALID, "it has no sheet that is not hidden");
    return *error == NULL ? g_steal_pointer(&sheets) : NULL;
}
