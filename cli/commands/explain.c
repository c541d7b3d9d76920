#include "cli/command.h"
#include "cli/explanation.h"
#include "cli/interaction.h"
#include "cli/interrupt.h"
#include "cli/report/findings.h"
#include "cli/report/reporter.h"
#include "cli/report/terminal.h"
#include "cli/workspace/plan.h"
#include "cli/workspace/supplies.h"
#include "common/files.h"

static char *url;
static gboolean show_screen;

static const GOptionEntry entries[] = {
    {"url", 0, 0, G_OPTION_ARG_STRING, &url,
     "Run the step on this page, and show the elements it chose", "URL"},
    {"screen", 0, 0, G_OPTION_ARG_NONE, &show_screen,
     "With --url: run any number of steps, then list what is on the page"},
    {NULL},
};

static PbJob *new_job(void)
{
    PbJob *job = pb_job_new();
    job->interaction = PB_INTERACTION_AT_START;
    job->browser = pb_browser_new();
    job->target = pb_target_new();
    set_text(&job->browser->name, "chromium");
    set_text(&job->target->platform, "web");
    set_text(&job->target->url, url);
    return job;
}

/* The URL may be anyone's, so no target's headers, credentials or auth state go with it. */
static void lend_supplies(const PbJob *planned, PbJob *job)
{
    for (gsize i = 0; i < planned->n_phrases; i++)
        APPEND(job, phrases, message_copy(planned->phrases[i]));
    for (gsize i = 0; i < planned->n_variables; i++)
        APPEND(job, variables, message_copy(planned->variables[i]));
    for (gsize i = 0; i < planned->n_secrets; i++)
        APPEND(job, secrets, message_copy(planned->secrets[i]));
    for (gsize i = 0; i < planned->n_hooks; i++)
        APPEND(job, hooks, message_copy(planned->hooks[i]));
    for (gsize i = 0; i < planned->n_files; i++)
        APPEND(job, files, message_copy(planned->files[i]));
}

static gboolean add_supplies(PbJob *job, const Workspace *workspace, const Connection *connection,
                             char **steps, GError **error)
{
    const Value *targets = value_at(workspace->config, "registry.targets");
    const char *any_target = value_count(targets) > 0 ? value_key(targets, 0) : NULL;
    g_autoptr(Plan) plan = plan_build_interactive(workspace, &(PlanOptions){0}, any_target,
                                                  (const char *const *)steps, error);
    if (plan == NULL || !plan_upload_files(plan, connection->channel, connection->project, error))
        return FALSE;
    lend_supplies(plan->request->jobs[0], job);
    return TRUE;
}

static gboolean print_screen(Connection *connection, RpcCall *call, GError **error)
{
    PbCommand look = PB_COMMAND__INIT;
    look.request = PB_REQUEST_LOOK;
    g_autoptr(PbCommandReply) reply = interaction_ask(call, &look, error);
    g_autoptr(PbScreen) screen =
        reply != NULL ? screen_download(connection, reply->screen, error) : NULL;
    if (screen == NULL)
        return FALSE;
    g_autoptr(GString) outline = g_string_new(NULL);
    outline_screen(screen, outline);
    say(STYLE_BOLD, "%s%s%s\n", screen->url, *screen->title != '\0' ? "  " : "", screen->title);
    say(STYLE_PLAIN, "%s", outline->str);
    return TRUE;
}

/* Returns: the exit code, as do the two below. */
static int try_steps(Connection *connection, RpcCall *call, char **steps, GError **error)
{
    int code = EXIT_PASSED;
    for (; code == EXIT_PASSED && *steps != NULL; steps++) {
        g_autoptr(PbStepResult) step = interaction_run_step(call, *steps, error);
        if (step == NULL)
            return EXIT_SETUP;
        print_explanation(step);
        if (step->failure != NULL)
            code = EXIT_FAILED;
        else
            say(STYLE_GREEN, "\nThe step passed.\n");
        say(STYLE_PLAIN, "%s", show_screen ? "\n" : "");
    }
    return !show_screen || print_screen(connection, call, error) ? code : EXIT_SETUP;
}

static int run_job(const Workspace *workspace, const char *root, char **steps, GError **error)
{
    g_autoptr(PbSubmitRequest) request = pb_submit_request_new();
    request->header = pb_run_header_new();
    PbJob *job = new_job();
    APPEND(request, jobs, job);
    if (connection_endpoint().address == NULL && !agent_check_browser(job->browser, error))
        return EXIT_SETUP;
    g_autoptr(Connection) connection = connection_open(root, 1, error);
    if (connection == NULL ||
        (workspace != NULL && !add_supplies(job, workspace, connection, steps, error)))
        return EXIT_SETUP;
    g_autoptr(PbRun) run = connection_submit(connection, request, error);
    if (run == NULL)
        return EXIT_SETUP;
    g_autoptr(RpcCall) call = interaction_start(connection, run->id, 0);
    int code = try_steps(connection, call, steps, error);
    if (interrupt_requested())
        connection_cancel(connection, run->id, NULL);
    else
        interaction_end(call);
    return code;
}

/* The store is a throwaway, so that the project's history holds only its tests. */
static int run_on_page(const Workspace *workspace, char **steps, GError **error)
{
    interrupt_catch();
    g_autofree char *root = g_dir_make_tmp("agent-qa-explain-XXXXXX", error);
    if (root == NULL)
        return EXIT_SETUP;
    int code = run_job(workspace, root, steps, error);
    remove_tree(root);
    return interrupt_requested() ? EXIT_INTERRUPTED : code;
}

static PbStepResult *read_without_page(const Workspace *workspace, const char *text, GError **error)
{
    if (workspace == NULL)
        return agent_read_step(text, NULL, 0);
    g_autoptr(Supplies) supplies = supplies_load(workspace, NULL);
    return problems_check(workspace->problems, error)
               ? agent_read_step(text, supplies->shared->phrases, supplies->shared->n_phrases)
               : NULL;
}

/* Returns: (transfer full) */
static char **read_steps(char **arguments, GError **error)
{
    if (show_screen && url == NULL) {
        fail(error, QA_ERROR_INVALID, "--screen needs --url");
        return NULL;
    }
    g_auto(GStrv) steps = g_new0(char *, g_strv_length(arguments) + 1);
    for (gsize i = 0; arguments[i] != NULL; i++)
        steps[i] = g_strstrip(g_utf8_make_valid(arguments[i], -1));
    if ((show_screen || g_strv_length(steps) == 1) &&
        !g_strv_contains((const char *const *)steps, ""))
        return g_steal_pointer(&steps);
    fail(error, QA_ERROR_INVALID, "give one step, in quotes: agent-qa explain 'Click \"Save\"'");
    return NULL;
}

static int explain(char **arguments, GError **error)
{
    g_auto(GStrv) steps = read_steps(arguments, error);
    if (steps == NULL)
        return EXIT_SETUP;
    g_autoptr(Workspace) workspace = workspace_open(global_options.config_path, error);
    if (global_options.config_path == NULL && error_is(*error, QA_ERROR_NOT_FOUND))
        g_clear_error(error);
    if (*error != NULL)
        return EXIT_SETUP;
    if (url != NULL)
        return run_on_page(workspace, steps, error);
    g_autoptr(PbStepResult) step = read_without_page(workspace, steps[0], error);
    if (step == NULL)
        return EXIT_SETUP;
    print_explanation(step);
    if (step->failure != NULL)
        return EXIT_FAILED;
    say(STYLE_DIM, "\nAdd --url to run the step on a page and see the elements it chooses.\n");
    return EXIT_PASSED;
}

const Command explain_command = {
    .name = "explain",
    .arguments = "\"STEP\"",
    .summary = "Show how a step is read, and which elements it picks",
    .options = entries,
    .takes_coordinator = TRUE,
    .run = explain,
};
