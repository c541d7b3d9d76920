#include "coordinator/scheduler/scaling.h"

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
    const char *lock, *device, *need;
    const gint64 *expected_ms;
    guint32 suspects; /* A bit for each job. */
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
    placement.capabilities = (char **)&plan.need;
    placement.n_capabilities = plan.need != NULL;
    placement.locks = (char **)&plan.lock;
    placement.n_locks = plan.lock != NULL;
    ScheduledRun *run = scheduler_add_run(scheduler, &header);
    for (guint i = 0; i < plan.jobs; i++)
        scheduler_add_job(
            scheduler, run, &placement,
            (Outlook){plan.expected_ms ? plan.expected_ms[i] : 0, i < 32 && plan.suspects >> i & 1},
            (JobProgress){.retries = plan.retries}, NULL);
    scheduler_start_run(scheduler, run, G_MAXUINT);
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

/* Plays a run out on @slots. Returns: the order in which its jobs started, and sets @took_ms. */
static const char *play(Plan plan, guint slots, gint64 *took_ms)
{
    reset();
    ScheduledNode *node = add_node(slots, "");
    add_run(plan);
    g_autoptr(GString) order = g_string_new(settle());
    g_autofree gint64 *ends_ms = g_new0(gint64, plan.jobs);
    for (*took_ms = 0; node->jobs->len > 0; g_string_append(order, settle())) {
        ScheduledJob *first = NULL;
        for (guint i = 0; i < node->jobs->len; i++) {
            ScheduledJob *job = node->jobs->pdata[i];
            if (ends_ms[job->index] == 0)
                ends_ms[job->index] = *took_ms + job->expected_ms;
            if (first == NULL || ends_ms[job->index] < ends_ms[first->index])
                first = job;
        }
        *took_ms = ends_ms[first->index];
        scheduler_end_attempt(scheduler, first, ATTEMPT_PASSED);
    }
    return g_intern_string(order->str);
}

static void test_suspects_first(void)
{
    static const struct {
        const char *name, *order;
        guint slots, workers, suspects;
        gint64 expected_ms[6];
    } cases[] = {
        {"one slot", "450123", 1, 0, 0x30, {600, 500, 400, 300, 200, 100}},
        {"tests of like length", "501234", 4, 0, 0x20, {100, 100, 100, 100, 100, 98}},
        {"the longest is not held up", "045123", 2, 0, 0x30, {900, 200, 200, 200, 100, 100}},
        {"one worker keeps the written order", "012345", 4, 1, 0x20, {1, 2, 3, 4, 5, 6}},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_test_message("%s", cases[i].name);
        Plan plan = {.jobs = 6,
                     .workers = cases[i].workers,
                     .expected_ms = cases[i].expected_ms,
                     .suspects = cases[i].suspects};
        g_assert_cmpstr(play(plan, cases[i].slots, &(gint64){0}), ==, cases[i].order);
    }
}

static void test_suspects_do_not_lengthen_a_run(void)
{
    g_autoptr(GRand) chance = g_rand_new_with_seed(1);
    for (int round = 0; round < 300; round++) {
        gint64 expected_ms[32], plain_ms, took_ms;
        for (gsize i = 0; i < G_N_ELEMENTS(expected_ms); i++)
            expected_ms[i] = g_rand_int_range(chance, 100, 1000 << g_rand_int_range(chance, 0, 5));
        Plan plan = {.jobs = G_N_ELEMENTS(expected_ms), .expected_ms = expected_ms};
        guint slots = g_rand_int_range(chance, 2, 20);
        play(plan, slots, &plain_ms);
        plan.suspects = g_rand_int(chance) << g_rand_int_range(chance, 0, 30);
        play(plan, slots, &took_ms);
        g_assert_cmpint(took_ms, <=, plain_ms * 102 / 100);
    }
}

static void test_a_lock_outlasts_the_lease(void)
{
    reset();
    add_node(2, "");
    ScheduledJob *locked = job_of(add_run((Plan){.jobs = 1, .lock = "account"}), 0);
    ScheduledJob *plain = job_of(add_run((Plan){.jobs = 1}), 0);
    settle();
    g_autoptr(GPtrArray) first = scheduler_tick(scheduler, LEASE_TTL_MS);
    g_assert_cmpuint(first->len, ==, 1);
    g_assert_true(scheduler_may_take_back(scheduler, plain));
    g_autoptr(GPtrArray) between = scheduler_tick(scheduler, LOCK_TTL_MS - 1);
    g_assert_cmpuint(between->len, ==, 0);
    g_assert_false(scheduler_may_take_back(scheduler, locked));
    g_autoptr(GPtrArray) last = scheduler_tick(scheduler, LOCK_TTL_MS);
    g_assert_cmpuint(last->len, ==, 1);
    g_assert_true(scheduler_may_take_back(scheduler, locked));
}

static const char *demands(GPtrArray *pools)
{
    scaling_count_demand(scheduler, pools);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < pools->len; i++)
        g_string_append_printf(text, "%s=%u ", ((ScaledPool *)pools->pdata[i])->name,
                               ((ScaledPool *)pools->pdata[i])->demand);
    return g_intern_string(g_strchomp(text->str));
}

static void test_demand_by_pool(void)
{
    reset();
    g_autoptr(GPtrArray) pools = scaling_read_pools((const char *[]){"gpu=10", "plain=10", NULL},
                                                    (const char *[]){"gpu:label=gpu", NULL}, NULL);
    add_run((Plan){.jobs = 9, .workers = 4});
    g_assert_cmpstr(demands(pools), ==, "plain=4 gpu=0");
    add_run((Plan){.jobs = 3, .need = "label:label=gpu"});
    add_run((Plan){.jobs = 50, .need = "label:nobody=has"});
    g_assert_cmpstr(demands(pools), ==, "plain=4 gpu=3");
    add_run((Plan){.jobs = 8});
    g_assert_cmpstr(demands(pools), ==, "plain=10 gpu=5");

    /* What a pool lacks is learnt from its first agent. */
    reset();
    add_run((Plan){.jobs = 5, .need = "browser:webkit"});
    g_assert_cmpstr(demands(pools), ==, "plain=5 gpu=0");
    g_autoptr(PbHello) hello = pb_hello_new();
    hello->slots = 1;
    APPEND(hello, labels, pair_new("pool", "plain"));
    ScheduledNode *node = scheduler_add_node(scheduler);
    scheduler_connect_node(scheduler, node, hello);
    g_assert_cmpstr(demands(pools), ==, "plain=0 gpu=5");
    scheduler_remove_node(scheduler, node);
    add_run((Plan){.jobs = 2, .need = "label:pool=plain"});
    g_assert_cmpstr(demands(pools), ==, "plain=2 gpu=5");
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
    g_test_add_func("/scheduler/suspects-first", test_suspects_first);
    g_test_add_func("/scheduler/suspects-do-not-lengthen-a-run",
                    test_suspects_do_not_lengthen_a_run);
    g_test_add_func("/scheduler/a-lock-outlasts-the-lease", test_a_lock_outlasts_the_lease);
    g_test_add_func("/scheduler/demand-by-pool", test_demand_by_pool);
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
