#pragma once

#include "agent/resolve/page/view.h"
#include "agent/resolve/resolve.h"

struct Memory {
    /* The last thing named, and the last of each sort: "invoice" to "March". */
    char *name;
    GHashTable *names_by_noun;
    /* What "it" means when no name does, or when this is more recent; else 0. */
    guint64 element;
    gboolean element_is_newer;
    guint64 last_field;
    char *last_label; /* The key of what was last pressed. */
    /* Keys of every line seen or typed. Only what has been there can be said to have gone. */
    GHashTable *seen;
    /* Borrowed, during memory_record(). */
    GPtrArray *deeds;
    const char *step;
};

/* @noun may be NULL. */
void memory_name(Memory *memory, const char *noun, const char *name);
/* Returns: (nullable) */
const char *memory_name_for(const Memory *memory, const char *noun);

/* Notes the field or label that @action is about to use, and what it types. */
void memory_note_action(Memory *memory, const View *view, const PbAction *action);

void memory_see_view(Memory *memory, const View *view);
/* Whether some line seen so far was, or if not @whole had, the words of @key. */
gboolean memory_has_seen(const Memory *memory, const char *key, gboolean whole);
