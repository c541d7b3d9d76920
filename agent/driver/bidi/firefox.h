/* A local Firefox process. */
#pragma once

#include "agent/driver/scratch.h"
#include "common/processes/process.h"

/* Returns: (transfer full): the executable's path. */
char *firefox_find(GError **error);

/* Gives up when the thread's current GCancellable fires.
 * Returns: (transfer full): a process that listens at @url (transfer full). */
Process *firefox_start(const char *program, gboolean headed, const Scratch *scratch, char **url,
                       gint64 deadline_us, GError **error);
