#include "cli/client/visit.h"

#include "cli/client/interaction.h"
#include "cli/interrupt.h"
#include "cli/plan/plan.h"
#include "cli/report/reporter.h"
#include "cli/workspace/definitions.h"
#include "cli/workspace/files/auth_files.h"
#include "common/files.h"
#include "common/net/origin.h"

struct Visitor {
    const Workspace *workspace;
    char *root;
    Connection *connection;
};

Visitor *visitor_open(const Workspace *workspace, GError **error)
{
    interrupt_catch();
    g_autoptr(Visitor) visitor = g_new0(Visitor, 1);
    visitor->workspace = workspace;
    visitor->root = make_temporary_folder("agent-qa-visit-XXXXXX", error);
    if (visitor->root != NULL)
        visitor->connection = connection_open(visitor->root, 1, error);
    return visitor->connection != NULL ? g_steal_pointer(&visitor) : NULL;
}

void visitor_lend(Visitor *visitor, const Workspace *workspace)
{
    visitor->workspace = workspace;
}

Connection *visitor_connection(const Visitor *visitor)
{
    return visitor->connection;
}

void visitor_close(Visitor *visitor)
{
    g_clear_pointer(&visitor->connection, connection_close);
    if (visitor->root != NULL)
        remove_temporary_folder(visitor->root);
    g_free(visitor->root);
    g_free(visitor);
}

static PbJob *new_bare_job(void)
{
    PbJob *job = pb_job_new();
    job->interaction = PB_INTERACTION_AT_START;
    job->browser = pb_browser_new();
    job->target = pb_target_new();
    set_text(&job->browser->name, "chromium");
    set_text(&job->target->platform, "web");
    return job;
}

static PbJob *lend_definitions(const PbJob *planned)
{
    PbJob *job = new_bare_job();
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
    job->model = message_copy(planned->model);
    job->limits = message_copy(planned->limits);
    return job;
}

/* The target's headers and credentials go to the origin of the job's URL, so that must stay. */
static gboolean aim_within_target(const Workspace *workspace, PbTarget *target, const char *given,
                                  GError **error)
{
    g_autoptr(Definitions) definitions = definitions_load(workspace, NULL);
    g_autofree char *own = definitions_fill_variables(definitions, target->url);
    g_autofree char *url =
        g_uri_resolve_relative(own, given, G_URI_FLAGS_PARSE_RELAXED | G_URI_FLAGS_ENCODED, NULL);
    g_autofree char *origin = origin_of(own), *wanted = url != NULL ? origin_of(url) : NULL;
    if (origin == NULL || g_strcmp0(origin, wanted) != 0)
        return fail(error, QA_ERROR_INVALID,
                    "%s is not a page of the target %s, whose sign-in and headers go nowhere else. "
                    "Give a path, or name no target",
                    given, target->name);
    set_text(&target->url, url);
    return TRUE;
}

static gboolean add_auth_state(const Workspace *workspace, PbJob *job, const char *name,
                               GError **error)
{
    if (!keys_format_allows(&label_format, name))
        return fail(error, QA_ERROR_INVALID, "a sign-in state's name has only %s",
                    label_format.words);
    job->auth_state = pb_auth_state_new();
    set_text(&job->auth_state->name, name);
    job->auth_state->load = TRUE;
    return auth_files_read(workspace, job->target->name, job->auth_state, error);
}

static PbJob *plan_job(const Visitor *visitor, const VisitSpec *spec, GError **error)
{
    const Workspace *workspace = visitor->workspace;
    const Value *targets = value_at(workspace->config, "registry.targets");
    const char *any_target = value_count(targets) > 0 ? value_key(targets, 0) : NULL;
    gboolean is_own = spec->target != NULL || spec->auth_state != NULL;
    g_autoptr(Plan) plan =
        plan_build_interactive(workspace, &(PlanOptions){.no_model = !spec->with_model},
                               is_own ? spec->target : any_target, spec->steps, error);
    if (plan == NULL ||
        !plan_upload_files(plan, visitor->connection->channel, visitor->connection->project, error))
        return NULL;
    const PbJob *planned = plan->request->jobs[0];
    g_autoptr(PbJob) job = is_own ? message_copy(planned) : lend_definitions(planned);
    if (spec->auth_state != NULL && !add_auth_state(workspace, job, spec->auth_state, error))
        return NULL;
    if (!is_own)
        set_text(&job->target->url, spec->url);
    else if (spec->url != NULL && !aim_within_target(workspace, job->target, spec->url, error))
        return NULL;
    return g_steal_pointer(&job);
}

static PbJob *plan_job_without_project(const VisitSpec *spec, GError **error)
{
    if (spec->target != NULL || spec->auth_state != NULL) {
        fail(error, QA_ERROR_NOT_FOUND,
             "targets and sign-in states belong to a project. Create one with `agent-qa init`");
        return NULL;
    }
    PbJob *job = new_bare_job();
    set_text(&job->target->url, spec->url);
    return job;
}

static void add_secret(gpointer name, gpointer value, gpointer data)
{
    PbJob *job = data;
    gsize index = 0;
    while (index < job->n_secrets && !g_str_equal(job->secrets[index]->name, name))
        index++;
    if (index == job->n_secrets)
        APPEND(job, secrets, pb_secret_new());
    set_text(&job->secrets[index]->name, name);
    set_text(&job->secrets[index]->value, value);
}

Visit *visit_begin(Visitor *visitor, const VisitSpec *spec, GError **error)
{
    PbJob *job = visitor->workspace != NULL ? plan_job(visitor, spec, error)
                                            : plan_job_without_project(spec, error);
    if (job == NULL)
        return NULL;
    if (spec->secrets != NULL)
        g_hash_table_foreach(spec->secrets, add_secret, job);
    return visit_begin_job(visitor, job, error);
}

Visit *visit_begin_job(Visitor *visitor, PbJob *job, GError **error)
{
    g_autoptr(PbSubmitRequest) request = pb_submit_request_new();
    request->header = pb_run_header_new();
    APPEND(request, jobs, job);
    if (connection_endpoint().address == NULL && job->remote == NULL &&
        !agent_check_browser(job->browser, error))
        return NULL;
    Connection *connection = visitor->connection;
    g_autoptr(PbRun) run = connection_submit(connection, request, error);
    if (run == NULL)
        return NULL;
    Visit *visit = g_new(Visit, 1);
    *visit = (Visit){connection, g_strdup(run->id), interaction_start(connection, run->id, 0)};
    return visit;
}

void visit_end(Visit *visit)
{
    if (interrupt_requested())
        connection_cancel(visit->connection, visit->run_id, NULL);
    else
        interaction_end(visit->call);
    rpc_call_free(visit->call);
    g_free(visit->run_id);
    g_free(visit);
}

PbScreen *visit_look(Visit *visit, PbSelector **selectors, gsize selector_count,
                     PbCommandReply **reply, GError **error)
{
    PbCommand look = PB_COMMAND__INIT;
    look.request = PB_REQUEST_LOOK;
    look.selectors = selectors;
    look.n_selectors = selector_count;
    g_autoptr(PbCommandReply) answer = interaction_ask(visit->call, &look, error);
    PbScreen *screen =
        answer != NULL ? screen_download(visit->connection, answer->screen, error) : NULL;
    if (screen != NULL && reply != NULL)
        *reply = g_steal_pointer(&answer);
    return screen;
}
