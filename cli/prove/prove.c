/* Each round is one run of many jobs: as they are; again, keeping their Screens; with each fault;
 * with none, to see that those left no harm; and with the steps that might catch a fault. */
#include "cli/prove/prove.h"

#include "cli/command.h"
#include "cli/prove/catching.h"
#include "cli/prove/faults.h"
#include "cli/prove/judging.h"
#include "common/clock.h"
#include "common/names.h"

/* One of the plan's jobs. */
typedef struct {
    Go *first, *sound, *control; /* The last two are NULL if none of its tests gets that far. */
    GPtrArray *proofs;           /* Borrowed: a PbTestProof for each test. */
    GPtrArray *subjects;
    gboolean is_brief;
} Case;

static void subject_free(gpointer subject)
{
    g_ptr_array_unref(((Subject *)subject)->trials);
    g_free(subject);
}

static void case_free(gpointer data)
{
    Case *job = data;
    g_ptr_array_unref(job->subjects);
    g_ptr_array_unref(job->proofs);
    go_free(job->first);
    go_free(job->sound);
    go_free(job->control);
    g_free(job);
}

static Case *case_new(const PbJob *job, gboolean is_brief, PbProof *proof)
{
    Case own = {go_new(job), .proofs = g_ptr_array_new(),
                .subjects = g_ptr_array_new_with_free_func(subject_free), .is_brief = is_brief};
    for (gsize i = 0; i < job->n_tests; i++) {
        PbTestProof *test = pb_test_proof_new();
        test->info = message_copy(job->tests[i]->info);
        APPEND(proof, tests, test);
        g_ptr_array_add(own.proofs, test);
    }
    return g_memdup2(&own, sizeof own);
}

/* Gives each test that did not pass its outcome. Returns: whether any is left to be proved. */
static gboolean drop_failures(const Case *job, const Go *go, const char *reason)
{
    gboolean all_pass = TRUE, any_left = FALSE;
    for (guint i = 0; i < go->tests->len; i++)
        all_pass &= go_passed(go, i) || *go->job->tests[i]->skip_reason != '\0';
    for (guint i = 0; i < go->tests->len; i++) {
        PbTestProof *proof = job->proofs->pdata[i];
        const PbTestResult *result = ((PbTestReport *)go->tests->pdata[i])->result;
        const char *message = result->failure != NULL ? result->failure->message : "";
        gboolean has_failed =
            outcome_is_failure(result->outcome) && result->outcome != PB_OUTCOME_ERROR;
        proof->duration_ms += result->duration_ms;
        if (all_pass && go_passed(go, i)) {
            any_left = TRUE;
            continue;
        }
        set_text(&proof->outcome, *go->job->tests[i]->skip_reason != '\0' ? "skipped"
                                  : result->outcome != PB_OUTCOME_ERROR   ? "failing"
                                                                          : "unjudged");
        set_textf(&proof->reason, "%s%s", has_failed ? reason : "",
                  go_passed(go, i) ? "Another test of its suite fails." : message);
    }
    return any_left;
}

static guint first_own_step(const PbTest *test)
{
    guint first = 0;
    while (first < test->n_steps && (test->steps[first]->phase == PB_PHASE_SUITE_SETUP ||
                                     test->steps[first]->phase == PB_PHASE_SETUP))
        first++;
    return first;
}

static guint end_of_own_steps(const PbTest *test)
{
    guint end = first_own_step(test);
    while (end < test->n_steps && test->steps[end]->phase == PB_PHASE_UNSPECIFIED)
        end++;
    return end;
}

/* Sets @ends_on_form if its last page came in answer to a write, so that a reload would repeat it.
 */
static gboolean has_writes(const PbTry *try, guint end, gboolean *ends_on_form)
{
    gboolean writes = FALSE;
    for (gsize i = 0; i < try->n_logs; i++) {
        for (gsize j = 0; j < try->logs[i]->n_network; j++) {
            const PbNetworkEntry *entry = try->logs[i]->network[j];
            writes |= request_writes(entry);
            if (g_str_equal(entry->kind, "document") && try->logs[i]->step_index < (int)end)
                *ends_on_form = !g_str_equal(entry->method, "GET") && entry->status / 100 != 3;
        }
    }
    return writes;
}

static void prepare_sound_run(Case *job, Rounds *rounds)
{
    job->sound = go_new(job->first->job);
    PbJob *spec = job->sound->job;
    gboolean any_writes = FALSE;
    for (guint i = 0; i < spec->n_tests; i++) {
        PbTest *test = spec->tests[i];
        if (!go_passed(job->first, i))
            continue;
        Subject subject = {rounds,
                           job->sound,
                           i,
                           first_own_step(test),
                           end_of_own_steps(test),
                           .is_brief = job->is_brief,
                           .trials = g_ptr_array_new_with_free_func(trial_free),
                           .proof = job->proofs->pdata[i]};
        gboolean ends_on_form = FALSE;
        gboolean writes = has_writes(go_try(job->first, i), subject.end, &ends_on_form);
        /* A later member of its suite may need the page as it was. */
        subject.reloads = writes && !ends_on_form && i + 1 == spec->n_tests && !spec->pageless &&
                          spec->device == NULL;
        if (subject.reloads)
            test_insert_steps(test, subject.end, (const char *[]){RELOAD_STEP, NULL});
        test->fault = pb_fault_new();
        test->evidence->tracing = writes ? PB_TRACING_ON : PB_TRACING_OFF;
        any_writes |= writes;
        g_ptr_array_add(job->subjects, g_memdup2(&subject, sizeof subject));
    }
    /* Two runs of one test would see each other's records, and take that for noticing. */
    if (any_writes)
        APPEND(spec->placement, locks, random_name("proof-"));
}

static gboolean run_soundly(Rounds *rounds, const GPtrArray *cases, GError **error)
{
    g_autoptr(GPtrArray) goes = g_ptr_array_new();
    for (guint i = 0; i < cases->len; i++)
        g_ptr_array_add(goes, ((Case *)cases->pdata[i])->first);
    if (!rounds_run(rounds, goes, "Running the tests", error))
        return FALSE;
    g_ptr_array_set_size(goes, 0);
    for (guint i = 0; i < cases->len; i++) {
        Case *job = cases->pdata[i];
        if (!drop_failures(job, job->first, "It fails with no fault: "))
            continue;
        prepare_sound_run(job, rounds);
        g_ptr_array_add(goes, job->sound);
    }
    if (!rounds_run(rounds, goes, "Running them again", error))
        return FALSE;
    for (guint i = 0; i < cases->len; i++) {
        Case *job = cases->pdata[i];
        if (job->sound != NULL &&
            !drop_failures(job, job->sound, "It passed, but fails when it is run again: "))
            g_ptr_array_set_size(job->subjects, 0);
    }
    return TRUE;
}

static gboolean run_faults(Rounds *rounds, const GPtrArray *cases, GError **error)
{
    g_autoptr(GPtrArray) faulted = g_ptr_array_new(), controls = g_ptr_array_new();
    for (guint i = 0; i < cases->len; i++) {
        Case *job = cases->pdata[i];
        for (guint j = 0; j < job->subjects->len; j++) {
            Subject *subject = job->subjects->pdata[j];
            subject_plan_trials(subject);
            for (guint k = 0; k < subject->trials->len; k++) {
                const Trial *trial = subject->trials->pdata[k];
                if (trial->control != NULL)
                    g_ptr_array_add(faulted, trial->control);
                g_ptr_array_add(faulted, trial->go);
            }
        }
        if (job->subjects->len > 0)
            g_ptr_array_add(controls, job->control = subject_go(job->subjects->pdata[0], NULL));
        rounds_forget_screens(rounds);
    }
    return rounds_run(rounds, faulted, "Trying faults", error) &&
           rounds_run(rounds, controls, "Running them after the faults", error);
}

static gboolean judge(Rounds *rounds, const GPtrArray *cases, GError **error)
{
    g_autoptr(GPtrArray) catches = catches_new(), goes = g_ptr_array_new();
    for (guint i = 0; i < cases->len; i++) {
        const Case *job = cases->pdata[i];
        for (guint j = 0; j < job->subjects->len; j++) {
            subject_judge(job->subjects->pdata[j], job->control);
            catches_propose(job->subjects->pdata[j], catches, goes);
            rounds_forget_screens(rounds);
        }
    }
    if (!rounds_run(rounds, goes, "Trying steps that might catch them", error))
        return FALSE;
    catches_keep_verified(catches);
    return TRUE;
}

gboolean test_is_proved(const PbTestProof *test)
{
    return g_str_equal(test->outcome, "proved");
}

void proof_conclude(PbProof *proof)
{
    gboolean is_weak = FALSE, is_unjudged = FALSE;
    for (gsize i = 0; i < proof->n_tests; i++) {
        const char *outcome = proof->tests[i]->outcome;
        is_weak |= g_str_equal(outcome, "weak") || g_str_equal(outcome, "failing");
        is_unjudged |= g_str_equal(outcome, "unjudged");
    }
    set_text(&proof->outcome, is_unjudged ? "unjudged" : is_weak ? "weak" : "proved");
}

static PbProof *prove(const Workspace *workspace, const PlanOptions *options, gboolean is_brief,
                      GError **error)
{
    PlanOptions wanted = *options;
    wanted.every_secret = connection_endpoint().address == NULL;
    g_autoptr(Plan) plan = plan_build(workspace, &wanted, error);
    g_autoptr(Rounds) rounds = plan != NULL ? rounds_open(workspace, plan, error) : NULL;
    if (rounds == NULL)
        return NULL;
    g_autoptr(PbProof) proof = pb_proof_new();
    g_autoptr(GPtrArray) cases = g_ptr_array_new_with_free_func(case_free);
    for (gsize i = 0; i < plan->request->n_jobs; i++)
        g_ptr_array_add(cases, case_new(plan->request->jobs[i], is_brief, proof));
    if (!run_soundly(rounds, cases, error) || !run_faults(rounds, cases, error) ||
        !judge(rounds, cases, error))
        return NULL;
    proof->finished_ms = wall_clock_ms();
    proof_conclude(proof);
    return g_steal_pointer(&proof);
}

PbProof *prove_tests(const Workspace *workspace, const PlanOptions *options, GError **error)
{
    return prove(workspace, options, FALSE, error);
}

PbProof *prove_file(const char *file, GError **error)
{
    g_autoptr(Workspace) workspace = workspace_open_leniently(global_options.config_path, error);
    const PlanOptions options = {.patterns = (char *[]){(char *)file, NULL}};
    return workspace != NULL ? prove(workspace, &options, TRUE, error) : NULL;
}
