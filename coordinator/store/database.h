/* One SQLite connection. Use it from one thread at a time.
 *
 * The first error sticks: later statements do nothing until database_check() reports it, so a
 * caller checks once for a whole transaction. */
#pragma once

#include <sqlite3.h>

#include "proto/message.h"

#define STORE_FILE "store.db"

typedef struct Database Database;

/* Creates or upgrades the schema. Returns: (transfer full) */
Database *database_open(const char *path, GError **error);
void database_close(Database *database);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Database, database_close)

/* A statement that is reset, not freed, at the end of its scope. */
typedef sqlite3_stmt Rows;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rows, sqlite3_reset)

/* @sql must be a literal: it is prepared once. @types has a letter for each argument:
 * i int, l gint64, s string, b GBytes, m message. */
Rows *database_query(Database *database, const char *sql, const char *types, ...);
gboolean database_next_row(Database *database, Rows *rows);
/* Returns: the last column of the last row that the statement gives, or 0. */
gint64 database_execute(Database *database, const char *sql, const char *types, ...);

/* Returns: (transfer none): "" for NULL. */
const char *database_column_text(Rows *rows, int column);
/* Returns: (transfer full): never NULL; an unreadable one is empty and sets the error. */
gpointer database_column_message(Database *database, Rows *rows, int column,
                                 const ProtobufCMessageDescriptor *type);

void database_begin(Database *database);
/* Rolls back if any statement failed. */
gboolean database_commit(Database *database, GError **error);
gboolean database_check(Database *database, GError **error);
/* Whether no error is waiting, without clearing one. */
gboolean database_is_sound(const Database *database);

/* Writes one moment of a database, which may be in use, to a new file. */
gboolean database_copy(const char *from_path, const char *to_path, GError **error);
