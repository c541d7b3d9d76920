/* Lists of options: native ones, and those that must be opened, looked at and picked from. */
#pragma once

#include "agent/resolve/intent.h"

/* These return: (transfer full) (nullable) */

/* For a list that takes several, @value may be "Oak, Ash and Elm". */
Intent *list_set_native(Context *context, int list, const char *value);
/* Chooses or drops one option, and keeps the others where the list takes several. */
Intent *list_change_native(Context *context, int option, gboolean chosen);
Intent *list_set_custom(Context *context, int opener, const char *value);
