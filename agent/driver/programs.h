/* Finds the browsers that are installed. */
#pragma once

#include <glib.h>

/* The one that @variable names, if it is set. Otherwise each of @names that is on PATH, with snaps
 * last. Returns: (transfer full): paths, perhaps none; NULL if @variable names no program. */
GPtrArray *programs_find(const char *variable, const char *const *names, GError **error);

/* Returns: (transfer full) (nullable): the snap that @program is, or starts. */
char *program_snap(const char *program);
