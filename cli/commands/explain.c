#include "cli/command.h"
#include "cli/explanation.h"
#include "cli/interaction.h"
#include "cli/interrupt.h"
#include "cli/report/terminal.h"
#include "common/files.h"

static char *url;

static const GOptionEntry entries[] = {
    {"url", 0, 0, G_OPTION_ARG_STRING, &url,
     "Run the step on this page, and show the elements it chose", "URL"},
    {NULL},
};

static PbStepResult *run_job(PbSubmitRequest *plan, const char *root, const char *text,
                             GError **error)
{
    g_autoptr(Connection) connection = connection_open(root, 1, error);
    g_autoptr(PbRun) run = connection != NULL ? connection_submit(connection, plan, error) : NULL;
    if (run == NULL)
        return NULL;
    g_autoptr(RpcCall) call = interaction_start(connection, run->id, 0);
    PbStepResult *step = interaction_run_step(call, text, error);
    if (interrupt_requested())
        connection_cancel(connection, run->id, NULL);
    else
        interaction_end(call);
    return step;
}

/* The store is a throwaway, so that the project's history holds only its tests. */
static PbStepResult *run_on_page(const PbJob *job, const char *text, GError **error)
{
    if (connection_endpoint().address == NULL && !agent_check_browser(job->browser, error))
        return NULL;
    g_autoptr(PbSubmitRequest) plan = pb_submit_request_new();
    plan->header = pb_run_header_new();
    APPEND(plan, jobs, message_copy(job));
    interrupt_catch();
    g_autofree char *root = g_dir_make_tmp("agent-qa-explain-XXXXXX", error);
    if (root == NULL)
        return NULL;
    PbStepResult *step = run_job(plan, root, text, error);
    remove_tree(root);
    return step;
}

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

static int explain(char **arguments, GError **error)
{
    if (g_strv_length(arguments) != 1 || *g_strstrip(arguments[0]) == '\0') {
        fail(error, QA_ERROR_INVALID,
             "give one step, in quotes: agent-qa explain 'Click \"Save\"'");
        return EXIT_SETUP;
    }
    g_autofree char *text = g_utf8_make_valid(arguments[0], -1);
    g_autoptr(PbJob) job = new_job();
    g_autoptr(PbStepResult) step = url != NULL
                                       ? run_on_page(job, text, error)
                                       : agent_read_step(text, job->phrases, job->n_phrases);
    if (step == NULL)
        return interrupt_requested() ? EXIT_INTERRUPTED : EXIT_SETUP;
    print_explanation(step);
    if (step->failure != NULL)
        return EXIT_FAILED;
    if (url != NULL)
        say(STYLE_GREEN, "\nThe step passed.\n");
    else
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
