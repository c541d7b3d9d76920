#include "cli/plan/planner.h"
#include "cli/workspace/files/quarantine.h"
#include "cli/workspace/keys/registry.h"
#include "common/net/origin.h"
#include "proto/blob_client.h"

static void check_target_urls(Planner *planner)
{
    const Place place = {"--target-url"};
    for (char **word = planner->options->target_urls; word != NULL && *word != NULL; word++) {
        g_auto(GStrv) parts = g_strsplit(*word, "=", 2);
        g_autofree char *origin = g_strv_length(parts) == 2 ? origin_of(parts[1]) : NULL;
        if (origin == NULL) {
            problems_add(planner->problems, place,
                         "write NAME=URL, such as shop=https://preview.example.com");
            continue;
        }
        g_autoptr(Value) name = value_new_scalar(VALUE_TEXT, parts[0], place);
        registry_find(planner->workspace->config, "registry.targets", "target", name,
                      planner->problems);
    }
}

static void planner_init(Planner *planner, const Workspace *workspace, const PlanOptions *options)
{
    *planner = (Planner){workspace, options, workspace->problems};
    planner->definitions = definitions_load(workspace, (const char *const *)options->variables);
    g_autoptr(json_t) entries = quarantine_read(workspace);
    planner->quarantine = quarantine_index(entries);
    planner->test_ids = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, value_unref);
    planner->models = g_hash_table_new_full(NULL, NULL, NULL, message_free);
    planner->remotes_seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    planner->packages = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    if (options->overrides != NULL)
        planner->overrides =
            keys_check_part(&test_file_keys, options->overrides, planner->problems);
    registry_check_use(workspace->config, value_at(planner->overrides, "use"), planner->problems);
    check_target_urls(planner);
}

static void planner_clear(Planner *planner)
{
    g_clear_pointer(&planner->definitions, definitions_free);
    g_clear_pointer(&planner->quarantine, g_hash_table_unref);
    g_clear_pointer(&planner->survey, survey_free);
    g_clear_pointer(&planner->overrides, value_unref);
    g_clear_pointer(&planner->remotes_seen, g_hash_table_unref);
    g_clear_pointer(&planner->test_ids, g_hash_table_unref);
    g_clear_pointer(&planner->packages, g_hash_table_unref);
    g_clear_pointer(&planner->models, g_hash_table_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Planner, planner_clear)

static void plan_document(Planner *planner, const Value *document, gboolean is_suite,
                          GPtrArray *jobs)
{
    GPtrArray *errors = planner->problems->errors;
    guint errors_before = errors->len, jobs_before = jobs->len;
    g_autoptr(GPtrArray) rows = is_suite ? NULL : plan_rows(planner, document);
    /* Rows that cannot be read may be the ones that a filter asks for. */
    gboolean is_whole =
        !is_suite && (errors->len == errors_before || planner->options->greps == NULL);
    for (guint i = 0; i < (is_suite ? 1 : rows->len); i++) {
        PlannedJob *planned =
            is_suite ? plan_suite(planner, document) : plan_lone_test(planner, rows->pdata[i]);
        if (plan_selects(planner->options, planned))
            g_ptr_array_add(jobs, planned);
        else
            planned_job_free(planned);
    }
    /* What a test that will not run lacks is no reason to stop. A suite may have lost the member
     * that would have been selected, though. */
    if (is_whole && jobs->len == jobs_before)
        g_ptr_array_set_size(errors, (int)errors_before);
}

static void plan_files(Planner *planner, const GPtrArray *files, const Key *keys, GPtrArray *jobs)
{
    for (guint i = 0; i < files->len; i++) {
        g_autoptr(GPtrArray) documents =
            workspace_read_documents(planner->workspace, files->pdata[i], keys, TRUE);
        for (guint j = 0; j < documents->len; j++) {
            const Value *document = documents->pdata[j];
            if (plan_excludes(planner->options, value_at(document, "tags")))
                continue;
            plan_document(planner, document, keys == &suite_file_keys, jobs);
        }
    }
}

static void make_request(Plan *plan, const Planner *planner)
{
    g_autoptr(Value) settings = plan_settings(planner, NULL, NULL);
    const Value *parallel = value_at(settings, "use.parallel");
    plan->request = pb_submit_request_new();
    PbRunHeader *header = plan->request->header = pb_run_header_new();
    header->workers =
        value_as_bool(parallel, TRUE) ? value_as_integer(value_at(settings, "use.workers"), 0) : 1;
    plan->serial = !value_as_bool(parallel, TRUE) && parallel->place.line > 0;
    const char *build_tag = planner->options->build_tag;
    set_text(&header->build_tag,
             build_tag != NULL ? build_tag : value_text_at(settings, "use.buildTag", ""));
    for (guint i = 0; i < plan->jobs->len; i++) {
        plan_need_digests(planner, plan->jobs->pdata[i]);
        APPEND(plan->request, jobs, ((PlannedJob *)plan->jobs->pdata[i])->job);
    }
}

static gboolean explain_no_jobs(const Plan *plan, const Planner *planner, guint selected,
                                GError **error)
{
    gboolean suites = planner->options->mode == SELECT_SUITES;
    const char *kind = suites ? "suite" : "test";
    const Key *match =
        keys_find(keys_find(&config_file_keys, "workspace"), suites ? "suiteMatch" : "testMatch");
    if (plan->selection.tests->len + plan->selection.suites->len == 0)
        return fail(error, QA_ERROR_NOT_FOUND,
                    "no %s files found in %s. Add one that workspace.%s covers (by default %s)",
                    kind, planner->workspace->root, match->name, match->fallback);
    if (selected > 0)
        return fail(error, QA_ERROR_NOT_FOUND,
                    "this shard is empty: there are only %u tests and suites. Use fewer shards",
                    selected);
    return fail(error, QA_ERROR_NOT_FOUND,
                "no test passes the filters. `agent-qa run --dry-run` lists the tests");
}

/* Sets @error if the command line selects nothing. Returns: (transfer full): a plan even so. */
static Plan *plan_selection(const Workspace *workspace, const PlanOptions *options, GError **error)
{
    Plan *plan = g_new0(Plan, 1);
    g_auto(Planner) planner = {0};
    planner_init(&planner, workspace, options);
    gboolean matched =
        selection_make(&plan->selection, workspace, (const char *const *)options->patterns,
                       options->mode != 0 ? options->mode : SELECT_TESTS, error);

    GPtrArray *jobs = g_ptr_array_new_with_free_func(planned_job_free);
    plan_files(&planner, plan->selection.suites, &suite_file_keys, jobs);
    plan_files(&planner, plan->selection.tests, &test_file_keys, jobs);
    plan_check_tags(&planner, jobs);
    guint selected = jobs->len;
    plan->jobs = plan_arrange(&planner, jobs);
    plan->file_count = 1 + planner.definitions->file_count + plan->selection.suites->len +
                       plan->selection.tests->len;
    make_request(plan, &planner);
    /* Otherwise only the hooks that will run need their files. */
    for (guint i = 0; options->validating && i < value_count(planner.definitions->hooks); i++)
        g_ptr_array_unref(
            definitions_hook_files(workspace, value_item(planner.definitions->hooks, i)));
    if (matched && plan->jobs->len == 0 && !options->validating)
        explain_no_jobs(plan, &planner, selected, error);
    return plan;
}

Plan *plan_build(const Workspace *workspace, const PlanOptions *options, GError **error)
{
    g_autoptr(GError) unmatched = NULL;
    g_autoptr(Plan) plan = plan_selection(workspace, options, &unmatched);
    if (!problems_check(workspace->problems, error))
        return NULL;
    if (unmatched == NULL)
        return g_steal_pointer(&plan);
    g_propagate_error(error, g_steal_pointer(&unmatched));
    return NULL;
}

Plan *plan_build_leniently(const Workspace *workspace)
{
    return plan_selection(workspace, &(PlanOptions){.mode = SELECT_ALL, .every_secret = TRUE},
                          NULL);
}

Plan *plan_build_interactive(const Workspace *workspace, const PlanOptions *options,
                             const char *target, const char *const *steps, GError **error)
{
    g_autoptr(Plan) plan = g_new0(Plan, 1);
    g_auto(Planner) planner = {0};
    planner_init(&planner, workspace, options);
    PlannedJob *planned = plan_session(&planner, target);
    for (; steps != NULL && *steps != NULL; steps++)
        plan_need_for_step(&planner, planned, *steps, (Place){"the step"});
    plan->jobs = g_ptr_array_new_with_free_func(planned_job_free);
    g_ptr_array_add(plan->jobs, planned);
    make_request(plan, &planner);
    return problems_check(workspace->problems, error) ? g_steal_pointer(&plan) : NULL;
}

gboolean plan_upload_files(Plan *plan, RpcChannel *channel, const char *project, GError **error)
{
    g_autoptr(GHashTable) digests = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    for (guint i = 0; i < plan->jobs->len; i++) {
        const PlannedJob *planned = plan->jobs->pdata[i];
        for (gsize j = 0; j < planned->job->n_files; j++) {
            PbFile *file = planned->job->files[j];
            char *path = g_hash_table_lookup(planned->local_files, file->path);
            if (!g_hash_table_contains(digests, path))
                g_hash_table_insert(digests, path, blob_put_file(channel, project, path, error));
            const char *digest = g_hash_table_lookup(digests, path);
            if (digest == NULL)
                return FALSE;
            set_text(&file->digest, digest);
        }
    }
    return TRUE;
}

void plan_free(Plan *plan)
{
    if (plan->request != NULL)
        plan->request->n_jobs = 0;
    message_free(plan->request);
    g_clear_pointer(&plan->jobs, g_ptr_array_unref);
    selection_clear(&plan->selection);
    g_free(plan);
}
