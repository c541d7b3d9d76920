#include "cli/studio/job.h"

#include "cli/plan/plan.h"
#include "cli/studio/paths.h"
#include "cli/workspace/files/auth_files.h"

/* As for a run: a fleet gets only the secrets that are needed. */
static PlanOptions options_for(char **patterns)
{
    return (PlanOptions){patterns, .every_secret = connection_endpoint().address == NULL};
}

static gboolean has_file(const PbJob *job, const PbFile *file)
{
    for (gsize i = 0; i < job->n_files; i++)
        if (g_str_equal(job->files[i]->path, file->path))
            return TRUE;
    return FALSE;
}

gboolean job_has_files(const PbJob *job, const PbJob *definitions)
{
    for (gsize i = 0; i < definitions->n_files; i++)
        if (!has_file(job, definitions->files[i]))
            return FALSE;
    return TRUE;
}

/* A hook is known by its script, which is its first file. */
static void add_needs(PbJob *job, const PbJob *other)
{
    for (gsize i = 0; i < other->n_hooks; i++)
        if (other->hooks[i]->n_files > 0 &&
            !has_file(job, &(PbFile){.path = other->hooks[i]->files[0]}))
            APPEND(job, hooks, message_copy(other->hooks[i]));
    for (gsize i = 0; i < other->n_files; i++)
        if (!has_file(job, other->files[i]))
            APPEND(job, files, message_copy(other->files[i]));
}

static PbJob *plan_saved(const Workspace *workspace, const json_t *test, Connection *connection,
                         GError **error)
{
    g_autoptr(TestFile) file = studio_read(workspace, test, error);
    g_autofree char *path = workspace_path(workspace, json_text_at(test, "file"));
    const PlanOptions options = options_for((char *[]){path, NULL});
    g_autoptr(Plan) plan = file != NULL ? plan_build(workspace, &options, error) : NULL;
    if (plan == NULL || !plan_upload_files(plan, connection->channel, connection->project, error))
        return NULL;
    for (gsize i = 0; i < plan->request->n_jobs; i++) {
        const PbJob *job = plan->request->jobs[i];
        if (job->suite == NULL && test_file_test_at(file, job->tests[0]->info->line) ==
                                      (guint)json_number_at(test, "index"))
            return message_copy(job);
    }
    fail(error, QA_ERROR_NOT_FOUND, "%s has no such test", json_text_at(test, "file"));
    return NULL;
}

/* Its steps are run one by one, so the test itself gets no verdict but "skipped". */
static void make_interactive(PbJob *job)
{
    job->interaction = PB_INTERACTION_AT_START;
    job->pageless = FALSE;
    job->placement->n_after = 0;
    job->browser->headed = FALSE;
    if (job->auth_state != NULL)
        job->auth_state->capture = FALSE;
    if (job->n_tests > 0)
        set_text(&job->tests[0]->skip_reason, "It was opened in Studio.");
}

static gboolean add_sign_in(const Workspace *workspace, PbJob *job, const char *name,
                            GError **error)
{
    if (*name == '\0')
        return TRUE;
    if (strchr(name, '/') != NULL)
        return fail(error, QA_ERROR_INVALID, "the name of a sign-in has no slash");
    job->auth_state = pb_auth_state_new();
    job->auth_state->load = TRUE;
    set_text(&job->auth_state->name, name);
    return auth_files_read(workspace, job->target->name, job->auth_state, error);
}

PbJob *studio_plan_job(const Workspace *workspace, const json_t *test, Connection *connection,
                       GError **error)
{
    gboolean is_saved = *json_text_at(test, "file") != '\0';
    g_autoptr(PbJob) job = is_saved ? plan_saved(workspace, test, connection, error) : NULL;
    if (is_saved && job == NULL)
        return NULL;
    g_auto(GStrv) steps = json_texts_at(test, "steps");
    const PlanOptions options = options_for(NULL);
    g_autoptr(Plan) plan = plan_build_interactive(
        workspace, &options, is_saved ? job->target->name : json_text_at(test, "target"),
        (const char *const *)steps, error);
    if (plan == NULL || !plan_upload_files(plan, connection->channel, connection->project, error))
        return NULL;
    if (is_saved)
        add_needs(job, plan->request->jobs[0]);
    else
        job = message_copy(plan->request->jobs[0]);
    if (!is_saved && !add_sign_in(workspace, job, json_text_at(test, "signIn"), error))
        return NULL;
    if (!g_str_equal(job->target->platform, "web")) {
        fail(error, QA_ERROR_UNSUPPORTED, "Studio shows web targets, and %s is on %s",
             job->target->name, job->target->platform);
        return NULL;
    }
    make_interactive(job);
    return g_steal_pointer(&job);
}

PbJob *studio_plan_definitions(const Workspace *workspace, const PbJob *job, const char *step,
                               GError **error)
{
    const PlanOptions options = options_for(NULL);
    g_autoptr(Plan) plan = plan_build_interactive(workspace, &options, job->target->name,
                                                  (const char *const[]){step, NULL}, error);
    return plan != NULL ? message_copy(plan->request->jobs[0]) : NULL;
}
