#include "coordinator/store/sql/sessions.h"

#include <poll.h>

#include "common/clock.h"

#define MAX_SHARED_SESSIONS 8
#define BORROW_MS 30000
#define SLICE_MS 100

#define UNREACHABLE "the coordinator cannot reach its database: "

/* Rows that are known by their key must not be found by a plan that was made for an empty table.
 * A commit must be durable whatever the server's default. A dead machine's sessions must go. */
#define SETTINGS \
    "SELECT set_config(name, value, false) FROM (VALUES ('enable_seqscan', 'off'), " \
    "('jit', 'off'), ('standard_conforming_strings', 'on'), ('statement_timeout', '0'), " \
    "('lock_timeout', '0'), ('default_transaction_isolation', 'read committed'), " \
    "('synchronous_commit', replace(current_setting('synchronous_commit'), 'off', 'on')), " \
    "('tcp_keepalives_idle', '30'), ('tcp_keepalives_interval', '10'), " \
    "('tcp_keepalives_count', '3')) AS settings (name, value)"

struct Server {
    char *url, *password_file, *label;
    int era; /* Atomic. */

    GMutex lock;
    GCond returned;
    GQueue idle;
    guint borrowed;
};

/* libpq's own complaint would repeat the URL, with any password in it. */
static gboolean check_url(const char *url, GError **error)
{
    PQconninfoOption *options = g_regex_match_simple("^postgres(ql)?://", url, G_REGEX_RAW, 0)
                                    ? PQconninfoParse(url, NULL)
                                    : NULL;
    if (options == NULL)
        return fail(error, QA_ERROR_INVALID,
                    "--store takes postgresql://USER@HOST:PORT/DATABASE, with any of libpq's "
                    "parameters after a \"?\"");
    gboolean has_password = FALSE;
    for (const PQconninfoOption *option = options; option->keyword != NULL; option++)
        has_password |= option->val != NULL && g_str_equal(option->keyword, "password");
    PQconninfoFree(options);
    return !has_password ||
           fail(error, QA_ERROR_INVALID,
                "others could read a password in --store. Use --store-password-file or PGPASSWORD");
}

Server *server_new(const char *url, const char *password_file, const char *label, GError **error)
{
    if (!check_url(url, error))
        return NULL;
    Server *server = g_new0(Server, 1);
    server->url = g_strdup(url);
    server->password_file = g_strdup(password_file);
    server->label = g_strdup(label);
    return server;
}

void server_free(Server *server)
{
    g_queue_clear_full(&server->idle, (GDestroyNotify)db_session_close);
    g_free(server->url);
    g_free(server->password_file);
    g_free(server->label);
    g_free(server);
}

void server_abandon_sessions(Server *server)
{
    g_atomic_int_inc(&server->era);
}

static gboolean is_abandoned(const DbSession *session)
{
    return session->era != g_atomic_int_get(&session->server->era);
}

gboolean db_session_fail(const DbSession *session, const PGresult *result, GError **error)
{
    const char *state = PQresultErrorField(result, PG_DIAG_SQLSTATE);
    const char *text = state != NULL    ? PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY)
                       : result != NULL ? PQresultErrorMessage(result)
                                        : PQerrorMessage(session->handle);
    g_autofree char *line = g_strndup(text, strcspn(text, "\n"));
    /* The classes of a connection, a server that is read-only, short of something, or stopping. */
    if (state == NULL || g_regex_match_simple("^(08|25|53|57)", state, 0, 0))
        return fail(error, QA_ERROR_UNAVAILABLE, UNREACHABLE "%s", line);
    return fail(error, QA_ERROR_INTERNAL, "the database says: %s", line);
}

gboolean db_session_await(DbSession *session, gint64 patience_ms, GError **error)
{
    PGconn *handle = session->handle;
    /* Counted in slices, so that a time for which we were frozen is not held against the server. */
    for (gint64 waited_ms = 0; PQisBusy(handle);) {
        int unsent = PQflush(handle);
        if (unsent < 0 || PQstatus(handle) != CONNECTION_OK)
            return db_session_fail(session, NULL, error);
        if (!PQisBusy(handle))
            break;
        if (waited_ms >= patience_ms || is_abandoned(session))
            return fail(error, QA_ERROR_UNAVAILABLE, UNREACHABLE "it does not answer");
        struct pollfd socket = {PQsocket(handle), POLLIN | (unsent ? POLLOUT : 0)};
        if (poll(&socket, 1, SLICE_MS) == 0)
            waited_ms += SLICE_MS;
        else if (!PQconsumeInput(handle))
            return db_session_fail(session, NULL, error);
    }
    return TRUE;
}

static gboolean read_password(const char *path, char **password, GError **error)
{
    if (!g_file_get_contents(path, password, NULL, error)) {
        g_prefix_error(error, "--store-password-file: ");
        return FALSE;
    }
    (*password)[strcspn(*password, "\r\n")] = '\0';
    if (g_str_has_prefix(*password, "\xEF\xBB\xBF"))
        memmove(*password, *password + 3, strlen(*password) - 2);
    return TRUE;
}

static void ignore_notice(G_GNUC_UNUSED void *data, G_GNUC_UNUSED const char *text)
{
}

static gboolean set_up(DbSession *session, GError **error)
{
    PGconn *handle = session->handle;
    PQsetNoticeProcessor(handle, ignore_notice, NULL);
    if (PQstatus(handle) != CONNECTION_OK || PQsetnonblocking(handle, TRUE) != 0 ||
        !PQsendQuery(handle, SETTINGS))
        return db_session_fail(session, NULL, error);
    while (db_session_await(session, 3000, error)) {
        PGresult *result = PQgetResult(handle);
        if (result == NULL)
            return PQenterPipelineMode(handle) || db_session_fail(session, NULL, error);
        gboolean done =
            PQresultStatus(result) == PGRES_TUPLES_OK || db_session_fail(session, result, error);
        PQclear(result);
        if (!done)
            break;
    }
    return FALSE;
}

DbSession *db_session_open(Server *server, GError **error)
{
    g_autofree char *password = NULL;
    if (server->password_file != NULL && !read_password(server->password_file, &password, error))
        return NULL;
    /* The URL overrides what comes before it. */
    const char *const names[] = {"connect_timeout", "target_session_attrs", "password", "dbname",
                                 "client_encoding", "application_name",     NULL};
    const char *const values[] = {"3", "read-write", password, server->url, "UTF8", server->label};
    DbSession *session = g_new(DbSession, 1);
    *session = (DbSession){server, .prepared = g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    session->handle = PQconnectdbParams(names, values, TRUE);
    session->era = g_atomic_int_get(&server->era);
    if (set_up(session, error))
        return session;
    db_session_close(session);
    return NULL;
}

void db_session_close(DbSession *session)
{
    PQfinish(session->handle);
    g_hash_table_unref(session->prepared);
    g_free(session);
}

/* A server speaks unasked only to say goodbye. */
gboolean db_session_is_fresh(const DbSession *session)
{
    return !is_abandoned(session) &&
           poll(&(struct pollfd){PQsocket(session->handle), POLLIN}, 1, 0) == 0;
}

static void give_back(Server *server, DbSession *session)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&server->lock);
    if (session != NULL)
        g_queue_push_head(&server->idle, session);
    server->borrowed--;
    g_cond_signal(&server->returned);
}

DbSession *db_session_borrow(Server *server, GError **error)
{
    gint64 deadline = deadline_in_ms(BORROW_MS);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&server->lock);
    while (server->borrowed == MAX_SHARED_SESSIONS) {
        if (!g_cond_wait_until(&server->returned, &server->lock, deadline)) {
            fail(error, QA_ERROR_UNAVAILABLE, UNREACHABLE "every connection is busy");
            return NULL;
        }
    }
    server->borrowed++;
    DbSession *session = g_queue_pop_head(&server->idle);
    g_clear_pointer(&locker, g_mutex_locker_free);

    if (session != NULL && !db_session_is_fresh(session))
        g_clear_pointer(&session, db_session_close);
    if (session == NULL && (session = db_session_open(server, error)) == NULL)
        give_back(server, NULL);
    return session;
}

void db_session_return(DbSession *session, gboolean sound)
{
    Server *server = session->server;
    if (!sound)
        g_clear_pointer(&session, db_session_close);
    give_back(server, session);
}
