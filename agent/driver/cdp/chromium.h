/* A local Chromium process. */
#pragma once

#include "agent/driver/scratch.h"
#include "common/process.h"

/* Returns: (transfer full): the executable's path. */
char *chromium_find(gboolean headed, GError **error);

/* Returns: (transfer full): the process, with the two descriptors of its DevTools pipe. */
Process *chromium_start(const char *program, gboolean headed, const Scratch *scratch, int *read_fd,
                        int *write_fd, GError **error);
