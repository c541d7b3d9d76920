/* The coordinator, as the command line sees it. */
#pragma once

#include <glib.h>

typedef struct {
    const char *listen;   /* HOST:PORT or unix:PATH */
    const char *data_dir; /* Created if missing. Several coordinators may share one. */
} CoordinatorOptions;

typedef struct Coordinator Coordinator;

/* Returns: (transfer full): a coordinator that already serves, on threads of its own. */
Coordinator *coordinator_start(const CoordinatorOptions *options, GError **error);
int coordinator_port(const Coordinator *coordinator);
void coordinator_stop(Coordinator *coordinator);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Coordinator, coordinator_stop)
