/* Child processes that cannot outlive us. */
#pragma once

#include <glib.h>

typedef struct Process Process;

typedef struct {
    const char *const *argv;        /* The program is looked up in PATH. */
    const char *const *environment; /* NULL inherits ours. */
    const char *folder;             /* NULL inherits ours. */
    /* The child's descriptor i is our fds[i]; -1, and any of 0 to 2 not listed, is /dev/null. */
    const int *fds;
    gsize fd_count;
    /* It is not killed with us: it notices that we are gone, cleans up and exits by itself. */
    gboolean cleans_up;
    /* Called in the child, where only async-signal-safe functions are. May be NULL. */
    void (*before_exec)(gconstpointer data);
    gconstpointer before_exec_data;
} ProcessSpec;

/* The child leads a process group of its own, which is killed if this process dies.
 * Returns: (transfer full) */
Process *process_start(const ProcessSpec *spec, GError **error);

GPid process_id(const Process *process);

/* Returns: FALSE if it still runs at the deadline. @exit_code is 128 + N after signal N. */
gboolean process_wait(Process *process, gint64 deadline_us, int *exit_code);

/* Kills the whole group and reaps the child. */
void process_free(Process *process);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Process, process_free)
