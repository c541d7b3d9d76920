#include "coordinator/service/submission.h"

#include "common/log.h"
#include "common/names.h"
#include "coordinator/decisions.h"
#include "coordinator/live_runs.h"
#include "coordinator/store/retention.h"
#include "proto/limits.h"

#define MAX_TESTS 200000
#define MAX_QUEUED_TESTS 1000000
#define MAX_HEADER_BYTES (256 << 10)
#define MAX_JOB_BYTES (48 << 20)
#define MAX_RUN_BYTES (1 << 30)
#define MAX_NEEDS 64
#define PART_TESTS 500
#define PART_BYTES (1 << 20)

static gboolean complete_header(PbRunHeader *header, const Grant *grant, GError **error)
{
    if (header == NULL)
        return fail(error, QA_ERROR_INVALID, "the first message needs a header");
    if (!protocol_check("submitter", MAX(header->protocol_version, 1), error))
        return FALSE;
    if (protobuf_c_message_get_packed_size(&header->base) > MAX_HEADER_BYTES ||
        header->n_required_labels > MAX_NEEDS)
        return fail(error, QA_ERROR_INVALID, "a run's header may have 256 KiB and 64 labels");
    const char *project = grant_project(grant, header->project, error);
    if (project == NULL)
        return FALSE;
    set_text(&header->project, project);
    if (*header->run_id == '\0') {
        g_autofree char *id = random_name("r_");
        set_text(&header->run_id, id);
    }
    return g_regex_match_simple("^r_[A-Za-z0-9_-]{1,200}\\z", header->run_id, G_REGEX_RAW, 0) ||
           fail(error, QA_ERROR_INVALID,
                "a run ID is \"r_\" and then letters, digits, \"-\" and \"_\"");
}

gboolean submission_begin(Submission *submission, Visit *visit, PbRunHeader *header, GError **error)
{
    *submission = (Submission){
        .visit = visit,
        .header = header,
        .jobs = g_ptr_array_new_with_free_func(message_free),
        .sealed = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref),
        .files = g_hash_table_new(g_str_hash, g_str_equal),
    };
    return complete_header(header, &visit->grant, error);
}

void submission_clear(Submission *submission)
{
    message_free(submission->header);
    message_free(submission->run);
    g_clear_pointer(&submission->ledger, ledger_free);
    g_free(submission->outlooks);
    g_clear_pointer(&submission->files, g_hash_table_unref);
    g_clear_pointer(&submission->sealed, g_ptr_array_unref);
    g_clear_pointer(&submission->jobs, g_ptr_array_unref);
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

static gboolean check_job(Submission *submission, const PbJob *job, guint index, GError **error)
{
    if (job->target == NULL || (job->n_tests == 0 && job->interaction != PB_INTERACTION_AT_START))
        return fail(error, QA_ERROR_INVALID, "a job needs a target and at least one test");
    gsize size = protobuf_c_message_get_packed_size(&job->base);
    submission->byte_count += size;
    submission->test_count += MAX(job->n_tests, 1);
    if (submission->test_count > MAX_TESTS)
        return fail(error, QA_ERROR_INVALID, "a run may have at most 200,000 tests");
    if (size > MAX_JOB_BYTES || submission->byte_count > MAX_RUN_BYTES)
        return fail(error, QA_ERROR_INVALID, "a job may be at most 48 MiB, and a run 1 GiB");
    if (job->placement->n_capabilities > MAX_NEEDS ||
        job->placement->n_locks + job->placement->n_session_limits > MAX_NEEDS)
        return fail(error, QA_ERROR_INVALID, "a job may have 64 capabilities and 64 locks");
    for (gsize i = 0; i < job->n_tests; i++)
        if (!check_test(job->tests[i], error))
            return FALSE;
    for (gsize i = 0; i < job->placement->n_after; i++)
        if (job->placement->after[i] >= index)
            return fail(error, QA_ERROR_INVALID, "a job can wait only for earlier jobs");
    return TRUE;
}

gboolean submission_add(Submission *submission, PbJob *job, GError **error)
{
    guint index = submission->jobs->len;
    g_ptr_array_add(submission->jobs, job);
    if (job->placement == NULL)
        job->placement = pb_placement_new();
    if (!check_job(submission, job, index, error)) {
        g_prefix_error(error, "job %u: ", index);
        return FALSE;
    }
    /* Whoever drives it cannot follow it to another node. */
    submission->header->no_requeue |= job->interaction != PB_INTERACTION_UNSPECIFIED;
    if (job->placement->max_sessions > 0 && *job->placement->session_group == '\0')
        set_textf(&job->placement->session_group, "target:%s", job->target->name);
    for (gsize i = 0; i < job->n_files; i++)
        g_hash_table_insert(submission->files, job->files[i]->digest, job->files[i]->path);
    g_ptr_array_add(submission->sealed,
                    seal_take_from_job(&submission->visit->coordinator->key, job));
    return TRUE;
}

static gboolean has_room_for(const Submission *submission, GError **error)
{
    const Coordinator *coordinator = submission->visit->coordinator;
    Database *database = submission->visit->database;
    gsize queued = submission->test_count;
    g_autoptr(Rows) rows = database_query(
        database,
        "SELECT summary FROM runs INDEXED BY unfinished_runs WHERE outcome = 0 AND project = ?",
        "s", submission->header->project);
    while (database_next_row(database, rows)) {
        g_autoptr(PbRun) run = database_column_message(database, rows, 0, &pb_run__descriptor);
        queued += run->test_count - run->passed - run->failed - run->skipped;
    }
    if (queued > MAX_QUEUED_TESTS)
        return fail(error, QA_ERROR_EXHAUSTED,
                    "a project may have 1,000,000 tests queued. Wait, or cancel some runs");
    return coordinator_has_room(
        coordinator, coordinator->options.min_free_bytes + (gint64)submission->byte_count, error);
}

static gboolean has_files_for(Database *database, const Submission *submission, GError **error)
{
    GHashTableIter files;
    g_hash_table_iter_init(&files, submission->files);
    for (gpointer digest, path; g_hash_table_iter_next(&files, &digest, &path);)
        if (!retention_find_blob(database, submission->header->project, digest, NULL))
            return fail(error, QA_ERROR_PRECONDITION, "%s has not been uploaded", (char *)path);
    return TRUE;
}

static void supersede_group(Database *database, const PbRunHeader *header)
{
    g_autofree char *reason =
        g_strdup_printf("Cancelled by %s, a newer run of its concurrency group.", header->run_id);
    database_execute(
        database,
        "UPDATE runs INDEXED BY unfinished_runs SET cancel_reason = ? WHERE outcome = 0 "
        "AND project = ? AND concurrency_group = ? AND cancel_reason IS NULL",
        "sss", reason, header->project, header->concurrency_group);
}

/* Returns: FALSE if the run cannot be accepted. Sets Submission.run if it already has been. */
static gboolean check_store(Database *database, Submission *submission, GError **error)
{
    const PbRunHeader *header = submission->header;
    g_autoptr(Rows) rows = database_query(
        database,
        "SELECT summary, project = ? AND submission_key = ? AND submission_key != '' "
        "FROM runs WHERE id = ?",
        "sss", header->project, header->submission_key, header->run_id);
    if (database_next_row(database, rows)) {
        submission->run = database_column_message(database, rows, 0, &pb_run__descriptor);
        return database_column_int(rows, 1) ||
               fail(error, QA_ERROR_EXISTS, "the run ID %s is already used. Choose another",
                    header->run_id);
    }
    if (submission->carry.earlier_key != 0 &&
        !database_execute(database, "SELECT 1 FROM runs WHERE key = ?", "l",
                          submission->carry.earlier_key))
        return fail(error, QA_ERROR_NOT_FOUND, "the earlier run has just been removed");
    return has_files_for(database, submission, error);
}

static gboolean publish(Coordinator *coordinator, Submission *submission, GError **error)
{
    Database *database = coordinator->database;
    const PbRunHeader *header = submission->header;
    Ledger *ledger = submission->ledger;
    gboolean acceptable = check_store(database, submission, error);
    if (!acceptable || submission->run != NULL) {
        retention_expire_run(database, ledger->key);
        return acceptable;
    }
    if (*header->concurrency_group != '\0') {
        supersede_group(database, header);
        decisions_heed_cancel_requests(coordinator);
    }
    GHashTableIter files;
    g_hash_table_iter_init(&files, submission->files);
    for (gpointer digest; g_hash_table_iter_next(&files, &digest, NULL);)
        retention_use_blob(database, header->project, digest, ledger->key);
    ledger_publish(ledger, coordinator->owner->name, header);
    submission->run = message_copy(ledger->run);
    log_info("Run accepted", "run", header->run_id, "project", header->project, NULL);
    if (coordinator_leads(coordinator, NULL)) {
        live_runs_add(coordinator, ledger->key);
        live_runs_load_some(coordinator);
    }
    return TRUE;
}

/* Returns: whether there are more. */
static gboolean store_some_jobs(Database *database, Submission *submission)
{
    gint64 key = submission->ledger->key;
    guint end_test = submission->stored_tests + PART_TESTS;
    for (gsize size = 0; submission->stored_jobs < submission->jobs->len;) {
        if (submission->stored_tests >= end_test || size >= PART_BYTES)
            return TRUE;
        guint index = submission->stored_jobs++;
        const PbJob *job = submission->jobs->pdata[index];
        jobs_add(database, submission->header->project, key, index, submission->stored_tests, job,
                 submission->outlooks[index]);
        if (submission->sealed->pdata[index] != NULL)
            seal_save(database, key, index, submission->sealed->pdata[index]);
        submission->stored_tests += job->n_tests;
        size += protobuf_c_message_get_packed_size(&job->base);
    }
    return FALSE;
}

/* Each part is a task of its own, so that other runs' jobs keep flowing. */
static gboolean store_part(Coordinator *coordinator, gpointer data, GError **error)
{
    Submission *submission = data;
    Database *database = coordinator->database;
    if (submission->ledger == NULL)
        submission->ledger =
            ledger_create(database, store_reserve_run_key(coordinator->store, database),
                          submission->header, submission->jobs);
    else if (!retention_unstage_run(database, submission->ledger->key))
        return fail(error, QA_ERROR_UNAVAILABLE, "the coordinator took too long to store the run");
    Ledger *ledger = submission->ledger;
    gboolean more =
        store_some_jobs(database, submission) ||
        (submission->carry.earlier_key != 0 && ledger_carry_some(ledger, &submission->carry));
    ledger_save(ledger);
    if (!more)
        return publish(coordinator, submission, error);
    retention_stage_run(database, ledger->key);
    return TRUE;
}

static gboolean accept_run(Submission *submission, GError **error)
{
    Visit *visit = submission->visit;
    if (!check_store(visit->database, submission, error))
        return FALSE;
    if (submission->run != NULL)
        return TRUE;
    if (!has_room_for(submission, error))
        return FALSE;
    submission->outlooks =
        jobs_foresee(visit->database, submission->header->project, submission->jobs);
    while (submission->run == NULL)
        if (!database_check(visit->database, error) ||
            !visit_commit(visit, store_part, submission, error))
            return FALSE;
    return TRUE;
}

gboolean submission_finish(Submission *submission, GError **error)
{
    Visit *visit = submission->visit;
    guint promised = submission->header->job_count;
    if (submission->jobs->len == 0)
        return fail(error, QA_ERROR_INVALID, "the run has no tests");
    if (promised != 0 && promised != submission->jobs->len)
        return fail(error, QA_ERROR_INVALID, "%u of %u jobs arrived", submission->jobs->len,
                    promised);
    if (!accept_run(submission, error))
        return FALSE;
    if (visit->coordinator->public_url != NULL)
        set_textf(&submission->run->link, "%s/runs/%s", visit->coordinator->public_url,
                  submission->run->id);
    return visit_reply(visit, submission->run, error);
}
