/* A YAML value, with the place where it was written. */
#pragma once

#include "cli/workspace/problems.h"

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
    char *text;       /* A scalar as written. */
    GPtrArray *items; /* A list's items, or a map's values. */
    GPtrArray *keys;  /* A map's keys, in step with @items. */
    gsize expanded_size;
    guint expanded_depth;
} Value;

Value *value_new(ValueKind kind, Place place);
Value *value_ref(const Value *value);
void value_unref(gpointer value);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Value, value_unref)

/* These accept NULL, and treat a null like an absent key. */
guint value_count(const Value *list);
const Value *value_item(const Value *list, guint index);
const char *value_key(const Value *map, guint index);
const Value *value_member(const Value *map, const char *key);
/* @path is dotted: "use.browser.name". */
const Value *value_at(const Value *map, const char *path);
const char *value_text_at(const Value *map, const char *path, const char *fallback);

/* For values whose type has been checked. */
gboolean value_as_bool(const Value *value, gboolean fallback);
gint64 value_as_integer(const Value *value, gint64 fallback);
gint64 value_as_duration_ms(const Value *value, gint64 fallback);
