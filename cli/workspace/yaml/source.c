#include "cli/workspace/yaml/source.h"

#include "cli/workspace/yaml/reader.h"
#include "cli/workspace/yaml/spelling.h"
#include "common/error.h"

/* Lines are broken where libyaml breaks them, so that its places hold. */
static GArray *find_line_starts(const char *text)
{
    GArray *starts = g_array_new(FALSE, FALSE, sizeof(gsize));
    gsize offset = g_str_has_prefix(text, "\uFEFF") ? strlen("\uFEFF") : 0;
    g_array_append_val(starts, offset);
    for (const char *at = text + offset; *at != '\0';) {
        gunichar letter = g_utf8_get_char(at);
        at = g_utf8_next_char(at);
        offset = at - text;
        if (letter == '\n' || (letter == '\r' && *at != '\n') || letter == 0x85 ||
            letter == 0x2028 || letter == 0x2029 || *at == '\0')
            g_array_append_val(starts, offset);
    }
    return starts;
}

Source *source_read(const char *file, const char *text, gsize length, GError **error)
{
    if (!g_utf8_validate_len(text, length, NULL)) {
        fail(error, QA_ERROR_INVALID, "%s is not UTF-8. Save it so, or edit it by hand", file);
        return NULL;
    }
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, length);
    g_autoptr(Problems) problems = problems_new();
    g_autoptr(GPtrArray) documents = yaml_read(file, bytes, problems);
    if (!problems_check(problems, error))
        return NULL;
    Source *source = g_new0(Source, 1);
    source->text = g_strndup(text, length);
    source->line_starts = find_line_starts(source->text);
    source->documents = g_steal_pointer(&documents);
    source->newline = strstr(source->text, "\r\n") != NULL ? "\r\n" : "\n";
    return source;
}

void source_free(Source *source)
{
    g_ptr_array_unref(source->documents);
    g_array_unref(source->line_starts);
    g_free(source->text);
    g_free(source);
}

guint source_line_count(const Source *source)
{
    return source->line_starts->len - 1;
}

Span source_line(const Source *source, guint line)
{
    guint count = source_line_count(source);
    return (Span){g_array_index(source->line_starts, gsize, MIN(line - 1, count)),
                  g_array_index(source->line_starts, gsize, MIN(line, count))};
}

static gsize offset_of(const Source *source, guint line, guint column)
{
    const char *at = source->text + source_line(source, line).start;
    for (; column > 1 && *at != '\0'; column--)
        at = g_utf8_next_char(at);
    return at - source->text;
}

Span source_span(const Source *source, const Value *value)
{
    Span span = {offset_of(source, value->place.line, value->place.column),
                 offset_of(source, value->end_line, value->end_column)};
    /* A block of text ends after its last line. */
    while (span.end > span.start && g_ascii_isspace(source->text[span.end - 1]))
        span.end--;
    return span;
}

/* Keeps the header of a | or > block, and the indentation of its first line. */
static char *as_block(const Source *source, const Value *old, const char *text)
{
    const char *header = source->text + source_span(source, old).start;
    const char *first = source->text + source_line(source, old->place.line + 1).start;
    int indent = (int)strspn(first, " ");
    if (indent == 0 || (*header == '>' && strchr(text, '\n') != NULL) ||
        g_regex_match_simple("^\\s|[^\\n\\P{C}]|[\\p{Zl}\\p{Zp}]", text, 0, 0))
        return NULL;
    GString *block = g_string_new_len(header, (gssize)strcspn(header, "\r\n"));
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line != NULL; line++)
        g_string_append_printf(block, "%s%*s%s", source->newline, indent, "", *line);
    return g_string_free(block, FALSE);
}

char *source_respell(const Source *source, const Value *old, const char *text, gboolean in_braces)
{
    Span span = source_span(source, old);
    char first = source->text[span.start];
    char *block = first == '|' || first == '>' ? as_block(source, old, text) : NULL;
    if (block != NULL)
        return block;
    g_autofree char *spelling = yaml_spell(text, first == '"'                 ? QUOTES_DOUBLE
                                                 : first == '\'' || in_braces ? QUOTES_SINGLE
                                                                              : QUOTES_NONE);
    return g_strconcat(span.start == span.end ? " " : "", spelling, NULL);
}
