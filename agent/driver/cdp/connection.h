/* A DevTools connection. A reader thread handles events as they come, so that popups and
 * intercepted requests go on while the session's own thread is busy elsewhere. One lock guards the
 * connection and all that the handler touches; waiting releases it. A handler may send, but must
 * not wait. */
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

/* Hold this around every call below. */
GMutexLocker *cdp_lock(CdpConnection *connection);

/* Waits end with QA_ERROR_CANCELLED once @cancellable fires. Borrowed; may be NULL. */
void cdp_set_cancellable(CdpConnection *connection, GCancellable *cancellable);

/* Takes @params, which may be NULL, as may @session. Returns: the ID for cdp_await(). */
int cdp_send(CdpConnection *connection, const char *session, const char *method, json_t *params);

/* Returns: (nullable): why a reply will not come soon. */
typedef const char *(*CdpGiveUp)(gconstpointer data);

/* Replies that are not being awaited when they arrive are dropped. A protocol error is
 * QA_ERROR_INTERNAL, and a reason from @give_up (which may be NULL) is QA_ERROR_ABORTED.
 * Returns: (transfer full): the result. */
json_t *cdp_await(CdpConnection *connection, int id, CdpGiveUp give_up, gconstpointer data,
                  gint64 deadline_us, GError **error);

/* Waits briefly for an event; call it in a loop. Returns: FALSE when the loop must end, with
 * @error set unless the deadline is the reason. */
gboolean cdp_wait(CdpConnection *connection, gint64 deadline_us, GError **error);
