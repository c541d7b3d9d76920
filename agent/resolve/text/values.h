/* Whether a text of the page is, or says, what a tester expects. */
#pragma once

#include "agent/resolve/text/dates.h"

typedef enum {
    TRUTH_UNKNOWN,
    TRUTH_FALSE,
    TRUTH_TRUE,
} Truth;

Truth truth_of(gboolean holds);
Truth truth_not(Truth truth);
Truth truth_or(Truth a, Truth b);
Truth truth_and(Truth a, Truth b);

/* Reads text that holds exactly one number, such as "$1,200.50", "($50)" or "5 items".
 * @unit, which may be NULL, gets the key of the rest. */
gboolean text_read_amount(const char *text, double *amount, char **unit);
/* Whether it is a number with at most a sign, a currency or one short unit. */
gboolean text_is_amount(const char *text);

/* Whether @found is the whole value @expected: in any case, a number by its amount and any unit
 * that @expected states, a date by its day. Unknown if @found only holds it, or may be another way
 * to write it. */
Truth value_is(const char *found, const char *expected, DateOrder order);
gboolean text_is_value(const char *found, const char *expected);

/* Whether @text asserts the @words, both folded: it has them whole, and not under a "not". Unknown
 * under a condition. */
Truth text_asserts(const char *text, const char *words);

/* Whether what stands in brackets after a name leaves it the same: a count, a unit, an address or
 * a hint, and no words of its own. */
gboolean text_is_aside(const char *text);
/* Whether @key is all that stands between two separators of @text, as in "Tea · Oak (3)". */
gboolean text_has_segment(const char *text, const char *key);

/* Sets @sign as strcmp() would, for two amounts of one unit or two dates. */
gboolean value_compare(const char *a, const char *b, DateOrder order, int *sign);
