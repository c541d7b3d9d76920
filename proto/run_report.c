#include "proto/run_report.h"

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
    if (event->kind_case == PB_EVENT__KIND_STEP_FINISHED)
        APPEND(try, steps, message_copy(event->step_finished));
    else if (event->kind_case == PB_EVENT__KIND_HOOK_FINISHED)
        APPEND(try, hooks, message_copy(event->hook_finished));
    else if (event->kind_case == PB_EVENT__KIND_LOGS)
        APPEND(try, logs, message_copy(event->logs));
    else if (event->kind_case == PB_EVENT__KIND_REMOTE_UPDATE && *event->remote_update->link)
        set_text(&try->session_link, event->remote_update->link);
    else if (event->kind_case == PB_EVENT__KIND_TEST_FINISHED)
        replace(&try->result, event->test_finished);
}

static void add_to_test(PbRun *run, PbTestReport *test, const PbEvent *event)
{
    if (event->kind_case == PB_EVENT__KIND_TEST_STARTED) {
        PbTry *try = pb_try_new();
        set_text(&try->node, event->node);
        APPEND(test, tries, try);
        replace(&test->result->info, event->test_started);
    } else if (event->kind_case == PB_EVENT__KIND_VERDICT) {
        replace(&test->result, event->verdict);
        if (test->result->info == NULL)
            test->result->info = pb_test_info_new();
        run_count_verdict(run, event->verdict->outcome);
    } else if (test->n_tries > 0) {
        add_to_try(test->tries[test->n_tries - 1], event);
    }
}

void run_count_verdict(PbRun *run, PbOutcome outcome)
{
    if (outcome_is_pass(outcome))
        run->passed++;
    else if (outcome_is_failure(outcome))
        run->failed++;
    else
        run->skipped++;
}

void run_report_add(PbRunReport *report, const PbEvent *event)
{
    if (event->kind_case == PB_EVENT__KIND_RUN_STARTED) {
        replace(&report->run, event->run_started);
        while (report->n_tests < report->run->test_count) {
            PbTestReport *test = pb_test_report_new();
            test->result = pb_test_result_new();
            test->result->info = pb_test_info_new();
            APPEND(report, tests, test);
        }
    } else if (event->kind_case == PB_EVENT__KIND_RUN_FINISHED) {
        replace(&report->run, event->run_finished);
    } else if (event->test_index < report->n_tests) {
        add_to_test(report->run, report->tests[event->test_index], event);
    }
}
