/* Puts one load on a coordinator, and prints what it measured as JSON. run.py drives it.
 *   fleet-load ADDRESS AGENTS SLOTS [AUTHORITY.pem] <durations
 * Each line of input is one test: [@LOCK] MILLISECONDS [WHY IT FAILS].
 * They are submitted as one run when the input ends, and followed to their verdicts unless
 * there are no agents. */
#include <stdio.h>
#include <unistd.h>

#include "common/clock.h"
#include "tests/bench/fleet/agents.h"

#define STEP_COUNT 6
#define JOBS_PER_MESSAGE 500
/* Real IDs do not arrive in order. */
#define SCATTER 2654435761U
#define TIMEOUT_MS 60000

static gpointer expect(RpcCall *call)
{
    GError *error = NULL;
    gpointer message = rpc_call_expect(call, deadline_in_ms(TIMEOUT_MS), &error);
    if (message == NULL) {
        g_printerr("Error: %s\n", error->message);
        _exit(1);
    }
    return message;
}

static PbJob *make_job(gsize index, const char *line)
{
    gsize lock_length = *line == '@' ? strcspn(line, " ") : 0;
    PbTest *test = pb_test_new();
    test->info = pb_test_info_new();
    set_textf(&test->info->id, "t_%08x", (guint)index * SCATTER);
    set_textf(&test->info->name, "A shopper pays for order %zu", index);
    set_textf(&test->info->file, "tests/checkout/order-%zu.yaml", index);
    set_text(&test->context, line + lock_length + (lock_length > 0));
    for (guint i = 0; i < STEP_COUNT; i++) {
        APPEND(test, steps, pb_step_new());
        set_textf(&test->steps[i]->text, "Click \"Continue\" in section %u of the order form", i);
    }
    PbJob *job = pb_job_new();
    APPEND(job, tests, test);
    job->target = pb_target_new();
    job->placement = pb_placement_new();
    APPEND(job->placement, capabilities, g_strdup("browser:chromium"));
    if (lock_length > 0)
        APPEND(job->placement, locks, g_strndup(line + 1, lock_length - 1));
    return job;
}

static PbRun *submit(RpcChannel *channel, const PbSubmitRequest *plan)
{
    g_autoptr(RpcCall) call = rpc_call_start(channel, &runs_submit);
    PbSubmitRequest part = *plan;
    for (gsize sent = 0; sent < plan->n_jobs; sent += part.n_jobs, part.header = NULL) {
        part.jobs = plan->jobs + sent;
        part.n_jobs = MIN(plan->n_jobs - sent, JOBS_PER_MESSAGE);
        rpc_call_wait_sent(call, deadline_in_ms(TIMEOUT_MS));
        rpc_call_send(call, &part);
    }
    rpc_call_finish(call, NULL);
    return expect(call);
}

static void follow(RpcChannel *channel, const PbRun *run, json_t *figures)
{
    PbRunName name = PB_RUN_NAME__INIT;
    name.run_id = run->id;
    PbWatchRequest request = PB_WATCH_REQUEST__INIT;
    request.run = &name;
    g_autoptr(RpcCall) call = rpc_call_start(channel, &runs_watch);
    rpc_call_send(call, &request);
    json_int_t passed = 0, step_events = 0;
    for (gboolean finished = FALSE; !finished;) {
        g_autoptr(PbEvents) batch = expect(call);
        for (gsize i = 0; i < batch->n_events; i++) {
            PbEvent__KindCase kind = batch->events[i]->kind_case;
            finished |= kind == PB_EVENT__KIND_RUN_FINISHED;
            step_events +=
                kind == PB_EVENT__KIND_STEP_STARTED || kind == PB_EVENT__KIND_STEP_FINISHED;
            passed += kind == PB_EVENT__KIND_VERDICT &&
                      batch->events[i]->verdict->outcome == PB_OUTCOME_PASSED;
        }
    }
    json_object_set_new(figures, "passed", json_integer(passed));
    json_object_set_new(figures, "step_events", json_integer(step_events));
}

static void note_seconds(json_t *figures, const char *name, gint64 microseconds)
{
    json_object_set_new(figures, name, json_real((double)microseconds / G_USEC_PER_SEC));
}

static void measure(const RpcEndpoint *endpoint, const PbSubmitRequest *plan, gboolean has_agents)
{
    g_autoptr(RpcChannel) channel = rpc_channel_new(endpoint);
    g_autoptr(json_t) figures = json_object();
    gint64 started_us = g_get_monotonic_time();
    g_autoptr(PbRun) run = submit(channel, plan);
    json_object_set_new(figures, "run", json_string(run->id));
    note_seconds(figures, "accepted_s", g_get_monotonic_time() - started_us);
    if (has_agents) {
        follow(channel, run, figures);
        note_seconds(figures, "total_s", g_get_monotonic_time() - started_us);
        const GArray *handovers = agents_handovers();
        if (handovers->len > 0) {
            note_seconds(figures, "p50_s", g_array_index(handovers, gint64, handovers->len / 2));
            note_seconds(figures, "worst_s", g_array_index(handovers, gint64, handovers->len - 1));
            note_seconds(figures, "p99_s",
                         g_array_index(handovers, gint64, handovers->len * 99 / 100));
        }
    }
    json_dumpf(figures, stdout, 0);
}

int main(int argc, char **argv)
{
    RpcTls tls = {NULL};
    if (argc < 4 ||
        (argc > 4 && !g_file_get_contents(argv[4], (char **)&tls.authority, NULL, NULL)))
        return 2;
    const RpcEndpoint endpoint = {argv[1], argc > 4 ? &tls : NULL};
    guint agent_count = g_ascii_strtoull(argv[2], NULL, 10);
    agents_start(&endpoint, agent_count, g_ascii_strtoull(argv[3], NULL, 10));
    puts("connected");
    fflush(stdout);

    g_autoptr(PbSubmitRequest) plan = pb_submit_request_new();
    plan->header = pb_run_header_new();
    for (char line[32]; fgets(line, sizeof line, stdin) != NULL;)
        APPEND(plan, jobs, make_job(plan->n_jobs, line));
    if (plan->n_jobs > 0)
        measure(&endpoint, plan, agent_count > 0);
    fflush(stdout);
    /* The agents' threads are still at work. */
    _exit(0);
}
