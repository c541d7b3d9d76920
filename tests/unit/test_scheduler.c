#include "coordinator/scheduler/scheduler.h"

static Scheduler *scheduler;
static gint64 now_ms;

static void reset(void)
{
    g_clear_pointer(&scheduler, scheduler_free);
    scheduler = scheduler_new(now_ms = 0);
}

static ScheduledNode *add_node(guint slots, const char *project)
{
    PbHello hello = PB_HELLO__INIT;
    hello.slots = slots;
    hello.project = (char *)project;
    ScheduledNode *node = scheduler_add_node(scheduler);
    scheduler_connect_node(scheduler, node, &hello);
    return node;
}

typedef struct {
    const char *project;
    guint jobs, workers, retries, max_sessions;
    int priority;
    const char *lock, *device;
    const gint64 *expected_ms;
} Plan;

static ScheduledRun *add_run(Plan plan)
{
    PbRunHeader header = PB_RUN_HEADER__INIT;
    header.project = (char *)(plan.project != NULL ? plan.project : "shop");
    header.workers = plan.workers;
    header.priority = plan.priority;
    PbPlacement placement = PB_PLACEMENT__INIT;
    placement.max_sessions = plan.max_sessions;
    placement.device = (char *)(plan.device != NULL ? plan.device : "");
    placement.locks = (char **)&plan.lock;
    placement.n_locks = plan.lock != NULL;
    ScheduledRun *run = scheduler_add_run(scheduler, &header);
    for (guint i = 0; i < plan.jobs; i++)
        scheduler_add_job(scheduler, run, &placement, plan.expected_ms ? plan.expected_ms[i] : 0,
                          (JobProgress){.retries = plan.retries}, NULL);
    scheduler_start_run(scheduler, run);
    return run;
}

/* Takes every decision. Returns: the indexes of the jobs assigned, as digits. */
static const char *settle(void)
{
    g_autoptr(GString) order = g_string_new(NULL);
    for (Decision decision; scheduler_next_decision(scheduler, &decision);)
        if (decision.kind == DECISION_ASSIGN)
            g_string_append_printf(order, "%u", decision.job->index);
    return g_intern_string(order->str);
}

static ScheduledJob *job_of(const ScheduledRun *run, guint index)
{
    return run->jobs->pdata[index];
}

static void end(ScheduledJob *job, AttemptEnd how)
{
    scheduler_end_attempt(scheduler, job, how);
    settle();
}

static void test_longest_first(void)
{
    static const gint64 expected_ms[] = {10, 300, 0, 20};
    reset();
    add_node(8, "");
    add_run((Plan){.jobs = 4, .expected_ms = expected_ms});
    g_assert_cmpstr(settle(), ==, "2130");
    add_run((Plan){.jobs = 4, .workers = 1, .expected_ms = expected_ms});
    g_assert_cmpstr(settle(), ==, "0");
}

static void test_shares(void)
{
    reset();
    add_node(6, "");
    ScheduledRun *huge = add_run((Plan){.jobs = 1000});
    settle();
    ScheduledRun *small = add_run((Plan){.jobs = 10});
    for (guint i = 0; i < 6; i++)
        end(job_of(huge, i), ATTEMPT_PASSED);
    g_assert_cmpuint(small->running, ==, 3);
    g_assert_cmpuint(huge->running, ==, 3);

    ScheduledRun *urgent = add_run((Plan){.jobs = 10, .workers = 2, .priority = 1});
    for (guint i = 0; i < 3; i++)
        end(job_of(small, i), ATTEMPT_PASSED);
    g_assert_cmpuint(urgent->running, ==, 2);
    g_assert_cmpuint(scheduler_demand(urgent), ==, 2);
    g_assert_cmpuint(scheduler_demand(huge), ==, 994);
}

static void test_a_device_serves_one_job(void)
{
    reset();
    add_node(4, "");
    add_node(4, "");
    ScheduledRun *pixels = add_run((Plan){.jobs = 5, .device = "device:android/pixel//"});
    g_assert_cmpstr(settle(), ==, "01");
    g_assert_true(job_of(pixels, 0)->node != job_of(pixels, 1)->node);
    g_assert_cmpstr(scheduler_explain_wait(scheduler, pixels), ==, "Waiting for a device.");
    add_run((Plan){.jobs = 5, .project = "other", .device = "device:android//14/"});
    g_assert_cmpstr(settle(), ==, "");
    add_run((Plan){.jobs = 5, .device = "device:android/galaxy//"});
    g_assert_cmpstr(settle(), ==, "01");
    add_run((Plan){.jobs = 5});
    g_assert_cmpstr(settle(), ==, "0123");
}

static void test_limits_span_the_runs_of_a_project(void)
{
    static const struct {
        Plan plan;
        guint running;
        const char *reason;
    } cases[] = {
        {{.jobs = 5, .lock = "account"}, 1, "Waiting for a lock."},
        {{.jobs = 5, .max_sessions = 3}, 3, "Waiting for a session (maxSessions)."},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        reset();
        add_node(10, "");
        add_node(10, "");
        Plan plan = cases[i].plan;
        ScheduledRun *first = add_run(plan), *second = add_run(plan);
        plan.project = "other";
        ScheduledRun *stranger = add_run(plan);
        settle();
        g_assert_cmpuint(first->running + second->running, ==, cases[i].running);
        g_assert_cmpuint(stranger->running, ==, cases[i].running);
        g_assert_cmpstr(scheduler_explain_wait(scheduler, second), ==, cases[i].reason);
    }
}

static void test_a_node_serves_only_its_project(void)
{
    reset();
    add_node(4, "bank");
    ScheduledRun *shop = add_run((Plan){.jobs = 1});
    ScheduledRun *bank = add_run((Plan){.project = "bank", .jobs = 1});
    settle();
    g_assert_cmpuint(shop->running, ==, 0);
    g_assert_cmpuint(bank->running, ==, 1);
}

static void test_a_retry_prefers_another_node(void)
{
    reset();
    ScheduledNode *nodes[] = {add_node(1, ""), add_node(1, "")};
    ScheduledRun *run = add_run((Plan){.jobs = 2, .retries = 2});
    settle();
    ScheduledJob *job = job_of(run, 0);
    ScheduledNode *first = job->node;
    end(job, ATTEMPT_FAILED);
    g_assert_null(job->node);
    end(job_of(run, 1), ATTEMPT_PASSED);
    g_assert_true(job->node != NULL && job->node != first);

    /* It does not wait long for one. */
    ScheduledNode *second = job->node;
    add_run((Plan){.jobs = 1});
    settle();
    end(job, ATTEMPT_FAILED);
    g_assert_null(job->node);
    g_ptr_array_unref(scheduler_tick(scheduler, now_ms += 5000));
    settle();
    g_assert_true(job->node == second && nodes[0]->connected && nodes[1]->connected);
}

static void test_a_job_that_kills_nodes_is_set_aside_alone(void)
{
    reset();
    ScheduledRun *run = add_run((Plan){.jobs = 2});
    ScheduledJob *killer = job_of(run, 0), *neighbour = job_of(run, 1);
    for (guint i = 0; i < MAX_LOSSES; i++) {
        ScheduledNode *node = add_node(2, "");
        settle();
        g_assert_true(killer->node == node);
        g_autoptr(GPtrArray) expired = scheduler_tick(scheduler, now_ms += LEASE_TTL_MS);
        g_assert_cmpuint(expired->len, ==, 1);
        while (node->jobs->len > 0)
            end(node->jobs->pdata[0], ATTEMPT_LOST);
        scheduler_remove_node(scheduler, node);
    }
    g_assert_cmpint(killer->progress.state, ==, JOB_NOT_PASSED);
    add_node(2, "");
    g_assert_cmpstr(settle(), ==, "1");
    g_assert_cmpuint(neighbour->progress.failures, ==, 0);
}

static void test_a_node_that_keeps_breaking_down_is_set_aside_for_a_while(void)
{
    reset();
    ScheduledNode *sound = add_node(1, ""), *broken = add_node(1, "");
    add_run((Plan){.jobs = 20});
    settle();
    for (guint i = 0; i < 3; i++) {
        end(sound->jobs->pdata[0], ATTEMPT_PASSED);
        end(broken->jobs->pdata[0], ATTEMPT_BROKE_DOWN);
    }
    g_assert_true(broken->set_aside && broken->jobs->len == 0);
    while (broken->set_aside) {
        g_ptr_array_unref(scheduler_tick(scheduler, now_ms += 1000));
        scheduler_hear_node(scheduler, broken);
    }
    g_assert_cmpint(now_ms, ==, 5 * 60 * 1000);
    g_assert_cmpstr(settle(), !=, "");
}

static void test_an_app_that_is_down_sets_no_node_aside(void)
{
    reset();
    ScheduledNode *nodes[] = {add_node(1, ""), add_node(1, "")};
    ScheduledRun *run = add_run((Plan){.jobs = 20});
    settle();
    end(job_of(run, 1), ATTEMPT_PASSED);
    for (guint i = 0; run->unfinished > 0; i = (i + 1) % 2)
        if (nodes[i]->jobs->len > 0)
            end(nodes[i]->jobs->pdata[0], ATTEMPT_FAILED_TO_START);
    g_assert_false(nodes[0]->set_aside || nodes[1]->set_aside);
    g_assert_cmpuint(job_of(run, 0)->progress.attempt, ==, 2);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/scheduler/device", test_a_device_serves_one_job);
    g_test_add_func("/scheduler/longest-first", test_longest_first);
    g_test_add_func("/scheduler/shares", test_shares);
    g_test_add_func("/scheduler/limits", test_limits_span_the_runs_of_a_project);
    g_test_add_func("/scheduler/projects", test_a_node_serves_only_its_project);
    g_test_add_func("/scheduler/retry", test_a_retry_prefers_another_node);
    g_test_add_func("/scheduler/killer", test_a_job_that_kills_nodes_is_set_aside_alone);
    g_test_add_func("/scheduler/broken-node",
                    test_a_node_that_keeps_breaking_down_is_set_aside_for_a_while);
    g_test_add_func("/scheduler/app-down", test_an_app_that_is_down_sets_no_node_aside);
    return g_test_run();
}
