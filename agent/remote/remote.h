/* One job's session with a remote. Use from one thread, in this order: acquire, connect a driver,
 * report that as started or failed, end, close the driver, free.
 *
 * For a device, Endpoint.capabilities holds only what a plugin adds, such as the reference of the
 * app that it uploaded. The driver merges: derived, then these, then Device.capabilities. */
#pragma once

#include "agent/driver/driver.h"
#include "agent/remote/host.h"

/* Borrowed until the session is freed. Each function takes @data first. */
typedef struct {
    RunRemotes *run;
    const PbJob *job;
    GCancellable *cancellable;

    gpointer data;
    /* Called before the session is used, with each value that must not be shown. */
    void (*conceal)(gpointer data, const PbSecret *secret);
    void (*tell)(gpointer data, const PbRemoteUpdate *update);
    gboolean (*get_file)(gpointer data, const char *digest, const char *path, GError **error);
} RemoteRequest;

typedef struct RemoteSession RemoteSession;

RemoteSession *remote_session_new(const RemoteRequest *request);

/* @capabilities are what a device needs, and NULL for a browser. Sets the deadline for connecting.
 * Returns: (transfer full) */
PbEndpoint *remote_session_acquire(RemoteSession *session, const json_t *capabilities,
                                   gint64 *connect_by_us, Refusal **refusal);

/* Turns the error of a driver's launch() or open_session() into a refusal, by its code:
 *   UNAUTHENTICATED, DENIED  auth         (401, 403)
 *   EXHAUSTED                capacity     (429, 503)
 *   PRECONDITION             version      (428 from a Playwright server)
 *   DEADLINE                 timeout
 *   INVALID, UNSUPPORTED     refused      (an Appium error reply, a URL that is too long)
 *   any other                unreachable
 * Returns: FALSE. */
gboolean remote_session_failed(RemoteSession *session, const GError *error, Refusal **refusal);
/* @id is Driver.session_id. */
void remote_session_started(RemoteSession *session, const char *id);

/* For a later test of the same session. */
void remote_session_repeat_link(RemoteSession *session);

/* Returns: FALSE once the session has been taken away. */
gboolean remote_session_is_held(RemoteSession *session, DriverLink link, Refusal **refusal);

/* @reason must have been masked, and is NULL for a pass. */
void remote_session_end(RemoteSession *session, PbOutcome outcome, const char *reason);
/* Releases the session. */
void remote_session_free(RemoteSession *session);
