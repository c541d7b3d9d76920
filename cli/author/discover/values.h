/* Ordinary values for fields. */
#pragma once

#include "agent/inventory.h"

/* In the order in which they are tried on a field that gives no hint. */
typedef enum {
    SHAPE_WORDS,
    SHAPE_WORD,
    SHAPE_EMAIL,
    SHAPE_NUMBER,
    SHAPE_HOST,
    SHAPE_DATE,
    SHAPE_NONE, /* It is left out. */
    SHAPE_URL,
    SHAPE_PHONE,
    SHAPE_YEAR,
    SHAPE_TIME,
} Shape;

/* @sample is what the list shows of such a field, or "". */
Shape shape_guess(const PageField *field, const char *sample);
/* What to try after @refused, going by the field's complaint. */
Shape shape_after(const PageField *field, Shape refused);

typedef struct {
    const char *unique;
    char letter;    /* Tells the records of one case apart. Only texts have it. */
    guint position; /* Of the field in its form, so that no two get the same number. */
    gboolean is_first_text, is_changed;
} Occasion;

/* Returns: (transfer full): NULL if there is none that keeps to the field's own rules. */
char *value_for(const PageField *field, Shape shape, Occasion occasion);
