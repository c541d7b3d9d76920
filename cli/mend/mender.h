/* Follows a run whose jobs pause to be mended, and asks at each refused step what to write. */
#pragma once

#include "cli/plan/plan.h"
#include "cli/report/reporter.h"

/* What lasts over the passes of one `agent-qa fix`. */
typedef struct {
    const Workspace *workspace;
    GHashTable *mended; /* From a file's name and a step, to what it became. */
    GHashTable *failed; /* Keys of tests, as in PlannedJob. */
    GHashTable *again;  /* Those that were mended in a way that needs a fresh start. */
    gboolean has_quit;
} Mending;

Mending mending_begin(void);
void mending_clear(Mending *mending);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Mending, mending_clear)

/* Makes the jobs run one at a time, once each, and pause at a failure. */
void mender_prepare(PbSubmitRequest *request);
/* Borrows its arguments. */
Reporter *mender_new(Mending *mending, const Plan *plan, Connection *connection);
