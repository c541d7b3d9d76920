/* An Order is a Form written flat: a verb, an element and a value. Models answer in orders, and
 * cache files keep them. */
#pragma once

#include "agent/resolve/outline/outline.h"

typedef enum {
    ORDER_ACTS = 1 << 0,
    ORDER_CHECKS = 1 << 1,
    ORDER_NEEDS_ELEMENT = 1 << 2,
    ORDER_NEEDS_VALUE = 1 << 3,
    ORDER_NO_ELEMENT = 1 << 4,
    ORDER_NO_VALUE = 1 << 5,
    ORDER_WEB_ONLY = 1 << 6,
    ORDER_TOUCH_ONLY = 1 << 7,
} OrderTraits;

typedef struct {
    const char *name; /* NULL ends the table. */
    const char *help; /* For a model; may be NULL. */
    guint traits;
    PbAct act;
    PbVerb verb;
    const char *option;
    int number;
    PbPredicate predicate;
    gboolean negated;
} OrderVerb;

/* Says that the words in its value mean its element. It is never offered to a model. */
#define ORDER_MEANS "means"

extern const OrderVerb order_verbs[];

/* Returns: (nullable) */
const OrderVerb *order_verb_named(const char *name);
/* Whether @order has a known verb, and what that needs. */
gboolean order_is_whole(const PbOrder *order);

/* Returns: (nullable): the element of it that is not there. */
const PbLocator *order_find_missing(const PbOrder *order, Outline *outline);
/* Whether the elements that @order is about are on @screen. */
gboolean order_is_located(const PbOrder *order, const PbScreen *screen);

/* Returns: (transfer full): such as `type "Ann" → textbox "Name"`. */
char *order_describe(const PbOrder *order);

/* Returns: (transfer full): a copy with each text that a variable may be in put through @change. */
PbOrder *order_rewrite(const PbOrder *order, char *(*change)(const char *text, gconstpointer data),
                       gconstpointer data);

/* Returns: (transfer full) (nullable): NULL if its value does not suit its verb. */
PbForm *order_to_form(const PbOrder *order);
