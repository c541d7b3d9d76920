#include "cli/commands/run/debug.h"

#include "cli/client/interaction.h"
#include "cli/interrupt.h"
#include "cli/report/explanation.h"
#include "cli/report/prompt.h"
#include "cli/report/terminal.h"

typedef struct {
    Reporter reporter;
    Connection *connection;
} Debugger;

static gboolean is_set(const char *variable)
{
    return g_getenv(variable) != NULL && *g_getenv(variable) != '\0';
}

gboolean debug_prepare(PbSubmitRequest *plan, gboolean headless, GError **error)
{
    if (!headless && connection_endpoint().address == NULL && !is_set("DISPLAY") &&
        !is_set("WAYLAND_DISPLAY"))
        return fail(error, QA_ERROR_PRECONDITION,
                    "--debug shows the browser, but there is no display (DISPLAY is not set). Add "
                    "--headless to try steps without seeing the page");
    plan->header->workers = 1;
    for (gsize i = 0; i < plan->n_jobs; i++) {
        plan->jobs[i]->interaction = PB_INTERACTION_AT_FAILURE;
        plan->jobs[i]->browser->headed = !headless;
    }
    return TRUE;
}

static gboolean try_step(RpcCall *call, const char *text)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PbStepResult) step = interaction_run_step(call, text, &error);
    if (step == NULL) {
        say(STYLE_RED, "The step could not be tried: %s.\n", error->message);
        return FALSE;
    }
    print_explanation(step);
    say(step->failure == NULL ? STYLE_GREEN : STYLE_RED, "  %s\n",
        step->failure == NULL ? "✓ passed" : "✗ failed");
    return TRUE;
}

static void debug_event(Reporter *reporter, const RunView *view, const PbEvent *event)
{
    if (event->kind_case != PB_EVENT__KIND_TEST_FINISHED ||
        event->test_finished->failed_step == NULL || interrupt_requested())
        return;
    const PbTestInfo *test = event->test_finished->info;
    const PbStepResult *step = event->test_finished->failed_step;
    say(STYLE_YELLOW, "\nPaused at step %u of %s", step->index + 1, test->name);
    say(STYLE_DIM, "  %s:%u\n", test->file, step->line);
    print_explanation(step);
    say(STYLE_PLAIN,
        "\nType a step to try it on the page. Ctrl+D goes on; the test stays failed.\n");

    g_autoptr(RpcCall) call = interaction_start(((Debugger *)reporter)->connection,
                                                view->report->run->id, event->job_index);
    for (gboolean more = TRUE; more;) {
        g_autofree char *text = prompt_for_line("step> ");
        more = text != NULL && (*text == '\0' || try_step(call, text));
    }
    say(STYLE_PLAIN, "\n");
    interaction_end(call);
}

static gboolean debug_finish(G_GNUC_UNUSED Reporter *reporter, G_GNUC_UNUSED const RunView *view,
                             G_GNUC_UNUSED GError **error)
{
    return TRUE;
}

Reporter *debug_reporter_new(Connection *connection)
{
    static const ReporterOps ops = {.event = debug_event, .finish = debug_finish};
    Debugger *debugger = g_new(Debugger, 1);
    *debugger = (Debugger){{&ops}, connection};
    return &debugger->reporter;
}
