#include "common/clock.h"
#include "common/names.h"
#include "coordinator/live_runs.h"
#include "coordinator/loop.h"
#include "coordinator/service/handlers.h"
#include "coordinator/store/blobs.h"
#include "coordinator/store/queries.h"

#define MAX_TESTS 200000
#define MAX_STEPS 2000
#define MAX_STEP_BYTES (16 << 10)

typedef struct {
    PbRunHeader *header;
    GPtrArray *jobs;
    gsize test_count;
    PbRun *run;
    GError *error;
} Submission;

static void submission_clear(Submission *submission)
{
    message_free(submission->header);
    message_free(submission->run);
    g_ptr_array_unref(submission->jobs);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Submission, submission_clear)

static gboolean complete_header(PbRunHeader *header, GError **error)
{
    if (header == NULL)
        return fail(error, QA_ERROR_INVALID, "the first message needs a header");
    if (header->protocol_version > PROTOCOL_VERSION)
        return fail(error, QA_ERROR_PRECONDITION,
                    "the submitter speaks protocol version %u and the coordinator %d. "
                    "Upgrade the coordinator",
                    header->protocol_version, PROTOCOL_VERSION);
    if (*header->project == '\0')
        set_text(&header->project, DEFAULT_PROJECT);
    if (*header->run_id == '\0') {
        g_autofree char *id = random_name("r_");
        set_text(&header->run_id, id);
    }
    if (!g_regex_match_simple("^r_[A-Za-z0-9_-]{1,200}\\z", header->run_id, 0, 0))
        return fail(error, QA_ERROR_INVALID,
                    "a run ID is \"r_\" and then letters, digits, \"-\" and \"_\"");
    return project_name_check(header->project, error);
}

static gboolean check_test(const PbTest *test, GError **error)
{
    if (test->info == NULL || test->n_steps == 0 || test->n_steps > MAX_STEPS)
        return fail(error, QA_ERROR_INVALID, "a test needs its info and 1 to 2,000 steps");
    for (gsize i = 0; i < test->n_steps; i++)
        if (strlen(test->steps[i]->text) > MAX_STEP_BYTES)
            return fail(error, QA_ERROR_INVALID, "a step may be at most 16 KiB");
    return TRUE;
}

static gboolean check_job(const Coordinator *coordinator, Submission *submission, const PbJob *job,
                          GError **error)
{
    if (job->target == NULL || (job->n_tests == 0 && job->interaction != PB_INTERACTION_AT_START))
        return fail(error, QA_ERROR_INVALID, "a job needs a target and at least one test");
    submission->test_count += MAX(job->n_tests, 1);
    if (submission->test_count > MAX_TESTS)
        return fail(error, QA_ERROR_INVALID, "a run may have at most 200,000 tests");
    for (gsize i = 0; i < job->n_tests; i++)
        if (!check_test(job->tests[i], error))
            return FALSE;
    for (gsize i = 0; job->placement != NULL && i < job->placement->n_after; i++)
        if (job->placement->after[i] >= submission->jobs->len)
            return fail(error, QA_ERROR_INVALID, "a job can wait only for earlier jobs");
    for (gsize i = 0; i < job->n_files; i++) {
        g_autofree char *path = blob_find(coordinator->data_dir, submission->header->project,
                                          job->files[i]->digest, NULL);
        if (path == NULL)
            return fail(error, QA_ERROR_PRECONDITION, "%s has not been uploaded",
                        job->files[i]->path);
    }
    return TRUE;
}

static gboolean receive_submission(const Coordinator *coordinator, RpcCall *call,
                                   Submission *submission, GError **error)
{
    for (;;) {
        g_autoptr(PbSubmitRequest) request =
            rpc_call_receive(call, deadline_in_ms(CALLER_TIMEOUT_MS), error);
        if (request == NULL)
            break;
        if (submission->header == NULL) {
            submission->header = g_steal_pointer(&request->header);
            if (!complete_header(submission->header, error))
                return FALSE;
        }
        for (gsize i = 0; i < request->n_jobs; i++) {
            if (!check_job(coordinator, submission, request->jobs[i], error)) {
                g_prefix_error(error, "job %u: ", submission->jobs->len);
                return FALSE;
            }
            g_ptr_array_add(submission->jobs, g_steal_pointer(&request->jobs[i]));
        }
    }
    if (*error != NULL)
        return FALSE;
    if (submission->jobs->len == 0)
        return fail(error, QA_ERROR_INVALID, "the run has no tests");
    guint promised = submission->header->job_count;
    return promised == 0 || promised == submission->jobs->len ||
           fail(error, QA_ERROR_INVALID, "%u of %u jobs arrived", submission->jobs->len, promised);
}

static void accept_submission(Coordinator *coordinator, gpointer data)
{
    Submission *submission = data;
    const PbRunHeader *header = submission->header;
    Database *database = coordinator->database;
    g_autoptr(Rows) rows = database_query(
        database,
        "SELECT summary, project = ? AND submission_key = ? AND submission_key != '' "
        "FROM runs WHERE id = ?",
        "sss", header->project, header->submission_key, header->run_id);
    if (!database_next_row(database, rows))
        submission->run = message_copy(live_runs_add(coordinator, header, submission->jobs));
    else if (sqlite3_column_int(rows, 1))
        submission->run = database_column_message(database, rows, 0, &pb_run__descriptor);
    else
        fail(&submission->error, QA_ERROR_EXISTS, "the run ID %s is already used. Choose another",
             header->run_id);
}

gboolean serve_submit(RpcCall *call, gpointer data, GError **error)
{
    Coordinator *coordinator = data;
    g_auto(Submission) submission = {.jobs = g_ptr_array_new_with_free_func(message_free)};
    if (!receive_submission(coordinator, call, &submission, error))
        return FALSE;
    loop_call(coordinator->loop, accept_submission, &submission);
    if (submission.error != NULL) {
        g_propagate_error(error, submission.error);
        return FALSE;
    }
    rpc_call_send(call, submission.run);
    return TRUE;
}
