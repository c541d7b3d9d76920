/* Numbered JSON calls to a browser, with their replies and its events. A reader thread handles
 * events as they come, so that popups and intercepted requests go on while the session's own thread
 * is busy elsewhere. One lock guards the connection and all that the handler touches; waiting
 * releases it. A handler may send, but must not wait. */
#pragma once

#include <gio/gio.h>

#include "proto/message.h"

/* As a deadline: the reply is not wanted. A handler may use it. */
#define NO_WAIT 0

typedef struct Connection Connection;

/* @message is an event, or a reply that is not being awaited. */
typedef void (*EventHandler)(gpointer data, const json_t *message);

/* Each message ends with a NUL. Takes both descriptors. */
Connection *connection_over_pipes(int read_fd, int write_fd, EventHandler handler, gpointer data);
/* @heartbeat, which only a remote browser needs, and the errors are as in websocket.h. */
Connection *connection_over_websocket(const PbEndpoint *endpoint, const char *heartbeat,
                                      EventHandler handler, gpointer data, gint64 deadline_us,
                                      GError **error);
void connection_free(Connection *connection);

/* Hold this around every call below. */
GMutexLocker *connection_lock(Connection *connection);

/* Waits end with QA_ERROR_CANCELLED once @cancellable fires. Borrowed; may be NULL. */
void connection_set_cancellable(Connection *connection, GCancellable *cancellable);

gboolean connection_is_closed(const Connection *connection);

/* Takes @message, and gives it an "id". Returns: that ID, which is positive. */
int connection_send(Connection *connection, json_t *message);

/* The next message is sent only after this long. Those after it do not wait for it. */
void connection_delay_next(Connection *connection, gint64 delay_ms);

/* Returns: (nullable): why a reply will not come soon. */
typedef const char *(*GiveUp)(gconstpointer data);

/* A protocol error is QA_ERROR_INTERNAL, and a reason from @give_up (which may be NULL) is
 * QA_ERROR_ABORTED.
 * Returns: (transfer full): the result, which may be an empty object. */
json_t *connection_await(Connection *connection, int id, GiveUp give_up, gconstpointer data,
                         gint64 deadline_us, GError **error);

/* Waits briefly for an event; call it in a loop. Returns: FALSE when the loop must end, with
 * @error set unless the deadline is the reason. */
gboolean connection_wait(Connection *connection, gint64 deadline_us, GError **error);
