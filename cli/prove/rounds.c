#include "cli/prove/rounds.h"

#include "cli/capacity.h"
#include "cli/client/follow.h"
#include "cli/interrupt.h"
#include "cli/report/terminal.h"
#include "common/files.h"
#include "coordinator/results/run_report.h"
#include "coordinator/results/unpacking.h"
#include "proto/blob_client.h"

#define ORPHAN_TIMEOUT_MS (2 * 60 * 1000)

struct Rounds {
    const Plan *plan;
    char *folder; /* For a store that is thrown away, and failures' pictures. */
    Connection *connection;
    GHashTable *screens;
};

typedef struct {
    Reporter reporter;
    const char *doing;
    PbRunReport **report;
} Collector;

Rounds *rounds_open(const Workspace *workspace, Plan *plan, GError **error)
{
    g_autoptr(Rounds) rounds = g_new0(Rounds, 1);
    rounds->plan = plan;
    rounds->screens = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, message_free);
    rounds->folder = make_temporary_folder("agent-qa-proof-XXXXXX", error);
    guint workers = plan->request->header->workers;
    if (rounds->folder != NULL)
        rounds->connection = connection_open_apart(workspace->root, rounds->folder,
                                                   workers > 0 ? workers : default_slots(), error);
    return rounds->connection != NULL && plan_upload_files(plan, rounds->connection->channel,
                                                           rounds->connection->project, error)
               ? g_steal_pointer(&rounds)
               : NULL;
}

void rounds_close(Rounds *rounds)
{
    g_clear_pointer(&rounds->connection, connection_close);
    if (rounds->folder != NULL)
        remove_temporary_folder(rounds->folder);
    g_hash_table_unref(rounds->screens);
    g_free(rounds->folder);
    g_free(rounds);
}

Go *go_new(const PbJob *job)
{
    Go go = {message_copy(job), g_ptr_array_new_with_free_func(message_free)};
    if (go.job->auth_state != NULL)
        go.job->auth_state->capture = FALSE;
    for (gsize i = 0; i < job->n_tests; i++) {
        PbTest *test = go.job->tests[i];
        test->retries = test->info->retries = 0;
        test->info->quarantined = test->update_baselines = FALSE;
        message_free(test->evidence);
        test->evidence = pb_evidence_new();
        test->evidence->tracing = PB_TRACING_OFF;
        test->evidence->omit_console = TRUE;
    }
    return g_memdup2(&go, sizeof go);
}

void go_free(gpointer data)
{
    Go *go = data;
    if (go == NULL)
        return;
    message_free(go->job);
    g_ptr_array_unref(go->tests);
    g_free(go);
}

const PbTry *go_try(const Go *go, guint test)
{
    static const PbTry none = PB_TRY__INIT;
    const PbTry *try = test < go->tests->len ? test_report_last_try(go->tests->pdata[test]) : NULL;
    return try != NULL ?
    try:
        &none;
}

const PbStepResult *go_step(const Go *go, guint test, guint step)
{
    const PbTry *try = go_try(go, test);
    return step < try->n_steps && try->steps[step]->index == step ? try->steps[step] : NULL;
}

gboolean go_passed(const Go *go, guint test)
{
    return test < go->tests->len &&
           outcome_is_pass(((PbTestReport *)go->tests->pdata[test])->result->outcome);
}

/* Takes @job, whose Placement.after is in terms of the plan. @places has where each of the plan's
 * jobs is in @request, from 1. Returns: where @job is, from 0. */
static guint add_job(const Plan *plan, PbSubmitRequest *request, PbJob *job, guint *places)
{
    for (gsize i = 0; i < job->placement->n_after; i++) {
        guint needed = job->placement->after[i];
        if (places[needed] == 0)
            places[needed] =
                1 + add_job(plan, request, message_copy(plan->request->jobs[needed]), places);
        job->placement->after[i] = places[needed] - 1;
    }
    APPEND(request, jobs, job);
    return request->n_jobs - 1;
}

static void tell(G_GNUC_UNUSED Reporter *reporter, G_GNUC_UNUSED const RunView *view,
                 const PbEvent *event)
{
    if (event->kind_case == PB_EVENT__KIND_NOTICE && event->attempt == 0)
        warn("%s", event->notice->text);
}

static void show_progress(Reporter *reporter, const RunView *view)
{
    const PbRun *run = view->report->run;
    g_autofree char *status =
        g_strdup_printf("%s: %u of %u", ((Collector *)reporter)->doing,
                        run->passed + run->failed + run->skipped, run->test_count);
    show_status(status);
}

static gboolean collect(Reporter *reporter, const RunView *view, G_GNUC_UNUSED GError **error)
{
    *((Collector *)reporter)->report = message_copy(view->report);
    return TRUE;
}

static PbRunReport *submit(Rounds *rounds, PbSubmitRequest *request, const char *doing,
                           GError **error)
{
    static const ReporterOps ops = {tell, show_progress, collect};
    PbRunHeader *header = request->header = message_copy(rounds->plan->request->header);
    header->orphan_timeout_ms = rounds->connection->coordinator == NULL ? ORPHAN_TIMEOUT_MS : 0;
    APPEND(header, attributes, pair_new("excluded-from-outcomes", "true"));
    APPEND(header, attributes, pair_new("proof", doing));
    g_autoptr(PbRun) run = connection_submit(rounds->connection, request, error);
    if (run == NULL)
        return NULL;
    g_autoptr(PbRunReport) report = NULL;
    Collector collector = {{&ops}, doing, &report};
    g_autoptr(GPtrArray) reporters = g_ptr_array_new();
    g_ptr_array_add(reporters, &collector);
    follow_run(rounds->connection, run, rounds->folder, reporters, error);
    if (*error == NULL && (interrupt_requested() || report->run->outcome == PB_OUTCOME_CANCELLED))
        fail(error, QA_ERROR_CANCELLED, "the proof was stopped before its end");
    return *error == NULL ? g_steal_pointer(&report) : NULL;
}

gboolean rounds_run(Rounds *rounds, const GPtrArray *goes, const char *doing, GError **error)
{
    if (goes->len == 0)
        return TRUE;
    g_autoptr(PbSubmitRequest) request = pb_submit_request_new();
    g_autofree guint *places = g_new0(guint, rounds->plan->jobs->len);
    g_autofree guint *own = g_new(guint, goes->len);
    for (guint i = 0; i < goes->len; i++)
        own[i] = add_job(rounds->plan, request, message_copy(((Go *)goes->pdata[i])->job), places);
    g_autoptr(PbRunReport) report = submit(rounds, request, doing, error);
    for (guint job = 0, test = 0, i = 0; report != NULL && i < goes->len; job++) {
        Go *go = job == own[i] ? goes->pdata[i++] : NULL;
        for (gsize j = 0; j < request->jobs[job]->n_tests && test < report->n_tests; j++, test++)
            if (go != NULL)
                g_ptr_array_add(go->tests, g_steal_pointer(&report->tests[test]));
    }
    return report != NULL;
}

const PbScreen *rounds_screen(Rounds *rounds, const char *digest)
{
    g_autoptr(GError) ignored = NULL;
    if (*digest != '\0' && !g_hash_table_contains(rounds->screens, digest))
        g_hash_table_insert(rounds->screens, g_strdup(digest),
                            screen_download(rounds->connection, digest, &ignored));
    return g_hash_table_lookup(rounds->screens, digest);
}

void rounds_forget_screens(Rounds *rounds)
{
    g_hash_table_remove_all(rounds->screens);
}

json_t *rounds_trace(Rounds *rounds, const PbTry *try)
{
    g_autoptr(GError) ignored = NULL;
    g_autoptr(GBytes) blob = *try->trace != '\0'
                                 ? blob_get_bytes(rounds->connection->channel,
                                                  rounds->connection->project, try->trace, &ignored)
                                 : NULL;
    return blob != NULL ? unpack_trace(blob, &ignored) : NULL;
}
