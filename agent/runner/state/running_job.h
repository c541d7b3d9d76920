/* What lasts as long as a job, and the one way by which anything leaves it. */
#pragma once

#include "agent/driver/scratch.h"
#include "agent/runner/secrets/credentials.h"
#include "agent/runner/secrets/secrets.h"
#include "agent/runner/secrets/sightings.h"
#include "agent/runner/state/failure.h"
#include "agent/runner/state/job_port.h"
#include "agent/runner/state/page_clock.h"
#include "agent/runner/state/variables.h"

typedef struct {
    const PbJob *spec;
    const JobPort *port;
    Masker *masker; /* For everything that leaves. */
    Sightings *sightings;
    Credentials *credentials;
    PbAuthState *auth_state; /* Loaded or captured; may be NULL. */
    Variables *variables;
    Scratch *scratch;    /* For hooks' files and an app; NULL if there are none. */
    gint64 cancelled_us; /* When teardown began after a cancel. */
    PageClock clock;
    guint surroundings_changes; /* How often a step has changed the clock or a browser's setting. */
    char *unique;               /* For {{unique}}: new for each try. */
    GStringChunk *made;         /* What other templates have stood for. */
    guint test_index;           /* The test that events are filed under: the latest to begin. */
} RunningJob;

/* Borrows its arguments until job_end(). */
RunningJob job_begin(const PbJob *spec, const JobPort *port);
void job_end(RunningJob *job);

/* Returns: (transfer full): a copy of @message that may leave the job. */
gpointer job_masked_copy(const RunningJob *job, gconstpointer message);

/* Sends the event whose @kind is the field holding @message. */
void job_report(const RunningJob *job, PbEvent__KindCase kind, gconstpointer message);
void job_notice(const RunningJob *job, const char *format, ...) G_GNUC_PRINTF(2, 3);
void job_reply(const RunningJob *job, const PbCommandReply *reply);
/* Returns: (transfer full): NULL once the job is cancelled, or has been idle for too long. */
PbCommand *job_await_command(const RunningJob *job);
