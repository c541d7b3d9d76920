#include "common/clock.h"
#include "coordinator/service/submission.h"

static gboolean add_jobs(Submission *submission, PbSubmitRequest *request, GError **error)
{
    for (gsize i = 0; i < request->n_jobs; i++)
        if (!submission_add(submission, g_steal_pointer(&request->jobs[i]), error))
            return FALSE;
    return TRUE;
}

gboolean serve_submit(Visit *visit, gpointer request, GError **error)
{
    PbSubmitRequest *first = request;
    g_auto(Submission) submission = {0};
    if (!submission_begin(&submission, visit, g_steal_pointer(&first->header), error) ||
        !add_jobs(&submission, first, error))
        return FALSE;
    for (;;) {
        g_autoptr(PbSubmitRequest) next =
            rpc_call_receive(visit->call, deadline_in_ms(CALLER_TIMEOUT_MS), error);
        if (next == NULL)
            return *error == NULL && submission_finish(&submission, error);
        if (!add_jobs(&submission, next, error))
            return FALSE;
    }
}

static gboolean resupply_secret(const PbRerunRequest *rerun, PbSecret *secret, GError **error)
{
    for (gsize i = 0; i < rerun->n_secrets; i++) {
        if (g_str_equal(rerun->secrets[i]->name, secret->name)) {
            set_text(&secret->value, rerun->secrets[i]->value);
            return TRUE;
        }
    }
    return fail(error, QA_ERROR_ABORTED, "the rerun needs the secret %s again", secret->name);
}

static gboolean resupply_state(const PbRerunRequest *rerun, PbAuthState *state, GError **error)
{
    for (gsize i = 0; i < rerun->n_auth_states; i++) {
        const PbAuthState *given = rerun->auth_states[i];
        if (g_str_equal(given->name, state->name)) {
            state->storage_state.len = given->storage_state.len;
            state->storage_state.data =
                g_memdup2(given->storage_state.data, given->storage_state.len);
            set_text(&state->captured_at, given->captured_at);
            return TRUE;
        }
    }
    return fail(error, QA_ERROR_ABORTED, "the rerun needs the auth state %s again", state->name);
}

static gboolean resupply(const PbRerunRequest *rerun, PbJob *job, GError **error)
{
    for (gsize i = 0; i < job->n_secrets; i++)
        if (!resupply_secret(rerun, job->secrets[i], error))
            return FALSE;
    /* A user who is not loaded comes from an earlier job, as the job's own state may. */
    gsize earlier = job->placement->n_after;
    for (gsize i = 0; i < job->n_users; i++) {
        earlier -= !job->users[i]->load && earlier > 0;
        if (job->users[i]->load && !resupply_state(rerun, job->users[i], error))
            return FALSE;
    }
    return job->auth_state == NULL || !job->auth_state->load || earlier > 0 ||
           resupply_state(rerun, job->auth_state, error);
}

static void set_tracing(const PbJob *job, PbTracing tracing)
{
    for (gsize i = 0; tracing != PB_TRACING_UNSPECIFIED && i < job->n_tests; i++) {
        if (job->tests[i]->evidence == NULL)
            job->tests[i]->evidence = pb_evidence_new();
        job->tests[i]->evidence->tracing = tracing;
    }
}

/* Sets the earlier run's @key. */
static gboolean begin_rerun(Submission *submission, Visit *visit, const PbRerunRequest *rerun,
                            gint64 *key, GError **error)
{
    g_autoptr(PbRun) earlier = visit_find_run(visit, rerun->run, key, error);
    if (earlier == NULL)
        return FALSE;
    if (earlier->finished_ms == 0)
        return fail(error, QA_ERROR_PRECONDITION, "%s has not finished. Wait for it, or cancel it",
                    earlier->id);
    if (earlier->test_count == 0)
        return fail(error, QA_ERROR_PRECONDITION, "%s has no tests to run again", earlier->id);
    PbRunHeader *header = ledger_read_header(visit->database, *key);
    set_text(&header->run_id, rerun->run_id);
    set_text(&header->submission_key, rerun->submission_key);
    set_text(&header->rerun_of, earlier->id);
    /* The app may have been mended since, so a pass now is no flip on that build. */
    set_text(&header->build_tag, NULL);
    /* Repeating an old run must not cancel a newer one. */
    set_text(&header->concurrency_group, NULL);
    header->orphan_timeout_ms = rerun->orphan_timeout_ms;
    return submission_begin(submission, visit, header, error);
}

gboolean serve_rerun_present(Visit *visit, gpointer request, GError **error)
{
    const PbRerunRequest *rerun = request;
    if (visit->coordinator->options.plan_again == NULL)
        return fail(error, QA_ERROR_PRECONDITION,
                    "a fleet has no files. Use `agent-qa run --last-failed` in your project");
    gint64 key = 0;
    g_auto(Submission) submission = {0};
    if (!begin_rerun(&submission, visit, rerun, &key, error))
        return FALSE;
    g_autofree gboolean *again = jobs_to_run_again(visit->database, key);
    g_autoptr(GPtrArray) earlier = g_ptr_array_new_with_free_func(message_free);
    for (guint i = 0, count = jobs_count(visit->database, key); i < count; i++)
        if (again[i] || !rerun->failed_only)
            g_ptr_array_add(earlier, jobs_read_spec(visit->database, key, i));
    g_autoptr(GPtrArray) jobs = database_check(visit->database, error)
                                    ? visit->coordinator->options.plan_again(earlier, error)
                                    : NULL;
    submission.header->job_count = 0;
    for (guint i = 0; jobs != NULL && i < jobs->len; i++) {
        set_tracing(jobs->pdata[i], rerun->tracing);
        if (!submission_add(&submission, g_steal_pointer(&jobs->pdata[i]), error))
            return FALSE;
    }
    return jobs != NULL && submission_finish(&submission, error);
}

gboolean serve_rerun(Visit *visit, gpointer request, GError **error)
{
    const PbRerunRequest *rerun = request;
    gint64 key = 0;
    g_auto(Submission) submission = {0};
    if (!begin_rerun(&submission, visit, rerun, &key, error))
        return FALSE;
    g_autofree gboolean *again = jobs_to_run_again(visit->database, key);
    guint count = jobs_count(visit->database, key);
    if (!database_check(visit->database, error))
        return FALSE;
    if (rerun->failed_only)
        submission.carry = (Carry){key, again, count};
    for (guint i = 0; i < count; i++) {
        g_autoptr(PbJob) job = jobs_read_spec(visit->database, key, i);
        if (job->interaction != PB_INTERACTION_AT_START)
            job->interaction = PB_INTERACTION_UNSPECIFIED;
        set_tracing(job, rerun->tracing);
        if (job->n_tests == 0)
            return fail(error, QA_ERROR_PRECONDITION, "an interactive job cannot be run again");
        if (((again[i] || !rerun->failed_only) && !resupply(rerun, job, error)) ||
            !submission_add(&submission, g_steal_pointer(&job), error))
            return FALSE;
    }
    return database_check(visit->database, error) && submission_finish(&submission, error);
}
