/* The one page that stays open between calls. */
#include "cli/client/interaction.h"
#include "cli/client/visit.h"
#include "cli/command.h"
#include "cli/mcp/server.h"
#include "cli/mcp/tool.h"
#include "cli/plan/plan.h"
#include "cli/report/explanation.h"
#include "cli/report/findings.h"

/* Calls take turns at it. */
static GMutex lock;
static Workspace *workspace; /* NULL in a folder with no project. */
static Visitor *visitor;
static Visit *visit;
static char *target;
static gboolean is_own; /* It is a page of a target, and not just any address. */

static void close_page(void)
{
    g_clear_pointer(&visit, visit_end);
    g_clear_pointer(&visitor, visitor_close);
    g_clear_pointer(&workspace, workspace_free);
    g_clear_pointer(&target, g_free);
}

void mcp_close_page(void)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    close_page();
}

static const char *text_given(const ToolCall *call, const char *name)
{
    return json_string_value(json_object_get(call->arguments, name));
}

static gboolean open_page(const ToolCall *call, char **steps, GError **error)
{
    close_page();
    workspace = workspace_open(global_options.config_path, error);
    if (global_options.config_path == NULL && error_is(*error, QA_ERROR_NOT_FOUND))
        g_clear_error(error);
    target = g_strdup(text_given(call, "target"));
    const VisitSpec spec = {text_given(call, "url"), (const char *const *)steps, target,
                            .auth_state = text_given(call, "authState")};
    is_own = target != NULL || spec.auth_state != NULL;
    visitor = *error == NULL ? visitor_open(workspace, error) : NULL;
    visit = visitor != NULL ? visit_begin(visitor, &spec, error) : NULL;
    return visit != NULL;
}

/* Later steps may name secrets and phrases that the page's job was not given. */
static Plan *plan_definitions(char **steps, GError **error)
{
    g_autoptr(Workspace) now = workspace_open(global_options.config_path, error);
    const Value *targets = now != NULL ? value_at(now->config, "registry.targets") : NULL;
    const char *any = value_count(targets) > 0 ? value_key(targets, 0) : NULL;
    Plan *plan = now != NULL ? plan_build_interactive(now, &(PlanOptions){.no_model = TRUE},
                                                      target != NULL ? target : any,
                                                      (const char *const *)steps, error)
                             : NULL;
    for (PbJob *job = plan != NULL && !is_own ? plan->request->jobs[0] : NULL;
         job != NULL && job->n_terms > 0;)
        message_free(job->terms[--job->n_terms]);
    return plan;
}

static gboolean run_steps(ToolCall *call, char **steps, PbJob *definitions, GString *text,
                          GError **error)
{
    for (guint i = 0; steps[i] != NULL && !call->failed; i++) {
        PbStep step = PB_STEP__INIT;
        step.text = steps[i];
        PbCommand command = PB_COMMAND__INIT;
        command.request = PB_REQUEST_RUN_STEP;
        command.step = &step;
        command.definitions = i == 0 ? definitions : NULL;
        g_autoptr(PbCommandReply) reply = interaction_ask(visit->call, &command, error);
        if (reply == NULL || reply->step == NULL)
            return reply != NULL &&
                   fail(error, QA_ERROR_INTERNAL, "the agent's reply has no result");
        call->failed = reply->step->failure != NULL;
        g_string_append_printf(text, "Step %u %s.\n", i + 1, call->failed ? "failed" : "passed");
        write_explanation(reply->step, text);
        g_string_append_c(text, '\n');
    }
    return TRUE;
}

static gboolean show_page(GString *text, GError **error)
{
    g_autoptr(PbScreen) screen = visit_look(visit, NULL, 0, NULL, error);
    if (screen == NULL)
        return FALSE;
    g_string_append_printf(text, "%s  %s\n", screen->url, screen->title);
    outline_screen(screen, text);
    return TRUE;
}

/* A step cannot be stopped halfway, so the page goes with it. */
static void stop_job(G_GNUC_UNUSED GCancellable *cancellable, G_GNUC_UNUSED gpointer data)
{
    connection_cancel(visit->connection, visit->run_id, NULL);
}

gboolean tool_probe_page(ToolCall *call, GError **error)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    const json_t *given = json_at(call->arguments, "steps");
    g_auto(GStrv) steps = g_new0(char *, json_array_size(given) + 1);
    for (gsize i = 0; i < json_array_size(given); i++)
        steps[i] = g_strstrip(g_strdup(json_string_value(json_array_get(given, i))));
    gboolean opens = text_given(call, "url") != NULL || text_given(call, "target") != NULL ||
                     text_given(call, "authState") != NULL;
    if (!opens && visit == NULL)
        return fail(error, QA_ERROR_PRECONDITION, "no page is open. Give a url or a target");
    g_autoptr(Plan) plan =
        !opens && workspace != NULL && *steps != NULL ? plan_definitions(steps, error) : NULL;
    if (*error != NULL || (opens && !open_page(call, steps, error)))
        return FALSE;

    g_autoptr(GString) text = g_string_new(NULL);
    gulong handler = g_cancellable_connect(call->cancellable, G_CALLBACK(stop_job), NULL, NULL);
    gboolean is_open =
        run_steps(call, steps, plan != NULL ? plan->request->jobs[0] : NULL, text, error) &&
        show_page(text, error);
    g_cancellable_disconnect(call->cancellable, handler);
    if (!is_open || g_cancellable_is_cancelled(call->cancellable))
        close_page();
    if (text->len > 0)
        tool_say(call, text->str);
    g_prefix_error(error, "the page is closed: ");
    return is_open;
}

gboolean tool_close_page(ToolCall *call, G_GNUC_UNUSED GError **error)
{
    mcp_close_page();
    return tool_say(call, "No page is open.");
}
