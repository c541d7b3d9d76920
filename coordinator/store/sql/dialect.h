/* The store's SQL is written once, in SQLite's spelling of what both databases can do. These are
 * respelled for PostgreSQL:
 *
 *   ? and ?N; LIKE, which ignores the case of ASCII letters; INDEXED BY
 *   in a script: INTEGER, TEXT, BLOB, PRIMARY KEY AUTOINCREMENT, WITHOUT ROWID, and a trigger
 *
 * Beyond that, keep to the standard. A flag is a number, so compare it with 0. An upsert names its
 * conflict, a subquery in FROM has a name, and there is no rowid. greatest() and least() take two
 * whole numbers. Whatever is indexed must fit in 2,700 bytes. An index of a run and more is used
 * only by "INDEXED BY name WHERE run = ". */
#pragma once

#include <glib.h>

/* Both return: (transfer full) */
char *dialect_statement(const char *sql);
/* Makes it one statement. */
char *dialect_script(const char *sql);
