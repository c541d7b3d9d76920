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
    set_text(&info->row, value_text_at(test, "row.key", ""));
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
    test->update_baselines = planner->options->update_baselines;
    plan_variables(planner, planned, document, test);
    planner->definitions->test = test;
    plan_steps(planner, planned, test, document, suite);
    planner->definitions->test = NULL;

    const Value *locks = value_at(settings, "use.locks");
    for (guint i = 0; i < value_count(locks); i++)
        APPEND_ONCE(job->placement, locks, value_item(locks, i)->text);
    job->placement->alone |= !value_as_bool(value_at(document, "use.parallel"),
                                            value_as_bool(value_at(suite, "use.parallel"), TRUE));

    APPEND(job, tests, test);
    g_ptr_array_add(planned->settings, settings);
    g_ptr_array_add(planned->test_keys,
                    g_strjoin(" › ", planned->place.file,
                              *test->info->id != '\0' ? test->info->id : test->info->name,
                              *test->info->row != '\0' ? test->info->row : NULL, NULL));
    test->cache = plan_cache(planner, test->info,
                             planned->test_keys->pdata[planned->test_keys->len - 1], settings);
}
