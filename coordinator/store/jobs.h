/* The stored jobs of a run, and how far each has got. */
#pragma once

#include "coordinator/scheduler/scheduler.h"
#include "coordinator/store/database.h"

typedef struct {
    guint first_test, test_count;
    gboolean interactive;
    guint64 reports_seen; /* Of the current attempt. */
} JobRow;

typedef struct {
    JobRow row;
    JobProgress progress;
    const PbPlacement *placement;
    gint64 expected_ms;
    const char *node_id;
} StoredJob;

/* Records the jobs and their tests. Each needs a placement, and must hold no secret. */
void jobs_add(Database *database, gint64 run_key, const char *project, const GPtrArray *jobs);

guint jobs_count(Database *database, gint64 run_key);
/* In order. @job is borrowed. */
void jobs_each(Database *database, gint64 run_key,
               void (*visit)(gpointer data, const StoredJob *job), gpointer data);
/* Returns: (transfer full) */
PbJob *jobs_read_spec(Database *database, gint64 run_key, guint job_index);

void jobs_save_progress(Database *database, gint64 run_key, guint job_index,
                        const JobProgress *progress, const char *node_id, guint64 reports_seen);

/* Returns: (transfer full): for each job of a finished run, whether a rerun of its failures runs
 * it: it did not pass, or such a job needs the auth state that it captures. */
gboolean *jobs_to_run_again(Database *database, gint64 run_key);
