/* The coordinator thread. It runs every waiting task in one transaction, carries out the
 * scheduler's decisions, commits, and only then lets anyone hear of it.
 *
 * When a commit fails, memory is ahead of the disk and nobody has been told. So it forgets
 * everything, as in a crash, and reads the store again once that can be written. */
#pragma once

#include "coordinator/state.h"

typedef struct Loop Loop;
typedef void (*Task)(Coordinator *coordinator, gpointer data);

/* Reads the store, then starts the thread. */
gboolean loop_start(Coordinator *coordinator, GError **error);
/* Runs what was posted before, then ends the thread. */
void loop_stop(Loop *loop);

/* @task runs even while the store cannot be written, and then finds no runs or nodes. */
void loop_post(Loop *loop, Task task, gpointer data);
/* Returns: TRUE once the task has run and its writes are on disk. On FALSE none of them is. */
gboolean loop_call(Loop *loop, Task task, gpointer data, GError **error);

gboolean loop_is_writing(Loop *loop, GError **error);

/* Wakes the run's watchers after the next commit. For the coordinator thread. */
void loop_announce_run(Loop *loop, gint64 run_key);
guint64 loop_run_version(Loop *loop, gint64 run_key);
/* Returns when the version has moved past @seen, or at the deadline. */
void loop_wait_for_run(Loop *loop, gint64 run_key, guint64 seen, gint64 deadline_us);
