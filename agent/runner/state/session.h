/* The browser or device that a job's tests share. */
#pragma once

#include "agent/driver/driver.h"
#include "agent/runner/state/running_job.h"
#include "agent/runner/state/start_page.h"

/* All but @job is zero until session_open(). */
typedef struct {
    RunningJob *job;
    Driver *driver;
    PbJob *driver_job; /* What the driver was given: real values in place of templates. */
    struct RemoteSession *remote;
    gboolean opened; /* The target has loaded. */
    StartPage start_page;
    const PbAuthState *user; /* Whom it is for; NULL for the job's own. */
    json_t *cookies;         /* Set by responses, and not yet given to a browser. May be NULL. */
    /* The latest VERB_EMULATE that a step gave it, by the setting's name. */
    GData *settings;
    /* RunningJob.surroundings_changes and its clock's skipped_ms, as far as it has followed them.
     */
    guint changes_followed;
    gint64 skipped_ms;
} Session;
