/* One question to a model, in its provider's protocol. */
#pragma once

#include <gio/gio.h>

#include "proto/message.h"

typedef struct {
    const PbModel *model;
    const char *key; /* NULL if there is none. */
    const char *instructions, *prompt;
    GBytes *image;  /* A PNG; may be NULL. */
    json_t *schema; /* Of the answer. */
    gint64 deadline_us;
    GCancellable *cancellable;
} Question;

/* Adds what was spent to @record, even on failure. Returns: (transfer full): a whole answer. */
json_t *provider_ask(const Question *question, PbClause *record, GError **error);

/* Returns: (transfer full): what to do about an @error of provider_ask(). */
char *provider_advice(const Question *question, const GError *error);
