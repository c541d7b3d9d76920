#include <poll.h>
#include <stdio.h>
#include <unistd.h>

#include "cli/client/interaction.h"
#include "cli/commands/project/project.h"
#include "cli/interrupt.h"
#include "cli/plan/plan.h"
#include "cli/report/terminal.h"
#include "cli/workspace/files/auth_files.h"
#include "common/files.h"

static char *target, *name;
static char **steps;

static const GOptionEntry entries[] = {
    {"target", 0, 0, G_OPTION_ARG_STRING, &target, "A name in registry.targets", "NAME"},
    {"name", 0, 0, G_OPTION_ARG_STRING, &name, "What use.authState will call it", "NAME"},
    {"step", 0, 0, G_OPTION_ARG_STRING_ARRAY, &steps,
     "Sign in by these steps, and do not wait for Enter", "STEP"},
    {NULL},
};

static gboolean wait_for_enter(RpcCall *call, GError **error)
{
    PbCommand look = PB_COMMAND__INIT;
    look.request = PB_REQUEST_LOOK;
    g_autoptr(PbCommandReply) opened = interaction_ask(call, &look, error);
    if (opened == NULL)
        return FALSE;
    say(STYLE_PLAIN, "Sign in in the browser, then press Enter here.\n");
    for (struct pollfd input = {STDIN_FILENO, POLLIN}; poll(&input, 1, 100) <= 0;)
        if (interrupt_requested())
            return fail(error, QA_ERROR_CANCELLED, "interrupted; nothing was saved");
    return getchar() != EOF ||
           fail(error, QA_ERROR_INVALID, "the input ended before Enter; nothing was saved");
}

static gboolean sign_in(RpcCall *call, GError **error)
{
    if (steps == NULL)
        return wait_for_enter(call, error);
    for (char **step = steps; *step != NULL; step++) {
        g_autoptr(PbStepResult) result = interaction_run_step(call, *step, error);
        if (result == NULL)
            return FALSE;
        if (result->failure != NULL)
            return fail(error, QA_ERROR_INVALID, "nothing was saved, since a step failed: %s\n  %s",
                        result->text, result->failure->message);
    }
    return TRUE;
}

static PbCommandReply *run_job(Plan *plan, const char *root, GError **error)
{
    g_autoptr(Connection) connection = connection_open(root, 1, error);
    g_autoptr(PbRun) run = connection != NULL && plan_upload_files(plan, connection->channel,
                                                                   connection->project, error)
                               ? connection_submit(connection, plan->request, error)
                               : NULL;
    if (run == NULL)
        return NULL;
    g_autoptr(RpcCall) call = interaction_start(connection, run->id, 0);
    PbCommand save = PB_COMMAND__INIT;
    save.request = PB_REQUEST_SAVE_AUTH_STATE;
    PbCommandReply *reply = sign_in(call, error) ? interaction_ask(call, &save, error) : NULL;
    if (interrupt_requested())
        connection_cancel(connection, run->id, NULL);
    else
        interaction_end(call);
    return reply;
}

static gboolean capture_into(const Workspace *workspace, GError **error)
{
    gboolean embedded = connection_endpoint().address == NULL;
    if (steps == NULL && !embedded)
        return fail(
            error, QA_ERROR_INVALID,
            "a fleet's browser cannot be signed in by hand. Give --step, or name no coordinator");
    PlanOptions options = {.every_secret = embedded};
    if (steps == NULL && g_getenv("AGENT_QA_HEADLESS") == NULL)
        plan_options_override(&options, "auth-state capture", "use.browser.headless", VALUE_BOOL,
                              "false");
    g_autoptr(Value) overrides = options.overrides;
    g_autoptr(Plan) plan =
        plan_build_interactive(workspace, &options, target, (const char *const *)steps, error);
    const PbJob *job = plan != NULL ? plan->request->jobs[0] : NULL;
    if (job == NULL || (embedded && !agent_check_browser(job->browser, error)))
        return FALSE;

    /* The store is a throwaway, so that the project's history holds only its tests. */
    g_autofree char *root = make_temporary_folder("agent-qa-capture-XXXXXX", error);
    if (root == NULL)
        return FALSE;
    interrupt_catch();
    g_autoptr(PbCommandReply) reply = run_job(plan, root, error);
    remove_temporary_folder(root);
    if (reply == NULL)
        return FALSE;
    if (reply->auth_state == NULL)
        return fail(error, QA_ERROR_INTERNAL, "the agent sent no state");
    set_text(&reply->auth_state->name, name);
    g_autofree char *path = auth_files_path(workspace, job->target->name, name);
    if (!auth_files_write(workspace, job->target->name, reply->auth_state, error))
        return FALSE;
    say(STYLE_PLAIN, "Saved %s\nA test starts from it with `use: {authState: %s}`.\n", path, name);
    return TRUE;
}

static int capture(char **arguments, GError **error)
{
    if (!takes_no_arguments(arguments, error))
        return EXIT_FAILED;
    if (name == NULL || !keys_format_allows(&label_format, name)) {
        fail(error, QA_ERROR_INVALID, "give --name, of %s", label_format.words);
        return EXIT_FAILED;
    }
    g_autoptr(Workspace) workspace = workspace_open(global_options.config_path, error);
    if (workspace != NULL && capture_into(workspace, error))
        return EXIT_PASSED;
    return interrupt_requested() ? EXIT_INTERRUPTED : EXIT_FAILED;
}

const Command auth_state_capture_command = {
    .name = "auth-state capture",
    .summary = "Sign in once, and save the session for tests",
    .details =
        "Opens the target in a visible browser, and saves its cookies and storage on Enter.\n\n"
        "  agent-qa auth-state capture --target shop --name admin",
    .options = entries,
    .takes_coordinator = TRUE,
    .run = capture,
};
