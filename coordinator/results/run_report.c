#include "coordinator/results/run_report.h"

const PbTry *test_report_last_try(const PbTestReport *test)
{
    return test->n_tries > 0 ? test->tries[test->n_tries - 1] : NULL;
}

static void replace(gpointer field, gconstpointer message)
{
    message_free(*(gpointer *)field);
    *(gpointer *)field = message_copy(message);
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
        APPEND(try, logs, message_copy(event->logs));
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
    run->flaky += result->outcome == PB_OUTCOME_FLAKY;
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
