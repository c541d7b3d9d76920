#include "common/log.h"

#include <stdio.h>

#include "common/error.h"
#include "common/json.h"

static gboolean started, as_json;

gboolean log_start(const char *format, GError **error)
{
    started = TRUE;
    as_json = g_strcmp0(format, "json") == 0;
    return as_json || format == NULL || g_str_equal(format, "text") ||
           fail(error, QA_ERROR_INVALID, "--log-format must be text or json");
}

static void write_line(const char *level, const char *message, va_list fields)
{
    if (!started)
        return;
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *time = g_date_time_format_iso8601(now);
    g_autoptr(json_t) entry =
        json_pack("{ssssss}", "time", time, "level", level, "message", message);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s %-7s %s", time, level, message);
    for (const char *name; (name = va_arg(fields, const char *)) != NULL;) {
        g_autofree char *value = g_utf8_make_valid(va_arg(fields, const char *), -1);
        json_object_set_new(entry, name, json_string(value));
        /* Quoted, since peers choose some values. */
        g_autoptr(json_t) quoted = json_string(value);
        g_autofree char *shown = json_dumps(quoted, JSON_ENCODE_ANY);
        g_string_append_printf(text, " %s=%s", name, shown);
    }
    g_autofree char *json = as_json ? json_write(entry) : NULL;
    g_autofree char *line = g_strconcat(as_json ? json : text->str, "\n", NULL);
    fputs(line, stderr);
}

void log_info(const char *message, ...)
{
    va_list fields;
    va_start(fields, message);
    write_line("info", message, fields);
    va_end(fields);
}

void log_warning(const char *message, ...)
{
    va_list fields;
    va_start(fields, message);
    write_line("warning", message, fields);
    va_end(fields);
}
