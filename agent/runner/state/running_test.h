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

typedef struct {
    RunningJob *job;
    Session *session;
    const PbTest *spec; /* NULL in an interactive job. */
    PbLimits limits;    /* With the defaults filled in. */
    gint64 deadline_us;
    Memory *memory;
    GPtrArray *learned; /* Of PbCacheEntry. */
    gsize console_count, network_count;
    PassedLook passed;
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

/* Sends what the page has logged since last time. */
void test_send_logs(RunningTest *test, int step_index);
