/* Which tests the command line selects, of those in the selected files. */
#include "cli/plan/planner.h"

static gboolean is_listed(char **list, const char *text)
{
    return list != NULL && g_strv_contains((const char *const *)list, text);
}

gboolean plan_excludes(const PlanOptions *options, const Value *tags)
{
    for (guint i = 0; i < value_count(tags); i++)
        if (is_listed(options->excluded_tags, value_item(tags, i)->text))
            return TRUE;
    return FALSE;
}

static gboolean selects_test(const PlanOptions *options, const PbTestInfo *info, const char *key)
{
    gboolean tagged = options->tags == NULL;
    for (gsize i = 0; i < info->n_tags; i++)
        tagged |= is_listed(options->tags, info->tags[i]);
    return tagged &&
           (options->test_keys == NULL || g_hash_table_contains(options->test_keys, key)) &&
           (options->grep == NULL || g_regex_match(options->grep, info->name, 0, NULL) ||
            (*info->suite_name != '\0' && g_regex_match(options->grep, info->suite_name, 0, NULL)));
}

/* A member needs those before it, so one that is selected brings its whole suite. */
gboolean plan_selects(const PlanOptions *options, const PlannedJob *planned)
{
    const PbJob *job = planned->job;
    if (options->platform != NULL && !g_str_equal(options->platform, job->target->platform))
        return FALSE;
    for (gsize i = 0; i < job->n_tests; i++)
        if (selects_test(options, job->tests[i]->info, planned->test_keys->pdata[i]))
            return TRUE;
    return FALSE;
}
