#include "agent/driver/cdp/connection.h"

#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

#include "common/clock.h"
#include "common/error.h"

#define LONGEST_WAIT_MS 50
#define WRITE_TIMEOUT_MS 10000

struct CdpConnection {
    int read_fd, write_fd;
    GThread *reader;
    GMutex lock;
    GCond changed;
    CdpHandler handler;
    gpointer data;
    GCancellable *cancellable;
    int last_id, awaited_id;
    json_t *reply;
    gboolean closed;
};

/* @message is NULL at the end of the stream. */
static void handle_message(CdpConnection *connection, json_t *message)
{
    g_autoptr(GMutexLocker) locker = cdp_lock(connection);
    if (message == NULL)
        connection->closed = TRUE;
    else if (json_at(message, "id") == NULL)
        connection->handler(connection->data, json_text_at(message, "sessionId"),
                            json_text_at(message, "method"), json_at(message, "params"));
    else if (json_number_at(message, "id") == connection->awaited_id && connection->reply == NULL)
        connection->reply = json_incref(message);
    g_cond_signal(&connection->changed);
}

static gpointer read_messages(gpointer data)
{
    CdpConnection *connection = data;
    FILE *input = fdopen(fcntl(connection->read_fd, F_DUPFD_CLOEXEC, 0), "r");
    g_autofree char *text = NULL;
    size_t capacity = 0;
    for (ssize_t length; input != NULL && (length = getdelim(&text, &capacity, 0, input)) > 0;) {
        g_autoptr(json_t) message = json_parse(text, length - 1, NULL);
        if (message != NULL)
            handle_message(connection, message);
    }
    g_clear_pointer(&input, fclose);
    handle_message(connection, NULL);
    return NULL;
}

CdpConnection *cdp_connection_new(int read_fd, int write_fd, CdpHandler handler, gpointer data)
{
    CdpConnection *connection = g_new(CdpConnection, 1);
    *connection = (CdpConnection){
        .read_fd = read_fd,
        .write_fd = write_fd,
        .handler = handler,
        .data = data,
    };
    g_mutex_init(&connection->lock);
    g_cond_init(&connection->changed);
    fcntl(write_fd, F_SETFL, O_NONBLOCK);
    connection->reader = g_thread_new("cdp", read_messages, connection);
    return connection;
}

void cdp_connection_free(CdpConnection *connection)
{
    shutdown(connection->read_fd, SHUT_RDWR);
    g_thread_join(connection->reader);
    close(connection->read_fd);
    close(connection->write_fd);
    g_cond_clear(&connection->changed);
    g_mutex_clear(&connection->lock);
    g_free(connection);
}

GMutexLocker *cdp_lock(CdpConnection *connection)
{
    return g_mutex_locker_new(&connection->lock);
}

void cdp_set_cancellable(CdpConnection *connection, GCancellable *cancellable)
{
    connection->cancellable = cancellable;
}

int cdp_send(CdpConnection *connection, const char *session, const char *method, json_t *params)
{
    g_autoptr(json_t) message = json_pack("{si ss* ss so*}", "id", ++connection->last_id,
                                          "sessionId", session, "method", method, "params", params);
    g_autofree char *text = json_write(message);
    struct pollfd output = {.fd = connection->write_fd, .events = POLLOUT};
    for (gsize sent = 0, size = strlen(text) + 1; sent < size && !connection->closed;) {
        ssize_t written = write(output.fd, text + sent, size - sent);
        if (written >= 0)
            sent += written;
        else
            connection->closed = errno != EAGAIN || poll(&output, 1, WRITE_TIMEOUT_MS) == 0;
    }
    return connection->last_id;
}

gboolean cdp_wait(CdpConnection *connection, gint64 deadline_us, GError **error)
{
    if (connection->closed)
        return fail(error, QA_ERROR_UNAVAILABLE, "the browser crashed or was closed");
    if (g_cancellable_is_cancelled(connection->cancellable))
        return fail(error, QA_ERROR_CANCELLED, "the run was cancelled");
    if (deadline_passed(deadline_us))
        return FALSE;
    g_cond_wait_until(&connection->changed, &connection->lock,
                      MIN(deadline_us, deadline_in_ms(LONGEST_WAIT_MS)));
    return TRUE;
}

json_t *cdp_await(CdpConnection *connection, int id, CdpGiveUp give_up, gconstpointer data,
                  gint64 deadline_us, GError **error)
{
    GError *problem = NULL;
    const char *reason = NULL;
    connection->awaited_id = id;
    while (connection->reply == NULL && (give_up == NULL || (reason = give_up(data)) == NULL) &&
           cdp_wait(connection, deadline_us, &problem))
        ;
    connection->awaited_id = 0;
    g_autoptr(json_t) reply = g_steal_pointer(&connection->reply);
    if (problem != NULL)
        g_propagate_error(error, problem);
    else if (reason != NULL)
        fail(error, QA_ERROR_ABORTED, "%s", reason);
    else if (reply == NULL)
        fail(error, QA_ERROR_DEADLINE, "the browser did not answer in time");
    else if (json_at(reply, "result") == NULL)
        fail(error, QA_ERROR_INTERNAL, "%s", json_text_at(reply, "error.message"));
    return json_incref(json_at(reply, "result"));
}
