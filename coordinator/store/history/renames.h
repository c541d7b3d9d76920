/* Notices that a test with no ID has been renamed or moved, and so has begun a new history. */
#pragma once

#include "coordinator/store/database.h"
#include "coordinator/store/history/test_range.h"

/* Marks as replaced each unreliable history whose test is one of @tests, under another key. */
void renames_mark_histories(Database *database, const TestRange *tests);
