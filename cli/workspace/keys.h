/* The keys of each kind of file, and checking a document against them. */
#pragma once

#include "cli/workspace/value.h"

typedef enum {
    KEY_MAP,
    KEY_LIST,
    KEY_TEXT,
    KEY_BOOL,
    KEY_COUNT,
    KEY_DURATION,
    KEY_CHOICE,
    KEY_STEP, /* Text, or a map. */
    KEY_ANY,
} KeyType;

typedef struct Key {
    const char *name; /* "*" is any name, or a list's item. NULL ends a table. */
    KeyType type;
    gboolean required;
    const struct Key *children;
    const char *const *choices;
} Key;

extern const Key config_keys[];
extern const Key test_keys[];

/* Returns: TRUE if it added no problem. */
gboolean keys_check(const Key *keys, const Value *document, Problems *problems);
