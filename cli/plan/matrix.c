/* Runs each web job once for every engine that the command line names. */
#include "cli/plan/planner.h"

/* The first was checked with the other overrides. */
static void check_engines(Planner *planner)
{
    for (char **engine = planner->options->engines + 1; *engine != NULL; engine++) {
        PlanOptions alone = {0};
        plan_options_override(&alone, "--browser", "use.browser.name", VALUE_TEXT, *engine);
        g_autoptr(Value) given = alone.overrides;
        g_autoptr(Value) checked = keys_check_part(&test_file_keys, given, planner->problems);
    }
}

static void add_engine_to(char **name, const char *engine)
{
    if (**name != '\0')
        set_textf(name, "%s [%s]", *name, engine);
}

static void set_engine(PbJob *job, const char *engine)
{
    set_text(&job->browser->name, engine);
    for (gsize i = 0; i < job->placement->n_capabilities; i++)
        if (g_str_has_prefix(job->placement->capabilities[i], "browser:"))
            set_textf(&job->placement->capabilities[i], "browser:%s", engine);
    if (job->suite != NULL)
        add_engine_to(&job->suite->name, engine);
    for (gsize i = 0; i < job->n_tests; i++) {
        add_engine_to(&job->tests[i]->info->name, engine);
        add_engine_to(&job->tests[i]->info->suite_name, engine);
    }
}

GPtrArray *plan_matrix(Planner *planner, GPtrArray *jobs)
{
    char **engines = planner->options->engines;
    if (engines == NULL)
        return jobs;
    check_engines(planner);
    g_autoptr(GPtrArray) given = jobs;
    GPtrArray *cells = g_ptr_array_new_with_free_func(planned_job_free);
    /* Engine by engine, so that a slot seldom has to change its browser. */
    for (char **engine = engines; *engine != NULL; engine++) {
        for (guint i = 0; i < given->len; i++) {
            const PlannedJob *planned = given->pdata[i];
            gboolean web = g_str_equal(planned->job->target->platform, "web");
            if (!web && engine != engines)
                continue;
            PlannedJob *cell = planned_job_copy(planned);
            if (web)
                set_engine(cell->job, *engine);
            g_ptr_array_add(cells, cell);
        }
    }
    return cells;
}
