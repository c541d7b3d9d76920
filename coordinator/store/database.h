/* Statements on the store, which is SQLite or PostgreSQL. Use a Database from one thread at a time.
 *
 * The first error sticks: later statements do nothing until database_check() reports it, so a
 * caller checks once for a whole transaction. sql/dialect.h says what SQL both understand. */
#pragma once

#include "proto/message.h"

typedef struct Database Database;

void database_close(Database *database);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Database, database_close)

typedef struct Rows Rows;
void rows_free(Rows *rows);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rows, rows_free)

/* @sql must last as long as the process: it is prepared once. @types has a letter for each
 * argument: i int, l gint64, s string, b GBytes, m message.
 *
 * Queries that are all made before the first is read share one round trip. PostgreSQL sends every
 * row at once, so give a LIMIT where there may be many. Returns: (transfer full) (nullable) */
Rows *database_query(Database *database, const char *sql, const char *types, ...);
gboolean database_next_row(Database *database, Rows *rows);
/* Returns: the last column of the last row that the statement gives, or 0. In a transaction, one
 * that gives no rows costs no round trip. */
gint64 database_execute(Database *database, const char *sql, const char *types, ...);
/* Statements that give no rows, such as a migration. */
void database_run_script(Database *database, const char *sql);

/* Each is 0 or empty for NULL, and where there is no row. */
int database_column_int(Rows *rows, int column);
gint64 database_column_int64(Rows *rows, int column);
/* Both return: (transfer none): valid until the next row. */
const char *database_column_text(Rows *rows, int column);
gconstpointer database_column_bytes(Rows *rows, int column, gsize *size);
/* Both return: (transfer full): never NULL; an unreadable one is empty and sets the error. */
gpointer database_unpack(Database *database, GBytes *packed,
                         const ProtobufCMessageDescriptor *type);
gpointer database_column_message(Database *database, Rows *rows, int column,
                                 const ProtobufCMessageDescriptor *type);

/* A store has one transaction at a time, whoever's it is. */
void database_begin(Database *database);
/* Rolls back if any statement failed. If the connection broke, it may have committed even so. */
gboolean database_commit(Database *database, GError **error);
gboolean database_check(Database *database, GError **error);
/* Whether no error is waiting, without clearing one. */
gboolean database_is_sound(const Database *database);
