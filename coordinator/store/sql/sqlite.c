#include "coordinator/store/sql/sqlite.h"

#include <fcntl.h>
#include <sqlite3.h>

#include "common/clock.h"
#include "common/error.h"
#include "common/files.h"
#include "coordinator/store/sql/engine.h"

#define BUSY_TIMEOUT_MS 30000

typedef struct {
    Database base;
    sqlite3 *handle;
    char *path;
    GHashTable *spares; /* SQL to a GPtrArray of the Statements for it that are not in use. */
} Connection;

typedef struct {
    Rows base;
    sqlite3_stmt *handle;
    GPtrArray *spares;
} Statement;

static gboolean note_result(Connection *connection, int result)
{
    if (result == SQLITE_OK || result == SQLITE_ROW || result == SQLITE_DONE)
        return TRUE;
    if (connection->base.error == NULL)
        fail(&connection->base.error,
             result == SQLITE_FULL ? QA_ERROR_EXHAUSTED : QA_ERROR_INTERNAL, "%s: %s%s",
             connection->path, sqlite3_errmsg(connection->handle),
             result == SQLITE_NOTADB || result == SQLITE_CORRUPT
                 ? ". Restore it from a backup, or move it away to start a new history"
                 : "");
    return FALSE;
}

static void statement_free(gpointer data)
{
    Statement *statement = data;
    sqlite3_finalize(statement->handle);
    g_free(statement);
}

static Statement *prepare(Connection *connection, const char *sql)
{
    GPtrArray *spares = g_hash_table_lookup(connection->spares, sql);
    if (spares == NULL) {
        spares = g_ptr_array_new_with_free_func(statement_free);
        g_hash_table_insert(connection->spares, (gpointer)sql, spares);
    }
    if (spares->len > 0)
        return g_ptr_array_steal_index(spares, spares->len - 1);
    Statement statement = {{&connection->base}, .spares = spares};
    return note_result(connection,
                       sqlite3_prepare_v2(connection->handle, sql, -1, &statement.handle, NULL))
               ? g_memdup2(&statement, sizeof statement)
               : NULL;
}

static int bind_value(sqlite3_stmt *handle, int position, const Value *value,
                      sqlite3_destructor_type lifetime)
{
    if (value->is_null)
        return sqlite3_bind_null(handle, position);
    if (value->type == 's')
        return sqlite3_bind_text64(handle, position, value->data, value->size, lifetime,
                                   SQLITE_UTF8);
    if (value->type == 'b')
        return sqlite3_bind_blob64(handle, position, value->size > 0 ? value->data : "",
                                   value->size, lifetime);
    return sqlite3_bind_int64(handle, position, value->number);
}

static gboolean next_row(Rows *rows)
{
    int result = sqlite3_step(((Statement *)rows)->handle);
    return note_result((Connection *)rows->database, result) && result == SQLITE_ROW;
}

static void free_rows(Rows *rows)
{
    Statement *statement = (Statement *)rows;
    rows->on_row = FALSE;
    sqlite3_reset(statement->handle);
    g_ptr_array_add(statement->spares, statement);
}

static Rows *query(Database *database, const char *sql, const Value *values, guint count,
                   gboolean unread)
{
    Connection *connection = (Connection *)database;
    Statement *statement = prepare(connection, sql);
    if (statement == NULL)
        return NULL;
    gboolean at_once = unread && sqlite3_column_count(statement->handle) == 0;
    for (guint i = 0; i < count; i++)
        note_result(connection, bind_value(statement->handle, i + 1, &values[i],
                                           at_once ? SQLITE_STATIC : SQLITE_TRANSIENT));
    if (!at_once)
        return &statement->base;
    while (database->error == NULL && next_row(&statement->base))
        ;
    free_rows(&statement->base);
    return NULL;
}

static gint64 column_number(Rows *rows, int column)
{
    sqlite3_stmt *handle = ((Statement *)rows)->handle;
    return sqlite3_column_int64(handle, column >= 0 ? column : sqlite3_column_count(handle) - 1);
}

static gconstpointer column_bytes(Rows *rows, int column, gsize *size)
{
    sqlite3_stmt *handle = ((Statement *)rows)->handle;
    gconstpointer data = sqlite3_column_type(handle, column) == SQLITE_BLOB
                             ? sqlite3_column_blob(handle, column)
                             : sqlite3_column_text(handle, column);
    *size = sqlite3_column_bytes(handle, column);
    return data;
}

static void run_script(Database *database, const char *sql)
{
    Connection *connection = (Connection *)database;
    if (database->error == NULL)
        note_result(connection, sqlite3_exec(connection->handle, sql, NULL, NULL, NULL));
}

static void begin(Database *database)
{
    query(database, "BEGIN IMMEDIATE", NULL, 0, TRUE);
}

static void end(Database *database)
{
    if (database->error == NULL)
        query(database, "COMMIT", NULL, 0, TRUE);
    if (database->error != NULL)
        sqlite3_exec(((Connection *)database)->handle, "ROLLBACK", NULL, NULL, NULL);
}

static void close_connection(Database *database)
{
    Connection *connection = (Connection *)database;
    g_hash_table_unref(connection->spares);
    sqlite3_close(connection->handle);
    g_free(connection->path);
    g_free(connection);
}

static const Engine engine = {
    .query = query,
    .next_row = next_row,
    .number = column_number,
    .bytes = column_bytes,
    .run_script = run_script,
    .begin = begin,
    .end = end,
    .free_rows = free_rows,
    .close = close_connection,
};

static void greatest(sqlite3_context *context, G_GNUC_UNUSED int count, sqlite3_value **values)
{
    sqlite3_result_int64(context,
                         MAX(sqlite3_value_int64(values[0]), sqlite3_value_int64(values[1])));
}

static void least(sqlite3_context *context, G_GNUC_UNUSED int count, sqlite3_value **values)
{
    sqlite3_result_int64(context,
                         MIN(sqlite3_value_int64(values[0]), sqlite3_value_int64(values[1])));
}

static Connection *connect_to(const char *path, int flags)
{
    static gsize configured;
    if (g_once_init_enter(&configured)) {
        /* Counting its memory would take a lock for each allocation. */
        sqlite3_config(SQLITE_CONFIG_MEMSTATUS, FALSE);
        g_once_init_leave(&configured, TRUE);
    }
    Connection *connection = g_new0(Connection, 1);
    connection->base.engine = &engine;
    connection->path = g_strdup(path);
    connection->spares = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    if (!note_result(connection,
                     sqlite3_open_v2(path, &connection->handle, flags | SQLITE_OPEN_NOMUTEX, NULL)))
        return connection;
    sqlite3_busy_timeout(connection->handle, BUSY_TIMEOUT_MS);
    int kind = SQLITE_UTF8 | SQLITE_DETERMINISTIC;
    sqlite3_create_function(connection->handle, "greatest", 2, kind, NULL, greatest, NULL, NULL);
    sqlite3_create_function(connection->handle, "least", 2, kind, NULL, least, NULL, NULL);
    return connection;
}

/* SQLite would create it for all to read. It gives its log the same permissions. */
static void make_private(const char *path)
{
    /* Only a new file is opened: closing any other would drop this process's locks on it. */
    int created = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (created >= 0)
        close(created);
    static const char *const endings[] = {"", "-wal", "-shm"};
    for (gsize i = 0; i < G_N_ELEMENTS(endings); i++) {
        g_autofree char *file = g_strconcat(path, endings[i], NULL);
        keep_private(file);
    }
}

static void use_write_ahead_log(Connection *connection)
{
    /* Changing the mode does not use the busy handler, and two first runs may race here. */
    gint64 deadline = deadline_in_ms(BUSY_TIMEOUT_MS);
    int result;
    while ((result = sqlite3_exec(connection->handle, "PRAGMA journal_mode = WAL", NULL, NULL,
                                  NULL)) == SQLITE_BUSY &&
           !deadline_passed(deadline))
        g_usleep(2000);
    note_result(connection, result);
}

Database *sqlite_open(const char *path)
{
    make_private(path);
    Connection *connection = connect_to(path, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);
    if (connection->base.error == NULL)
        use_write_ahead_log(connection);
    run_script(&connection->base, "PRAGMA synchronous = FULL; PRAGMA secure_delete = FAST; "
                                  "PRAGMA journal_size_limit = 67108864");
    return &connection->base;
}

gboolean sqlite_copy(const char *from_path, const char *to_path, GError **error)
{
    Connection *connection = connect_to(from_path, SQLITE_OPEN_READONLY);
    g_autoptr(Database) database = &connection->base;
    if (database_execute(database, "PRAGMA user_version", "") == 0 && database->error == NULL)
        return fail(error, QA_ERROR_INVALID, "%s is empty, or is not a store of agent-qa",
                    from_path);
    gboolean opened = database->error == NULL;
    make_private(to_path);
    database_execute(database, "VACUUM INTO ?", "s", to_path);
    if (database->error == NULL)
        return TRUE;
    int code = sqlite3_extended_errcode(connection->handle);
    gboolean writing = opened && (code == SQLITE_FULL || code == SQLITE_CANTOPEN ||
                                  code == SQLITE_IOERR_WRITE || code == SQLITE_IOERR_FSYNC);
    return fail(error, database->error->code, "cannot %s %s: %s", writing ? "write" : "read",
                writing ? to_path : from_path,
                code == SQLITE_FULL ? "its disk is full" : sqlite3_errstr(code));
}
