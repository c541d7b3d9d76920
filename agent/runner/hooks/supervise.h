/* Runs a program to its end, within limits on time, output, memory and processes. */
#pragma once

#include <gio/gio.h>

#include "agent/driver/confine/confinement.h"

#define MAX_HOOK_OUTPUT (4 << 20)

typedef struct {
    const char *const *argv;
    const char *const *environment; /* NULL inherits ours. */
    const char *folder;             /* NULL inherits ours. */
    int extra_fd;                   /* Becomes the child's descriptor 3; may be -1. */
    gint64 deadline_us;
    GCancellable *cancellable; /* May be NULL. */
    /* May be NULL. Otherwise it has NO_NEW_SESSION, and the whole session is gone on return. */
    const Confinement *confinement;
    gboolean closes_driver_ports; /* For one that has no confinement. */
} Supervised;

typedef enum {
    ENDED_BY_ITSELF,
    ENDED_BY_TIME,
    ENDED_BY_OUTPUT,
    ENDED_BY_MEMORY,
    ENDED_BY_PROCESSES,
    ENDED_BY_CANCEL,
} EndReason;

typedef struct {
    EndReason reason;
    int exit_code; /* 124 unless it ended by itself. */
    GString *output, *errors;
} Ending;

void ending_clear(Ending *ending);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Ending, ending_clear)

/* Its process group is gone on return. Returns: FALSE if it could not start. */
gboolean supervise(const Supervised *program, Ending *ending, GError **error);
