/* Turns a job's Remote into an Endpoint that a driver can connect to, and gives it back after.
 *
 * The runner calls this; a driver only sees the Endpoint. An error from a driver's launch() or
 * open_session() becomes a refusal by its code:
 *   UNAUTHENTICATED, DENIED  auth         (401, 403)
 *   EXHAUSTED                capacity     (429, 503)
 *   PRECONDITION             version      (428 from a Playwright server)
 *   DEADLINE                 timeout
 *   INVALID, UNSUPPORTED     refused      (an Appium error reply, a URL that is too long)
 *   any other                unreachable
 *
 * For a device, Endpoint.capabilities holds only what a plugin adds, such as the reference of the
 * app that it uploaded. The driver merges: derived, then these, then Device.capabilities. */
#pragma once

#include <gio/gio.h>

#include "proto/message.h"

/* The plugins of one agent, and what their remotes have refused. Use from any thread. */
typedef struct RemoteHost RemoteHost;

/* One job's browser or device. Use from one thread. */
typedef struct RemoteSession RemoteSession;
