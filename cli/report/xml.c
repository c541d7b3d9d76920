#include "cli/report/xml.h"

void append_xml(GString *xml, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *escaped = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_autofree char *valid = g_utf8_make_valid(escaped, -1);
    static GRegex *forbidden;
    if (forbidden == NULL)
        forbidden = g_regex_new("&#x1?[0-9a-f];|[\\x{FFFE}\\x{FFFF}]", 0, 0, NULL);
    g_autofree char *allowed = g_regex_replace_literal(forbidden, valid, -1, 0, "\uFFFD", 0, NULL);
    g_string_append(xml, allowed);
}
