/* Which reader a file goes to. */
#include "cli/author/input/document.h"
#include "cli/author/program.h"
#include "cli/author/text.h"

#define PDF_TIMEOUT_MS 60000

static gboolean read_plain_text(GString *document, GBytes *content, GError **error)
{
    g_autofree char *text = text_of_file(content, error);
    if (text != NULL)
        document_add_plain_text(document, text);
    return text != NULL;
}

static gboolean add_pdf(GString *document, const char *path, GError **error)
{
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    const Program program = {(const char *[]){"pdftotext", "-layout", whole, "-", NULL},
                             .if_missing = "Install poppler-utils", .timeout_ms = PDF_TIMEOUT_MS};
    g_autofree char *text = program_output(&program, error);
    if (text == NULL)
        return FALSE;
    document_add_plain_text(document, text);
    return text_matches(text, "\\w") ||
           fail(error, QA_ERROR_INVALID, "it holds no text. If it is a scan, run OCR on it first");
}

static const struct {
    const char *extensions;
    DocumentReader *read;
    const char *conversion; /* If it cannot be read. */
} formats[] = {
    {"md|markdown", read_markdown},
    {"txt|feature", read_plain_text},
    {"csv|tsv", read_csv},
    {"xlsx|xlsm", read_xlsx},
    {"docx", read_docx},
    {"pptx", read_pptx},
    {"html?", read_html},
    {"xml", read_xml},
    {"json", read_json},
    {"xls|xlsb|ods|numbers", .conversion = "xlsx"},
    {"doc|odt|rtf|pages", .conversion = "docx"},
    {"ppt|odp|key", .conversion = "pptx"},
};

static gboolean add_content(GString *document, const char *path, GError **error)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, error);
    if (file == NULL)
        return FALSE;
    if (g_mapped_file_get_length(file) > MAX_DOCUMENT_BYTES)
        return fail(error, QA_ERROR_EXHAUSTED, "it is past the limit of 32 MiB. Split it");
    if (text_matches(path, "\\.pdf$"))
        return add_pdf(document, path, error);
    g_autoptr(GBytes) content = g_mapped_file_get_bytes(file);
    for (gsize i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_autofree char *pattern = g_strdup_printf("\\.(%s)$", formats[i].extensions);
        if (text_matches(path, pattern))
            return formats[i].read != NULL
                       ? formats[i].read(document, content, error)
                       : fail(error, QA_ERROR_UNSUPPORTED,
                              "this format is not read. Save it as .%1$s, or convert it with "
                              "`libreoffice --headless --convert-to %1$s FILE`",
                              formats[i].conversion);
    }
    return fail(error, QA_ERROR_UNSUPPORTED,
                "this kind of file is not read. Save it as .md, .txt, .csv, .xlsx, .json, .html, "
                ".xml, .docx, .pptx or .pdf");
}

gboolean document_add_file(GString *document, const char *path, GError **error)
{
    if (add_content(document, path, error))
        return TRUE;
    if ((*error)->domain != G_FILE_ERROR)
        g_prefix_error(error, "%s: ", path);
    return FALSE;
}
