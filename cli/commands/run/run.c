#include "cli/commands/run/run.h"

#include "agent/device_names.h"
#include "cli/capacity.h"
#include "cli/client/captured_states.h"
#include "cli/client/follow.h"
#include "cli/client/learned_terms.h"
#include "cli/client/pruning.h"
#include "cli/client/saved_baselines.h"
#include "cli/client/saved_caches.h"
#include "cli/command.h"
#include "cli/commands/run/debug.h"
#include "cli/commands/run/last_failed.h"
#include "cli/commands/run/queueing.h"
#include "cli/interrupt.h"
#include "cli/report/terminal.h"
#include "common/clock.h"

static gboolean runs_anything(const PbJob *job)
{
    for (gsize i = 0; i < job->n_tests; i++)
        if (*job->tests[i]->skip_reason == '\0')
            return TRUE;
    return FALSE;
}

/* One message now is clearer than the same error from every test. */
static gboolean check_this_machine(const PbSubmitRequest *request, GError **error)
{
    const PbBrowser *checked = NULL;
    g_autoptr(GHashTable) devices = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (gsize i = 0; i < request->n_jobs; i++) {
        const PbJob *job = request->jobs[i];
        if (!runs_anything(job))
            continue;
        for (gsize j = 0; j < job->n_hooks; j++)
            if (!agent_check_hook_runtime(job->hooks[j]->runtime, error))
                return FALSE;
        if (job->remote != NULL || job->pageless)
            continue;
        if (job->device != NULL) {
            if (g_hash_table_add(devices, device_pairing(job)) && !agent_check_device(job, error))
                return FALSE;
            continue;
        }
        gboolean same = checked != NULL && g_str_equal(checked->name, job->browser->name) &&
                        checked->headed == job->browser->headed;
        if (!same && !agent_check_browser(checked = job->browser, error))
            return FALSE;
    }
    return TRUE;
}

static void set_attribute(PbRunHeader *header, const char *name, const char *value)
{
    for (gsize i = 0; i < header->n_attributes; i++) {
        if (g_str_equal(header->attributes[i]->name, name)) {
            warn("--run-attr %s is given twice; the last one counts", name);
            set_text(&header->attributes[i]->value, value);
            return;
        }
    }
    APPEND(header, attributes, pair_new(name, value));
}

static void complete_header(PbRunHeader *header, const RunOptions *options)
{
    header->bail = options->bail;
    set_text(&header->run_id, g_getenv("AGENT_QA_RUN_ID"));
    for (char **word = options->attributes; word != NULL && *word != NULL; word++) {
        g_auto(GStrv) parts = g_strsplit(*word, "=", 2);
        set_attribute(header, parts[0], parts[1]);
    }
    if (options->gate_run)
        set_attribute(header, "gate-run", "true");
    if (options->excluded_from_outcomes)
        set_attribute(header, "excluded-from-outcomes", "true");
}

static void warn_of_settings(const Plan *plan)
{
    if (plan->serial && plan->jobs->len > 1)
        warn(
            "use.parallel is false, so tests run one at a time. --parallel runs them side by side");
}

static void remove_old_runs(Connection *connection, const Workspace *workspace)
{
    gint64 keep_for_ms = pruning_keep_for_ms(workspace);
    g_autoptr(GError) error = NULL;
    if (connection->coordinator != NULL && keep_for_ms > 0 &&
        prune_runs(connection, workspace, wall_clock_ms() - keep_for_ms, &error) < 0)
        warn("removing old runs is put off: %s", error->message);
}

Connection *run_connect(const Workspace *workspace, const Plan *plan, GError **error)
{
    const PbSubmitRequest *request = plan->request;
    interrupt_catch();
    guint slots = request->header->workers > 0 ? request->header->workers : default_slots();
    Connection *connection = connection_open(workspace->root, MIN(slots, request->n_jobs), error);
    if (connection != NULL)
        remove_old_runs(connection, workspace);
    return connection;
}

int run_submit(const Workspace *workspace, Plan *plan, const RunOptions *options,
               Connection *connection, Reporter *instead, GError **error)
{
    g_autofree Reporter *own = instead;
    PbSubmitRequest *request = plan->request;
    g_autoptr(CapturedStates) captured = captured_states_expect(workspace, request, error);
    if (captured == NULL)
        return EXIT_SETUP;
    if (!plan_upload_files(plan, connection->channel, connection->project, error))
        return EXIT_SETUP;
    g_autoptr(PbRun) run = connection_submit(connection, request, error);
    if (run == NULL)
        return EXIT_SETUP;
    if (queueing_leaves_run(run))
        return EXIT_PASSED;

    g_autoptr(GPtrArray) reporters =
        own != NULL ? g_ptr_array_new_with_free_func(g_free)
                    : reporters_new(&options->reporters, workspace->root, connection);
    if (own != NULL)
        g_ptr_array_add(reporters, g_steal_pointer(&own));
    if (options->debug)
        g_ptr_array_add(reporters, debug_reporter_new(connection));
    g_ptr_array_add(reporters, captured_states_reporter_new(captured, connection));
    g_ptr_array_add(reporters, saved_caches_reporter_new(workspace, request));
    g_ptr_array_add(reporters, learned_terms_reporter_new(workspace));
    g_ptr_array_add(reporters, saved_baselines_reporter_new(workspace, request, connection));
    g_ptr_array_add(reporters, last_failed_reporter_new(workspace, plan));
    g_autofree char *artifacts_dir = options->screenshot_dir != NULL
                                         ? g_canonicalize_filename(options->screenshot_dir, NULL)
                                         : workspace_artifacts_dir(workspace);
    return follow_run(connection, run, artifacts_dir, reporters, error);
}

Plan *run_plan(const Workspace *workspace, const RunOptions *options, GError **error)
{
    PlanOptions wanted = options->plan;
    wanted.every_secret = connection_endpoint().address == NULL;
    g_autoptr(GHashTable) failed = options->last_failed ? last_failed_read(workspace) : NULL;
    if (failed != NULL && g_hash_table_size(failed) == 0) {
        fail(error, QA_ERROR_NOT_FOUND,
             "--last-failed selects nothing: no test failed when it last ran here");
        return NULL;
    }
    if (failed != NULL)
        wanted.test_keys = failed;
    return plan_build(workspace, &wanted, error);
}

gboolean run_prepare(Plan *plan, const RunOptions *options, GError **error)
{
    complete_header(plan->request->header, options);
    return queueing_apply(plan->request, error) &&
           (!options->debug || debug_prepare(plan->request, options->headless, error)) &&
           (connection_endpoint().address != NULL || check_this_machine(plan->request, error));
}

int run_tests(const Workspace *workspace, const RunOptions *options, GError **error)
{
    g_autoptr(Plan) plan = run_plan(workspace, options, error);
    if (plan == NULL)
        return EXIT_SETUP;
    if (options->listing != LIST_NOTHING) {
        print_listing(workspace, plan, options->listing);
        return EXIT_PASSED;
    }
    if (!run_prepare(plan, options, error))
        return EXIT_SETUP;
    warn_of_settings(plan);
    g_autoptr(Connection) connection = run_connect(workspace, plan, error);
    return connection != NULL ? run_submit(workspace, plan, options, connection, NULL, error)
                              : EXIT_SETUP;
}
