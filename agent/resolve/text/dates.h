#pragma once

#include <glib.h>

/* A part that was not given is 0, or -1 for the hour. */
typedef struct {
    int year, month, day, hour, minute;
} Moment;

typedef enum {
    DATE_ORDER_UNKNOWN,
    DATE_MONTH_FIRST,
    DATE_DAY_FIRST,
} DateOrder;

typedef enum {
    MOMENT_NONE,
    MOMENT_READ,
    /* Such as 03/04/2027 with no order to go by. It is given month first. */
    MOMENT_AMBIGUOUS,
} MomentReading;

/* Reads a date, a month, a time, or a date and a time, if that is all of @text. */
MomentReading moment_read(const char *text, DateOrder order, Moment *moment);

/* For a language tag such as "en-GB". English with no region does not say. */
DateOrder date_order_of_language(const char *tag);
/* For a pattern such as "DD/MM/YYYY", or a date that can be read only one way. */
DateOrder date_order_of_sample(const char *sample);

/* Writes @moment as @sample is written: a pattern, or a date in figures.
 * Returns: (transfer full) (nullable) */
char *moment_write_like(Moment moment, const char *sample, DateOrder order);

/* Whether @found has every part that @expected gives. */
gboolean moment_fits(Moment found, Moment expected);
double moment_ordinal(Moment moment);
