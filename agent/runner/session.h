/* One job's browser session: the state that its tests and steps share, and the one way by which
 * anything leaves it. */
#pragma once

#include "agent/resolve/resolve.h"
#include "agent/runner/runner.h"

typedef struct {
    Runner *runner;
    const PbJob *job;
    const JobPort *port;
    Driver *driver; /* NULL until session_open(). */

    /* Of the current test. */
    guint test_index;
    const PbTest *test;
    PbLimits limits; /* With the defaults filled in. */
    gint64 test_deadline_us;
    GHashTable *variables;
    Memory *memory;
    gsize console_count, network_count;
} Session;

/* Gets a fresh browser session and opens the target. Returns: (transfer full): NULL on success. */
PbFailure *session_open(Session *session);
void session_close(Session *session);

/* Starts the test's clock, with fresh variables. @test may be NULL in an interactive job. */
void session_begin_test(Session *session, guint index, const PbTest *test);

/* Sends the event of the current test whose @kind is the field holding @message. */
void session_report(Session *session, PbEvent__KindCase kind, gconstpointer message);
void session_reply(Session *session, const PbCommandReply *reply);
/* Sends what the page has logged since last time. */
void session_report_logs(Session *session, int step_index);

/* Returns: (transfer full) */
PbScreen *session_look(Session *session, gint64 settle_by_us, GError **error);

/* Return: (transfer full) (nullable): the digest of the stored evidence. */
char *session_save_screenshot(Session *session);
char *session_save_screen(Session *session, const PbScreen *screen);

/* Returns: (transfer full): what a driver's or a template's error means for a test. */
PbFailure *failure_from_error(const GError *error);
PbOutcome outcome_of_failure(const PbFailure *failure);
