#include "coordinator/store/sql/postgres.h"

#include "coordinator/store/sql/dialect.h"
#include "coordinator/store/sql/engine.h"

#define MAX_OUTSTANDING 4096

/* From PostgreSQL's catalog, in which they never change. */
enum {
    OID_BOOL = 16,
    OID_BYTEA = 17,
    OID_INT8 = 20,
    OID_INT2 = 21,
    OID_INT4 = 23,
    OID_TEXT = 25,
    OID_NUMERIC = 1700,
};

typedef struct {
    Database base;
    Server *server;
    gboolean own, in_transaction, leads;
    gint64 patience_ms;
    int version;
    DbSession *session;
    GPtrArray *outstanding; /* For each command that is sent, its Answer, or NULL. */
} Client;

typedef struct {
    Rows base;
    gboolean awaited;
    guint place; /* In Client.outstanding. */
    PGresult *result;
    int row;
} Answer;

typedef struct {
    gboolean gives_rows;
    char name[16];
} Prepared;

static void forget_outstanding(Client *client)
{
    for (guint i = 0; i < client->outstanding->len; i++)
        if (client->outstanding->pdata[i] != NULL)
            ((Answer *)client->outstanding->pdata[i])->awaited = FALSE;
    g_ptr_array_set_size(client->outstanding, 0);
}

/* Closing is also how a transaction is rolled back, and the lead given up. */
static void drop_session(Client *client)
{
    forget_outstanding(client);
    DbSession *session = g_steal_pointer(&client->session);
    if (session != NULL && client->own)
        db_session_close(session);
    else if (session != NULL)
        db_session_return(session, FALSE);
}

static gboolean find_session(Client *client)
{
    GError **error = &client->base.error;
    if (client->in_transaction || client->leads)
        return client->session != NULL ||
               fail(error, QA_ERROR_UNAVAILABLE, "the coordinator has lost its database");
    if (client->session != NULL && client->outstanding->len == 0 &&
        !db_session_is_fresh(client->session))
        drop_session(client);
    if (client->session == NULL)
        client->session = client->own ? db_session_open(client->server, error)
                                      : db_session_borrow(client->server, error);
    return client->session != NULL;
}

static PGresult *next_result(Client *client)
{
    DbSession *session = client->session;
    GError **error = &client->base.error;
    PGresult *result = NULL;
    /* A NULL ends each command's results. */
    for (int tries = 0; result == NULL && tries < 2; tries++) {
        if (!db_session_await(session, client->patience_ms, error))
            return NULL;
        result = PQgetResult(session->handle);
    }
    ExecStatusType status = PQresultStatus(result);
    if (status == PGRES_COMMAND_OK || status == PGRES_TUPLES_OK || status == PGRES_PIPELINE_SYNC)
        return result;
    db_session_fail(session, result, error);
    PQclear(result);
    return NULL;
}

/* Waits for the answer to all that has been sent. */
static void settle(Client *client)
{
    GError **error = &client->base.error;
    if (*error == NULL && !PQpipelineSync(client->session->handle))
        db_session_fail(client->session, NULL, error);
    for (guint i = 0; *error == NULL && i <= client->outstanding->len; i++) {
        Answer *answer = i < client->outstanding->len ? client->outstanding->pdata[i] : NULL;
        PGresult *result = next_result(client);
        if (answer != NULL)
            answer->result = result;
        else
            PQclear(result);
    }
    forget_outstanding(client);
    if (*error != NULL)
        drop_session(client);
    else if (!client->own && !client->in_transaction)
        db_session_return(g_steal_pointer(&client->session), TRUE);
}

static gboolean note_sent(Client *client, gboolean sent)
{
    if (sent) {
        g_ptr_array_add(client->outstanding, NULL);
        return TRUE;
    }
    db_session_fail(client->session, NULL, &client->base.error);
    drop_session(client);
    return FALSE;
}

static Oid type_of(const Value *value)
{
    return value->type == 'i'   ? OID_INT4
           : value->type == 'l' ? OID_INT8
           : value->type == 'b' ? OID_BYTEA
                                : OID_TEXT;
}

static const Prepared *prepare(Client *client, const char *sql, const Value *values, guint count)
{
    DbSession *session = client->session;
    Prepared *prepared = g_hash_table_lookup(session->prepared, sql);
    if (prepared != NULL)
        return prepared;
    prepared = g_new(Prepared, 1);
    prepared->gives_rows = g_regex_match_simple("^(SELECT|WITH)\\b|\\bRETURNING\\b", sql, 0, 0);
    g_snprintf(prepared->name, sizeof prepared->name, "s%u", g_hash_table_size(session->prepared));
    g_hash_table_insert(session->prepared, (gpointer)sql, prepared);
    Oid types[MAX_ARGUMENTS] = {0};
    for (guint i = 0; i < count; i++)
        types[i] = type_of(&values[i]);
    g_autofree char *respelled = dialect_statement(sql);
    return note_sent(client,
                     PQsendPrepare(session->handle, prepared->name, respelled, count, types))
               ? prepared
               : NULL;
}

static gboolean send_prepared(Client *client, const char *name, const Value *values, guint count)
{
    const char *data[MAX_ARGUMENTS] = {NULL};
    char *mended[MAX_ARGUMENTS] = {NULL};
    int sizes[MAX_ARGUMENTS] = {0}, binary[MAX_ARGUMENTS] = {0};
    gint64 numbers[MAX_ARGUMENTS];
    for (guint i = 0; i < count; i++) {
        const Value *value = &values[i];
        binary[i] = TRUE;
        sizes[i] = value->type == 'i' ? 4 : value->type == 'l' ? 8 : (int)value->size;
        numbers[i] = GINT64_TO_BE(value->number);
        if (value->is_null)
            data[i] = NULL;
        else if (value->type == 'i' || value->type == 'l')
            data[i] = (char *)(numbers + i + 1) - sizes[i];
        else
            data[i] = value->size > 0 ? value->data : "";
        /* The server would refuse it, and with it everyone else's work in the transaction. */
        if (value->type == 's' && value->size > 0 &&
            !g_utf8_validate_len(data[i], value->size, NULL)) {
            data[i] = mended[i] = g_utf8_make_valid(data[i], sizes[i]);
            sizes[i] = strlen(data[i]);
        }
    }
    gboolean sent =
        PQsendQueryPrepared(client->session->handle, name, count, data, sizes, binary, TRUE);
    for (guint i = 0; i < count; i++)
        g_free(mended[i]);
    return note_sent(client, sent);
}

/* Returns: (nullable) */
static const Prepared *send_statement(Client *client, const char *sql, const Value *values,
                                      guint count)
{
    if (client->outstanding->len >= MAX_OUTSTANDING)
        settle(client);
    const Prepared *prepared = client->base.error == NULL && find_session(client)
                                   ? prepare(client, sql, values, count)
                                   : NULL;
    return prepared != NULL && send_prepared(client, prepared->name, values, count) ? prepared
                                                                                    : NULL;
}

static Rows *query(Database *database, const char *sql, const Value *values, guint count,
                   gboolean unread)
{
    Client *client = (Client *)database;
    const Prepared *prepared = send_statement(client, sql, values, count);
    if (prepared == NULL || (unread && !prepared->gives_rows && client->in_transaction))
        return NULL;
    Answer *answer = g_new(Answer, 1);
    *answer = (Answer){{database}, TRUE, client->outstanding->len - 1, .row = -1};
    client->outstanding->pdata[answer->place] = answer;
    return &answer->base;
}

static gboolean next_row(Rows *rows)
{
    Answer *answer = (Answer *)rows;
    Client *client = (Client *)rows->database;
    if (answer->awaited)
        settle(client);
    return client->base.error == NULL && ++answer->row < PQntuples(answer->result);
}

static void free_rows(Rows *rows)
{
    Answer *answer = (Answer *)rows;
    Client *client = (Client *)rows->database;
    if (answer->awaited && !client->in_transaction)
        settle(client);
    if (answer->awaited)
        client->outstanding->pdata[answer->place] = NULL;
    PQclear(answer->result);
    g_free(answer);
}

static gint64 big_endian(const guint8 *bytes, int size)
{
    gint64 number = bytes[0] < 128 ? bytes[0] : bytes[0] - 256;
    for (int i = 1; i < size; i++)
        number = number * 256 + bytes[i];
    return number;
}

/* A count of digits, the weight of the first, a sign and a scale, then the digits in base 10,000.
 */
static gint64 whole_part(const guint8 *numeric)
{
    gint64 number = 0, count = big_endian(numeric, 2), weight = big_endian(numeric + 2, 2);
    for (gint64 i = 0; i <= weight; i++)
        number = number * 10000 + (i < count ? big_endian(numeric + 8 + 2 * i, 2) : 0);
    return big_endian(numeric + 4, 2) != 0 ? -number : number;
}

static gint64 column_number(Rows *rows, int column)
{
    const Answer *answer = (Answer *)rows;
    column = column >= 0 ? column : PQnfields(answer->result) - 1;
    if (PQgetisnull(answer->result, answer->row, column))
        return 0;
    const guint8 *bytes = (const guint8 *)PQgetvalue(answer->result, answer->row, column);
    Oid type = PQftype(answer->result, column);
    if (type == OID_BOOL || type == OID_INT2 || type == OID_INT4 || type == OID_INT8)
        return big_endian(bytes, PQgetlength(answer->result, answer->row, column));
    return type == OID_NUMERIC ? whole_part(bytes) : g_ascii_strtoll((const char *)bytes, NULL, 10);
}

static gconstpointer column_bytes(Rows *rows, int column, gsize *size)
{
    const Answer *answer = (Answer *)rows;
    *size = PQgetlength(answer->result, answer->row, column);
    return PQgetvalue(answer->result, answer->row, column);
}

static void run_script(Database *database, const char *sql)
{
    Client *client = (Client *)database;
    g_autofree char *block = dialect_script(sql);
    if (find_session(client) && note_sent(client, PQsendQueryParams(client->session->handle, block,
                                                                    0, NULL, NULL, NULL, NULL, 0)))
        settle(client);
}

static void begin(Database *database)
{
    Client *client = (Client *)database;
    send_statement(client, "BEGIN", NULL, 0);
    client->in_transaction = TRUE;
    /* Planning would cost more than most of these statements. */
    send_statement(client, "SET LOCAL plan_cache_mode = force_generic_plan", NULL, 0);
    if (client->version != 0)
        send_statement(client, "SELECT begin_writing(?)", &(Value){'i', client->version}, 1);
    else
        send_statement(client, "SELECT pg_advisory_xact_lock(" WRITE_LOCK ", " THIS_SCHEMA "::int)",
                       NULL, 0);
}

static void end(Database *database)
{
    Client *client = (Client *)database;
    send_statement(client, "COMMIT", NULL, 0);
    client->in_transaction = FALSE;
    settle(client);
    client->leads &= database->error == NULL;
}

static void close_client(Database *database)
{
    Client *client = (Client *)database;
    drop_session(client);
    g_ptr_array_unref(client->outstanding);
    g_free(client);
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
    .close = close_client,
};

Database *postgres_open(Server *server, gboolean own, gint64 patience_ms)
{
    Client *client = g_new(Client, 1);
    *client = (Client){
        {&engine}, server, own, .patience_ms = patience_ms, .outstanding = g_ptr_array_new()};
    return &client->base;
}

void postgres_expect_version(Database *database, int version)
{
    ((Client *)database)->version = version;
}

int postgres_take_lead(Database *database)
{
    Client *client = (Client *)database;
    int process = (int)database_execute(
        database,
        "SELECT CASE WHEN version != ? THEN -1 WHEN pg_try_advisory_lock(" LEAD_LOCK
        ", " THIS_SCHEMA "::int) THEN pg_backend_pid() ELSE 0 END FROM store_version",
        "i", client->version);
    if (process < 0)
        fail(&database->error, QA_ERROR_PRECONDITION, "the store " NEWER_STORE);
    client->leads = process > 0;
    return MAX(process, 0);
}
