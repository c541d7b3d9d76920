/* Finds the runs that a filter asks for, a page at a time. */
#pragma once

#include "coordinator/store/database.h"

typedef struct {
    GPtrArray *runs; /* Of PbRun, newest first. */
    /* The run that the search ended on, if there may be more matches beyond it. */
    char *last_seen;
    /* When that run began, if the search ended there for want of time and not of room. */
    gint64 gave_up_at_ms;
} RunPage;

void run_page_clear(RunPage *page);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RunPage, run_page_clear)

/* An empty @project is any. Text is looked for in about @most_runs runs. */
gboolean run_page_find(RunPage *page, Database *database, const char *project,
                       const PbListRunsRequest *request, gint64 most_runs, GError **error);

/* However old they are: the runs beyond @page whose ID or build tag starts with the label.
 * Returns: (transfer full): of PbRun. */
GPtrArray *run_page_find_further(const RunPage *page, Database *database, const char *project,
                                 const PbListRunsRequest *request);
