#include "cli/mcp/digest.h"

#include "coordinator/results/run_report.h"

#define MAX_LISTED 10

static json_t *name_test(const PbTestReport *test, gsize index)
{
    const PbTestInfo *info = test->result->info;
    return json_pack("{sI ss* ss*}", "test", (json_int_t)index, "name", info ? info->name : NULL,
                     "file", info ? info->file : NULL);
}

static void put_text(json_t *object, const char *name, const char *text)
{
    if (*text != '\0')
        json_object_set_new(object, name, json_string(text));
}

static json_t *describe_failure(const PbTestReport *test, gsize index)
{
    json_t *json = name_test(test, index);
    const PbStepResult *step = test->result->failed_step;
    const PbFailure *failure = test->result->failure;
    put_text(json, "outcome", enum_word(&pb_outcome__descriptor, test->result->outcome));
    if (step != NULL)
        json_object_update_new(json, json_pack("{si si ss}", "step", step->index + 1, "line",
                                               step->line, "text", step->text));
    if (failure != NULL) {
        put_text(json, "message", failure->message);
        put_text(json, "expected", failure->expected);
        put_text(json, "found", failure->found);
        json_t *suggestions = json_array();
        for (gsize i = 0; i < failure->n_suggestions; i++)
            json_array_append_new(suggestions, json_string(failure->suggestions[i]));
        json_object_set_new(json, "suggestions", suggestions);
    }
    return json;
}

/* @causes maps a fingerprint to its group. */
static void add_failure(json_t *causes, const PbTestReport *test, gsize index)
{
    const PbAnalysis *analysis = test->result->analysis;
    json_t *group = json_object_get(causes, analysis->fingerprint);
    if (group == NULL && json_object_size(causes) == MAX_LISTED)
        return;
    if (group == NULL) {
        group = json_pack("{ss ss ss si s[]}", "class",
                          enum_word(&pb_blame__descriptor, analysis->blame), "cause",
                          analysis->cause, "nextStep", analysis->next_step, "count", 0, "tests");
        json_object_set_new(causes, analysis->fingerprint, group);
    }
    json_t *count = json_at(group, "count");
    json_integer_set(count, json_integer_value(count) + 1);
    if (json_integer_value(count) <= MAX_LISTED)
        json_array_append_new(json_at(group, "tests"), describe_failure(test, index));
}

json_t *digest_run(const PbRunReport *report)
{
    const PbRun *run = report->run;
    g_autoptr(json_t) causes = json_object();
    json_t *running = json_array(), *groups = json_array();
    for (gsize i = 0; i < report->n_tests; i++) {
        const PbTestReport *test = report->tests[i];
        const PbTry *try = test_report_last_try(test);
        if (test->result->analysis != NULL) {
            add_failure(causes, test, i);
        } else if (test->result->outcome == PB_OUTCOME_UNSPECIFIED && try != NULL &&
                   json_array_size(running) < MAX_LISTED) {
            json_t *entry = name_test(test, i);
            put_text(entry, "text", try->current_step != NULL ? try->current_step->text : "");
            json_array_append_new(running, entry);
        }
    }
    for (void *at = json_object_iter(causes); at; at = json_object_iter_next(causes, at))
        json_array_append(groups, json_object_iter_value(at));
    return json_pack("{ss ss si si si si si si so so}", "runId", run->id, "status",
                     run->finished_ms > 0 ? enum_word(&pb_outcome__descriptor, run->outcome)
                                          : "running",
                     "tests", run->test_count, "passed", run->passed, "failed", run->failed,
                     "skipped", run->skipped, "flaky", run->flaky, "quarantined", run->quarantined,
                     "running", running, "causes", groups);
}
