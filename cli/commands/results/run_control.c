/* runs watch, runs cancel and runs rerun. */
#include <stdio.h>

#include "cli/capacity.h"
#include "cli/client/follow.h"
#include "cli/commands/fleet/fleet.h"
#include "cli/commands/results/named_run.h"
#include "cli/commands/run/queueing.h"
#include "cli/commands/run/tracing.h"
#include "cli/interrupt.h"
#include "cli/plan/plan.h"
#include "cli/report/terminal.h"
#include "cli/workspace/files/auth_files.h"

static gboolean failed_only;
static char *junit_output, *markdown_output, *trace;

static void print_event(G_GNUC_UNUSED Reporter *reporter, G_GNUC_UNUSED const RunView *view,
                        const PbEvent *event)
{
    g_autoptr(json_t) json = message_to_json(event);
    g_autofree char *line = json_write(json);
    puts(line);
    fflush(stdout);
}

static gboolean print_nothing(G_GNUC_UNUSED Reporter *reporter, G_GNUC_UNUSED const RunView *view,
                              G_GNUC_UNUSED GError **error)
{
    return TRUE;
}

static GPtrArray *choose_reporters(void)
{
    static const ReporterOps event_lines = {.event = print_event, .finish = print_nothing};
    GPtrArray *reporters = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(reporters, fleet_json ? g_memdup2(&(Reporter){&event_lines}, sizeof(Reporter))
                                          : console_reporter_new());
    if (junit_output != NULL)
        g_ptr_array_add(reporters, junit_reporter_new(junit_output));
    if (markdown_output != NULL)
        g_ptr_array_add(reporters, markdown_reporter_new(markdown_output));
    return reporters;
}

static char *find_artifacts_dir(void)
{
    g_autoptr(Workspace) workspace = workspace_open(global_options.config_path, NULL);
    return workspace_artifacts_dir(workspace);
}

static int watch(char **arguments, GError **error)
{
    g_autoptr(Connection) connection =
        has_one_argument(arguments, NAME_ONE_RUN, error) ? connection_open(NULL, 0, error) : NULL;
    if (connection == NULL)
        return EXIT_SETUP;
    interrupt_catch();
    g_autoptr(GPtrArray) reporters = choose_reporters();
    g_autofree char *artifacts_dir = find_artifacts_dir();
    return follow_as_onlooker(connection, arguments[0], artifacts_dir, reporters, error);
}

static void print_cancelled(gconstpointer answer)
{
    const PbRun *run = answer;
    if (run->finished_ms == 0)
        say(STYLE_PLAIN, "%s is stopping its running tests.\n", run->id);
    else
        say(STYLE_PLAIN, "%s has ended: %s.\n", run->id,
            enum_word(&pb_outcome__descriptor, run->outcome));
}

static int cancel(char **arguments, GError **error)
{
    if (!has_one_argument(arguments, NAME_ONE_RUN, error))
        return EXIT_SETUP;
    PbRunName name = PB_RUN_NAME__INIT;
    name.project = (char *)connection_project();
    name.run_id = arguments[0];
    return fleet_ask(connection_open(NULL, 0, error), &runs_cancel, &name, print_cancelled, error);
}

static void take_secret(PbRerunRequest *request, const PbSecret *secret)
{
    APPEND(request, secrets, message_copy(secret));
    PbSecret *digest = plan_digest_of(secret->name, secret->value);
    if (digest != NULL)
        APPEND(request, secrets, digest);
}

/* From its file, since the run may have left out the test that captures it. */
static void take_state(PbRerunRequest *request, const Workspace *workspace, const PbJob *job,
                       const PbAuthState *named, GHashTable *taken)
{
    if (named == NULL || !g_hash_table_add(taken, named->name))
        return;
    g_autoptr(PbAuthState) state = pb_auth_state_new();
    g_autoptr(GError) unsaved = NULL;
    set_text(&state->name, named->name);
    if (auth_files_read(workspace, job->target->name, state, &unsaved))
        APPEND(request, auth_states, g_steal_pointer(&state));
}

static void take_secrets(PbRerunRequest *request, const Workspace *workspace,
                         const PbSubmitRequest *plan)
{
    g_autoptr(GHashTable) secrets = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) states = g_hash_table_new(g_str_hash, g_str_equal);
    for (gsize i = 0; i < plan->n_jobs; i++) {
        const PbJob *job = plan->jobs[i];
        for (gsize j = 0; j < job->n_secrets; j++)
            if (g_hash_table_add(secrets, job->secrets[j]->name))
                take_secret(request, job->secrets[j]);
        take_state(request, workspace, job, job->auth_state, states);
        for (gsize j = 0; j < job->n_users; j++)
            take_state(request, workspace, job, job->users[j], states);
    }
}

/* The coordinator erased them, so they come from this workspace. */
static void supply_secrets(PbRerunRequest *request)
{
    g_autoptr(Workspace) workspace = workspace_open(global_options.config_path, NULL);
    g_autoptr(Plan) plan = workspace != NULL ? plan_build_leniently(workspace) : NULL;
    if (plan != NULL)
        take_secrets(request, workspace, plan->request);
}

static PbRun *submit_again(Connection *connection, const char *run_id, GError **error)
{
    g_autoptr(PbRerunRequest) request = pb_rerun_request_new();
    request->failed_only = failed_only;
    if (!tracing_read(trace, &request->tracing, error))
        return NULL;
    request->orphan_timeout_ms = connection->coordinator == NULL ? DEFAULT_ORPHAN_TIMEOUT_MS : 0;
    PbRun *run = connection_rerun(connection, run_id, request, error);
    if (!error_is(*error, QA_ERROR_ABORTED))
        return run;
    g_clear_error(error);
    supply_secrets(request);
    run = connection_rerun(connection, run_id, request, error);
    if (error_is(*error, QA_ERROR_ABORTED))
        g_prefix_error(error, "run this in the tests' workspace, with its secrets set: ");
    return run;
}

static int rerun(char **arguments, GError **error)
{
    if (!has_one_argument(arguments, NAME_ONE_RUN, error))
        return EXIT_SETUP;
    interrupt_catch();
    g_autoptr(Connection) connection = connection_open(NULL, default_slots(), error);
    g_autoptr(PbRun) run =
        connection != NULL ? submit_again(connection, arguments[0], error) : NULL;
    if (run == NULL)
        return EXIT_SETUP;
    g_autoptr(GPtrArray) reporters = choose_reporters();
    g_autofree char *artifacts_dir = find_artifacts_dir();
    return follow_run(connection, run, artifacts_dir, reporters, error);
}

#define EVENT_LINES_OPTION \
    { \
        "json", 0, 0, G_OPTION_ARG_NONE, &fleet_json, "Print each event as a line of JSON" \
    }
#define JUNIT_OPTION \
    { \
        "junit-output", 0, 0, G_OPTION_ARG_FILENAME, &junit_output, "Write a JUnit report", "PATH" \
    }

#define MARKDOWN_OPTION \
    { \
        "markdown-output", 0, 0, G_OPTION_ARG_FILENAME, &markdown_output, \
            "Write a summary in Markdown", "PATH" \
    }

const Command runs_watch_command = {
    .name = "runs watch",
    .arguments = "RUN_ID",
    .summary = "Follow a run, and exit as it does",
    .options = (const GOptionEntry[]){EVENT_LINES_OPTION, JUNIT_OPTION, MARKDOWN_OPTION, {NULL}},
    .takes_coordinator = TRUE,
    .writes_reports = TRUE,
    .run = watch,
};

const Command runs_cancel_command = {
    .name = "runs cancel",
    .arguments = "RUN_ID",
    .summary = "Stop a run",
    .options = (const GOptionEntry[]){FLEET_JSON_OPTION, {NULL}},
    .takes_coordinator = TRUE,
    .run = cancel,
};

const Command runs_rerun_command = {
    .name = "runs rerun",
    .arguments = "RUN_ID",
    .summary = "Run a finished run's tests again, as they were submitted",
    .options =
        (const GOptionEntry[]){
            {"failed", 0, 0, G_OPTION_ARG_NONE, &failed_only,
             "Only those that did not pass; the report keeps the rest"},
            TRACE_OPTION(&trace),
            EVENT_LINES_OPTION,
            JUNIT_OPTION,
            MARKDOWN_OPTION,
            {NULL},
        },
    .takes_coordinator = TRUE,
    .writes_reports = TRUE,
    .run = rerun,
};
