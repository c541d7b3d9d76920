/* The coordinator thread. It runs every waiting task in one transaction, carries out the
 * scheduler's decisions, commits, and only then lets anyone hear of it.
 *
 * When a commit fails, memory is ahead of the disk and nobody has been told. So it forgets
 * everything, as in a crash, and reads the store again once that can be written and no other
 * coordinator has taken the lead. A standby runs tasks too, but has no runs or nodes. */
#pragma once

#include "coordinator/state.h"

typedef struct Thread Thread;

/* Reads the store, then starts the thread. */
gboolean thread_start(Coordinator *coordinator, GError **error);
/* Runs what was posted before, then ends the thread. */
void thread_stop(Thread *thread);
