#include "coordinator/store/store.h"

#include "coordinator/store/history/tallies.h"
#include "coordinator/store/migrations.h"
#include "coordinator/store/sql/postgres.h"
#include "coordinator/store/sql/sqlite.h"

#define READER_PATIENCE_MS 30000
/* It may wait for another's migration. The election finds a dead connection much sooner. */
#define WRITER_PATIENCE_MS (30 * 60 * 1000)

/* A replica that is left behind by an upgrade can write nothing more. */
static const char server_groundwork[] =
    "CREATE TABLE store_version (version int PRIMARY KEY);"
    "INSERT INTO store_version VALUES (0);"
    "CREATE FUNCTION begin_writing(known int) RETURNS void LANGUAGE plpgsql AS $body$ BEGIN"
    "  PERFORM pg_advisory_xact_lock(" WRITE_LOCK ", " THIS_SCHEMA "::int);"
    "  IF NOT EXISTS (SELECT FROM store_version WHERE version = known) THEN"
    "    RAISE 'the store " NEWER_STORE "'; END IF; END $body$";

static int latest_version(void)
{
    return FIRST_STORE_VERSION - 1 + (int)g_strv_length((char **)migrations);
}

/* Call in a transaction, with the @version that was read in it. */
static gboolean migrate(Database *database, const char *name, gint64 version, const char *record,
                        GError **error)
{
    if (version > latest_version())
        return fail(error, QA_ERROR_PRECONDITION, "%s " NEWER_STORE, name);
    if (version != 0 && version < FIRST_STORE_VERSION)
        return fail(error, QA_ERROR_PRECONDITION,
                    "%s is older than agent-qa 1.0.0. Open it once with that release, or move it "
                    "away",
                    name);
    for (gint64 next = MAX(version + 1, FIRST_STORE_VERSION); next <= latest_version(); next++)
        database_run_script(database, migrations[next - FIRST_STORE_VERSION]);
    if (version != 0)
        tallies_add_old_runs(database);
    g_autofree char *script = g_strdup_printf("%s = %d", record, latest_version());
    database_run_script(database, script);
    return database_commit(database, error);
}

Store *store_open_file(const char *path, GError **error)
{
    g_autoptr(Database) database = sqlite_open(path);
    if (database_execute(database, "PRAGMA user_version", "") != latest_version()) {
        /* Read again under the write lock: another process may have just done it. */
        database_begin(database);
        if (!migrate(database, path, database_execute(database, "PRAGMA user_version", ""),
                     "PRAGMA user_version", error))
            return NULL;
    }
    return g_memdup2(&(Store){g_strdup(path)}, sizeof(Store));
}

static gboolean check_server(Database *database, GError **error)
{
    g_autoptr(Rows) rows =
        database_query(database,
                       "SELECT current_setting('server_encoding') = 'UTF8', "
                       "current_setting('track_activities') = 'on', current_schema() IS NOT NULL",
                       "");
    static const char *const faults[] = {
        "the database must be in UTF-8. Make one with `createdb --encoding=UTF8`",
        "a frozen coordinator could not be found. Turn the database's track_activities on",
        "the database's search_path names no schema that this user may use. Create one",
    };
    database_next_row(database, rows);
    for (gsize i = 0; database_is_sound(database) && i < G_N_ELEMENTS(faults); i++)
        if (!database_column_int(rows, i))
            return fail(error, QA_ERROR_PRECONDITION, "%s", faults[i]);
    return database_check(database, error);
}

static gint64 server_version(Database *database)
{
    return database_execute(database,
                            "SELECT 1 FROM pg_class WHERE relname = 'store_version' "
                            "AND relnamespace = " THIS_SCHEMA,
                            "")
               ? database_execute(database, "SELECT version FROM store_version", "")
               : 0;
}

Store *store_open_server(Server *server, GError **error)
{
    g_autoptr(Store) store = g_memdup2(&(Store){.server = server}, sizeof(Store));
    g_autoptr(Database) database = postgres_open(server, TRUE, WRITER_PATIENCE_MS);
    if (!check_server(database, error))
        return NULL;
    if (server_version(database) != latest_version()) {
        database_begin(database);
        gint64 version = server_version(database);
        if (version == 0)
            database_run_script(database, server_groundwork);
        if (!migrate(database, "the database", version, "UPDATE store_version SET version", error))
            return NULL;
    }
    return g_steal_pointer(&store);
}

void store_close(Store *store)
{
    g_clear_pointer(&store->server, server_free);
    g_free(store->path);
    g_free(store);
}

static Database *connect_to_file(const Store *store, const char *setting, GError **error)
{
    g_autoptr(Database) database = sqlite_open(store->path);
    database_run_script(database, setting);
    return database_check(database, error) ? g_steal_pointer(&database) : NULL;
}

Database *store_connect_reader(const Store *store, GError **error)
{
    return store->server != NULL ? postgres_open(store->server, FALSE, READER_PATIENCE_MS)
                                 : connect_to_file(store, "PRAGMA cache_size = -256", error);
}

Database *store_connect_writer(const Store *store, GError **error)
{
    if (store->server == NULL)
        return connect_to_file(store, "PRAGMA cache_size = -16384", error);
    Database *database = postgres_open(store->server, TRUE, WRITER_PATIENCE_MS);
    postgres_expect_version(database, latest_version());
    return database;
}

gint64 store_reserve_run_key(const Store *store, Database *database)
{
    if (store->server != NULL)
        return database_execute(database, "SELECT nextval(pg_get_serial_sequence('runs', 'key'))",
                                "");
    database_execute(database,
                     "INSERT INTO sqlite_sequence SELECT 'runs', 0 "
                     "WHERE NOT EXISTS (SELECT 1 FROM sqlite_sequence WHERE name = 'runs')",
                     "");
    return database_execute(
        database, "UPDATE sqlite_sequence SET seq = seq + 1 WHERE name = 'runs' RETURNING seq", "");
}
