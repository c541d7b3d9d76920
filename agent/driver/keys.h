/* The keys of a US keyboard, and the strokes that make up a chord. */
#pragma once

#include "agent/driver/driver.h"

/* The values are CDP's. */
typedef enum {
    MODIFIER_ALT = 1,
    MODIFIER_CONTROL = 2,
    MODIFIER_META = 4,
    MODIFIER_SHIFT = 8,
} Modifier;

typedef struct {
    gboolean down;
    char key[16], code[16]; /* As in a KeyboardEvent. The code is "" for a foreign letter. */
    int virtual_code;
    char text[8];      /* What it enters; "" for nothing. */
    char w3c_value[8]; /* The key, as a W3C input action names it. */
    int modifiers;     /* Those that are held once it has happened. */
} KeyStroke;

/* @chord is "Enter", "a" or "Control+Shift+k". @modifiers are those held, and is updated.
 * Returns: (transfer full): of KeyStroke. */
GArray *keys_of_chord(const char *chord, KeyMotion motion, int *modifiers, GError **error);

/* Both read from @text towards @end, and move it on. The first gives the strokes (transfer full)
 * for as long as each character has a key, and the second the characters that then have none. */
GArray *keys_of_text(const char **text, const char *end);
char *keys_skip_keyless(const char **text, const char *end);
