/* The keys of each kind of file. These tables drive checking, defaults and the JSON Schemas. */
#pragma once

#include "cli/workspace/yaml/value.h"

typedef enum {
    KEY_MAP,
    KEY_LIST,
    KEY_TEXT,
    KEY_BOOL,
    KEY_COUNT,
    KEY_POSITIVE,
    KEY_PORT,
    KEY_DURATION,
    KEY_CHOICE,
    KEY_STEP, /* Text, with advice for the ways in which YAML misreads a sentence. */
    KEY_ANY,
} KeyType;

typedef struct {
    const char *regex; /* In the syntax that PCRE and JavaScript share. */
    const char *words; /* Completes "must be". */
} KeyFormat;

/* Of the names of targets and auth states, which become paths. */
extern const KeyFormat label_format;

extern const KeyFormat variable_format, hook_id_format;

/* A NULL @format allows anything. */
gboolean keys_format_allows(const KeyFormat *format, const char *text);

typedef struct Key {
    const char *name; /* "*" is any name, or a list's item. NULL ends a table. */
    KeyType type;
    const char *about;
    const char *fallback; /* The default. For a list, its one item. */
    gboolean required;
    /* Accepted for older projects, and without effect. @about says why. */
    gboolean retired;
    /* Unknown keys in this map get a notice, not an error. */
    gboolean tolerant;
    /* Text that may well hold " #", and so must not be cut by a comment. A step always is. */
    gboolean free_text;
    const struct Key *children;
    /* Pairs of a key that is often put in this map by mistake, and where it belongs; then NULL. */
    const char *const *strays;
    const char *const *choices;
    const KeyFormat *format; /* Of text, or of the names in a map. */
    /* Another form that the value may take, told apart by being a map or not. */
    const struct Key *alternative;
} Key;

extern const Key config_file_keys, test_file_keys, suite_file_keys, hooks_file_keys,
    phrases_file_keys, terms_file_keys;

/* Returns: (transfer full) (nullable): @document without what is wrong in it, so that whoever
 * reads it can trust each type. Required keys may still be missing. */
Value *keys_check(const Key *keys, const Value *document, Problems *problems);

/* The same for a map of overrides, which needs none of the keys that a whole file does. */
Value *keys_check_part(const Key *keys, const Value *overrides, Problems *problems);

/* Returns: (transfer full) (nullable): checked @document, which may be NULL, with the defaults. */
Value *keys_add_defaults(const Key *keys, const Value *document);

/* Returns: (transfer none) (nullable): the entry for the member @name of @map. */
const Key *keys_find(const Key *map, const char *name);

/* Returns: (transfer full): a JSON Schema. */
json_t *keys_to_schema(const Key *keys);
