/* A test's document as a Test. */
#include "cli/plan/planner.h"
#include "cli/workspace/files/quarantine.h"
#include "cli/workspace/keys/registry.h"
#include "proto/limits.h"

Value *plan_settings(const Planner *planner, const Value *suite, const Value *test)
{
    const Value *const layers[] = {planner->workspace->config, suite, test, planner->overrides};
    static const char *const blocks[] = {"use", "meta"};
    Value *settings = value_new(VALUE_MAP, planner->workspace->config->place);
    for (gsize i = 0; i < G_N_ELEMENTS(blocks); i++) {
        Value *block = NULL;
        for (gsize j = 0; j < G_N_ELEMENTS(layers); j++) {
            g_autoptr(Value) below = block;
            block = value_merge(below, value_member(layers[j], blocks[i]));
        }
        if (block != NULL)
            value_put(settings, blocks[i], block);
    }
    return settings;
}

static PbCapture *plan_capture(Planner *planner, const Value *entry)
{
    static const struct {
        const char *method, *argument;
    } methods[] = {
        [PB_CAPTURE_METHOD_REGEX] = {"regex", "pattern"},
        [PB_CAPTURE_METHOD_SELECTOR] = {"selector", "selector"},
        [PB_CAPTURE_METHOD_AI] = {"ai", "description"},
    };
    PbCapture *capture = pb_capture_new();
    set_text(&capture->variable, value_text_at(entry, "variable", ""));
    for (gsize i = 1; i < G_N_ELEMENTS(methods); i++) {
        if (!g_str_equal(value_text_at(entry, "method", ""), methods[i].method))
            continue;
        capture->method = i;
        set_text(&capture->argument, value_text_at(entry, methods[i].argument, ""));
        if (*capture->argument == '\0' && !entry->flawed)
            problems_add(planner->problems, entry->place, "a capture by %s needs \"%s\". Add it",
                         methods[i].method, methods[i].argument);
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(GRegex) regex = capture->method == PB_CAPTURE_METHOD_REGEX
                                  ? g_regex_new(capture->argument, 0, 0, &error)
                                  : NULL;
    if (error != NULL)
        problems_add(planner->problems, value_at(entry, "pattern")->place, "%s", error->message);
    return capture;
}

static PbStep *plan_step(Planner *planner, PlannedJob *planned, const Value *item)
{
    PbStep *step = pb_step_new();
    g_autofree char *text = g_strdup(value_text_at(item, "step", item->text));
    set_text(&step->text, text != NULL ? g_strstrip(text) : "");
    step->line = item->place.line;
    step->timeout_ms = value_as_duration_ms(value_at(item, "timeout"), 0);
    step->retries = value_as_integer(value_at(item, "retries"), 0);
    step->max_attempts = value_as_integer(value_at(item, "maxAttempts"), 0);
    step->screenshot = value_as_bool(value_at(item, "screenshot"), FALSE);
    if (value_at(item, "capture") != NULL)
        step->capture = plan_capture(planner, value_at(item, "capture"));
    plan_need_for_step(planner, planned, step->text, item->place);
    return step;
}

PbLimits *plan_limits(const Value *settings)
{
    const Value *timeout = value_at(settings, "use.timeout");
    PbLimits *limits = pb_limits_new();
    limits->test_ms = value_as_duration_ms(value_at(settings, "meta.timeout"),
                                           value_as_duration_ms(value_at(timeout, "test"), 0));
    limits->step_ms = value_as_duration_ms(value_at(timeout, "step"), 0);
    limits->expect_ms = value_as_duration_ms(value_at(timeout, "expect"), 0);
    limits->wait_ms = value_as_duration_ms(value_at(timeout, "wait"), 0);
    limits->navigation_ms = value_as_duration_ms(value_at(timeout, "navigation"), 0);
    return limits;
}

static PbTestInfo *plan_info(const PbJob *job, const Value *test, const Value *suite)
{
    PbTestInfo *info = pb_test_info_new();
    set_text(&info->id, value_text_at(test, "test-id", ""));
    set_text(&info->name, value_text_at(test, "name", test->place.file));
    set_text(&info->file, test->place.file);
    set_text(&info->target, job->target->name);
    info->line = test->place.line;
    info->step_count = value_count(value_at(test, "steps"));
    if (suite != NULL) {
        set_text(&info->suite_id, job->suite->id);
        set_text(&info->suite_name, job->suite->name);
    }
    const Value *const lists[] = {value_at(suite, "tags"), value_at(test, "tags")};
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++)
        for (guint j = 0; j < value_count(lists[i]); j++)
            if (g_hash_table_add(seen, value_item(lists[i], j)->text))
                APPEND(info, tags, g_strdup(value_item(lists[i], j)->text));
    return info;
}

static void notice_shared_id(Planner *planner, const Value *id)
{
    const Value *first = id != NULL ? g_hash_table_lookup(planner->test_ids, id->text) : NULL;
    if (id != NULL && first == NULL)
        g_hash_table_insert(planner->test_ids, id->text, value_ref(id));
    else if (id != NULL &&
             (first->place.file != id->place.file || first->place.line != id->place.line))
        problems_notice(planner->problems, id->place,
                        "%s is also the ID of a test in %s, so they share one history. "
                        "`agent-qa ids generate test` makes another",
                        id->text, first->place.file);
}

/* A copy that kept the ID would be excused too, even where it is run without the original. */
static void refuse_shared_quarantine(Planner *planner, const Value *id)
{
    if (id == NULL || !quarantine_holds_id(planner->quarantine, id->text))
        return;
    const GPtrArray *uses = g_hash_table_lookup(planner_survey(planner)->ids, id->text);
    if (uses == NULL || uses->len < 2)
        return;
    const Value *first = uses->pdata[0], *second = uses->pdata[1];
    problems_add(planner->problems, second->place,
                 "%s is in quarantine, and is also the ID of the test at %s:%u. Give the copy its "
                 "own, from `agent-qa ids generate test`",
                 id->text, first->place.file, first->place.line);
}

void plan_add_test(Planner *planner, PlannedJob *planned, const Value *document, const Value *suite)
{
    PbJob *job = planned->job;
    Value *settings = plan_settings(planner, suite, document);
    registry_check_use(planner->workspace->config, value_at(document, "use"), planner->problems);
    notice_shared_id(planner, value_at(document, "test-id"));
    refuse_shared_quarantine(planner, value_at(document, "test-id"));

    PbTest *test = pb_test_new();
    test->info = plan_info(job, document, suite);
    test->model = plan_model(planner, job, settings);
    test->limits = plan_limits(settings);
    test->evidence = plan_evidence(planner, planned, settings);
    test->retries = value_as_integer(value_at(settings, "meta.retries"), 0);
    test->info->retries = test->retries;
    test->info->quarantined = quarantine_holds(planner->quarantine, test->info);
    set_text(&test->context, value_text_at(document, "context", ""));
    set_text(&test->skip_reason, value_text_at(suite, "skip", value_text_at(document, "skip", "")));
    test->setup = plan_need_hooks(planner, planned, value_at(document, "setup"), &test->n_setup);
    test->teardown =
        plan_need_hooks(planner, planned, value_at(document, "teardown"), &test->n_teardown);

    const Value *steps = value_at(document, "steps");
    if (value_count(steps) > MAX_STEPS)
        problems_add(planner->problems, steps->place, "a test has 1 to 2,000 steps, not %u",
                     value_count(steps));
    for (guint i = 0; i < MIN(value_count(steps), MAX_STEPS); i++)
        APPEND(test, steps, plan_step(planner, planned, value_item(steps, i)));

    const Value *locks = value_at(settings, "use.locks");
    for (guint i = 0; i < value_count(locks); i++)
        APPEND_ONCE(job->placement, locks, value_item(locks, i)->text);
    job->placement->alone |= !value_as_bool(value_at(document, "use.parallel"),
                                            value_as_bool(value_at(suite, "use.parallel"), TRUE));

    APPEND(job, tests, test);
    g_ptr_array_add(planned->settings, settings);
    g_ptr_array_add(planned->test_keys,
                    g_strjoin(" › ", planned->place.file,
                              *test->info->id != '\0' ? test->info->id : test->info->name, NULL));
    test->cache = plan_cache(planner, test->info,
                             planned->test_keys->pdata[planned->test_keys->len - 1], settings);
}
