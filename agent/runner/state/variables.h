/* Values for {{env:}}. Lowest first: the env file, the suite's setup hooks, --var, what earlier
 * members of the suite captured, and what the test itself sets. */
#pragma once

#include "proto/message.h"

typedef struct Variables Variables;

/* Borrows @job. It is empty until variables_reset(). */
Variables *variables_new(const PbJob *job);
void variables_free(Variables *variables);

/* Forgets what was set for one test only. */
void variables_reset(Variables *variables);

/* @source is as in Variable. A @lasting value also reaches later members of the suite. */
void variables_set(Variables *variables, const char *name, const char *value, const char *source,
                   gboolean lasting);
/* Returns: (transfer none): each name to its value. */
GHashTable *variables_values(const Variables *variables);

/* Whether a step or a hook has set it, and no file or flag. */
gboolean variables_was_made(const Variables *variables, const char *name);

/* For a suite that starts over. */
void variables_forget_lasting(Variables *variables);

/* Returns: (transfer full): @text with the target's origin in place of the one that it replaces. */
char *variables_move_origin(const Variables *variables, const char *text);
