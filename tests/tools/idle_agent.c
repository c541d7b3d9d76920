/* An agent with the real link and no browser, for tests that need thousands of jobs.
 *   idle-agent COORDINATOR NAME SLOTS DIARY
 * A job's first attempt takes as many milliseconds as its test's context says, and a later one at
 * most a moment. Its start, and each step of one that has a lock, is a line in the diary. */
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "agent/node/link.h"
#include "common/clock.h"
#include "common/names.h"

#define STEP_MS 200

static const char *name;
static int diary;

static void note(const Holding *holding, const char *what)
{
    const PbLease *lease = holding->assignment->lease;
    const PbPlacement *placement = holding->assignment->job->placement;
    g_autofree char *line = g_strdup_printf(
        "%" G_GINT64_FORMAT " %s %s %s/%u %u %s\n", wall_clock_ms(), name, what, lease->run_id,
        lease->job_index, lease->attempt, placement->n_locks > 0 ? placement->locks[0] : "-");
    g_assert_cmpint(write(diary, line, strlen(line)), >, 0);
}

static void report(Holding *holding, PbEvent__KindCase kind, gpointer payload)
{
    PbEvent event = PB_EVENT__INIT;
    event.kind_case = kind;
    event.test_started = payload;
    holding_report(holding, &event);
}

/* As the runner does, it reports each step and then sees whether it may go on. */
static PbOutcome take_steps(Holding *holding, gint64 duration_ms)
{
    PbStepStarted step = PB_STEP_STARTED__INIT;
    do {
        report(holding, PB_EVENT__KIND_STEP_STARTED, &step);
        if (g_cancellable_is_cancelled(holding->cancellable))
            return PB_OUTCOME_CANCELLED;
        if (step.index++ == 0 || holding->assignment->job->placement->n_locks > 0)
            note(holding, step.index == 1 ? "starts" : "acts");
        g_usleep(MIN(duration_ms, STEP_MS) * 1000);
    } while ((duration_ms -= STEP_MS) > 0);
    return PB_OUTCOME_PASSED;
}

static gpointer run_slot(gpointer link)
{
    for (Holding *holding; (holding = link_take_job(link)) != NULL; holding_release(holding)) {
        const PbTest *test = holding->assignment->job->tests[0];
        gint64 duration_ms = g_ascii_strtoll(test->context, NULL, 10);
        report(holding, PB_EVENT__KIND_TEST_STARTED, test->info);
        PbTestResult result = PB_TEST_RESULT__INIT;
        result.info = test->info;
        result.outcome = take_steps(holding, holding->assignment->lease->attempt == 1
                                                 ? duration_ms
                                                 : MIN(duration_ms, 2 * STEP_MS));
        PbAttemptFinished finished = PB_ATTEMPT_FINISHED__INIT;
        finished.results = (PbTestResult *[]){&result};
        finished.n_results = 1;
        report(holding, PB_EVENT__KIND_ATTEMPT_FINISHED, &finished);
    }
    return NULL;
}

int main(int argc, char **argv)
{
    if (argc != 5 || (diary = open(argv[4], O_WRONLY | O_APPEND | O_CREAT, 0600)) < 0)
        return 2;
    name = argv[2];
    g_autoptr(PbHello) hello = pb_hello_new();
    hello->protocol_version = PROTOCOL_VERSION;
    hello->node_id = random_name("n_");
    hello->slots = g_ascii_strtoull(argv[3], NULL, 10);
    set_text(&hello->name, name);
    APPEND(hello, capabilities, g_strdup("browser:chromium"));
    Link *link = link_start(&(RpcEndpoint){argv[1]}, hello);
    for (guint i = 0; i < hello->slots; i++)
        g_thread_unref(g_thread_new("slot", run_slot, link));
    GError *refusal = NULL;
    while (link_is_welcome(link, &refusal))
        g_usleep(STEP_MS * 1000);
    g_printerr("Error: %s\n", refusal->message);
    _exit(1);
}
