/* A DevTools connection. A reader thread only queues what arrives; events are handled on the
 * calling thread while it waits, so a handler needs no lock and may send, but must not wait. */
#pragma once

#include <gio/gio.h>

#include "common/json.h"

typedef struct CdpConnection CdpConnection;

/* @session is "" for the browser's own events. */
typedef void (*CdpHandler)(gpointer data, const char *session, const char *method,
                           const json_t *params);

/* Takes both descriptors. */
CdpConnection *cdp_connection_new(int read_fd, int write_fd, CdpHandler handler, gpointer data);
void cdp_connection_free(CdpConnection *connection);

/* Waits end with QA_ERROR_CANCELLED once @cancellable fires. Borrowed; may be NULL. */
void cdp_set_cancellable(CdpConnection *connection, GCancellable *cancellable);

/* Takes @params, which may be NULL, as may @session. Returns: the ID for cdp_await(). */
int cdp_send(CdpConnection *connection, const char *session, const char *method, json_t *params);

/* Replies that are not being awaited when they arrive are dropped. A protocol error is
 * QA_ERROR_INTERNAL. Returns: (transfer full): the result. */
json_t *cdp_await(CdpConnection *connection, int id, gint64 deadline_us, GError **error);

/* For a handler: ends the current cdp_await() with QA_ERROR_ABORTED. */
void cdp_interrupt(CdpConnection *connection);

/* Handles one message, waiting for it until the deadline. Returns: FALSE if none came, with
 * @error set unless the deadline was the reason. */
gboolean cdp_pump(CdpConnection *connection, gint64 deadline_us, GError **error);
