/* A seeded fleet in which nodes crash, freeze and drain, reports come late or twice, and the
 * coordinator restarts. It keeps its own books, and checks every decision against them. */
#include "coordinator/scheduler/scheduler.h"

#define EVENT_COUNT 1000000
#define TICK_MS 250
#define NODE_COUNT 12
#define RUN_COUNT 10
/* These always have more urgent runs ahead of them. */
#define HUMBLE_RUN_COUNT 2
#define MAX_JOBS 40
#define LOCK_COUNT 3
#define MAX_SESSIONS 4
#define LONGEST_WAIT_MS (STARVATION_MS + 120000)

typedef struct {
    PbHello *hello;
    ScheduledNode *scheduled; /* NULL while the scheduler does not know it. */
    guint life;               /* Changes with each crash. */
    guint busy;
    gboolean crashed, draining;
    gint64 silent_until_ms;
} Node;

typedef struct {
    PbPlacement *placement;
    ScheduledJob *scheduled;
    JobProgress saved;
    Node *holder;
    int lock;
    guint verdicts;
    gboolean passed;
} Job;

typedef struct {
    PbRunHeader *header; /* NULL if the place is empty. */
    ScheduledRun *scheduled;
    guint serial, job_count, running;
    gboolean cancelled, alone;
    gint64 served_ms;
    Job jobs[MAX_JOBS];
} Run;

typedef struct {
    gint64 due_ms;
    Node *node;
    Run *run;
    Job *job;
    guint life, run_serial, attempt;
    AttemptEnd end;
} Report;

static struct {
    GRand *random;
    Scheduler *scheduler;
    gint64 now_ms;
    Node nodes[NODE_COUNT];
    Run runs[RUN_COUNT];
    GSequence *reports;
    guint locks[LOCK_COUNT], sessions;
    guint events, submitted, finished, refused, lost, restarts, rescued;
} world;

static int roll(int sides)
{
    return g_rand_int_range(world.random, 0, sides);
}

static int compare_reports(gconstpointer a, gconstpointer b, G_GNUC_UNUSED gpointer data)
{
    return (int)CLAMP(((const Report *)a)->due_ms - ((const Report *)b)->due_ms, -1, 1);
}

static void post(Report report, gint64 delay_ms)
{
    report.due_ms = world.now_ms + delay_ms;
    g_sequence_insert_sorted(world.reports, g_memdup2(&report, sizeof report), compare_reports,
                             NULL);
}

static void book(Run *run, Job *job, int change)
{
    job->holder->busy += change;
    run->running += change;
    run->alone = change > 0 && job->placement->alone;
    run->served_ms = world.now_ms;
    world.sessions += job->placement->max_sessions > 0 ? change : 0;
    if (job->lock >= 0)
        world.locks[job->lock] += change;
}

static void check_assignment(Run *run, Job *job, Node *node)
{
    g_assert_true(job->holder == NULL && job->verdicts == 0 && !run->cancelled && !run->alone);
    g_assert_false(node->draining);
    g_assert_true(job->placement->n_capabilities <= node->hello->n_capabilities);
    g_assert_true(!job->placement->alone || run->running == 0);
    g_assert_true(job->placement->n_after == 0 || run->jobs[job->placement->after[0]].passed);
    world.rescued += world.now_ms - run->served_ms >= STARVATION_MS;
    job->holder = node;
    book(run, job, +1);
    g_assert_cmpuint(node->busy, <=, node->hello->slots);
    g_assert_true(run->header->workers == 0 || run->running <= run->header->workers);
    g_assert_true(job->lock < 0 || world.locks[job->lock] == 1);
    g_assert_cmpuint(world.sessions, <=, MAX_SESSIONS);
}

static void start_job(Run *run, Job *job, Node *node)
{
    static const AttemptEnd mishaps[] = {ATTEMPT_FAILED, ATTEMPT_BROKE_DOWN,
                                         ATTEMPT_FAILED_TO_START, ATTEMPT_HANDED_BACK,
                                         ATTEMPT_NOT_BEGUN};
    check_assignment(run, job, node);
    Report report = {0,
                     node,
                     run,
                     job,
                     node->life,
                     run->serial,
                     job->scheduled->progress.attempt,
                     roll(12) == 0 ? mishaps[roll(G_N_ELEMENTS(mishaps))] : ATTEMPT_PASSED};
    post(report, roll(50) == 0 ? roll(20000) : roll(2000));
    if (roll(8) == 0)
        post(report, roll(30000));
}

static void finish_run(Run *run)
{
    for (guint i = 0; i < run->job_count; i++) {
        g_assert_cmpuint(run->jobs[i].verdicts, ==, 1);
        message_free(run->jobs[i].placement);
    }
    scheduler_remove_run(world.scheduler, run->scheduled);
    message_free(run->header);
    *run = (Run){NULL};
    world.finished++;
}

static void carry_out_decisions(void)
{
    for (Decision decision; scheduler_next_decision(world.scheduler, &decision);) {
        if (decision.kind == DECISION_ASSIGN)
            start_job(decision.run->data, decision.job->data, decision.job->node->data);
        else if (decision.kind == DECISION_ABANDON)
            ((Job *)decision.job->data)->verdicts++;
        else if (decision.kind == DECISION_CANCEL)
            g_assert_nonnull(((Job *)decision.job->data)->holder);
        else if (decision.kind == DECISION_FINISH_RUN)
            finish_run(decision.run->data);
    }
}

static void end_attempt(ScheduledJob *scheduled, AttemptEnd end)
{
    Job *job = scheduled->data;
    guint failures = scheduled->progress.failures;
    book(scheduled->run->data, job, -1);
    job->holder = NULL;
    job->passed = end == ATTEMPT_PASSED;
    job->verdicts += scheduler_end_attempt(world.scheduler, scheduled, end);
    g_assert_true(end < ATTEMPT_LOST || scheduled->progress.failures == failures);
}

static void schedule_run(Run *run)
{
    run->scheduled = scheduler_add_run(world.scheduler, run->header);
    run->scheduled->data = run;
    run->served_ms = world.now_ms;
    for (Job *job = run->jobs; job < run->jobs + run->job_count; job++) {
        job->scheduled = scheduler_add_job(world.scheduler, run->scheduled, job->placement,
                                           (Outlook){roll(5), roll(4) == 0}, job->saved,
                                           job->holder ? job->holder->scheduled : NULL);
        job->scheduled->data = job;
    }
    while (!scheduler_start_run(world.scheduler, run->scheduled, 3))
        ;
    if (run->cancelled)
        scheduler_cancel_run(world.scheduler, run->scheduled);
}

static void invent_job(Job *job, guint index)
{
    PbPlacement *placement = job->placement = pb_placement_new();
    job->saved.retries = roll(3);
    job->lock = roll(15) == 0 ? roll(LOCK_COUNT) : -1;
    placement->alone = roll(100) == 0;
    placement->max_sessions = job->lock < 0 && roll(10) == 0 ? MAX_SESSIONS : 0;
    if (job->lock >= 0)
        APPEND(placement, locks, g_strdup_printf("lock-%d", job->lock));
    if (roll(5) == 0)
        APPEND(placement, capabilities, g_strdup("browser:firefox"));
    if (index > 0 && roll(20) == 0)
        APPEND(placement, after, roll(index));
}

static void submit(Run *run)
{
    run->header = pb_run_header_new();
    run->header->priority = run - world.runs < HUMBLE_RUN_COUNT ? -1 : roll(2);
    run->header->workers = roll(10) == 0 ? 1 + roll(4) : 0;
    run->header->bail = roll(10) == 0;
    run->header->no_requeue = roll(10) == 0;
    run->serial = ++world.submitted;
    run->job_count = 1 + roll(MAX_JOBS);
    for (guint i = 0; i < run->job_count; i++)
        invent_job(&run->jobs[i], i);
    schedule_run(run);
    world.events++;
}

static void add_node(Node *node)
{
    node->scheduled = scheduler_add_node(world.scheduler);
    node->scheduled->data = node;
}

/* Only what the store keeps survives. */
static void restart_coordinator(void)
{
    for (Run *run = world.runs; run < world.runs + RUN_COUNT; run++)
        for (guint i = 0; i < run->job_count; i++)
            run->jobs[i].saved = run->jobs[i].scheduled->progress;
    scheduler_free(world.scheduler);
    world.scheduler = scheduler_new(world.now_ms);
    for (Node *node = world.nodes; node < world.nodes + NODE_COUNT; node++) {
        add_node(node);
        node->silent_until_ms = MAX(node->silent_until_ms, world.now_ms + roll(3000));
    }
    for (Run *run = world.runs; run < world.runs + RUN_COUNT; run++)
        if (run->header != NULL)
            schedule_run(run);
    world.restarts++;
}

static void cause_trouble(void)
{
    Node *node = &world.nodes[roll(NODE_COUNT)];
    Run *run = &world.runs[roll(RUN_COUNT)];
    int kind = roll(100);
    if (kind < 20) {
        node->crashed = TRUE;
        node->life++;
    } else if (kind < 60) {
        node->silent_until_ms = world.now_ms + roll(2 * LEASE_TTL_MS);
    } else if (kind < 75 && node->scheduled != NULL) {
        scheduler_disconnect_node(world.scheduler, node->scheduled);
    } else if (kind < 90 && node->scheduled != NULL) {
        node->draining = roll(8) == 0;
        scheduler_drain_node(world.scheduler, node->scheduled, node->draining);
    } else if (kind < 99 && run->header != NULL && run->header->priority >= 0) {
        run->cancelled = TRUE;
        scheduler_cancel_run(world.scheduler, run->scheduled);
    } else if (kind == 99) {
        restart_coordinator();
    }
    world.events++;
}

static gboolean is_silent(const Node *node)
{
    return node->crashed || world.now_ms < node->silent_until_ms;
}

static void send_heartbeat(Node *node)
{
    /* A crashed node is replaced once the scheduler has given up on it. */
    node->crashed &= node->scheduled != NULL;
    if (is_silent(node))
        return;
    if (node->scheduled == NULL)
        add_node(node);
    if (!node->scheduled->connected) {
        scheduler_connect_node(world.scheduler, node->scheduled, node->hello);
        scheduler_drain_node(world.scheduler, node->scheduled, node->draining);
    }
    scheduler_hear_node(world.scheduler, node->scheduled);
}

static void deliver(const Report *report)
{
    Node *node = report->node;
    if (report->life != node->life || node->crashed)
        return;
    if (is_silent(node)) {
        post(*report, node->silent_until_ms - world.now_ms);
        return;
    }
    world.events++;
    if (report->run->serial == report->run_serial &&
        scheduler_job_is_held(report->job->scheduled, node->scheduled, report->attempt))
        end_attempt(report->job->scheduled, report->end);
    else
        world.refused++;
}

static void pass_time(void)
{
    g_autoptr(GPtrArray) expired = scheduler_tick(world.scheduler, world.now_ms += TICK_MS);
    for (guint i = 0; i < expired->len; i++) {
        ScheduledNode *node = expired->pdata[i];
        for (; node->jobs->len > 0; world.lost++)
            end_attempt(node->jobs->pdata[0], ATTEMPT_LOST);
        carry_out_decisions();
        ((Node *)node->data)->scheduled = NULL;
        scheduler_remove_node(world.scheduler, node);
    }
    for (Node *node = world.nodes; node < world.nodes + NODE_COUNT; node++)
        send_heartbeat(node);
    carry_out_decisions();

    for (GSequenceIter *first; !g_sequence_is_empty(world.reports);) {
        Report report = *(Report *)g_sequence_get(first = g_sequence_get_begin_iter(world.reports));
        if (report.due_ms > world.now_ms)
            break;
        g_sequence_remove(first);
        deliver(&report);
        carry_out_decisions();
    }
    for (Run *run = world.runs; run < world.runs + RUN_COUNT; run++)
        if (run->header != NULL)
            g_assert_cmpint(world.now_ms - run->served_ms, <, LONGEST_WAIT_MS);
}

static void test_simulation(void)
{
    const char *seed = g_getenv("SEED");
    world.random = g_rand_new_with_seed(seed != NULL ? g_ascii_strtoull(seed, NULL, 10) : 1);
    world.scheduler = scheduler_new(0);
    world.reports = g_sequence_new(g_free);
    for (guint i = 0; i < NODE_COUNT; i++) {
        PbHello *hello = world.nodes[i].hello = pb_hello_new();
        hello->slots = 1 + i % 3;
        if (i % 3 != 0)
            APPEND(hello, capabilities, g_strdup("browser:firefox"));
    }

    while (world.events < EVENT_COUNT || world.finished < world.submitted) {
        for (Run *run = world.runs; run < world.runs + RUN_COUNT; run++)
            if (run->header == NULL && world.events < EVENT_COUNT)
                submit(run);
        carry_out_decisions();
        if (roll(20) == 0)
            cause_trouble();
        carry_out_decisions();
        pass_time();
    }
    g_test_message("%u runs, %u lost leases, %u refused reports, %u restarts, %u rescued",
                   world.finished, world.lost, world.refused, world.restarts, world.rescued);
    g_assert_true(world.lost > 0 && world.refused > 0 && world.restarts > 0 && world.rescued > 0);

    for (guint i = 0; i < NODE_COUNT; i++)
        message_free(world.nodes[i].hello);
    g_sequence_free(world.reports);
    scheduler_free(world.scheduler);
    g_rand_free(world.random);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/scheduler/simulation", test_simulation);
    return g_test_run();
}
