/* From a data folder's own store to PostgreSQL, in one transaction. */
#include "common/files.h"
#include "coordinator/coordinator.h"
#include "coordinator/store/blobs/blob_copies.h"
#include "coordinator/store/owner.h"
#include "coordinator/store/sql/engine.h"
#include "coordinator/store/sql/sqlite.h"
#include "coordinator/store/store.h"

typedef struct {
    const char *select, *insert; /* Interned. */
    char types[MAX_ARGUMENTS + 1];
} Table;

/* Each column is read with whether it is NULL. */
static Table describe_table(Database *from, const char *name)
{
    Table table = {NULL};
    g_autoptr(GString) read = g_string_new(NULL), written = g_string_new(NULL),
                       marks = g_string_new(NULL);
    g_autoptr(Rows) rows =
        database_query(from, "SELECT name, type FROM pragma_table_info(?)", "s", name);
    for (guint i = 0; i < MAX_ARGUMENTS && database_next_row(from, rows); i++) {
        const char *column = database_column_text(rows, 0), *type = database_column_text(rows, 1);
        const char *comma = i > 0 ? ", " : "";
        table.types[i] = g_str_equal(type, "INTEGER") ? 'l' : g_str_equal(type, "TEXT") ? 's' : 'b';
        g_string_append_printf(read, "%s\"%s\" IS NULL, \"%s\"", comma, column, column);
        g_string_append_printf(written, "%s\"%s\"", comma, column);
        g_string_append_printf(marks, "%s?", comma);
    }
    g_autofree char *select = g_strdup_printf("SELECT %s FROM %s", read->str, name);
    g_autofree char *insert =
        g_strdup_printf("INSERT INTO %s (%s) VALUES (%s)", name, written->str, marks->str);
    table.select = g_intern_string(select);
    table.insert = g_intern_string(insert);
    return table;
}

static void copy_table(Database *from, Database *to, const char *name)
{
    /* What the triggers did is in the rows already. */
    g_autofree char *before =
        g_strdup_printf("ALTER TABLE %s DISABLE TRIGGER USER; DELETE FROM %s", name, name);
    g_autofree char *after = g_strdup_printf("ALTER TABLE %s ENABLE TRIGGER USER", name);
    Table table = describe_table(from, name);
    guint count = strlen(table.types);
    database_run_script(to, before);
    g_autoptr(Rows) rows = database_query(from, table.select, "");
    while (database_is_sound(to) && database_next_row(from, rows)) {
        Value values[MAX_ARGUMENTS] = {0};
        for (guint i = 0; i < count; i++) {
            values[i].type = table.types[i];
            values[i].is_null = database_column_int(rows, 2 * i);
            if (table.types[i] == 'l')
                values[i].number = database_column_int64(rows, 2 * i + 1);
            else
                values[i].data = database_column_bytes(rows, 2 * i + 1, &values[i].size);
        }
        database_execute_values(to, table.insert, values, count);
    }
    database_run_script(to, after);
}

static gboolean check_empty(Database *to, GError **error)
{
    if (database_execute(to, "SELECT EXISTS (SELECT FROM runs) OR EXISTS (SELECT FROM tokens)", ""))
        return fail(error, QA_ERROR_EXISTS,
                    "the database has runs or tokens already. Copy to a new one");
    return TRUE;
}

static gboolean copy_tables(Database *from, Database *to, GError **error)
{
    database_begin(to);
    if (!check_empty(to, error))
        return FALSE;
    g_autoptr(Rows) tables = database_query(
        from, "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*'",
        "");
    while (database_next_row(from, tables))
        copy_table(from, to, database_column_text(tables, 0));
    gint64 last_key =
        database_execute(from, "SELECT seq FROM sqlite_sequence WHERE name = 'runs'", "");
    database_execute(to, "SELECT setval(pg_get_serial_sequence('runs', 'key'), ?)", "l",
                     last_key + 1);
    return database_check(from, error) && database_commit(to, error);
}

static gboolean upload_blobs(Database *snapshot, const char *data_dir, const S3Options *s3,
                             GPtrArray *left_out, GError **error)
{
    g_autoptr(BlobStore) disk = blob_store_new(data_dir, NULL);
    g_autoptr(BlobStore) bucket = blob_store_new(data_dir, s3);
    return blob_store_prepare(bucket, error) &&
           blobs_copy_all(snapshot, disk, bucket, left_out, error);
}

static gboolean copy_snapshot(const char *path, const char *data_dir, Database *to,
                              const S3Options *s3, GPtrArray *left_out, GError **error)
{
    g_autoptr(Store) store = store_open_file(path, error);
    g_autoptr(Database) from = store != NULL ? store_connect_writer(store, error) : NULL;
    return from != NULL && (s3->url == NULL || upload_blobs(from, data_dir, s3, left_out, error)) &&
           copy_tables(from, to, error);
}

gboolean coordinator_copy_store(const char *data_dir, const StoreOptions *to, const S3Options *s3,
                                GPtrArray *left_out, GError **error)
{
    g_autofree char *path = g_build_filename(data_dir, STORE_FILE, NULL);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return fail(error, QA_ERROR_NOT_FOUND, "%s has no " STORE_FILE, data_dir);
    g_autoptr(Owner) owner = owner_claim(data_dir, TRUE, error);
    Server *server =
        owner != NULL ? server_new(to->url, to->password_file, "agent-qa", error) : NULL;
    g_autoptr(Store) store = server != NULL ? store_open_server(server, error) : NULL;
    g_autoptr(Database) database = store != NULL ? store_connect_writer(store, error) : NULL;
    if (database == NULL || !check_empty(database, error))
        return FALSE;

    /* It is the snapshot that is upgraded, so the release that wrote the store can still use it. */
    g_autofree char *folder = g_build_filename(data_dir, "copying", NULL);
    g_autofree char *snapshot = g_build_filename(folder, STORE_FILE, NULL);
    remove_tree(folder);
    gboolean copied = make_private_folder(folder, error) && sqlite_copy(path, snapshot, error) &&
                      copy_snapshot(snapshot, data_dir, database, s3, left_out, error);
    remove_tree(folder);
    return copied;
}
