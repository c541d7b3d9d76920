#include "tests/bench/fleet/agents.h"

#include "common/clock.h"
#include "common/names.h"

#define HEARTBEAT_MS 1500
#define CONNECTING_AT_ONCE 100

typedef struct {
    RpcCall *call;
    gboolean answered;
    gint64 freed_us; /* 0 unless a slot waits for its next job. */
} Node;

/* A job's end, or else a heartbeat. */
typedef struct {
    gint64 due_us;
    Node *node;
    PbAssignment *assignment;
} Timer;

static GMutex lock;
static GCond timers_changed, node_answered;
static GSequence *timers;
static GArray *handovers;
static guint answered;

static int compare_times(gconstpointer a, gconstpointer b, G_GNUC_UNUSED gpointer data)
{
    return (int)CLAMP(*(const gint64 *)a - *(const gint64 *)b, -1, 1);
}

/* With the lock held. */
static void set_timer(Node *node, PbAssignment *assignment, gint64 delay_ms)
{
    Timer timer = {deadline_in_ms(delay_ms), node, assignment};
    if (g_sequence_iter_is_begin(
            g_sequence_insert_sorted(timers, g_memdup2(&timer, sizeof timer), compare_times, NULL)))
        g_cond_signal(&timers_changed);
}

static gint64 duration_of(const PbAssignment *assignment)
{
    return g_ascii_strtoll(assignment->job->tests[0]->context, NULL, 10);
}

/* One message for each event, as the real agent sends them. */
static void send_event(Node *node, PbReport *report, PbEvent__KindCase kind, gpointer payload)
{
    PbEvent event = PB_EVENT__INIT;
    event.kind_case = kind;
    event.test_started = payload;
    report->event = &event;
    report->number++;
    PbNodeMessage message = PB_NODE_MESSAGE__INIT;
    message.reports = &report;
    message.n_reports = 1;
    rpc_call_send(node->call, &message);
    report->event = NULL;
}

static void report_job(Node *node, const PbAssignment *assignment)
{
    const PbTest *test = assignment->job->tests[0];
    PbReport report = PB_REPORT__INIT;
    report.lease = assignment->lease;
    send_event(node, &report, PB_EVENT__KIND_TEST_STARTED, test->info);
    for (guint i = 0; i < test->n_steps; i++) {
        PbStepStarted started = PB_STEP_STARTED__INIT;
        PbStepResult step = PB_STEP_RESULT__INIT;
        started.index = step.index = i;
        started.text = step.text = test->steps[i]->text;
        step.outcome = PB_OUTCOME_PASSED;
        send_event(node, &report, PB_EVENT__KIND_STEP_STARTED, &started);
        send_event(node, &report, PB_EVENT__KIND_STEP_FINISHED, &step);
    }
    PbTestResult result = PB_TEST_RESULT__INIT;
    result.info = test->info;
    result.outcome = PB_OUTCOME_PASSED;
    result.duration_ms = duration_of(assignment);
    PbFailure failure = PB_FAILURE__INIT;
    failure.cause = PB_CAUSE_CHECK;
    if ((failure.message = strchr(test->context, ' ')) != NULL) {
        result.outcome = PB_OUTCOME_FAILED;
        result.failure = &failure;
    }
    send_event(node, &report, PB_EVENT__KIND_TEST_FINISHED, &result);
    PbAttemptFinished finished = PB_ATTEMPT_FINISHED__INIT;
    finished.results = (PbTestResult *[]){&result};
    finished.n_results = 1;
    send_event(node, &report, PB_EVENT__KIND_ATTEMPT_FINISHED, &finished);
}

static Timer next_timer(void)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    for (;;) {
        GSequenceIter *first = g_sequence_get_begin_iter(timers);
        Timer timer = g_sequence_iter_is_end(first) ? (Timer){deadline_in_ms(HEARTBEAT_MS)}
                                                    : *(Timer *)g_sequence_get(first);
        if (!deadline_passed(timer.due_us)) {
            g_cond_wait_until(&timers_changed, &lock, timer.due_us);
            continue;
        }
        g_sequence_remove(first);
        if (timer.assignment != NULL)
            timer.node->freed_us = g_get_monotonic_time();
        else
            set_timer(timer.node, NULL, HEARTBEAT_MS);
        return timer;
    }
}

static gpointer keep_time(G_GNUC_UNUSED gpointer data)
{
    const PbNodeMessage heartbeat = PB_NODE_MESSAGE__INIT;
    for (;;) {
        Timer timer = next_timer();
        if (timer.assignment != NULL)
            report_job(timer.node, timer.assignment);
        else
            rpc_call_send(timer.node->call, &heartbeat);
        message_free(timer.assignment);
    }
    return NULL;
}

static void on_mail(gpointer data)
{
    Node *node = data;
    g_autoptr(PbCoordinatorMessage) mail = rpc_call_receive(node->call, 0, NULL);
    if (mail == NULL || mail->n_lost > 0) {
        g_printerr("Error: an agent lost its connection or a lease.\n");
        _exit(1);
    }
    g_mutex_lock(&lock);
    if (!node->answered) {
        node->answered = TRUE;
        answered++;
        g_cond_signal(&node_answered);
    }
    for (gsize i = 0; i < mail->n_assignments; i++) {
        gint64 waited_us = g_get_monotonic_time() - node->freed_us;
        if (node->freed_us != 0)
            g_array_append_val(handovers, waited_us);
        node->freed_us = 0;
        PbAssignment *assignment = g_steal_pointer(&mail->assignments[i]);
        set_timer(node, assignment, duration_of(assignment));
    }
    g_mutex_unlock(&lock);
    rpc_call_listen(node->call, on_mail, node);
}

static void wait_for_answers(guint count)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    while (answered < count)
        g_cond_wait(&node_answered, &lock);
}

void agents_start(const RpcEndpoint *endpoint, guint count, guint slots)
{
    timers = g_sequence_new(g_free);
    handovers = g_array_new(FALSE, FALSE, sizeof(gint64));
    g_thread_unref(g_thread_new("timers", keep_time, NULL));
    for (guint i = 0; i < count; i++) {
        wait_for_answers(MAX(i, CONNECTING_AT_ONCE) - CONNECTING_AT_ONCE);
        g_autoptr(PbNodeMessage) message = pb_node_message_new();
        PbHello *hello = message->hello = pb_hello_new();
        hello->protocol_version = PROTOCOL_VERSION;
        hello->slots = slots;
        hello->node_id = random_name("n_");
        set_textf(&hello->name, "load-%u", i);
        APPEND(hello, capabilities, g_strdup("browser:chromium"));

        Node *node = g_new0(Node, 1);
        node->call = rpc_call_start(rpc_channel_new(endpoint), &nodes_connect);
        rpc_call_send(node->call, message);
        rpc_call_listen(node->call, on_mail, node);
        g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
        set_timer(node, NULL, g_random_int_range(0, HEARTBEAT_MS));
    }
    wait_for_answers(count);
}

GArray *agents_handovers(void)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    g_array_sort_with_data(handovers, compare_times, NULL);
    return handovers;
}
