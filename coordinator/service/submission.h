/* A run on its way in, from Submit or Rerun. */
#pragma once

#include "coordinator/service/handlers.h"

typedef struct {
    Visit *visit;
    PbRunHeader *header;
    GPtrArray *jobs, *sealed;
    GHashTable *files; /* Digest to path. */
    gsize test_count, byte_count;
    Carry carry; /* Its key is 0 unless it keeps an earlier run's passes. */

    Outlook *outlooks;
    Ledger *ledger;
    guint stored_jobs, stored_tests;
    PbRun *run; /* Set once it is accepted. */
} Submission;

/* Takes @header, which may be NULL. Clear @submission even if this fails. */
gboolean submission_begin(Submission *submission, Visit *visit, PbRunHeader *header,
                          GError **error);
/* Takes @job. */
gboolean submission_add(Submission *submission, PbJob *job, GError **error);
/* Commits the run, and replies. */
gboolean submission_finish(Submission *submission, GError **error);

void submission_clear(Submission *submission);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Submission, submission_clear)
