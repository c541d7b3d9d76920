/* The coordinator thread. It runs every waiting task in one transaction, carries out the
 * scheduler's decisions, commits, and only then lets anyone hear of it. */
#pragma once

#include "coordinator/state.h"

typedef struct Loop Loop;
typedef void (*Task)(Coordinator *coordinator, gpointer data);

void loop_start(Coordinator *coordinator);
/* Runs what was posted before, then ends the thread. */
void loop_stop(Loop *loop);

void loop_post(Loop *loop, Task task, gpointer data);
/* Returns once the task has run and its writes are on disk. */
void loop_call(Loop *loop, Task task, gpointer data);

guint64 loop_commit_count(Loop *loop);
/* Returns when the count has moved past @seen, or at the deadline. */
void loop_wait_for_commit(Loop *loop, guint64 seen, gint64 deadline_us);
