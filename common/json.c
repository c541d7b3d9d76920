#include "common/json.h"

#include <string.h>

#include "common/error.h"

/* The code unit of the \uXXXX escape at @at, or -1. */
static int escaped_unit(const char *at, const char *end)
{
    if (end - at < 6 || at[0] != '\\' || at[1] != 'u')
        return -1;
    int unit = 0;
    for (int i = 2; i < 6; i++) {
        if (!g_ascii_isxdigit(at[i]))
            return -1;
        unit = unit * 16 + g_ascii_xdigit_value(at[i]);
    }
    return unit;
}

static void replace_unreadable_escapes(char *text, gsize length)
{
    const char *end = text + length;
    for (char *at = text; at < end && (at = memchr(at, '\\', end - at)) != NULL; at += 2) {
        int unit = escaped_unit(at, end);
        if (unit >= 0xD800 && unit < 0xDC00 && (escaped_unit(at + 6, end) & ~0x3FF) == 0xDC00)
            at += 6;
        else if (unit == 0 || (unit >= 0xD800 && unit < 0xE000))
            memcpy(at + 2, "fffd", 4); /* NOLINT(bugprone-not-null-terminated-result) */
    }
}

json_t *json_parse(const char *text, gsize length, GError **error)
{
    g_autofree char *copy = length > 0 ? g_memdup2(text, length) : g_strdup("");
    replace_unreadable_escapes(copy, length);
    json_error_t problem;
    json_t *value = json_loadb(copy, length, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, &problem);
    if (value == NULL)
        fail(error, QA_ERROR_INVALID, "invalid JSON at line %d: %s", problem.line, problem.text);
    return value;
}

json_t *json_parse_exactly(const char *text, gsize length, GError **error)
{
    json_t *value = json_loadb(text, length, JSON_DECODE_ANY, NULL);
    return value != NULL ? value : json_parse(text, length, error);
}

char *json_write(const json_t *value)
{
    return json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(16));
}

json_t *json_at(const json_t *object, const char *path)
{
    for (const char *dot; (dot = strchr(path, '.')) != NULL; path = dot + 1)
        object = json_object_getn(object, path, dot - path);
    return json_object_get(object, path);
}

const char *json_text_at(const json_t *object, const char *path)
{
    const char *text = json_string_value(json_at(object, path));
    return text != NULL ? text : "";
}

double json_number_at(const json_t *object, const char *path)
{
    return json_number_value(json_at(object, path));
}

gboolean json_flag_at(const json_t *object, const char *path)
{
    const json_t *value = json_at(object, path);
    return json_is_true(value);
}

GStrv json_texts_at(const json_t *object, const char *path)
{
    g_autoptr(GStrvBuilder) texts = g_strv_builder_new();
    const json_t *array = json_at(object, path);
    for (gsize i = 0; i < json_array_size(array); i++)
        if (json_is_string(json_array_get(array, i)))
            g_strv_builder_add(texts, json_string_value(json_array_get(array, i)));
    return g_strv_builder_end(texts);
}

gboolean json_lists(const json_t *array, const char *text)
{
    for (gsize i = 0; i < json_array_size(array); i++)
        if (g_strcmp0(json_string_value(json_array_get(array, i)), text) == 0)
            return TRUE;
    return FALSE;
}

json_t *json_closed_object(json_t *properties)
{
    json_t *required = json_array();
    for (void *at = json_object_iter(properties); at != NULL;
         at = json_object_iter_next(properties, at))
        json_array_append_new(required, json_string(json_object_iter_key(at)));
    return json_pack("{ss so so sb}", "type", "object", "properties", properties, "required",
                     required, "additionalProperties", FALSE);
}

static gboolean says_nothing(const json_t *value)
{
    return json_is_false(value) || (json_is_integer(value) && json_integer_value(value) == 0) ||
           (json_is_string(value) && json_string_length(value) == 0) ||
           (json_is_array(value) && json_array_size(value) == 0);
}

void json_drop_defaults(json_t *value)
{
    for (gsize i = 0; i < json_array_size(value); i++)
        json_drop_defaults(json_array_get(value, i));
    const char *key = NULL;
    json_t *member = NULL;
    void *next = NULL;
    json_object_foreach_safe(value, next, key, member)
    {
        json_drop_defaults(member);
        if (says_nothing(member))
            json_object_del(value, key);
    }
}
