/* The verbs that a model may answer with, and what each means on a page. */
#pragma once

#include "agent/resolve/intent.h"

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

typedef struct OrderVerb OrderVerb;

struct OrderVerb {
    const char *name; /* NULL ends the table. */
    const char *help; /* For a model; may be NULL. */
    guint traits;
    Intent *(*read)(Context *context, int node, const PbOrder *order, const OrderVerb *verb);
    int detail;
};

extern const OrderVerb order_verbs[];

/* Returns: (nullable) */
const OrderVerb *order_verb_named(const char *name);
/* Whether @order has a known verb, and what that needs. */
gboolean order_is_whole(const PbOrder *order);

/* Whether the elements that @order is about are on @screen. */
gboolean order_is_located(const PbOrder *order, const PbScreen *screen);

/* Returns: (transfer full): such as `type "Ann" → textbox "Name"`. */
char *order_describe(const PbOrder *order);

/* Returns: (transfer full): a copy with each text that a variable may be in put through @change. */
PbOrder *order_rewrite(const PbOrder *order, char *(*change)(const char *text, gconstpointer data),
                       gconstpointer data);

/* Returns: (transfer full) (nullable): NULL after recording why not. */
Intent *order_read(Context *context, const PbOrder *order);
