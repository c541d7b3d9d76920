/* How other threads hand tasks to the coordinator thread, and hear of its commits. */
#pragma once

#include "coordinator/state.h"

typedef struct Loop Loop;
typedef void (*Task)(Coordinator *coordinator, gpointer data);

/* @task runs even while the store cannot be written, and then finds no runs or nodes. */
void loop_post(Loop *loop, Task task, gpointer data);
/* Returns: TRUE once the task has run and its writes are on disk. On FALSE none of them is,
 * or a database went away while it was committing them all. */
gboolean loop_call(Loop *loop, Task task, gpointer data, GError **error);

gboolean loop_is_writing(Loop *loop, GError **error);

/* Wakes the run's watchers after the next commit. For the coordinator thread. */
void loop_announce_run(Loop *loop, gint64 run_key);
guint64 loop_run_version(Loop *loop, gint64 run_key);
/* Returns when the version has moved past @seen, or at the deadline. */
void loop_wait_for_run(Loop *loop, gint64 run_key, guint64 seen, gint64 deadline_us);

/* The rest is the coordinator thread's end. */

typedef struct {
    Task task; /* NULL ends the thread. */
    gpointer data;
    struct Reply *reply; /* NULL if nobody waits. */
} Posting;

Loop *loop_new(void);
void loop_free(Loop *loop);

/* Waits for a Posting, or the deadline. Returns: (transfer full): all that there are. */
GArray *loop_take(Loop *loop, gint64 deadline_us);
/* Wakes whoever waits on @postings or on an announced run. */
void loop_reply(Loop *loop, const GArray *postings);
/* Takes @failure, which every call gets until it is set to NULL. */
void loop_set_failure(Loop *loop, GError *failure);
