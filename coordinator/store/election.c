#include "coordinator/store/election.h"

#include "common/log.h"
#include "coordinator/store/sql/postgres.h"

#define LOOK_EVERY_MS 250
/* Shorter than SILENT, so that a leader that is cut off lets its agents go in time for the next. */
#define PATIENCE_MS 3000

#define HOLDERS \
    " FROM pg_locks JOIN pg_stat_activity USING (pid) WHERE locktype = 'advisory' AND granted " \
    "AND datname = current_database() AND objsubid = 2 AND objid = " THIS_SCHEMA
/* The server waits for it. Its own idle timeouts miss a session that froze within a pipeline. */
#define SILENT \
    "coalesce(wait_event_type = 'Client' AND state_change < clock_timestamp() - interval '4 s', " \
    "false)"

struct Election {
    Server *server;
    Database *database;
    GThread *thread;
    GAsyncQueue *stop;
    int own_process; /* Atomic. The server's, while we lead. */
};

/* Returns: the server's process for the leader, or 0. */
static int depose_the_silent(Database *database)
{
    g_autoptr(Rows) rows = database_query(
        database,
        "SELECT pid, classid = " LEAD_LOCK ", CASE WHEN " SILENT " THEN pg_terminate_backend(pid) "
        "END" HOLDERS " AND classid IN (" LEAD_LOCK ", " WRITE_LOCK ")",
        "");
    int leader = 0;
    while (database_next_row(database, rows)) {
        if (database_column_int(rows, 2))
            log_warning("Ended the database session of a silent coordinator", NULL);
        else if (database_column_int(rows, 1))
            leader = database_column_int(rows, 0);
    }
    return leader;
}

static gpointer keep_watch(gpointer data)
{
    Election *election = data;
    gboolean complained = FALSE;
    do {
        int own = g_atomic_int_get(&election->own_process);
        int leader = depose_the_silent(election->database);
        g_autoptr(GError) error = NULL;
        if (!database_check(election->database, &error) && !complained)
            log_warning("Cannot see who leads", "error", error->message, NULL);
        complained = error != NULL;
        if (error != NULL || (own != 0 && leader != own &&
                              g_atomic_int_compare_and_exchange(&election->own_process, own, 0)))
            server_abandon_sessions(election->server);
    } while (g_async_queue_timeout_pop(election->stop, LOOK_EVERY_MS * 1000) == NULL);
    return NULL;
}

Election *election_start(Server *server)
{
    Election *election = g_new(Election, 1);
    *election =
        (Election){server, postgres_open(server, TRUE, PATIENCE_MS), .stop = g_async_queue_new()};
    election->thread = g_thread_new("election", keep_watch, election);
    return election;
}

void election_stop(Election *election)
{
    g_async_queue_push(election->stop, election);
    g_thread_join(election->thread);
    g_async_queue_unref(election->stop);
    database_close(election->database);
    g_free(election);
}

gboolean election_stand(Election *election, Database *writer)
{
    int process = postgres_take_lead(writer);
    g_atomic_int_set(&election->own_process, process);
    return process != 0;
}

void election_step_down(Election *election)
{
    g_atomic_int_set(&election->own_process, 0);
}

char *election_leader_label(Database *database)
{
    g_autoptr(Rows) rows = database_query(
        database, "SELECT application_name" HOLDERS " AND classid = " LEAD_LOCK " AND NOT " SILENT,
        "");
    return database_next_row(database, rows) ? g_strdup(database_column_text(rows, 0)) : NULL;
}
