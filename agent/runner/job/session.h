/* One job's browser session: the state that its tests and steps share, and the one way by which
 * anything leaves it. */
#pragma once

#include "agent/resolve/resolve.h"
#include "agent/runner/job/runner.h"
#include "agent/runner/job/start_page.h"
#include "agent/runner/secrets/secrets.h"

/* A page gets at least this long to settle, however short the wait for a condition is. */
#define SETTLE_MS 10000

typedef struct {
    gint64 deadline_us; /* For the whole step. */
    gint64 expect_ms, wait_ms;
} StepLimits;

/* Zeroed between steps. */
typedef struct {
    const PbStep *spec;
    PbStepResult *result;
    StepLimits limits;
    StepSecrets *secrets;
    GPtrArray *phrases; /* The job's, with their templates filled in. */
    guint retries_spent;
    guint model_turns, model_actions, healings;
    gboolean delivered; /* An action has reached the application. */
    /* Since when each look has had a Screen.expecting, and the latest; empty if the last had none.
     */
    gint64 expecting_since_us;
    char expecting[512];
} RunningStep;

typedef struct {
    Runner *runner;
    const PbJob *job;
    const JobPort *port;
    Masker *masker;          /* For everything that leaves. */
    PbAuthState *auth_state; /* Loaded or captured; may be NULL. */
    GPtrArray *lasting;      /* Each PbVariable that outlives the test that set it. */
    char *folder;            /* For hooks' files and an app; NULL if there are none. */
    gint64 cancelled_us;     /* When teardown began after a cancel. */

    /* NULL until session_open(). */
    Driver *driver;
    PbJob *driver_job; /* What the driver was given: real values in place of templates. */
    struct RemoteSession *remote;
    gboolean opened; /* The target has loaded. */
    StartPage start_page;

    /* Of the current test. */
    guint test_index;
    const PbTest *test;
    PbLimits limits; /* With the defaults filled in. */
    gint64 test_deadline_us;
    GHashTable *variables;
    Memory *memory;
    GPtrArray *learned; /* Of PbCacheEntry. */
    gsize console_count, network_count;
    RunningStep step;
    PbScreen *passed_look;
    gboolean passed_look_follows_action;
    gint64 passed_us;
    struct Camera *camera; /* While its steps run. */
    struct Audit *audit;
} Session;

/* Borrows its arguments until session_close(). */
void session_init(Session *session, Runner *runner, const PbJob *job, const JobPort *port);

/* Gets a fresh browser session and opens the target. Returns: (transfer full): NULL on success. */
PbFailure *session_open(Session *session);
void session_close(Session *session);

/* Starts the test's clock, with fresh variables. @test may be NULL in an interactive job. */
void session_begin_test(Session *session, guint index, const PbTest *test);

/* Sends the event of the current test whose @kind is the field holding @message. */
void session_report(Session *session, PbEvent__KindCase kind, gconstpointer message);
void session_notice(Session *session, const char *format, ...) G_GNUC_PRINTF(2, 3);
void session_reply(Session *session, const PbCommandReply *reply);
/* Sends what the page has logged since last time. */
void session_report_logs(Session *session, int step_index);

/* Returns: (transfer full): with placeholders for secrets. */
PbScreen *session_look(Session *session, gint64 settle_by_us, GError **error);

/* Takes @screen, the settled look that a step ended on, for the next step to begin with. */
void session_pass_look(Session *session, PbScreen *screen, gboolean follows_action);
/* Returns: (transfer full) (nullable): that look, if it is the latest, and was passed a moment ago.
 */
PbScreen *session_take_passed_look(Session *session);
/* Call it before anything that may change the page. */
void session_drop_look(Session *session);

/* action_perform() for the running step. @action and @answer have placeholders for secrets. */
gboolean session_act(Session *session, const PbAction *action, char **answer, gint64 deadline_us,
                     GError **error);

/* Returns: (transfer full): the result of JavaScript in the page, not masked. */
char *session_run_script(Session *session, const char *code, GError **error);

/* Returns: (transfer full): a PNG in which the job's secrets are covered. */
GBytes *session_take_screenshot(Session *session, GError **error);

/* Return: (transfer full) (nullable): the digest of the stored evidence. */
char *session_save_screenshot(Session *session);
char *session_save_screen(Session *session, const PbScreen *screen);

/* Returns: (transfer full): what a driver's or a template's error means for a test. */
PbFailure *failure_from_error(const GError *error);
PbOutcome outcome_of_failure(const PbFailure *failure);
