#include "cli/command.h"
#include "cli/report/summary.h"
#include "cli/report/terminal.h"
#include "common/clock.h"
#include "coordinator/results/run_report.h"

/* Longer runs show steps only for failed tests. */
#define FEW_TESTS 12

typedef struct {
    Reporter reporter;
    gint64 started_us;
    char activity[200];
} Console;

static void print_test(const RunView *view, const PbTestReport *test)
{
    const PbTry *try = test_report_last_try(test);
    gboolean with_steps = global_options.verbose || view->report->n_tests <= FEW_TESTS ||
                          outcome_is_failure(test->result->outcome);
    print_verdict(test->result);
    if (with_steps)
        print_try(try);
}

static void console_event(Reporter *reporter, const RunView *view, const PbEvent *event)
{
    Console *console = (Console *)reporter;
    const PbRunReport *report = view->report;
    if (global_options.quiet || event->test_index >= report->n_tests)
        return;
    const PbTestReport *test = report->tests[event->test_index];
    /* A lone test's steps are shown as they end; in parallel they would interleave. */
    gboolean lone = report->n_tests == 1;
    switch (event->kind_case) {
    case PB_EVENT__KIND_RUN_STARTED:
        say(STYLE_PLAIN, "Running %u test(s)...\n\n", report->run->test_count);
        break;
    case PB_EVENT__KIND_NOTICE:
        say(STYLE_YELLOW, "%s\n", event->notice->text);
        break;
    case PB_EVENT__KIND_REMOTE_UPDATE: {
        g_autofree char *line = remote_update_line(event->remote_update);
        say(STYLE_DIM, "%s\n", line);
        break;
    }
    case PB_EVENT__KIND_ATTEMPT_FINISHED:
        if (*event->attempt_finished->interrupted != '\0')
            say(STYLE_YELLOW, "%s was interrupted: %s.\n", test->result->info->name,
                event->attempt_finished->interrupted);
        break;
    case PB_EVENT__KIND_STEP_STARTED:
        g_snprintf(console->activity, sizeof console->activity, "%s › %s", test->result->info->name,
                   event->step_started->text);
        break;
    case PB_EVENT__KIND_STEP_FINISHED:
        if (lone)
            print_step(event->step_finished);
        break;
    case PB_EVENT__KIND_TEST_STARTED:
        if (lone && test->n_tries > 1)
            say(STYLE_YELLOW, "Try %zu:\n", test->n_tries);
        else if (lone)
            print_suite_heading(report, 0);
        break;
    case PB_EVENT__KIND_HOOK_STARTED:
        g_snprintf(console->activity, sizeof console->activity, "%s › %s", test->result->info->name,
                   event->hook_started->name);
        break;
    case PB_EVENT__KIND_HOOK_FINISHED:
        if (lone && !g_str_equal(event->hook_finished->phase, "inline"))
            print_hook(event->hook_finished);
        break;
    case PB_EVENT__KIND_VERDICT:
        if (lone) {
            print_verdict(test->result);
            break;
        }
        print_suite_heading(report, event->test_index);
        print_test(view, test);
        break;
    default:
        break;
    }
}

static void console_tick(Reporter *reporter, const RunView *view)
{
    static const char *const frames[] = {"⠋", "⠙", "⠹", "⠸", "⠼", "⠴", "⠦", "⠧", "⠇", "⠏"};
    const Console *console = (Console *)reporter;
    const PbRun *run = view->report->run;
    gint64 elapsed = elapsed_ms(console->started_us);
    g_autofree char *status =
        g_strdup_printf("%s %u/%u done, %u failed, %ds  %s", frames[elapsed / 100 % 10],
                        run->passed + run->failed + run->skipped, run->test_count, run->failed,
                        (int)(elapsed / 1000), console->activity);
    if (!global_options.quiet)
        show_status(status);
}

static gboolean console_finish(G_GNUC_UNUSED Reporter *reporter, const RunView *view,
                               G_GNUC_UNUSED GError **error)
{
    say(STYLE_PLAIN, "\n");
    print_failures(view);
    print_totals(view);
    return TRUE;
}

Reporter *console_reporter_new(void)
{
    static const ReporterOps ops = {
        .event = console_event,
        .tick = console_tick,
        .finish = console_finish,
    };
    Console *console = g_new0(Console, 1);
    console->reporter.ops = &ops;
    console->started_us = g_get_monotonic_time();
    g_strlcpy(console->activity, "waiting for an agent", sizeof console->activity);
    return &console->reporter;
}
