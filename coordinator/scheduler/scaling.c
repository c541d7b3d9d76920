#include "coordinator/scheduler/scaling.h"

#include "common/error.h"
#include "coordinator/scheduler/private.h"

static void pool_free(gpointer data)
{
    ScaledPool *pool = data;
    g_ptr_array_unref(pool->labels);
    g_strfreev(pool->offers);
    g_free(pool->project);
    g_free(pool->name);
    g_free(pool);
}

static ScaledPool *find_pool(const GPtrArray *pools, const char *name)
{
    for (guint i = 0; i < pools->len; i++)
        if (g_str_equal(((ScaledPool *)pools->pdata[i])->name, name))
            return pools->pdata[i];
    return NULL;
}

static gboolean add_pool(GPtrArray *pools, const char *text, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text, "=", 2);
    guint64 most = 0;
    if (!g_regex_match_simple("^[\\w.-]{1,63}=", text, G_REGEX_RAW, 0) || !g_str_is_ascii(text) ||
        !g_ascii_string_to_unsigned(parts[1], 10, 1, G_MAXINT32, &most, NULL))
        return fail(error, QA_ERROR_INVALID,
                    "--pool takes a name and the most slots that it may have, such as eu=40");
    if (find_pool(pools, parts[0]) != NULL)
        return fail(error, QA_ERROR_INVALID, "--pool names %s twice", parts[0]);
    ScaledPool *pool = g_new(ScaledPool, 1);
    *pool =
        (ScaledPool){g_strdup(parts[0]), most, g_ptr_array_new_null_terminated(1, g_free, TRUE)};
    g_ptr_array_add(pool->labels, g_strconcat("label:pool=", pool->name, NULL));
    g_ptr_array_add(pools, pool);
    return TRUE;
}

static gboolean add_label(const GPtrArray *pools, const char *text, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text, ":", 2);
    ScaledPool *pool = g_strv_length(parts) == 2 ? find_pool(pools, parts[0]) : NULL;
    if (pool == NULL || strchr(parts[1], '=') == NULL)
        return fail(error, QA_ERROR_INVALID,
                    "--pool-label takes the name of a --pool and a label, such as eu:region=west");
    g_ptr_array_add(pool->labels, g_strconcat("label:", parts[1], NULL));
    return TRUE;
}

static int fewest_labels_first(gconstpointer first, gconstpointer second)
{
    return (int)(*(ScaledPool **)first)->labels->len - (int)(*(ScaledPool **)second)->labels->len;
}

GPtrArray *scaling_read_pools(const char *const *pools, const char *const *labels, GError **error)
{
    g_autoptr(GPtrArray) read = g_ptr_array_new_with_free_func(pool_free);
    for (; pools != NULL && *pools != NULL; pools++)
        if (!add_pool(read, *pools, error))
            return NULL;
    for (; labels != NULL && *labels != NULL; labels++)
        if (!add_label(read, *labels, error))
            return NULL;
    g_ptr_array_sort(read, fewest_labels_first);
    return g_steal_pointer(&read);
}

static void look_at_agents(const Scheduler *scheduler, ScaledPool *pool)
{
    const ScheduledNode *newest = NULL;
    pool->demand = 0;
    GHashTableIter nodes;
    g_hash_table_iter_init(&nodes, scheduler->nodes);
    for (ScheduledNode *node; g_hash_table_iter_next(&nodes, NULL, (gpointer *)&node);) {
        if (node->offers == NULL ||
            !g_strv_contains((const char *const *)node->offers, pool->labels->pdata[0]))
            continue;
        pool->demand += node->jobs->len;
        if (newest == NULL || node->serial > newest->serial)
            newest = node;
    }
    pool->newest_serial = newest != NULL ? newest->serial : 0;
    if (newest != NULL) {
        g_strfreev(pool->offers);
        g_free(pool->project);
        pool->offers = g_strdupv(newest->offers);
        pool->project = g_strdup(newest->project);
    }
}

static gboolean has_labels_for(const ScaledPool *pool, const Pool *wanted)
{
    for (char **need = wanted->needs; *need != NULL; need++)
        if (g_str_has_prefix(*need, "label:") &&
            !g_strv_contains((const char *const *)pool->labels->pdata, *need))
            return FALSE;
    return TRUE;
}

/* Until one of its agents has been seen, only its labels are known. */
static gboolean can_run(const ScaledPool *pool, const Pool *wanted)
{
    if (pool->offers == NULL)
        return has_labels_for(pool, wanted);
    return (pool->project == NULL || g_str_equal(pool->project, wanted->project)) &&
           offers_meet(pool->offers, wanted->needs);
}

/* Returns: whether any pool can run them. */
static gboolean share_out(const GPtrArray *pools, const Pool *wanted, guint slots)
{
    ScaledPool *first = NULL;
    for (guint i = 0; i < pools->len; i++) {
        ScaledPool *pool = pools->pdata[i];
        if (!can_run(pool, wanted))
            continue;
        first = first != NULL ? first : pool;
        guint share = MIN(slots, pool->most_slots - MIN(pool->demand, pool->most_slots));
        pool->demand += share;
        slots -= share;
    }
    if (first != NULL)
        first->demand += slots;
    return first != NULL;
}

/* An empty pool's next agent may have what its last one lacked. */
static void ask_for_samples(const GPtrArray *pools, const Pool *wanted)
{
    for (guint i = 0; wanted->usable == 0 && i < pools->len; i++) {
        ScaledPool *pool = pools->pdata[i];
        if (pool->newest_serial == 0 && has_labels_for(pool, wanted))
            pool->demand = MAX(pool->demand, 1);
    }
}

void scaling_count_demand(const Scheduler *scheduler, GPtrArray *pools)
{
    for (guint i = 0; i < pools->len; i++)
        look_at_agents(scheduler, pools->pdata[i]);
    g_autoptr(GPtrArray) runs = scheduler_list_runs(scheduler);
    for (guint i = 0; pools->len > 0 && i < runs->len; i++) {
        const ScheduledRun *run = runs->pdata[i];
        guint allowed = run->workers - MIN(run->running, run->workers);
        for (guint j = 0; j < run->demands->len; j++) {
            const Demand *demand = run->demands->pdata[j];
            guint slots = demand_slots(demand);
            slots = MIN(slots, allowed);
            if (share_out(pools, demand->pool, slots))
                allowed -= slots;
            else if (slots > 0)
                ask_for_samples(pools, demand->pool);
        }
    }
}
