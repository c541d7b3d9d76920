#include "coordinator/store/sql/engine.h"

void database_close(Database *database)
{
    g_clear_error(&database->error);
    database->engine->close(database);
}

void rows_free(Rows *rows)
{
    if (rows != NULL)
        rows->database->engine->free_rows(rows);
}

/* Most of an idle fleet's transactions are empty, and so never begin. */
static gboolean get_ready(Database *database)
{
    if (database->must_begin && database->error == NULL)
        database->engine->begin(database);
    database->must_begin = FALSE;
    return database->error == NULL;
}

/* Sets @held to what must be freed once the value has been used. */
static Value read_argument(char type, va_list *arguments, gpointer *held)
{
    if (type == 'i')
        return (Value){type, va_arg(*arguments, int)};
    if (type == 'l')
        return (Value){type, va_arg(*arguments, gint64)};
    gpointer argument = va_arg(*arguments, gpointer);
    if (type == 's')
        return argument != NULL ? (Value){type, 0, argument, strlen(argument)}
                                : (Value){type, .is_null = TRUE};
    Value value = {'b'};
    if (type == 'b') {
        value.data = g_bytes_get_data(argument, &value.size);
    } else {
        value.size = protobuf_c_message_get_packed_size(argument);
        value.data = *held = g_malloc(value.size);
        protobuf_c_message_pack(argument, *held);
    }
    return value;
}

static Rows *start(Database *database, const char *sql, const char *types, va_list *arguments,
                   gboolean unread)
{
    if (!get_ready(database))
        return NULL;
    Value values[MAX_ARGUMENTS];
    values[0] = (Value){0};
    gpointer held[MAX_ARGUMENTS] = {NULL};
    guint count = strlen(types);
    g_assert(count <= MAX_ARGUMENTS);
    for (guint i = 0; i < count; i++)
        values[i] = read_argument(types[i], arguments, &held[i]);
    Rows *rows = database->engine->query(database, sql, values, count, unread);
    for (guint i = 0; i < count; i++)
        g_free(held[i]);
    return rows;
}

Rows *database_query(Database *database, const char *sql, const char *types, ...)
{
    va_list arguments;
    va_start(arguments, types);
    Rows *rows = start(database, sql, types, &arguments, FALSE);
    va_end(arguments);
    return rows;
}

gboolean database_next_row(Database *database, Rows *rows)
{
    return rows != NULL &&
           (rows->on_row = database->error == NULL && database->engine->next_row(rows));
}

static gint64 read_to_end(Database *database, Rows *rows)
{
    gint64 value = 0;
    while (database_next_row(database, rows))
        value = database_column_int64(rows, -1);
    rows_free(rows);
    return value;
}

gint64 database_execute(Database *database, const char *sql, const char *types, ...)
{
    va_list arguments;
    va_start(arguments, types);
    Rows *rows = start(database, sql, types, &arguments, TRUE);
    va_end(arguments);
    return read_to_end(database, rows);
}

void database_execute_values(Database *database, const char *sql, const Value *values, guint count)
{
    if (get_ready(database))
        read_to_end(database, database->engine->query(database, sql, values, count, TRUE));
}

void database_run_script(Database *database, const char *sql)
{
    if (get_ready(database))
        database->engine->run_script(database, sql);
}

gint64 database_column_int64(Rows *rows, int column)
{
    return rows != NULL && rows->on_row ? rows->database->engine->number(rows, column) : 0;
}

int database_column_int(Rows *rows, int column)
{
    return (int)database_column_int64(rows, column);
}

gconstpointer database_column_bytes(Rows *rows, int column, gsize *size)
{
    *size = 0;
    return rows != NULL && rows->on_row ? rows->database->engine->bytes(rows, column, size) : NULL;
}

const char *database_column_text(Rows *rows, int column)
{
    const char *text = database_column_bytes(rows, column, &(gsize){0});
    return text != NULL ? text : "";
}

gpointer database_unpack(Database *database, GBytes *packed, const ProtobufCMessageDescriptor *type)
{
    gpointer message =
        message_unpack(type, g_bytes_get_data(packed, NULL), g_bytes_get_size(packed),
                       database->error == NULL ? &database->error : NULL);
    return message != NULL ? message : message_new(type);
}

gpointer database_column_message(Database *database, Rows *rows, int column,
                                 const ProtobufCMessageDescriptor *type)
{
    gsize size = 0;
    gconstpointer data = database_column_bytes(rows, column, &size);
    g_autoptr(GBytes) packed = g_bytes_new_static(data, size);
    return database_unpack(database, packed, type);
}

void database_begin(Database *database)
{
    database->must_begin = TRUE;
}

gboolean database_commit(Database *database, GError **error)
{
    if (!database->must_begin || database->error != NULL)
        database->engine->end(database);
    database->must_begin = FALSE;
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
