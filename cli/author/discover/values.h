/* Ordinary values for fields. */
#pragma once

#include "agent/inventory.h"

/* Up to SHAPE_NONE, in the order in which they are tried on a field that gives no hint. */
typedef enum {
    SHAPE_WORDS,
    SHAPE_WORD,
    SHAPE_EMAIL,
    SHAPE_HOST,
    SHAPE_NUMBER,
    SHAPE_DATE,
    SHAPE_NONE, /* It is left out. */
    SHAPE_URL,
    SHAPE_PHONE,
    SHAPE_YEAR,
    SHAPE_TIME,
} Shape;

/* @sample is what the list shows of such a field, or "". */
Shape shape_guess(const PageField *field, const char *sample);
/* What the field's complaint asks for; else SHAPE_NONE. */
Shape shape_demanded(const PageField *field);

/* None can be in a unique part, where a search for each word by itself would find it by chance. */
#define LETTER_OF_RECORD 'X'
#define LETTER_OF_NEIGHBOUR 'Y'
#define LETTER_OF_EDIT 'Z'

typedef struct {
    const char *unique;
    char letter;    /* Tells the records of one case apart. Only texts have it. */
    guint position; /* Of the field in its form, so that no two get the same number. */
    gboolean is_first_text, is_changed;
} Occasion;

/* Returns: (transfer full): NULL if there is none that keeps to the field's own rules. */
char *value_for(const PageField *field, Shape shape, Occasion occasion);
