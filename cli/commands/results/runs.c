#include "cli/command.h"
#include "cli/commands/results/named_run.h"
#include "cli/report/summary.h"
#include "cli/report/terminal.h"
#include "cli/workspace/workspace.h"
#include "common/clock.h"
#include "coordinator/results/run_report.h"

static gboolean as_json;
static int limit;
static char *verdict, *test, *target, *since;

static void print_message(gconstpointer message)
{
    g_autoptr(json_t) json = message_to_json(message);
    print_json(json);
}

static void print_run_line(const PbRun *run)
{
    g_autoptr(GDateTime) created = g_date_time_new_from_unix_local(run->created_ms / 1000);
    g_autofree char *when = g_date_time_format(created, "%F %T");
    gboolean finished = run->finished_ms > 0;
    g_autofree char *took = duration_format(run_duration_ms(run));
    g_autofree char *tests = g_strdup_printf("%u/%u", run->passed - run->carried, run->test_count);
    say(STYLE_PLAIN, "%-22s  ", run->id);
    say(run->outcome == PB_OUTCOME_PASSED ? STYLE_GREEN
        : run->failed > 0                 ? STYLE_RED
                                          : STYLE_YELLOW,
        "%-9s", finished ? enum_word(&pb_outcome__descriptor, run->outcome) : "running");
    say(STYLE_PLAIN, "  %-9s  %s  %s\n", tests, when, finished ? took : "");
}

static gboolean read_filters(PbListRunsRequest *request, GError **error)
{
    static const PbOutcome outcomes[] = {PB_OUTCOME_PASSED, PB_OUTCOME_FAILED, PB_OUTCOME_ERROR,
                                         PB_OUTCOME_CANCELLED};
    for (gsize i = 0; i < G_N_ELEMENTS(outcomes); i++)
        if (g_strcmp0(verdict, enum_word(&pb_outcome__descriptor, outcomes[i])) == 0)
            request->outcome = outcomes[i];
    if (verdict != NULL && request->outcome == PB_OUTCOME_UNSPECIFIED)
        return fail(error, QA_ERROR_INVALID,
                    "--verdict must be passed, failed, error or cancelled");
    request->test = test != NULL ? test : "";
    request->target = target != NULL ? target : "";
    if (since == NULL)
        return TRUE;
    g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(since, NULL);
    if (time == NULL)
        return fail(error, QA_ERROR_INVALID,
                    "--since takes a time with its zone, such as 2027-03-01T09:00:00Z");
    request->since_ms = g_date_time_to_unix(time) * 1000 + g_date_time_get_microsecond(time) / 1000;
    return TRUE;
}

static int list(char **arguments, GError **error)
{
    PbListRunsRequest request = PB_LIST_RUNS_REQUEST__INIT;
    g_autoptr(Connection) connection =
        takes_no_arguments(arguments, error) && read_filters(&request, error)
            ? connection_open(NULL, 0, error)
            : NULL;
    if (connection == NULL)
        return EXIT_FAILED;
    request.project = (char *)connection->project;
    request.limit = MAX(limit, 0);
    g_autoptr(PbListRunsResponse) response = rpc_unary(connection->channel, &runs_list, &request,
                                                       deadline_in_ms(CALL_TIMEOUT_MS), error);
    if (response == NULL)
        return EXIT_FAILED;
    if (as_json) {
        print_message(response);
    } else if (response->n_runs == 0) {
        gboolean filtered = verdict != NULL || test != NULL || target != NULL || since != NULL;
        say(STYLE_PLAIN, filtered ? "No run passes the filters.\n"
                                  : "No runs yet. Start one with `agent-qa run`.\n");
    } else {
        say(STYLE_DIM, "%-22s  %-9s  %-9s  %-19s  %s\n", "RUN", "VERDICT", "PASSED", "STARTED",
            "TIME");
        for (gsize i = 0; i < response->n_runs; i++)
            print_run_line(response->runs[i]);
    }
    return EXIT_PASSED;
}

static void print_overview(Connection *connection, PbRunReport *report)
{
    g_autoptr(Workspace) workspace = workspace_open(global_options.config_path, NULL);
    g_autofree char *artifacts_dir = workspace_artifacts_dir(workspace);
    RunView view = {report, artifacts_dir};
    for (guint i = 0; i < report->n_tests; i++) {
        const PbTry *try = test_report_last_try(report->tests[i]);
        if (report->tests[i]->result->outcome == PB_OUTCOME_UNSPECIFIED && try == NULL)
            continue;
        run_view_save_evidence(&view, connection, i);
        print_suite_heading(report, i);
        print_verdict(report->tests[i]->result);
        print_try(try);
    }
    say(STYLE_PLAIN, "\n");
    print_failures(&view);
    print_totals(&view);
}

static int overview(char **arguments, GError **error)
{
    g_autoptr(Connection) connection = NULL;
    g_autoptr(PbRunReport) report = read_named_run(arguments, &connection, error);
    if (report == NULL)
        return EXIT_FAILED;
    if (as_json)
        print_message(report);
    else
        print_overview(connection, report);
    return EXIT_PASSED;
}

const Command runs_list_command = {
    .name = "runs list",
    .summary = "List recent runs",
    .options =
        (const GOptionEntry[]){
            {"verdict", 0, 0, G_OPTION_ARG_STRING, &verdict, "passed, failed, error or cancelled",
             "WORD"},
            {"test", 0, 0, G_OPTION_ARG_STRING, &test,
             "With a test of this ID, or with this in its name", "TEXT"},
            {"target", 0, 0, G_OPTION_ARG_STRING, &target, "With a test on this target", "NAME"},
            {"since", 0, 0, G_OPTION_ARG_STRING, &since, "From this RFC 3339 time on", "TIME"},
            {"limit", 0, 0, G_OPTION_ARG_INT, &limit, "How many (default: 20)", "N"},
            {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print JSON"},
            {NULL},
        },
    .takes_coordinator = TRUE,
    .run = list,
};

const Command runs_overview_command = {
    .name = "runs overview",
    .arguments = "RUN_ID",
    .summary = "Show a run's tests, steps and failures",
    .options =
        (const GOptionEntry[]){
            {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print JSON"},
            {NULL},
        },
    .takes_coordinator = TRUE,
    .run = overview,
};
