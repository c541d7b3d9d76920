/* Starts a WebDriver server on loopback. */
#pragma once

#include "agent/driver/webdriver/client.h"
#include "common/processes/process.h"

/* Runs @spec with `--port=N` added, for a free N, and waits until it answers. Sets @url
 * (transfer full). Returns: (transfer full) */
Process *webdriver_server_start(const ProcessSpec *spec, char **url, GCancellable *cancellable,
                                gint64 deadline_us, GError **error);
