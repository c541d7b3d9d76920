/* A YAML file's text beside its values, for changing one part and leaving the rest as written. */
#pragma once

#include "cli/workspace/yaml/value.h"

typedef struct {
    char *text;
    GArray *line_starts; /* Offsets, as gsize. The last is the text's length. */
    GPtrArray *documents;
    const char *newline;
} Source;

typedef struct {
    gsize start, end;
} Span;

/* @file names it in errors. Returns: (transfer full): NULL unless @text is UTF-8 and YAML. */
Source *source_read(const char *file, const char *text, gsize length, GError **error);
void source_free(Source *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Source, source_free)

guint source_line_count(const Source *source);
/* With its line break. Lines count from 1. */
Span source_line(const Source *source, guint line);
/* Of a scalar, or of what is in brackets. An alias has the span of what it names. */
Span source_span(const Source *source, const Value *value);

/* Returns: (transfer full): what to write in place of the scalar @old, in its style if that can
 * hold @text. */
char *source_respell(const Source *source, const Value *old, const char *text, gboolean in_braces);
