/* The engine for a store in one file. */
#pragma once

#include "coordinator/store/database.h"

/* Creates the file if it is missing. Returns: (transfer full): never NULL, but check it. */
Database *sqlite_open(const char *path);

/* Writes one moment of a database, which may be in use, to a new file. */
gboolean sqlite_copy(const char *from_path, const char *to_path, GError **error);
