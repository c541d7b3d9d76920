/* Rewrites one list of sentences in a YAML text, and keeps how each that stays was written. */
#pragma once

#include "cli/workspace/yaml/source.h"

/* The list at @key of @map. An item is a sentence, or a map that has one at @item_key.
 * Without that key, a wanted text is the whole item, as lines of YAML. */
typedef struct {
    const Source *source;
    const Value *map;
    const char *key, *item_key;
    gboolean adds_maps; /* A new item is written as such a map. */
} WrittenList;

#define NEW_ITEM (-1)

typedef struct {
    int from;         /* The old item whose options and comments it has, or NEW_ITEM. */
    const char *text; /* NULL keeps that item's. */
} WantedItem;

/* Returns: (nullable): the scalar of @item that holds its sentence. */
const Value *list_item_sentence(const WrittenList *list, const Value *item);

/* A comment just above an item moves with it, and stays if the item goes. Anchors can make the
 * result mean something else, so read it back.
 * Returns: (transfer full): the whole new text, or NULL if the list is not written at its key. */
char *list_rewrite(const WrittenList *list, const WantedItem *wanted, guint count);
