/* Making and suggesting names. */
#pragma once

#include <glib.h>

/* Returns: (transfer full): @prefix and 20 random hex digits. */
char *random_name(const char *prefix);

/* Returns: (transfer full): @prefix and ten random words. */
char *generate_id(const char *prefix);

/* Returns: (transfer none) (nullable): the entry that @name is most likely a slip for. */
const char *nearest_name(const char *name, const char *const *names);
