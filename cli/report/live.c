/* The event stream: a prefix and one line of JSON for each event, as it happens. */
#include "cli/report/reporter.h"
#include "cli/report/terminal.h"
#include "coordinator/results/run_report.h"

typedef struct {
    Reporter reporter;
    json_int_t sequence;
} Live;

/* Takes @payload. */
static void emit(Reporter *reporter, const char *type, json_t *payload)
{
    g_autoptr(json_t) event = json_pack("{sI ss so}", "seq", ++((Live *)reporter)->sequence, "type",
                                        type, "payload", payload);
    g_autofree char *line = json_dumps(event, JSON_COMPACT | JSON_ENSURE_ASCII);
    say(STYLE_PLAIN, "AGENT_QA_EVENT:%s\n", line);
}

/* The stream's readers know neither "flaky" nor "error". */
static const char *word_for(PbOutcome outcome)
{
    return outcome == PB_OUTCOME_FLAKY   ? "passed"
           : outcome == PB_OUTCOME_ERROR ? "failed"
                                         : enum_word(&pb_outcome__descriptor, outcome);
}

static const char *or_null(const char *text)
{
    return *text != '\0' ? text : NULL;
}

static const char *message_of(const PbFailure *failure)
{
    return failure != NULL ? failure->message : NULL;
}

static const char *cache_status(const PbStepResult *step)
{
    const char *status = "disabled";
    for (gsize i = 0; i < step->n_clauses; i++) {
        if (step->clauses[i]->tier == PB_TIER_MODEL)
            return "miss";
        if (step->clauses[i]->tier == PB_TIER_CACHE)
            status = "hit";
    }
    return status;
}

static json_t *describe_step(int index, const PbStepResult *step)
{
    return json_pack("{si si ss sI ss* ss}", "testIndex", index, "stepIndex", (int)step->index,
                     "status",
                     outcome_is_failure(step->outcome) ? "failed" : word_for(step->outcome),
                     "durationMs", (json_int_t)step->duration_ms, "error",
                     message_of(step->failure), "cacheStatus", cache_status(step));
}

static json_t *describe_hook(int index, const PbHookResult *hook)
{
    json_t *payload = json_pack("{si ss ss ss}", "testIndex", index, "hookId", hook->id, "hookName",
                                hook->name, "phase", hook->phase);
    if (hook->outcome == PB_OUTCOME_UNSPECIFIED)
        return payload;
    json_t *variables = json_object();
    for (gsize i = 0; i < hook->n_variables; i++)
        json_object_set_new(variables, hook->variables[i]->name,
                            json_string(hook->variables[i]->value));
    json_object_update_new(payload,
                           json_pack("{ss sI ss ss so ss*}", "status", word_for(hook->outcome),
                                     "durationMs", (json_int_t)hook->duration_ms, "stdout",
                                     hook->standard_output, "stderr", hook->standard_error,
                                     "variables", variables, "error", or_null(hook->error)));
    return payload;
}

static void emit_test_started(Reporter *reporter, int index, const PbTestReport *test)
{
    const PbTestInfo *info = test->result->info;
    if (test->n_tries < 2) {
        emit(reporter, "testStarted",
             json_pack("{si ss ss ss* ss*}", "testIndex", index, "name", info->name, "filePath",
                       info->file, "suiteId", or_null(info->suite_id), "suiteName",
                       or_null(info->suite_name)));
        return;
    }
    const PbTestResult *before = test->tries[test->n_tries - 2]->result;
    const char *reason = before == NULL            ? NULL
                         : before->failure != NULL ? message_of(before->failure)
                                                   : "Its suite started over.";
    emit(reporter, "testRetryScheduled",
         json_pack("{ss si si si ss}", "testId", info->id, "testIndex", index, "attempt",
                   (int)test->n_tries, "maxAttempts", (int)MAX(info->retries + 1, test->n_tries),
                   "reason", reason != NULL ? reason : "Its agent was lost."));
}

static void live_event(Reporter *reporter, const RunView *view, const PbEvent *event)
{
    int index = (int)event->test_index;
    if (event->test_index >= view->report->n_tests)
        return;
    switch (event->kind_case) {
    case PB_EVENT__KIND_RUN_STARTED:
        emit(reporter, "runStarted",
             json_pack("{ss si}", "runId", event->run_started->id, "memberTestCount",
                       (int)event->run_started->test_count));
        break;
    case PB_EVENT__KIND_NOTICE:
        emit(reporter, "log",
             json_pack("{ss ss}", "level", "warn", "message", event->notice->text));
        break;
    case PB_EVENT__KIND_REMOTE_UPDATE: {
        g_autofree char *line = remote_update_line(event->remote_update);
        emit(reporter, "log", json_pack("{ss ss}", "level", "info", "message", line));
        break;
    }
    case PB_EVENT__KIND_TEST_STARTED:
        emit_test_started(reporter, index, view->report->tests[index]);
        break;
    case PB_EVENT__KIND_STEP_STARTED:
        emit(reporter, "stepStarted",
             json_pack("{si si ss}", "testIndex", index, "stepIndex",
                       (int)event->step_started->index, "stepText", event->step_started->text));
        break;
    case PB_EVENT__KIND_STEP_FINISHED:
        emit(reporter, "stepFinalized", describe_step(index, event->step_finished));
        break;
    case PB_EVENT__KIND_HOOK_STARTED:
        emit(reporter, "hookStarted", describe_hook(index, event->hook_started));
        break;
    case PB_EVENT__KIND_HOOK_FINISHED:
        emit(reporter, "hookFinished", describe_hook(index, event->hook_finished));
        break;
    case PB_EVENT__KIND_VERDICT:
        emit(reporter, "testFinished",
             json_pack("{si ss sb sI ss*}", "testIndex", index, "outcome",
                       word_for(event->verdict->outcome), "flaky",
                       event->verdict->outcome == PB_OUTCOME_FLAKY, "durationMs",
                       (json_int_t)event->verdict->duration_ms, "failureSummary",
                       message_of(event->verdict->failure)));
        break;
    default:
        break;
    }
}

static gboolean live_finish(Reporter *reporter, const RunView *view, G_GNUC_UNUSED GError **error)
{
    PbOutcome outcome = view->report->run->outcome;
    const char *verdict = view->report->run->finished_ms != 0 ? word_for(outcome) : "cancelled";
    emit(reporter, "verdict", json_pack("{ss}", "verdict", verdict));
    emit(reporter, "runFinished", json_pack("{ss}", "aggregateVerdict", verdict));
    return TRUE;
}

Reporter *live_reporter_new(void)
{
    static const ReporterOps ops = {.event = live_event, .finish = live_finish};
    return g_memdup2(&(Live){{&ops}}, sizeof(Live));
}
