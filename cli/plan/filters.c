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

static gboolean is_found(const GPtrArray *greps, const char *name)
{
    for (guint i = 0; i < greps->len; i++)
        if (g_regex_match(greps->pdata[i], name, 0, NULL))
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
           (options->greps == NULL || is_found(options->greps, info->name) ||
            (*info->suite_name != '\0' && is_found(options->greps, info->suite_name)));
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

static gboolean has_tag(const GPtrArray *jobs, const char *tag)
{
    for (guint i = 0; i < jobs->len; i++) {
        const PbJob *job = ((PlannedJob *)jobs->pdata[i])->job;
        for (gsize j = 0; j < job->n_tests; j++)
            if (texts_contain(job->tests[j]->info->tags, job->tests[j]->info->n_tags, tag))
                return TRUE;
    }
    return FALSE;
}

void plan_check_tags(Planner *planner, const GPtrArray *jobs)
{
    for (char **tag = planner->options->tags; tag != NULL && *tag != NULL; tag++) {
        if (**tag == '\0' || has_tag(jobs, *tag) ||
            g_hash_table_contains(planner_survey(planner)->tags, *tag))
            continue;
        g_autoptr(GList) sorted =
            g_list_sort(g_hash_table_get_keys(planner->survey->tags), (GCompareFunc)strcmp);
        g_autoptr(GPtrArray) known = g_ptr_array_new();
        for (const GList *link = sorted; link != NULL; link = link->next)
            g_ptr_array_add(known, link->data);
        g_autofree char *advice = suggest_name(*tag, known);
        problems_add(planner->problems, (Place){"--tag"}, "no test or suite has the tag \"%s\".%s",
                     *tag, advice);
    }
}
