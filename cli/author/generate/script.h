/* Deeds as JavaScript for Playwright. Users' text appears only inside string literals. */
#pragma once

#include "proto/message.h"

typedef struct {
    const char *base_url;  /* An address on its origin is written as a path. */
    GPtrArray *parameters; /* Texts that the variables text1, text2… hold. May be NULL. */
} ScriptContext;

/* Each returns: (transfer full) */

char *script_string(const char *text);
/* Such as page.getByTestId('save'). */
char *script_locator(const PbSelector *selector);
/* The members of a FIELD_CONFIG entry that find the same element. */
char *script_field_keys(const PbSelector *selector);
/* @url as a path, if it is on the origin of @base_url. */
char *script_address(const char *url, const char *base_url);

/* The statements of one sentence, each on a line that starts with @indent. */
char *script_of_step(const PbCase *test, gsize index, const ScriptContext *context,
                     const char *indent);

/* Returns: (transfer none): the first sentence that a script cannot repeat, or NULL. */
const char *script_find_gap(const PbCase *test);

/* Whether the case is ready, and it and the rest of its chain can all be scripted. */
gboolean script_covers(const PbModule *module, const PbCase *test);
