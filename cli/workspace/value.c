#include "cli/workspace/value.h"

#include "common/clock.h"

Value *value_new(ValueKind kind, Place place)
{
    Value *value = g_rc_box_new0(Value);
    value->kind = kind;
    value->place = place;
    value->expanded_size = 1;
    if (kind == VALUE_LIST || kind == VALUE_MAP)
        value->items = g_ptr_array_new_with_free_func(value_unref);
    if (kind == VALUE_MAP)
        value->keys = g_ptr_array_new_with_free_func(value_unref);
    return value;
}

Value *value_ref(const Value *value)
{
    return g_rc_box_acquire((Value *)value);
}

static void value_clear(gpointer data)
{
    Value *value = data;
    g_free(value->text);
    g_clear_pointer(&value->items, g_ptr_array_unref);
    g_clear_pointer(&value->keys, g_ptr_array_unref);
}

void value_unref(gpointer value)
{
    g_rc_box_release_full(value, value_clear);
}

guint value_count(const Value *list)
{
    return list != NULL && list->items != NULL ? list->items->len : 0;
}

const Value *value_item(const Value *list, guint index)
{
    return list->items->pdata[index];
}

const char *value_key(const Value *map, guint index)
{
    return ((const Value *)map->keys->pdata[index])->text;
}

const Value *value_member(const Value *map, const char *key)
{
    for (guint i = 0; map != NULL && map->kind == VALUE_MAP && i < map->keys->len; i++)
        if (g_str_equal(value_key(map, i), key))
            return value_item(map, i)->kind != VALUE_NULL ? value_item(map, i) : NULL;
    return NULL;
}

const Value *value_at(const Value *map, const char *path)
{
    g_auto(GStrv) keys = g_strsplit(path, ".", -1);
    for (char **key = keys; *key != NULL; key++)
        map = value_member(map, *key);
    return map;
}

const char *value_text_at(const Value *map, const char *path, const char *fallback)
{
    const Value *value = value_at(map, path);
    return value != NULL && value->text != NULL ? value->text : fallback;
}

gboolean value_as_bool(const Value *value, gboolean fallback)
{
    return value != NULL ? g_ascii_strcasecmp(value->text, "true") == 0 : fallback;
}

gint64 value_as_integer(const Value *value, gint64 fallback)
{
    return value != NULL ? g_ascii_strtoll(value->text, NULL, 10) : fallback;
}

gint64 value_as_duration_ms(const Value *value, gint64 fallback)
{
    if (value != NULL)
        duration_parse(value->text, &fallback, NULL);
    return fallback;
}
