#include "agent/driver/wire/connection.h"

#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

#include "agent/driver/wire/websocket.h"
#include "common/clock.h"
#include "common/error.h"

#define LONGEST_WAIT_MS 50
#define WRITE_TIMEOUT_MS 10000

struct Connection {
    /* Either a socket, or two descriptors and their reader. */
    WebSocket *socket;
    int read_fd, write_fd;
    GThread *reader;
    gboolean remote;

    GMutex lock;
    GCond changed;
    EventHandler handler;
    gpointer data;
    GCancellable *cancellable;
    int last_id, awaited_id;
    json_t *reply;
    gboolean closed;

    gint64 delay_ms;  /* Of the next message. */
    GSList *held;     /* Of Held, soonest first. */
    GThread *courier; /* Sends those, once there has been one. */
    GCond holding;
};

typedef struct {
    gint64 due_us;
    char text[];
} Held;

/* @text is NULL at the end of the stream. */
static void handle_text(gpointer data, const char *text, gsize length)
{
    Connection *connection = data;
    json_t *message = text != NULL ? json_parse(text, length, NULL) : NULL;
    g_autoptr(GMutexLocker) locker = connection_lock(connection);
    double id = json_number_at(message, "id");
    if (text == NULL)
        connection->closed = TRUE;
    else if (id > 0 && id == connection->awaited_id && connection->reply == NULL)
        connection->reply = json_incref(message);
    else if (message != NULL)
        connection->handler(connection->data, message);
    json_decref(message);
    g_cond_signal(&connection->changed);
}

static gpointer read_pipe(gpointer data)
{
    Connection *connection = data;
    FILE *input = fdopen(fcntl(connection->read_fd, F_DUPFD_CLOEXEC, 0), "r");
    g_autofree char *text = NULL;
    size_t capacity = 0;
    for (ssize_t length; input != NULL && (length = getdelim(&text, &capacity, 0, input)) > 0;)
        handle_text(connection, text, length - 1);
    g_clear_pointer(&input, fclose);
    handle_text(connection, NULL, 0);
    return NULL;
}

static Connection *connection_new(EventHandler handler, gpointer data)
{
    Connection *connection = g_new(Connection, 1);
    *connection = (Connection){.handler = handler, .data = data};
    g_mutex_init(&connection->lock);
    g_cond_init(&connection->changed);
    g_cond_init(&connection->holding);
    return connection;
}

Connection *connection_over_pipes(int read_fd, int write_fd, EventHandler handler, gpointer data)
{
    Connection *connection = connection_new(handler, data);
    connection->read_fd = read_fd;
    connection->write_fd = write_fd;
    fcntl(write_fd, F_SETFL, O_NONBLOCK);
    connection->reader = g_thread_new("browser", read_pipe, connection);
    return connection;
}

Connection *connection_over_websocket(const PbEndpoint *endpoint, const char *heartbeat,
                                      EventHandler handler, gpointer data, gint64 deadline_us,
                                      GError **error)
{
    Connection *connection = connection_new(handler, data);
    connection->remote = heartbeat != NULL;
    const WebSocketSpec spec = {endpoint, heartbeat, handle_text, connection};
    connection->socket = websocket_connect(&spec, deadline_us, error);
    if (connection->socket == NULL)
        g_clear_pointer(&connection, connection_free);
    return connection;
}

void connection_free(Connection *connection)
{
    g_mutex_lock(&connection->lock);
    connection->closed = TRUE;
    g_cond_signal(&connection->holding);
    g_mutex_unlock(&connection->lock);
    if (connection->courier != NULL)
        g_thread_join(connection->courier);
    g_slist_free_full(connection->held, g_free);
    if (connection->socket != NULL)
        websocket_free(connection->socket);
    if (connection->reader != NULL) {
        shutdown(connection->read_fd, SHUT_RDWR);
        g_thread_join(connection->reader);
        close(connection->read_fd);
        close(connection->write_fd);
    }
    g_cond_clear(&connection->changed);
    g_cond_clear(&connection->holding);
    g_mutex_clear(&connection->lock);
    g_free(connection);
}

GMutexLocker *connection_lock(Connection *connection)
{
    return g_mutex_locker_new(&connection->lock);
}

void connection_set_cancellable(Connection *connection, GCancellable *cancellable)
{
    connection->cancellable = cancellable;
}

gboolean connection_is_closed(const Connection *connection)
{
    return connection->closed;
}

static void write_pipe(Connection *connection, const char *text)
{
    struct pollfd output = {.fd = connection->write_fd, .events = POLLOUT};
    for (gsize sent = 0, size = strlen(text) + 1; sent < size && !connection->closed;) {
        ssize_t written = write(output.fd, text + sent, size - sent);
        if (written >= 0)
            sent += written;
        else
            connection->closed = errno != EAGAIN || poll(&output, 1, WRITE_TIMEOUT_MS) == 0;
    }
}

static void write_text(Connection *connection, const char *text)
{
    if (connection->socket != NULL)
        websocket_send(connection->socket, text);
    else if (connection->reader != NULL)
        write_pipe(connection, text);
}

static gpointer send_when_due(gpointer data)
{
    Connection *connection = data;
    g_autoptr(GMutexLocker) locker = connection_lock(connection);
    while (!connection->closed) {
        Held *next = connection->held != NULL ? connection->held->data : NULL;
        if (next == NULL) {
            g_cond_wait(&connection->holding, &connection->lock);
        } else if (!deadline_passed(next->due_us)) {
            g_cond_wait_until(&connection->holding, &connection->lock, next->due_us);
        } else {
            connection->held = g_slist_remove(connection->held, next);
            write_text(connection, next->text);
            g_free(next);
        }
    }
    return NULL;
}

static int compare_due(gconstpointer a, gconstpointer b)
{
    return ((const Held *)a)->due_us < ((const Held *)b)->due_us ? -1 : 1;
}

static void hold(Connection *connection, const char *text, gint64 delay_ms)
{
    Held *held = g_malloc(sizeof *held + strlen(text) + 1);
    held->due_us = deadline_in_ms(delay_ms);
    memcpy(held->text, text, strlen(text) + 1);
    connection->held = g_slist_insert_sorted(connection->held, held, compare_due);
    if (connection->courier == NULL)
        connection->courier = g_thread_new("courier", send_when_due, connection);
    g_cond_signal(&connection->holding);
}

void connection_delay_next(Connection *connection, gint64 delay_ms)
{
    connection->delay_ms = delay_ms;
}

int connection_send(Connection *connection, json_t *message)
{
    g_autoptr(json_t) owned = message;
    json_object_set_new(owned, "id", json_integer(++connection->last_id));
    g_autofree char *text = json_write(owned);
    gint64 delay_ms = connection->delay_ms;
    connection->delay_ms = 0;
    if (text == NULL || connection->closed)
        return connection->last_id;
    if (delay_ms > 0)
        hold(connection, text, delay_ms);
    else
        write_text(connection, text);
    return connection->last_id;
}

gboolean connection_wait(Connection *connection, gint64 deadline_us, GError **error)
{
    if (connection->closed)
        return fail(error, QA_ERROR_UNAVAILABLE,
                    connection->remote ? "the connection to the browser has closed"
                                       : "the browser crashed or was closed");
    if (g_cancellable_is_cancelled(connection->cancellable))
        return fail(error, QA_ERROR_CANCELLED, "the run was cancelled");
    if (deadline_passed(deadline_us))
        return FALSE;
    g_cond_wait_until(&connection->changed, &connection->lock,
                      MIN(deadline_us, deadline_in_ms(LONGEST_WAIT_MS)));
    return TRUE;
}

/* BiDi, Playwright and CDP each put an error's words in a place of their own. */
static json_t *result_of(const json_t *reply, GError **error)
{
    const json_t *problem = json_at(reply, "error");
    if (problem == NULL)
        return json_at(reply, "result") != NULL ? json_incref(json_at(reply, "result"))
                                                : json_object();
    const char *text =
        json_text_at(json_at(problem, "error") ? json_at(problem, "error") : problem, "message");
    if (json_is_string(problem))
        fail(error, QA_ERROR_INTERNAL, "%s: %s", json_string_value(problem),
             json_text_at(reply, "message"));
    else
        fail(error, QA_ERROR_INTERNAL, "%.*s", (int)strcspn(text, "\n"), text);
    return NULL;
}

json_t *connection_await(Connection *connection, int id, GiveUp give_up, gconstpointer data,
                         gint64 deadline_us, GError **error)
{
    if (deadline_us == NO_WAIT)
        return json_object();
    GError *problem = NULL;
    const char *reason = NULL;
    connection->awaited_id = id;
    while (connection->reply == NULL && (give_up == NULL || (reason = give_up(data)) == NULL) &&
           connection_wait(connection, deadline_us, &problem))
        ;
    connection->awaited_id = 0;
    g_autoptr(json_t) reply = g_steal_pointer(&connection->reply);
    if (problem != NULL)
        g_propagate_error(error, problem);
    else if (reason != NULL)
        fail(error, QA_ERROR_ABORTED, "%s", reason);
    else if (reply == NULL)
        fail(error, QA_ERROR_DEADLINE, "the browser did not answer in time");
    else
        return result_of(reply, error);
    return NULL;
}
