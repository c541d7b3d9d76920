/* What every kind of requirement file becomes: Markdown, in which a table's row is a line that
 * starts with ROW_MARK. */
#pragma once

#include "common/error.h"
#include "common/files.h"
#include "common/json.h"

#define MAX_DOCUMENT_BYTES (32 << 20)

#define ROW_MARK "\x1e"
#define CELL_MARK "\x1f"
#define CELL_BREAK "\x1d"

/* @prefix is such as "## " or "- ". */
void document_add_line(GString *document, const char *prefix, const char *text);
void document_add_row(GString *document, const GPtrArray *cells);
/* A line that starts with | becomes a row, as in Gherkin and Jira, whose tables have no rule. */
void document_add_plain_text(GString *document, const char *text);

typedef gboolean DocumentReader(GString *document, GBytes *content, GError **error);
DocumentReader read_markdown, read_csv, read_xlsx, read_docx, read_pptx, read_html, read_xml,
    read_json;

/* Goes by the file's extension. */
gboolean document_add_file(GString *document, const char *path, GError **error);

/* @environment has JIRA_API_TOKEN, and for Jira Cloud JIRA_EMAIL. */
gboolean document_add_ticket(GString *document, const char *url, GHashTable *environment,
                             GError **error);
