/* Serves the demo issue tracker on loopback. */
#pragma once

#include <glib.h>

#include "common/asset.h"

/* app/ is the site, and project/ its tests. */
extern const Asset demo_files[];

typedef struct DemoServer DemoServer;

/* @port may be 0 for any. Returns: (transfer full) */
DemoServer *demo_server_start(int port, gboolean with_bug, GError **error);
int demo_server_port(const DemoServer *server);
void demo_server_stop(DemoServer *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DemoServer, demo_server_stop)
