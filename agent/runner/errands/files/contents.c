#include "agent/runner/errands/files/contents.h"

#include "agent/runner/hooks/supervise.h"
#include "common/error.h"
#include "common/formats/table.h"

void contents_clear(Contents *contents)
{
    g_free(contents->text);
    g_clear_pointer(&contents->rows, g_ptr_array_unref);
}

static gboolean read_pdf(Contents *contents, const char *path, gint64 deadline_us, GError **error)
{
    const char *const argv[] = {"pdftotext", "-enc", "UTF-8", "-layout", path, "-", NULL};
    g_auto(Ending) ending = {0};
    if (!supervise(&(Supervised){argv, .extra_fd = -1, .deadline_us = deadline_us}, &ending, NULL))
        return fail(error, QA_ERROR_UNAVAILABLE, "a PDF needs pdftotext. Install poppler-utils");
    if (ending.exit_code != 0)
        return fail(error, QA_ERROR_INVALID,
                    "it is damaged, has a password, or has more than 4 MiB of text");
    for (gsize i = 0; i < ending.output->len; i++)
        contents->pages += ending.output->str[i] == '\f';
    g_autofree char *text = g_utf8_make_valid(ending.output->str, (gssize)ending.output->len);
    /* Pages that are pictures say things that cannot be read. */
    contents->text = *g_strstrip(text) != '\0' ? g_steal_pointer(&text) : NULL;
    return TRUE;
}

/* A bar keeps one cell's words and digits from running on into the next. */
static void append_rows(GString *text, const GPtrArray *rows)
{
    for (guint i = 0; i < rows->len; i++) {
        const GPtrArray *cells = rows->pdata[i];
        for (guint j = 0; j < cells->len; j++)
            g_string_append_printf(text, "%s%s", j > 0 ? " | " : "", (char *)cells->pdata[j]);
        g_string_append_c(text, '\n');
    }
}

static gboolean read_workbook(Contents *contents, GBytes *bytes, GError **error)
{
    g_autoptr(GPtrArray) sheets = workbook_read(bytes, error);
    if (sheets == NULL)
        return FALSE;
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < sheets->len; i++)
        append_rows(text, sheets->pdata[i]);
    contents->text = g_string_free(text, FALSE);
    contents->rows = g_ptr_array_ref(sheets->pdata[0]);
    return TRUE;
}

static gboolean starts_with(GBytes *bytes, const char *mark)
{
    return g_bytes_get_size(bytes) >= strlen(mark) &&
           memcmp(g_bytes_get_data(bytes, NULL), mark, strlen(mark)) == 0;
}

/* Exports for Excel are often UTF-16, or in Windows' own encoding. */
static char *decode(GBytes *bytes, GError **error)
{
    gsize size = 0;
    const char *data = g_bytes_get_size(bytes) > 0 ? g_bytes_get_data(bytes, &size) : "";
    gsize mark = starts_with(bytes, "\uFEFF") ? 3 : 0;
    char *text = NULL;
    if (starts_with(bytes, "\xFF\xFE") || starts_with(bytes, "\xFE\xFF"))
        text = g_convert(data, (gssize)size, "UTF-8", "UTF-16", NULL, NULL, NULL);
    else if (g_utf8_validate_len(data, size, NULL))
        text = g_strndup(data + mark, size - mark);
    else if (memchr(data, '\0', size) == NULL)
        text = g_convert(data, (gssize)size, "UTF-8", "WINDOWS-1252", NULL, NULL, NULL);
    if (text == NULL || g_regex_match_simple("[\\x01-\\x08\\x0e-\\x19]", text, 0, 0)) {
        fail(error, QA_ERROR_INVALID, "it is not text, CSV, XLSX or PDF");
        g_clear_pointer(&text, g_free);
    }
    return text;
}

gboolean contents_read(Contents *contents, const char *path, const char *name, gint64 deadline_us,
                       GError **error)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, error);
    if (file == NULL)
        return FALSE;
    g_autoptr(GBytes) bytes = g_mapped_file_get_bytes(file);
    g_autofree char *lower = g_ascii_strdown(name, -1);
    if (starts_with(bytes, "%PDF-") || g_str_has_suffix(lower, ".pdf"))
        return read_pdf(contents, path, deadline_us, error);
    if (starts_with(bytes, "PK\x03\x04") || g_str_has_suffix(lower, ".xlsx"))
        return read_workbook(contents, bytes, error);
    if ((contents->text = decode(bytes, error)) == NULL)
        return FALSE;
    if (!g_str_has_suffix(lower, ".csv") && !g_str_has_suffix(lower, ".tsv"))
        return TRUE;
    contents->rows = csv_read(contents->text, error);
    return contents->rows != NULL;
}
