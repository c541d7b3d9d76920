/* What a test has named, used and seen so far. */
#pragma once

#include "agent/resolve/outline/view.h"
#include "agent/resolve/resolve.h"

typedef struct {
    PbTerm *term;
    PbTermFit fit; /* When it was last looked for. */
} KnownTerm;

struct Memory {
    GArray *terms; /* Of KnownTerm. */
    /* The last thing named, and the last of each sort: "invoice" to "March". */
    char *name;
    GHashTable *names_by_noun;
    /* What "it" means when no name does, or when this is more recent; else 0. */
    guint64 element;
    gboolean element_is_newer;
    gboolean name_is_unsent;    /* It was typed, and no button has been pressed since. */
    GHashTable *fields_by_name; /* The Node.ref of each that was worked, by the singular key of its
                                   name then. */
    /* The field that was worked last, until something else is pressed. */
    guint64 last_field;
    guint64 last_pressed;
    guint64 left_open; /* A field whose list may still cover the page. */
    char *last_label;  /* Of what was last pressed. */
    /* Folded lines, each between line breaks. Only what has been there can be said to have gone. */
    GString *seen;
    GHashTable *seen_lines;
    /* Hashes of the lines that the page had before the last action. */
    GHashTable *before;
    /* Borrowed, during memory_record(). */
    GPtrArray *deeds;
    const char *step;
};

/* For a reading that must leave no trace. Returns: (transfer full) */
Memory *memory_copy(const Memory *memory);

/* @noun may be NULL. */
void memory_name(Memory *memory, const char *noun, const char *name);
void memory_point(Memory *memory, guint64 element);
/* Returns: (nullable) */
const char *memory_name_for(const Memory *memory, const char *noun);

void memory_name_field(Memory *memory, const char *name, guint64 field);
/* Returns: 0 if there was none. */
guint64 memory_field_called(const Memory *memory, const char *name);

/* Notes what @action is about to use and to type, and the page that it finds. */
void memory_note_action(Memory *memory, const View *view, const PbAction *action);

void memory_see(Memory *memory, const char *text);
gboolean memory_has_seen(const Memory *memory, const char *words);
/* Whether the page had every line of @text before the last action. */
gboolean memory_had_before(const Memory *memory, const char *text);
