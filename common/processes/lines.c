#include "common/processes/lines.h"

#include <string.h>

static void finish_line(LineReader *reader, LineHandler handler, gpointer data)
{
    GString *line = reader->partial;
    if (line->len > 0 && line->str[line->len - 1] == '\r')
        g_string_truncate(line, line->len - 1);
    if (strspn(line->str, " \t\r") < line->len)
        handler(line->len <= reader->limit ? line->str : NULL, line->len, data);
    g_string_truncate(line, 0);
    reader->skipping = FALSE;
}

void line_reader_feed(LineReader *reader, const char *bytes, gsize size, LineHandler handler,
                      gpointer data)
{
    if (reader->partial == NULL)
        reader->partial = g_string_new(NULL);
    for (const char *end = bytes + size; bytes < end;) {
        const char *newline = memchr(bytes, '\n', end - bytes);
        gsize length = (newline != NULL ? newline : end) - bytes;
        /* One byte more may be the "\r". */
        if (!reader->skipping && reader->partial->len + length > reader->limit + 1) {
            reader->skipping = TRUE;
            g_string_truncate(reader->partial, 0);
            handler(NULL, 0, data);
        }
        if (!reader->skipping)
            g_string_append_len(reader->partial, bytes, (gssize)length);
        if (newline != NULL)
            finish_line(reader, handler, data);
        bytes += length + (newline != NULL);
    }
}

void line_reader_clear(LineReader *reader)
{
    if (reader->partial != NULL)
        g_string_free(g_steal_pointer(&reader->partial), TRUE);
}

char *plain_line(const char *text, glong max_characters)
{
    static const char unprintable[] = "\\e\\[[0-?]*[ -/]*[@-~]|\\e\\][^\\a\\e]*(\\a|\\e\\\\)?|"
                                      "[\\p{Cc}\\x{202A}-\\x{202E}\\x{2066}-\\x{2069}]";
    text += strspn(text, " \t\r\n");
    g_autofree char *line = g_utf8_make_valid(text, (gssize)strcspn(text, "\r\n"));
    g_autoptr(GRegex) regex = g_regex_new(unprintable, 0, 0, NULL);
    char *plain = g_regex_replace_literal(regex, g_strdelimit(line, "\t", ' '), -1, 0, "", 0, NULL);
    if (plain == NULL)
        return g_strdup("");
    if (g_utf8_strlen(g_strchug(plain), -1) > max_characters)
        *g_utf8_offset_to_pointer(plain, max_characters) = '\0';
    return g_strchomp(plain);
}
