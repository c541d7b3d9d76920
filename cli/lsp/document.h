/* A file that is open in the editor, and what the project says of it. */
#pragma once

#include "cli/workspace/definitions.h"
#include "cli/workspace/yaml/source.h"

typedef struct {
    const Value *scalar;
    char *text; /* Without its outer white space. */
    const Value *test;
    gboolean in_braces;
} WrittenStep;

typedef struct {
    char *uri, *path;
    GStrv lines;
    guint line_count;
    gboolean is_studied, is_published;

    /* What document_study() finds. Any pointer but the arrays may be NULL. */
    const Key *keys; /* NULL for a file that is none of the project's. */
    Workspace *workspace;
    Definitions *definitions;
    Source *source;
    char *file;         /* From the root. */
    Problems *problems; /* As `validate` has them. */
    GArray *steps;      /* Of WrittenStep. */
} Document;

/* A line from 0, and a byte in it. */
typedef struct {
    guint line;
    gsize offset;
} Cursor;

#define STEP_AT(document, i) (&g_array_index((document)->steps, WrittenStep, i))

/* Returns: (transfer full): NULL unless @uri is a file's. */
Document *document_new(const char *uri);
void document_free(gpointer data);
/* From now on the project is read with this text in place of the file's. */
void document_set_text(Document *document, const char *text);
/* Reads the project again, unless it is studied. */
void document_study(Document *document);

/* Returns: "" past the end. */
const char *document_line(const Document *document, guint line);
/* The protocol counts columns in UTF-16. */
Cursor document_cursor(const Document *document, const json_t *position);
Cursor document_cursor_at(const Document *document, guint line, guint column);
/* Return: (transfer full) */
json_t *document_range(const Document *document, Cursor start, Cursor end);
json_t *document_range_of(const Document *document, const Value *scalar);

/* Returns: (nullable): the step at @cursor, or else the first on its line. */
const WrittenStep *document_step_at(const Document *document, Cursor cursor);
