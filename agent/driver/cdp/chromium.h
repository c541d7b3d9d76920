/* A local Chromium process. */
#pragma once

#include "agent/driver/cdp/connection.h"
#include "common/process.h"

typedef struct {
    Process *process;
    char *folder; /* Holds the profile and the log, and goes with the process. */
    int folder_lock;
    CdpConnection *connection;
} Chromium;

/* Returns: (transfer full): the executable's path. */
char *chromium_find(gboolean headed, GError **error);

/* Returns: (transfer full): a browser that has answered. */
Chromium *chromium_launch(gboolean headed, CdpHandler handler, gpointer data, gint64 deadline_us,
                          GError **error);
void chromium_quit(Chromium *chromium);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Chromium, chromium_quit)
