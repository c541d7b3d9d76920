/* Which jobs run, how often, and after which others. */
#include "cli/plan/planner.h"
#include "cli/workspace/files/auth_files.h"

#define MAX_TESTS 200000

/* Returns: (transfer full): "target/name". */
static char *key_of(const PbJob *job, const PbAuthState *state)
{
    return g_strconcat(job->target->name, "/", state->name, NULL);
}

static char *state_key(const PbJob *job)
{
    return key_of(job, job->auth_state);
}

static gboolean captures(const PbJob *job)
{
    return job->auth_state != NULL && job->auth_state->capture;
}

/* A job whose tests are all skipped needs nothing, and captures nothing. */
static void lighten_if_skipped(PbJob *job)
{
    for (gsize i = 0; i < job->n_tests; i++)
        if (*job->tests[i]->skip_reason == '\0')
            return;
    g_clear_pointer(&job->auth_state, message_free);
    while (job->n_users > 0)
        message_free(job->users[--job->n_users]);
    message_free(job->placement);
    job->placement = pb_placement_new();
}

static int compare_turns(gconstpointer a, gconstpointer b)
{
    const PbJob *first = (*(PlannedJob *const *)a)->job, *second = (*(PlannedJob *const *)b)->job;
    if (captures(first) && captures(second))
        return (first->auth_state->load || first->n_users > 0) -
               (second->auth_state->load || second->n_users > 0);
    return captures(second) - captures(first);
}

/* Every shard that loads a state also runs the jobs that capture it. */
static GPtrArray *take_shard(GPtrArray *all, guint shard, guint shard_count)
{
    g_autoptr(GPtrArray) jobs = all;
    g_autoptr(GHashTable) loaded = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = shard - 1; i < jobs->len; i += shard_count) {
        const PbJob *job = ((PlannedJob *)jobs->pdata[i])->job;
        if (job->auth_state != NULL && job->auth_state->load)
            g_hash_table_add(loaded, state_key(job));
        for (gsize j = 0; j < job->n_users; j++) {
            g_autofree char *written = key_of(job, job->users[j]);
            g_hash_table_add(loaded, g_ascii_strdown(written, -1));
            g_hash_table_add(loaded, g_steal_pointer(&written));
        }
    }
    GPtrArray *kept = g_ptr_array_new_with_free_func(planned_job_free);
    for (guint i = 0; i < jobs->len; i++) {
        const PlannedJob *planned = jobs->pdata[i];
        g_autofree char *key = captures(planned->job) ? state_key(planned->job) : NULL;
        if (i % shard_count == shard - 1 || (key != NULL && g_hash_table_contains(loaded, key)))
            g_ptr_array_add(kept, planned_job_copy(planned));
    }
    return kept;
}

static void repeat_jobs(Planner *planner, GPtrArray *jobs)
{
    guint count = jobs->len, repeat = MAX(planner->options->repeat, 1);
    guint64 test_count = 0;
    for (guint i = 0; i < count; i++)
        test_count += ((PlannedJob *)jobs->pdata[i])->job->n_tests * (guint64)repeat;
    if (test_count > MAX_TESTS) {
        problems_add(planner->problems, (Place){"the run"},
                     "%" G_GUINT64_FORMAT " tests are more than the limit of 200,000. "
                     "Select fewer, or use --shard",
                     test_count);
        return;
    }
    for (guint round = 2; round <= repeat; round++) {
        for (guint i = 0; i < count; i++) {
            PlannedJob *copy = planned_job_copy(jobs->pdata[i]);
            for (gsize j = 0; j < copy->job->n_tests; j++) {
                PbTestInfo *info = copy->job->tests[j]->info;
                set_textf(&info->name, "%s (repeat %u)", info->name, round);
            }
            g_ptr_array_add(jobs, copy);
        }
    }
}

static void load_saved_state(Planner *planner, const PlannedJob *planned)
{
    PbJob *job = planned->job;
    g_autoptr(GError) error = NULL;
    if (auth_files_read(planner->workspace, job->target->name, job->auth_state, &error))
        return;
    gboolean missing = error_is(error, QA_ERROR_NOT_FOUND);
    if (missing && job->auth_state->capture)
        job->auth_state->load = FALSE;
    else if (missing && planner->options->validating)
        problems_notice(planner->problems, planned->place, "%s", error->message);
    else
        problems_add(planner->problems, planned->place, "%s", error->message);
}

/* In a matrix, each engine signs in for itself. */
static char *capture_key(const Planner *planner, const PbJob *job, const PbAuthState *state)
{
    g_autofree char *shared = key_of(job, state);
    return g_strconcat(shared, "/", planner->options->engines != NULL ? job->browser->name : "",
                       NULL);
}

static gboolean link_user(const Planner *planner, PbJob *job, PbAuthState *user,
                          GHashTable *last_capture)
{
    g_autofree char *key = capture_key(planner, job, user);
    gpointer index = NULL;
    if (!g_hash_table_lookup_extended(last_capture, key, NULL, &index)) {
        g_autoptr(GError) error = NULL;
        return user->load = auth_files_read(planner->workspace, job->target->name, user, &error);
    }
    APPEND(job->placement, after, GPOINTER_TO_UINT(index));
    return TRUE;
}

/* "As Bob" may mean bob. A user who has no state is left out, for the step to say so. */
static void link_users(const Planner *planner, PbJob *job, GHashTable *last_capture)
{
    gsize kept = 0;
    for (gsize i = 0; i < job->n_users; i++) {
        PbAuthState *user = job->users[i];
        gboolean linked = link_user(planner, job, user, last_capture);
        for (char *at = user->name; !linked && *at != '\0'; at++)
            *at = g_ascii_tolower(*at);
        if (linked || link_user(planner, job, user, last_capture))
            job->users[kept++] = user;
        else
            message_free(user);
    }
    job->n_users = kept;
}

static void link_auth_states(Planner *planner, const GPtrArray *jobs)
{
    g_autoptr(GHashTable) last_capture =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < jobs->len; i++) {
        const PlannedJob *planned = jobs->pdata[i];
        PbJob *job = planned->job;
        link_users(planner, job, last_capture);
        if (job->auth_state == NULL)
            continue;
        g_autofree char *key = capture_key(planner, job, job->auth_state);
        gpointer index = NULL;
        if (job->auth_state->load && g_hash_table_lookup_extended(last_capture, key, NULL, &index))
            APPEND(job->placement, after, GPOINTER_TO_UINT(index));
        else if (job->auth_state->load)
            load_saved_state(planner, planned);
        if (job->auth_state->capture)
            g_hash_table_insert(last_capture, g_steal_pointer(&key), GUINT_TO_POINTER(i));
    }
}

GPtrArray *plan_arrange(Planner *planner, GPtrArray *jobs)
{
    const PlanOptions *options = planner->options;
    for (guint i = 0; i < jobs->len; i++)
        lighten_if_skipped(((PlannedJob *)jobs->pdata[i])->job);
    jobs = plan_matrix(planner, jobs);
    if (options->shard_count > 0)
        jobs = take_shard(jobs, options->shard, options->shard_count);
    repeat_jobs(planner, jobs);
    g_ptr_array_sort(jobs, compare_turns); /* Stable. */
    link_auth_states(planner, jobs);
    return jobs;
}
