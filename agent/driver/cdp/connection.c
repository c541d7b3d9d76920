#include "agent/driver/cdp/connection.h"

#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

#include "common/clock.h"
#include "common/error.h"

#define CANCEL_POLL_US 50000
#define WRITE_TIMEOUT_MS 10000

struct CdpConnection {
    int read_fd, write_fd;
    GThread *reader;
    GAsyncQueue *inbox; /* JSON null marks the end. */
    CdpHandler handler;
    gpointer data;
    GCancellable *cancellable;
    int last_id, awaited_id;
    json_t *reply;
    gboolean closed, interrupted;
};

static gpointer read_messages(gpointer data)
{
    CdpConnection *connection = data;
    FILE *input = fdopen(fcntl(connection->read_fd, F_DUPFD_CLOEXEC, 0), "r");
    g_autofree char *text = NULL;
    size_t capacity = 0;
    for (ssize_t length; input != NULL && (length = getdelim(&text, &capacity, 0, input)) > 0;) {
        json_t *message = json_parse(text, length - 1, NULL);
        if (message != NULL)
            g_async_queue_push(connection->inbox, message);
    }
    g_clear_pointer(&input, fclose);
    g_async_queue_push(connection->inbox, json_null());
    return NULL;
}

static void drop_message(gpointer message)
{
    json_decref(message);
}

CdpConnection *cdp_connection_new(int read_fd, int write_fd, CdpHandler handler, gpointer data)
{
    CdpConnection *connection = g_new(CdpConnection, 1);
    *connection = (CdpConnection){
        .read_fd = read_fd,
        .write_fd = write_fd,
        .inbox = g_async_queue_new_full(drop_message),
        .handler = handler,
        .data = data,
    };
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
    g_async_queue_unref(connection->inbox);
    g_free(connection);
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

void cdp_interrupt(CdpConnection *connection)
{
    connection->interrupted = TRUE;
}

static void handle_message(CdpConnection *connection, json_t *message)
{
    if (json_is_null(message))
        connection->closed = TRUE;
    else if (json_at(message, "id") == NULL)
        connection->handler(connection->data, json_text_at(message, "sessionId"),
                            json_text_at(message, "method"), json_at(message, "params"));
    else if (json_number_at(message, "id") == connection->awaited_id)
        connection->reply = json_incref(message);
}

gboolean cdp_pump(CdpConnection *connection, gint64 deadline_us, GError **error)
{
    do {
        if (connection->closed)
            return fail(error, QA_ERROR_UNAVAILABLE, "the browser crashed or was closed");
        if (g_cancellable_is_cancelled(connection->cancellable))
            return fail(error, QA_ERROR_CANCELLED, "the run was cancelled");
        gint64 left_us = deadline_us - g_get_monotonic_time();
        g_autoptr(json_t) message =
            g_async_queue_timeout_pop(connection->inbox, CLAMP(left_us, 0, CANCEL_POLL_US));
        if (message != NULL) {
            handle_message(connection, message);
            return TRUE;
        }
    } while (!deadline_passed(deadline_us));
    return FALSE;
}

json_t *cdp_await(CdpConnection *connection, int id, gint64 deadline_us, GError **error)
{
    GError *problem = NULL;
    connection->awaited_id = id;
    connection->interrupted = FALSE;
    while (connection->reply == NULL && !connection->interrupted &&
           cdp_pump(connection, deadline_us, &problem) && !deadline_passed(deadline_us))
        ;
    connection->awaited_id = 0;
    g_autoptr(json_t) reply = g_steal_pointer(&connection->reply);
    if (problem != NULL)
        g_propagate_error(error, problem);
    else if (reply == NULL && connection->interrupted)
        fail(error, QA_ERROR_ABORTED, "the page changed");
    else if (reply == NULL)
        fail(error, QA_ERROR_DEADLINE, "the browser did not answer in time");
    else if (json_at(reply, "result") == NULL)
        fail(error, QA_ERROR_INTERNAL, "%s", json_text_at(reply, "error.message"));
    return json_incref(json_at(reply, "result"));
}
