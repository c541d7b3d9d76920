/* What lasts for one try of a test. */
#pragma once

#include "agent/resolve/resolve.h"
#include "agent/runner/state/session.h"

/* The settled look that a step ended on, for the next step to begin with. */
typedef struct {
    PbScreen *screen; /* May be NULL. */
    gboolean follows_action;
    gint64 passed_us;
} PassedLook;

#define USUAL_EXPECT_MS 10000

/* The name of a user who is not signed in. No auth state can have it. */
#define GUEST ""

typedef struct RunningTest {
    RunningJob *job;
    Session *session;   /* Of the user that it is at. */
    const PbTest *spec; /* NULL in an interactive job. */
    PbLimits limits;    /* With the defaults filled in. */
    gint64 deadline_us;
    Memory *memory;
    GPtrArray *learned; /* Of PbCacheEntry. */
    gsize console_count, network_count;
    PassedLook passed;
    Outline *outline; /* May be NULL. It may outlast its Screen, until the next look. */
    /* Both NULL in an interactive job, and the second unless the try is traced. */
    struct Keeper *keeper;
    struct Trace *trace;
    guint deeds; /* How many actions and requests have reached the application. */
    GData *kept; /* What errands and other users leave for later steps. */
    /* Goes on in that user's session; with NULL, in the first. Returns: (transfer full) */
    PbFailure *(*become)(struct RunningTest *test, const char *user);
    /* Only while its own steps run. */
    struct ScreenRecorder *recorder;
    struct Accessibility *accessibility;
} RunningTest;

/* Starts the test's clock, with fresh variables. Borrows its arguments. */
RunningTest test_begin(Session *session, guint index, const PbTest *spec);
void test_end(RunningTest *test);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RunningTest, test_end)

/* Call it before anything that may change the page. */
void test_drop_look(RunningTest *test);

/* @screen is from one of the test's looks. Returns: (transfer none): valid until the next call. */
Outline *test_outline_of(RunningTest *test, const PbScreen *screen);
/* Call it at each look, whose Screen may have the address of an earlier one. */
void test_forget_outline(RunningTest *test);

/* Returns: (transfer full): what the page has logged since last time, as far as the test keeps it.
 */
PbLogs *test_take_logs(RunningTest *test, gboolean with_unanswered);
/* Sends @logs, unless they are empty. */
void test_report_logs(const RunningTest *test, const PbLogs *logs);
