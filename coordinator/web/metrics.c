#include "coordinator/web/metrics.h"

#include "coordinator/scheduler/scaling.h"
#include "coordinator/state.h"

static void declare(GString *text, const char *name, const char *type, const char *help)
{
    g_string_append_printf(text, "# HELP agentqa_%s %s\n# TYPE agentqa_%s %s\n", name, help, name,
                           type);
}

static void sample(GString *text, const char *name, const char *label, const char *value,
                   guint64 number)
{
    g_string_append_printf(text, "agentqa_%s", name);
    if (label != NULL)
        g_string_append_printf(text, "{%s=\"%s\"}", label, value);
    g_string_append_printf(text, " %" G_GUINT64_FORMAT "\n", number);
}

static void gauge(GString *text, const char *name, const char *help, guint64 number)
{
    declare(text, name, "gauge", help);
    sample(text, name, NULL, NULL, number);
}

static void write_queue(const Coordinator *coordinator, GString *text)
{
    guint64 queued = 0, running = 0, demand = 0;
    g_autoptr(GPtrArray) runs = scheduler_list_runs(coordinator->scheduler);
    for (guint i = 0; i < runs->len; i++) {
        const ScheduledRun *run = runs->pdata[i];
        queued += run->unfinished - run->running;
        running += run->running;
        demand += scheduler_demand(run);
    }
    gauge(text, "unfinished_runs", "Runs with tests queued or running.", runs->len);
    gauge(text, "queued_jobs", "Jobs that wait for a slot.", queued);
    gauge(text, "running_jobs", "Jobs that hold a slot.", running);
    gauge(text, "demand_slots", "Slots in use, and those that queued jobs could use now.", demand);
}

static void write_pools(const Coordinator *coordinator, GString *text)
{
    scaling_count_demand(coordinator->scheduler, coordinator->pools);
    declare(text, "pool_demand_slots", "gauge", "The part of the demand that falls to a pool.");
    for (guint i = 0; i < coordinator->pools->len; i++) {
        const ScaledPool *pool = coordinator->pools->pdata[i];
        sample(text, "pool_demand_slots", "pool", pool->name, pool->demand);
    }
}

static void write_nodes(const Coordinator *coordinator, GString *text)
{
    guint64 by_state[PB_NODE_STATE_DISCONNECTED + 1] = {0}, slots = 0;
    GHashTableIter nodes;
    g_hash_table_iter_init(&nodes, coordinator->nodes);
    for (LiveNode *node; g_hash_table_iter_next(&nodes, NULL, (gpointer *)&node);) {
        PbNodeState state = scheduler_node_state(node->scheduled);
        by_state[state]++;
        slots += state == PB_NODE_STATE_READY ? node->scheduled->slots : 0;
    }
    gauge(text, "slots", "Slots on nodes that are ready.", slots);
    declare(text, "nodes", "gauge", "Nodes, by state.");
    for (int state = PB_NODE_STATE_READY; state <= PB_NODE_STATE_DISCONNECTED; state++)
        sample(text, "nodes", "state", enum_word(&pb_node_state__descriptor, state),
               by_state[state]);
}

static void write_counters(const Counters *counters, GString *text)
{
    declare(text, "verdicts_total", "counter", "Tests that ended, by outcome.");
    for (int outcome = PB_OUTCOME_PASSED; outcome <= PB_OUTCOME_ERROR; outcome++)
        sample(text, "verdicts_total", "outcome", enum_word(&pb_outcome__descriptor, outcome),
               counters->verdicts[outcome]);
    declare(text, "lost_leases_total", "counter", "Attempts that ended with their node lost.");
    sample(text, "lost_leases_total", NULL, NULL, counters->lost_leases);

    declare(text, "queue_wait_seconds", "histogram", "How long jobs waited for a slot.");
    guint64 count = 0;
    for (gsize i = 0; i <= WAIT_BUCKET_COUNT; i++) {
        g_autofree char *bound =
            i < WAIT_BUCKET_COUNT ? g_strdup_printf("%d", wait_bounds_s[i]) : g_strdup("+Inf");
        sample(text, "queue_wait_seconds_bucket", "le", bound, count += counters->waits[i]);
    }
    g_string_append_printf(text, "agentqa_queue_wait_seconds_sum %.3f\n",
                           (double)counters->waited_ms / 1000);
    sample(text, "queue_wait_seconds_count", NULL, NULL, count);
}

void metrics_write(Coordinator *coordinator, gpointer text)
{
    gboolean leads = coordinator_leads(coordinator, NULL);
    gauge(text, "leader", "1 on the coordinator that schedules, and 0 on a standby.", leads);
    /* A standby's zeros would be taken for an idle fleet. */
    if (leads) {
        write_queue(coordinator, text);
        write_pools(coordinator, text);
        write_nodes(coordinator, text);
    }
    write_counters(&coordinator->counters, text);
}
