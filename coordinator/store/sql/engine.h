/* What each kind of database provides. Only the store's own files include this. */
#pragma once

#include "coordinator/store/database.h"

#define MAX_ARGUMENTS 32

typedef struct {
    char type; /* i, l, s or b, as for database_query(). */
    gint64 number;
    gconstpointer data;
    gsize size;
    gboolean is_null;
} Value;

/* A failure sets Database.error. Only the last three are called while it is set. */
typedef struct {
    /* Borrows @values. Returns: NULL on failure, or if the statement is @unread and has no rows. */
    Rows *(*query)(Database *database, const char *sql, const Value *values, guint count,
                   gboolean unread);
    gboolean (*next_row)(Rows *rows);
    /* These two are called only on a row. A @column of -1 is the last. */
    gint64 (*number)(Rows *rows, int column);
    gconstpointer (*bytes)(Rows *rows, int column, gsize *size);
    void (*run_script)(Database *database, const char *sql);
    void (*begin)(Database *database);
    /* Commits, or rolls back if there is or comes an error. */
    void (*end)(Database *database);
    void (*free_rows)(Rows *rows);
    void (*close)(Database *database);
} Engine;

/* An engine's own structs begin with these. */
struct Database {
    const Engine *engine;
    GError *error;
    gboolean must_begin; /* A transaction was asked for, and has no statement yet. */
};

struct Rows {
    Database *database;
    gboolean on_row;
};

/* database_execute(), for a statement whose arguments are known only at run time. */
void database_execute_values(Database *database, const char *sql, const Value *values, guint count);
