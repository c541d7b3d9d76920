/* Connections to a PostgreSQL server. Use a Server from any thread, and a DbSession from one. */
#pragma once

#include <libpq-fe.h>

#include "common/error.h"

typedef struct Server Server;

/* Connects to nothing yet. The @password_file may be NULL, and is read for each connection.
 * @label is what the server shows of our sessions. Returns: (transfer full) */
Server *server_new(const char *url, const char *password_file, const char *label, GError **error);
void server_free(Server *server);

/* Makes every session that there is now fail, even one that is waiting. */
void server_abandon_sessions(Server *server);

/* A connection in pipeline mode. It is never used again after an error. */
typedef struct {
    Server *server;
    PGconn *handle;
    GHashTable *prepared; /* For its user: SQL to an owned name. */
    int era;
} DbSession;

/* Returns: (transfer full) */
DbSession *db_session_open(Server *server, GError **error);
void db_session_close(DbSession *session);
/* For one with nothing outstanding. */
gboolean db_session_is_fresh(const DbSession *session);

/* One of the few that readers share. Waits for it. */
DbSession *db_session_borrow(Server *server, GError **error);
void db_session_return(DbSession *session, gboolean sound);

/* Sends what is queued, and waits until PQgetResult() would not block. */
gboolean db_session_await(DbSession *session, gint64 patience_ms, GError **error);

/* Sets @error from @result, or from the connection if that is NULL. Returns: FALSE. */
gboolean db_session_fail(const DbSession *session, const PGresult *result, GError **error);
