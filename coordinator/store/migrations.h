#pragma once

/* The schema of release 1.0.0. */
#define FIRST_STORE_VERSION 2

/* Entry 0 makes that version from nothing, and each later entry the next version. Append only,
 * in the SQL of sql/dialect.h. NULL ends the list. */
extern const char *const migrations[];
