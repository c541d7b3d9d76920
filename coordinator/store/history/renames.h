/* Notices that a test with no ID has been renamed or moved, and so has begun a new history. */
#pragma once

#include "coordinator/store/database.h"

/* Marks as replaced each unreliable history whose test this finished run had under another key. */
void renames_mark_histories(Database *database, const char *project, gint64 run_key);
