#include "cli/workspace/yaml/value.h"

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
    g_free(value->comment);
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

static const Value *find_member(const Value *map, const char *key, gsize length)
{
    for (guint i = 0; map != NULL && map->kind == VALUE_MAP && i < map->keys->len; i++)
        if (strncmp(value_key(map, i), key, length) == 0 && value_key(map, i)[length] == '\0')
            return value_item(map, i)->kind != VALUE_NULL ? value_item(map, i) : NULL;
    return NULL;
}

const Value *value_member(const Value *map, const char *key)
{
    return find_member(map, key, strlen(key));
}

const Value *value_at(const Value *map, const char *path)
{
    for (const char *dot; (dot = strchr(path, '.')) != NULL; path = dot + 1)
        map = find_member(map, path, dot - path);
    return value_member(map, path);
}

const Value *value_find(const Value *list, const char *key, const char *text)
{
    for (guint i = 0; i < value_count(list); i++)
        if (g_strcmp0(value_text_at(value_item(list, i), key, NULL), text) == 0)
            return value_item(list, i);
    return NULL;
}

GPtrArray *value_names(const Value *value, const char *key)
{
    GPtrArray *names = g_ptr_array_new();
    for (guint i = 0; i < value_count(value); i++)
        g_ptr_array_add(names, (char *)(value->kind == VALUE_MAP
                                            ? value_key(value, i)
                                            : value_text_at(value_item(value, i), key, "")));
    return names;
}

Value *value_new_scalar(ValueKind kind, const char *text, Place place)
{
    Value *value = value_new(kind, place);
    value->text = g_utf8_make_valid(text, -1);
    return value;
}

void value_add_member(Value *map, const Value *key, Value *item)
{
    g_ptr_array_add(map->keys, value_ref(key));
    g_ptr_array_add(map->items, item);
}

void value_put(Value *map, const char *path, Value *item)
{
    g_auto(GStrv) parts = g_strsplit(path, ".", 2);
    g_autoptr(Value) key = value_new_scalar(VALUE_TEXT, parts[0], item->place);
    if (parts[1] == NULL) {
        value_add_member(map, key, item);
        return;
    }
    Value *inner = (Value *)value_member(map, parts[0]);
    if (inner == NULL)
        value_add_member(map, key, inner = value_new(VALUE_MAP, item->place));
    value_put(inner, parts[1], item);
}

Value *value_merge(const Value *base, const Value *over)
{
    if (base == NULL || over == NULL || base->kind != VALUE_MAP || over->kind != VALUE_MAP)
        return over != NULL ? value_ref(over) : base != NULL ? value_ref(base) : NULL;
    Value *merged = value_new(VALUE_MAP, base->place);
    for (guint i = 0; i < value_count(base); i++)
        value_add_member(merged, base->keys->pdata[i],
                         value_merge(value_item(base, i), value_member(over, value_key(base, i))));
    for (guint i = 0; i < value_count(over); i++)
        if (value_member(base, value_key(over, i)) == NULL)
            value_add_member(merged, over->keys->pdata[i], value_ref(value_item(over, i)));
    return merged;
}

json_t *value_to_json(const Value *value)
{
    gint64 whole = 0;
    json_t *json = NULL;
    switch (value->kind) {
    case VALUE_TEXT:
        return json_string(value->text);
    case VALUE_BOOL:
        return json_boolean(value_as_bool(value, FALSE));
    case VALUE_NUMBER:
        if (g_ascii_string_to_signed(value->text, 10, G_MININT64, G_MAXINT64, &whole, NULL))
            return json_integer(whole);
        json = json_real(g_ascii_strtod(value->text, NULL));
        return json != NULL ? json : json_string(value->text);
    case VALUE_LIST:
        json = json_array();
        for (guint i = 0; i < value_count(value); i++)
            json_array_append_new(json, value_to_json(value_item(value, i)));
        return json;
    case VALUE_MAP:
        json = json_object();
        for (guint i = 0; i < value_count(value); i++)
            json_object_set_new(json, value_key(value, i), value_to_json(value_item(value, i)));
        return json;
    default:
        return json_null();
    }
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
