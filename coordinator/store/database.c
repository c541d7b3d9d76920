#include "coordinator/store/database.h"

#include <fcntl.h>

#include "common/clock.h"
#include "common/error.h"
#include "common/files.h"
#include "coordinator/store/migrations.h"

#define BUSY_TIMEOUT_MS 30000

struct Database {
    sqlite3 *handle;
    char *path;
    GHashTable *statements;
    GError *error;
};

static gboolean note_result(Database *database, int result)
{
    if (result == SQLITE_OK || result == SQLITE_ROW || result == SQLITE_DONE)
        return TRUE;
    if (database->error == NULL)
        fail(&database->error, result == SQLITE_FULL ? QA_ERROR_EXHAUSTED : QA_ERROR_INTERNAL,
             "%s: %s%s", database->path, sqlite3_errmsg(database->handle),
             result == SQLITE_NOTADB || result == SQLITE_CORRUPT
                 ? ". Restore it from a backup, or move it away to start a new history"
                 : "");
    return FALSE;
}

static void run_script(Database *database, const char *sql)
{
    if (database->error == NULL)
        note_result(database, sqlite3_exec(database->handle, sql, NULL, NULL, NULL));
}

static void migrate(Database *database)
{
    gint64 latest = FIRST_STORE_VERSION - 1 + g_strv_length((char **)migrations);
    if (database_execute(database, "PRAGMA user_version", "") == latest)
        return;
    /* Read again under the write lock: another process may have just done it. */
    database_begin(database);
    gint64 version = database_execute(database, "PRAGMA user_version", "");
    if (version > latest)
        fail(&database->error, QA_ERROR_PRECONDITION,
             "%s was written by a newer agent-qa. Upgrade this one", database->path);
    else if (version != 0 && version < FIRST_STORE_VERSION)
        fail(&database->error, QA_ERROR_PRECONDITION,
             "%s is older than agent-qa 1.0.0. Open it once with that release, or move it away",
             database->path);
    for (gint64 next = MAX(version + 1, FIRST_STORE_VERSION); next <= latest; next++)
        run_script(database, migrations[next - FIRST_STORE_VERSION]);
    g_autofree char *record = g_strdup_printf("PRAGMA user_version = %d; COMMIT", (int)latest);
    run_script(database, record);
}

static void use_write_ahead_log(Database *database)
{
    /* Changing the mode does not use the busy handler, and two first runs may race here. */
    gint64 deadline = deadline_in_ms(BUSY_TIMEOUT_MS);
    int result;
    while ((result = sqlite3_exec(database->handle, "PRAGMA journal_mode = WAL", NULL, NULL,
                                  NULL)) == SQLITE_BUSY &&
           !deadline_passed(deadline))
        g_usleep(2000);
    note_result(database, result);
}

static void finalize(gpointer statement)
{
    sqlite3_finalize(statement);
}

static Database *connect_to(const char *path, int flags)
{
    Database *database = g_new0(Database, 1);
    database->path = g_strdup(path);
    database->statements = g_hash_table_new_full(NULL, NULL, NULL, finalize);
    if (note_result(database,
                    sqlite3_open_v2(path, &database->handle, flags | SQLITE_OPEN_NOMUTEX, NULL)))
        sqlite3_busy_timeout(database->handle, BUSY_TIMEOUT_MS);
    return database;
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

gboolean database_copy(const char *from_path, const char *to_path, GError **error)
{
    g_autoptr(Database) database = connect_to(from_path, SQLITE_OPEN_READONLY);
    if (database_execute(database, "PRAGMA user_version", "") == 0 && database->error == NULL)
        return fail(error, QA_ERROR_INVALID, "%s is empty, or is not a store of agent-qa",
                    from_path);
    gboolean opened = database->error == NULL;
    make_private(to_path);
    database_execute(database, "VACUUM INTO ?", "s", to_path);
    if (database->error == NULL)
        return TRUE;
    int code = sqlite3_extended_errcode(database->handle);
    gboolean writing = opened && (code == SQLITE_FULL || code == SQLITE_CANTOPEN ||
                                  code == SQLITE_IOERR_WRITE || code == SQLITE_IOERR_FSYNC);
    return fail(error, database->error->code, "cannot %s %s: %s", writing ? "write" : "read",
                writing ? to_path : from_path,
                code == SQLITE_FULL ? "its disk is full" : sqlite3_errstr(code));
}

Database *database_open(const char *path, GError **error)
{
    make_private(path);
    g_autoptr(Database) database = connect_to(path, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);
    if (database->error == NULL) {
        use_write_ahead_log(database);
        run_script(database, "PRAGMA synchronous = FULL; PRAGMA secure_delete = FAST; "
                             "PRAGMA journal_size_limit = 67108864");
        migrate(database);
    }
    return database_check(database, error) ? g_steal_pointer(&database) : NULL;
}

void database_close(Database *database)
{
    g_hash_table_unref(database->statements);
    sqlite3_close(database->handle);
    g_clear_error(&database->error);
    g_free(database->path);
    g_free(database);
}

static int bind_argument(Rows *rows, int position, char type, va_list *arguments)
{
    if (type == 'i')
        return sqlite3_bind_int(rows, position, va_arg(*arguments, int));
    if (type == 'l')
        return sqlite3_bind_int64(rows, position, va_arg(*arguments, gint64));
    if (type == 's')
        return sqlite3_bind_text(rows, position, g_strdup(va_arg(*arguments, char *)), -1, g_free);
    gsize size = 0;
    gpointer argument = va_arg(*arguments, gpointer);
    gpointer data =
        g_bytes_unref_to_data(type == 'b' ? g_bytes_ref(argument) : message_pack(argument), &size);
    return size > 0 ? sqlite3_bind_blob64(rows, position, data, size, g_free)
                    : (g_free(data), sqlite3_bind_zeroblob(rows, position, 0));
}

static Rows *prepare(Database *database, const char *sql, const char *types, va_list *arguments)
{
    if (database->error != NULL)
        return NULL;
    Rows *rows = g_hash_table_lookup(database->statements, sql);
    if (rows == NULL) {
        if (!note_result(database, sqlite3_prepare_v2(database->handle, sql, -1, &rows, NULL)))
            return NULL;
        g_hash_table_insert(database->statements, (gpointer)sql, rows);
    }
    for (int i = 0; types[i] != '\0'; i++)
        note_result(database, bind_argument(rows, i + 1, types[i], arguments));
    return rows;
}

Rows *database_query(Database *database, const char *sql, const char *types, ...)
{
    va_list arguments;
    va_start(arguments, types);
    Rows *rows = prepare(database, sql, types, &arguments);
    va_end(arguments);
    return rows;
}

gboolean database_next_row(Database *database, Rows *rows)
{
    if (database->error != NULL)
        return FALSE;
    int result = sqlite3_step(rows);
    return note_result(database, result) && result == SQLITE_ROW;
}

gint64 database_execute(Database *database, const char *sql, const char *types, ...)
{
    va_list arguments;
    va_start(arguments, types);
    g_autoptr(Rows) rows = prepare(database, sql, types, &arguments);
    va_end(arguments);
    gint64 value = 0;
    while (database_next_row(database, rows))
        value = sqlite3_column_int64(rows, sqlite3_column_count(rows) - 1);
    return value;
}

const char *database_column_text(Rows *rows, int column)
{
    const char *text = (const char *)sqlite3_column_text(rows, column);
    return text != NULL ? text : "";
}

gpointer database_column_message(Database *database, Rows *rows, int column,
                                 const ProtobufCMessageDescriptor *type)
{
    gconstpointer data = sqlite3_column_blob(rows, column);
    gpointer message = message_unpack(type, data, sqlite3_column_bytes(rows, column),
                                      database->error == NULL ? &database->error : NULL);
    return message != NULL ? message : message_new(type);
}

void database_begin(Database *database)
{
    database_execute(database, "BEGIN IMMEDIATE", "");
}

gboolean database_commit(Database *database, GError **error)
{
    database_execute(database, "COMMIT", "");
    if (database->error != NULL)
        sqlite3_exec(database->handle, "ROLLBACK", NULL, NULL, NULL);
    return database_check(database, error);
}

gboolean database_check(Database *database, GError **error)
{
    if (database->error == NULL)
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&database->error));
    return FALSE;
}

gboolean database_is_sound(const Database *database)
{
    return database->error == NULL;
}
