#pragma once

#include "common/json.h"

/* Adds `doctor`'s rows for plugins and remotes, which pass or warn. @only may name one remote.
 * Returns: FALSE if the config has no such remote. */
gboolean doctor_check_remotes(json_t *rows, const char *only, GError **error);
