/* A local Chromium process. */
#pragma once

#include "agent/driver/scratch.h"
#include "common/processes/process.h"

/* Returns: (transfer full): the path of each, best first; NULL if there is none. */
GPtrArray *chromium_find(gboolean headed, GError **error);

/* Returns: (transfer full): the process, with the two descriptors of its DevTools pipe. */
Process *chromium_start(const char *program, gboolean headed, const Scratch *scratch, int *read_fd,
                        int *write_fd, GError **error);
