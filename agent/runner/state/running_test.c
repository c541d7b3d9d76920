#include "agent/runner/state/running_test.h"

#include "agent/resolve/outline/outline.h"
#include "common/clock.h"
#include "common/names.h"
#include "proto/limits.h"

#define UNIQUE_LENGTH 12

static gint64 or_default(gint64 limit_ms, gint64 default_ms)
{
    return limit_ms > 0 ? limit_ms : default_ms;
}

static PbLimits with_defaults(const PbLimits *given)
{
    PbLimits limits = PB_LIMITS__INIT;
    given = given != NULL ? given : &limits;
    limits.test_ms = or_default(given->test_ms, 30 * 60000);
    limits.step_ms = or_default(given->step_ms, 3 * 60000);
    limits.expect_ms = or_default(given->expect_ms, USUAL_EXPECT_MS);
    limits.wait_ms = or_default(given->wait_ms, 60000);
    limits.navigation_ms = or_default(given->navigation_ms, 2 * 60000);
    return limits;
}

RunningTest test_begin(Session *session, guint index, const PbTest *spec)
{
    RunningJob *job = session->job;
    RunningTest test = {job, session, spec,
                        with_defaults(spec != NULL ? spec->limits : job->spec->limits)};
    test.deadline_us = deadline_in_ms(test.limits.test_ms);
    test.memory = memory_new();
    memory_know_terms(test.memory, job->spec->terms, job->spec->n_terms);
    test.learned = g_ptr_array_new_with_free_func(message_free);
    job->test_index = index;
    g_free(job->unique);
    job->unique = random_name("u");
    job->unique[UNIQUE_LENGTH] = '\0';
    variables_reset(job->variables);
    if (session->driver != NULL)
        session->driver->ops->begin_test(session->driver);
    return test;
}

void test_end(RunningTest *test)
{
    test_drop_look(test);
    test_forget_outline(test);
    g_datalist_clear(&test->kept);
    memory_free(test->memory);
    g_ptr_array_unref(test->learned);
}

void test_drop_look(RunningTest *test)
{
    g_clear_pointer(&test->passed.screen, message_free);
}

Outline *test_outline_of(RunningTest *test, const PbScreen *screen)
{
    if (test->outline == NULL || test->outline->view->screen != screen) {
        test_forget_outline(test);
        test->outline = outline_new(screen);
    }
    return test->outline;
}

void test_forget_outline(RunningTest *test)
{
    g_clear_pointer(&test->outline, outline_free);
}

/* Frees the entries that the test has no room for. Returns: how many those were. */
static gsize keep_entries(gpointer *entries, gsize *count, gsize *kept_so_far, gboolean omit)
{
    gsize kept = omit ? 0 : MIN(*count, MAX_LOG_ENTRIES - *kept_so_far);
    gsize dropped = *count - kept;
    while (*count > kept)
        message_free(entries[--*count]);
    *kept_so_far += kept;
    return omit ? 0 : dropped;
}

PbLogs *test_take_logs(RunningTest *test, gboolean with_unanswered)
{
    Driver *driver = test->session->driver;
    PbLogs *logs = pb_logs_new();
    if (driver == NULL)
        return logs;
    const PbEvidence *evidence = test->spec != NULL ? test->spec->evidence : NULL;
    driver->ops->take_logs(driver, logs);
    if (with_unanswered && driver->ops->list_unanswered != NULL)
        driver->ops->list_unanswered(driver, logs);
    logs->dropped += keep_entries((gpointer *)logs->console, &logs->n_console, &test->console_count,
                                  evidence && evidence->omit_console);
    logs->dropped += keep_entries((gpointer *)logs->network, &logs->n_network, &test->network_count,
                                  evidence && evidence->omit_network);
    return logs;
}

void test_report_logs(const RunningTest *test, const PbLogs *logs)
{
    if (logs->n_console + logs->n_network + logs->dropped > 0)
        job_report(test->job, PB_EVENT__KIND_LOGS, logs);
}
