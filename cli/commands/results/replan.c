#include "cli/commands/results/replan.h"

#include "cli/command.h"
#include "cli/plan/plan.h"
#include "common/error.h"

/* The surest first. A test with no ID may have been renamed, and is then known by its line. */
#define NAME_COUNT 3

static char *name_of_job(const PbJob *job, int which)
{
    const PbTestInfo *info = job->tests[0]->info;
    /* A run on several browsers adds each one's name to the test's or the suite's. */
    g_autofree char *suffix =
        g_strdup_printf(" [%s]", job->browser != NULL ? job->browser->name : "");
    const char *name = job->suite != NULL ? job->suite->name : info->name;
    const char *id = job->suite != NULL ? job->suite->id : info->id;
    int length = (int)(strlen(name) - (g_str_has_suffix(name, suffix) ? strlen(suffix) : 0));
    const char *file = job->suite != NULL ? "" : info->file;
    if (which == 0)
        return *id != '\0' ? g_strdup_printf("id\n%s\n%s", id, info->row) : NULL;
    if (which == 1)
        return g_strdup_printf("name\n%s\n%.*s", file, length, name);
    return job->suite == NULL ? g_strdup_printf("line\n%s\n%u\n%s", file, info->line, info->row)
                              : NULL;
}

/* Returns: (transfer full): each name of a job, to its PlannedJob. */
static GHashTable *index_plan(const Plan *plan)
{
    GHashTable *index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < plan->jobs->len; i++) {
        PlannedJob *planned = plan->jobs->pdata[i];
        for (int which = 0; planned->job->n_tests > 0 && which < NAME_COUNT; which++) {
            char *name = name_of_job(planned->job, which);
            if (name != NULL)
                g_hash_table_insert(index, name, planned);
        }
    }
    return index;
}

static const PlannedJob *find_planned(GHashTable *index, const PbJob *job)
{
    const PlannedJob *found = NULL;
    for (int which = 0; found == NULL && which < NAME_COUNT; which++) {
        g_autofree char *name = name_of_job(job, which);
        found = name != NULL ? g_hash_table_lookup(index, name) : NULL;
    }
    return found;
}

/* Sets of owned strings: what the earlier run's command line must have said. */
typedef struct {
    GHashTable *keys, *variables, *urls, *browsers;
    gboolean other_browser, any_model;
    const char *device;
} Wishes;

static void note_wishes(Wishes *wishes, const PbJob *old, const PlannedJob *planned)
{
    const PbJob *now = planned->job;
    g_hash_table_add(wishes->keys, g_strdup(planned->test_keys->pdata[0]));
    for (gsize i = 0; i < old->n_variables; i++)
        if (g_str_equal(old->variables[i]->source, "cli"))
            g_hash_table_add(wishes->variables, g_strconcat(old->variables[i]->name, "=",
                                                            old->variables[i]->value, NULL));
    /* A URL that is all template has no origin to have been replaced. */
    if (!g_str_equal(old->target->url, now->target->url) &&
        (*old->target->replaced_origin != '\0' || g_str_has_prefix(now->target->url, "{{")))
        g_hash_table_add(wishes->urls, g_strconcat(old->target->name, "=", old->target->url, NULL));
    for (gsize i = 0; i < old->n_tests; i++)
        wishes->any_model |= old->tests[i]->model != NULL;
    if (old->device != NULL && now->device != NULL &&
        !g_str_equal(old->device->name, now->device->name))
        wishes->device = old->device->name;
    if (old->device == NULL && old->browser != NULL) {
        g_hash_table_add(wishes->browsers, g_strdup(old->browser->name));
        wishes->other_browser |= !g_str_equal(old->browser->name, now->browser->name);
    }
}

static gboolean gather_wishes(Wishes *wishes, const GPtrArray *jobs, GError **error)
{
    g_autoptr(Workspace) workspace = workspace_open(global_options.config_path, error);
    if (workspace == NULL)
        return FALSE;
    g_autoptr(Plan) whole = plan_build_leniently(workspace);
    g_autoptr(GHashTable) index = index_plan(whole);
    for (guint i = 0; i < jobs->len; i++) {
        const PbJob *old = jobs->pdata[i];
        const PlannedJob *planned = old->n_tests > 0 ? find_planned(index, old) : NULL;
        if (planned == NULL)
            return fail(error, QA_ERROR_PRECONDITION,
                        "\"%s\" is no longer among the project's tests, or its file has an error. "
                        "Run `agent-qa validate`, or use the old files",
                        old->n_tests > 0 ? old->tests[0]->info->name : "");
        note_wishes(wishes, old, planned);
    }
    return jobs->len > 0 || fail(error, QA_ERROR_PRECONDITION, "every test of that run passed");
}

static Plan *plan_wishes(const Workspace *workspace, const Wishes *wishes, GError **error)
{
    g_autofree char **variables = (char **)g_hash_table_get_keys_as_array(wishes->variables, NULL);
    g_autofree char **urls = (char **)g_hash_table_get_keys_as_array(wishes->urls, NULL);
    g_autofree char **browsers = (char **)g_hash_table_get_keys_as_array(wishes->browsers, NULL);
    g_autofree char *browser_list = wishes->other_browser ? g_strjoinv(",", browsers) : NULL;
    PlanOptions options = {.mode = SELECT_ALL,
                           .variables = variables,
                           .target_urls = urls,
                           .test_keys = wishes->keys,
                           .no_model = !wishes->any_model,
                           .every_secret = TRUE};
    plan_options_set_browsers(&options, browser_list);
    plan_options_override(&options, "--device", "use.device", VALUE_TEXT, wishes->device);
    Plan *plan = plan_build(workspace, &options, error);
    g_clear_pointer(&options.overrides, value_unref);
    g_strfreev(options.engines);
    return plan;
}

static GHashTable *text_set(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

GPtrArray *replan_jobs(const Connection *connection, const GPtrArray *jobs, GError **error)
{
    g_autoptr(GHashTable) keys = text_set(), variables = text_set(), urls = text_set(),
                          browsers = text_set();
    Wishes wishes = {keys, variables, urls, browsers};
    /* Opened anew, since it now holds the faults of tests that will not run. */
    g_autoptr(Workspace) workspace = gather_wishes(&wishes, jobs, error)
                                         ? workspace_open(global_options.config_path, error)
                                         : NULL;
    g_autoptr(Plan) plan = workspace != NULL ? plan_wishes(workspace, &wishes, error) : NULL;
    if (plan == NULL || !plan_upload_files(plan, connection->channel, connection->project, error))
        return NULL;
    GPtrArray *planned = g_ptr_array_new_with_free_func(message_free);
    for (gsize i = 0; i < plan->request->n_jobs; i++)
        g_ptr_array_add(planned, message_copy(plan->request->jobs[i]));
    return planned;
}
