/* Finds, claims and serves a device of this machine. */
#pragma once

#include "agent/driver/appium/local/inventory.h"
#include "common/processes/process.h"

/* The one that fits @profile best: the newest, then one that is running. A tie is refused. Where
 * only the user's own Appium server can see the devices, it is @profile itself.
 * Returns: (transfer full) */
LocalDevice *local_device_find(const char *platform, const PbDevice *profile, GError **error);

/* Waits until no other job on this machine has it. Returns: a descriptor to close after, or -1. */
int local_device_claim(const LocalDevice *local, GCancellable *cancellable, GError **error);

/* Whether there is an Appium server for @platform, or one can be started. */
gboolean local_server_probe(const char *platform, GError **error);
/* Returns: (transfer none) (nullable): the URL of a server that the user runs. */
const char *local_server_given(void);
/* Sets @url (transfer full). Returns: (transfer full) */
Process *local_server_start(char **url, GCancellable *cancellable, gint64 deadline_us,
                            GError **error);

/* Returns: (transfer full): a tag for each device that a job could have here. */
GPtrArray *local_device_offers(const char *platform);
