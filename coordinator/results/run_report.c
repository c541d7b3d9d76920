#include "coordinator/results/run_report.h"

#include "common/clock.h"
#include "common/net/origin.h"
#include "proto/troubles.h"

#define MAX_TROUBLES 200

const PbTry *test_report_last_try(const PbTestReport *test)
{
    return test->n_tries > 0 ? test->tries[test->n_tries - 1] : NULL;
}

static void replace(gpointer field, gconstpointer message)
{
    message_free(*(gpointer *)field);
    *(gpointer *)field = message_copy(message);
}

/* Keeps them in the order of their steps. Past the limit the first go, since a failure comes last.
 */
static void add_trouble(PbTry *try, const PbTrouble *trouble)
{
    gsize at = try->n_troubles;
    while (at > 0 && try->troubles[at - 1]->step_index > trouble->step_index)
        at--;
    for (gsize i = at; i-- > 0 && try->troubles[i]->step_index == trouble->step_index;)
        if (g_str_equal(try->troubles[i]->text, trouble->text))
            return;
    PbTrouble *copy = message_copy(trouble);
    APPEND(try, troubles, copy);
    memmove(try->troubles + at + 1, try->troubles + at,
            (try->n_troubles - at - 1) * sizeof(gpointer));
    try->troubles[at] = copy;
    if (try->n_troubles > MAX_TROUBLES) {
        message_free(try->troubles[0]);
        memmove(try->troubles, try->troubles + 1, --try->n_troubles * sizeof(gpointer));
    }
}

/* Returns: (transfer full) (nullable): that of the page that the try opened on. */
static char *find_origin(const PbTry *try)
{
    const PbLogs *first = try->logs[0];
    for (gsize i = 0; i < first->n_network; i++)
        if (g_str_equal(first->network[i]->kind, "document"))
            return origin_of(first->network[i]->url);
    return NULL;
}

static void add_logs(PbTry *try, const PbLogs *logs)
{
    APPEND(try, logs, message_copy(logs));
    g_autofree char *origin = find_origin(try);
    g_autoptr(GPtrArray) troubles = troubles_in_logs(logs, origin);
    for (guint i = 0; i < troubles->len; i++)
        add_trouble(try, troubles->pdata[i]);
}

static void add_kept(PbTry *try, const PbKeptEvidence *kept)
{
    for (gsize i = 0, at = 0; i < kept->n_steps; i++) {
        while (at < try->n_steps && try->steps[at]->index != kept->steps[i]->index)
            at++;
        if (at == try->n_steps)
            break;
        set_text(&try->steps[at]->screen, kept->steps[i]->screen);
        set_text(&try->steps[at]->screenshot, kept->steps[i]->screenshot);
    }
    for (gsize i = 0; i < kept->n_troubles; i++)
        add_trouble(try, kept->troubles[i]);
    for (gsize i = 0; i < kept->n_not_run; i++)
        APPEND(try, not_run, message_copy(kept->not_run[i]));
    set_text(&try->trace, kept->trace);
    set_text(&try->sketches, kept->sketches);
}

static void add_to_try(PbTry *try, const PbEvent *event)
{
    switch (event->kind_case) {
    case PB_EVENT__KIND_STEP_STARTED:
        replace(&try->current_step, event->step_started);
        break;
    case PB_EVENT__KIND_STEP_FINISHED:
        replace(&try->current_step, NULL);
        APPEND(try, steps, message_copy(event->step_finished));
        break;
    case PB_EVENT__KIND_HOOK_FINISHED:
        APPEND(try, hooks, message_copy(event->hook_finished));
        break;
    case PB_EVENT__KIND_LOGS:
        add_logs(try, event->logs);
        break;
    case PB_EVENT__KIND_KEPT:
        add_kept(try, event->kept);
        break;
    case PB_EVENT__KIND_NOTICE:
        APPEND(try, notices, message_copy(event->notice));
        break;
    case PB_EVENT__KIND_REMOTE_UPDATE:
        APPEND(try, remote_updates, message_copy(event->remote_update));
        if (*event->remote_update->link != '\0')
            set_text(&try->session_link, event->remote_update->link);
        break;
    case PB_EVENT__KIND_GLIMPSE:
        replace(&try->glimpse, event->glimpse);
        break;
    case PB_EVENT__KIND_TEST_FINISHED:
        replace(&try->glimpse, NULL);
        replace(&try->result, event->test_finished);
        break;
    case PB_EVENT__KIND_ATTEMPT_FINISHED:
        if (try->result == NULL && *try->interrupted == '\0')
            set_text(&try->interrupted, event->attempt_finished->interrupted);
        return;
    default:
        return;
    }
    try->updated_ms = event->time_ms;
}

PbTestReport *test_report_new(void)
{
    PbTestReport *test = pb_test_report_new();
    test->result = pb_test_result_new();
    test->result->info = pb_test_info_new();
    return test;
}

void test_report_add(PbTestReport *test, const PbEvent *event)
{
    if (event->kind_case == PB_EVENT__KIND_TEST_STARTED) {
        PbTry *try = pb_try_new();
        set_text(&try->node, event->node);
        try->started_ms = try->updated_ms = event->time_ms;
        APPEND(test, tries, try);
        replace(&test->result->info, event->test_started);
    } else if (event->kind_case == PB_EVENT__KIND_VERDICT) {
        replace(&test->result, event->verdict);
        if (test->result->info == NULL)
            test->result->info = pb_test_info_new();
    } else if (test->n_tries > 0 && event->attempt > 0) {
        add_to_try(test->tries[test->n_tries - 1], event);
    }
}

void run_count_verdict(PbRun *run, const PbTestResult *result)
{
    if (outcome_is_pass(result->outcome))
        run->passed++;
    else if (outcome_is_failure(result->outcome))
        run->failed++;
    else
        run->skipped++;
    run->flaky += result->outcome == PB_OUTCOME_FLAKY && *result->carried_from == '\0';
    run->errors += result->outcome == PB_OUTCOME_ERROR;
    run->cancelled += result->outcome == PB_OUTCOME_CANCELLED;
    run->carried += *result->carried_from != '\0' && outcome_is_pass(result->outcome);
    run->quarantined += result_is_forgiven(result);
}

void run_report_add(PbRunReport *report, const PbEvent *event)
{
    if (event->kind_case == PB_EVENT__KIND_RUN_STARTED) {
        replace(&report->run, event->run_started);
        while (report->n_tests < report->run->test_count)
            APPEND(report, tests, test_report_new());
    } else if (event->kind_case == PB_EVENT__KIND_RUN_FINISHED) {
        replace(&report->run, event->run_finished);
    } else if (event->test_index < report->n_tests) {
        test_report_add(report->tests[event->test_index], event);
        if (event->kind_case == PB_EVENT__KIND_VERDICT)
            run_count_verdict(report->run, event->verdict);
    }
}

char *trouble_line(const PbTrouble *trouble)
{
    return trouble->step_index < 0
               ? g_strdup_printf("at the start, %s", trouble->text)
               : g_strdup_printf("step %d, %s", trouble->step_index + 1, trouble->text);
}

gint64 run_duration_ms(const PbRun *run)
{
    gint64 end_ms = run->finished_ms > 0 ? run->finished_ms : wall_clock_ms();
    return run->started_ms > 0 ? end_ms - run->started_ms : 0;
}

char *run_totals_line(const PbRun *run)
{
    const struct {
        guint count;
        const char *word;
    } counts[] = {
        {run->flaky, "flaky"},
        {run->carried, "carried over"},
        {run->failed - run->quarantined - run->errors, "failed"},
        {run->quarantined, "failed in quarantine"},
        {run->errors, "not judged"},
        {run->skipped - run->cancelled, "skipped"},
        {run->cancelled, "cancelled"},
        {run->test_count - run->passed - run->failed - run->skipped, "unfinished"},
    };
    GString *line = g_string_new(NULL);
    g_string_printf(line, "%u of %u passed", run->passed - run->carried, run->test_count);
    for (gsize i = 0; i < G_N_ELEMENTS(counts); i++)
        if (counts[i].count > 0)
            g_string_append_printf(line, ", %u %s", counts[i].count, counts[i].word);
    return g_string_free(line, FALSE);
}

char *remote_update_line(const PbRemoteUpdate *update)
{
    GString *line = g_string_new(NULL);
    g_string_printf(line, "Remote %s: %s", update->remote,
                    *update->link != '\0' ? update->link : update->text);
    if (update->queued >= 0)
        g_string_append_printf(line, " (%d ahead)", update->queued);
    if (update->percent >= 0)
        g_string_append_printf(line, " (%d%%)", update->percent);
    return g_string_free(line, FALSE);
}
