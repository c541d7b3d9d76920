/* A YAML value, with the place where it was written. */
#pragma once

#include "cli/workspace/yaml/problems.h"
#include "common/json.h"

typedef enum {
    VALUE_NULL,
    VALUE_TEXT,
    VALUE_BOOL,
    VALUE_NUMBER,
    VALUE_LIST,
    VALUE_MAP,
} ValueKind;

/* Reference counted, since aliases share them. */
typedef struct {
    ValueKind kind;
    Place place;
    guint end_line, end_column; /* Just past it. */
    gboolean in_braces;         /* Written as {…} or […]. */
    gboolean flawed;            /* A map from which checking removed something. */
    char *text;                 /* A scalar as written. */
    char *comment;              /* The rest of the line, if a "#" ended an unquoted scalar. */
    GPtrArray *items;           /* A list's items, or a map's values. */
    GPtrArray *keys;            /* A map's keys, in step with @items. */
    gsize expanded_size;
    guint expanded_depth;
} Value;

Value *value_new(ValueKind kind, Place place);
Value *value_ref(const Value *value);
void value_unref(gpointer value);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Value, value_unref)

Value *value_new_scalar(ValueKind kind, const char *text, Place place);
/* Takes @item. @map must not have the key yet. */
void value_add_member(Value *map, const Value *key, Value *item);
/* Takes @item, and puts it at a dotted @path, making maps on the way. Nothing may be there yet. */
void value_put(Value *map, const char *path, Value *item);
/* Maps merge, and anything else in @over replaces. Either may be NULL.
 * Returns: (transfer full) */
Value *value_merge(const Value *base, const Value *over);

/* Returns: (transfer full) */
json_t *value_to_json(const Value *value);

/* These accept NULL, and treat a null like an absent key. */
guint value_count(const Value *list);
const Value *value_item(const Value *list, guint index);
const char *value_key(const Value *map, guint index);
const Value *value_member(const Value *map, const char *key);
/* @path is dotted: "use.browser.name". */
const Value *value_at(const Value *map, const char *path);
const char *value_text_at(const Value *map, const char *path, const char *fallback);

/* Returns: (nullable): the item of a list of maps whose @key has this text. */
const Value *value_find(const Value *list, const char *key, const char *text);
/* Returns: (transfer container): a map's keys, or the text of @key in each map of a list. */
GPtrArray *value_names(const Value *value, const char *key);

/* For values whose type has been checked. */
gboolean value_as_bool(const Value *value, gboolean fallback);
gint64 value_as_integer(const Value *value, gint64 fallback);
gint64 value_as_duration_ms(const Value *value, gint64 fallback);
