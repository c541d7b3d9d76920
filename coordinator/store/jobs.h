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
    Outlook outlook;
    const char *node_id;
} StoredJob;

/* Returns: (transfer full): what earlier runs say of each of @jobs. */
Outlook *jobs_foresee(Database *database, const char *project, const GPtrArray *jobs);
/* Records a job and its tests. It needs a placement, and must hold no secret. */
void jobs_add(Database *database, const char *project, gint64 run_key, guint index,
              guint first_test, const PbJob *job, Outlook outlook);

guint jobs_count(Database *database, gint64 run_key);
/* In order, for at most @count. @job is borrowed. */
void jobs_each(Database *database, gint64 run_key, guint first, guint count,
               void (*visit)(gpointer data, const StoredJob *job), gpointer data);
/* Returns: (transfer full) */
PbJob *jobs_read_spec(Database *database, gint64 run_key, guint job_index);
/* The same in two halves, to read many in one round trip. The second frees @asked. */
Rows *jobs_ask_for_spec(Database *database, gint64 run_key, guint job_index);
PbJob *jobs_take_spec(Database *database, Rows *asked);

void jobs_save_progress(Database *database, gint64 run_key, guint job_index,
                        const JobProgress *progress, const char *node_id, guint64 reports_seen);

/* Returns: (transfer full): for each job of a finished run, whether a rerun of its failures runs
 * it: it did not pass, or such a job needs the auth state that it captures. */
gboolean *jobs_to_run_again(Database *database, gint64 run_key);
