/* Nodes, and which pools they sit in. */
#include "common/device_tags.h"
#include "coordinator/scheduler/private.h"

#define MAX_STRIKES 3
#define SET_ASIDE_MS (5 * 60 * 1000)

typedef struct {
    Pool *pool;
    GList link; /* In Pool.free while the node is free. */
} Seat;

static void count_seat(Seat *seat, gboolean usable, gboolean free, int change)
{
    if (usable) {
        seat->pool->usable += change;
        seat->pool->usable_slots += change * ((ScheduledNode *)seat->link.data)->slots;
    }
    if (free && change > 0)
        g_queue_push_tail_link(&seat->pool->free, &seat->link);
    else if (free)
        g_queue_unlink(&seat->pool->free, &seat->link);
}

static gboolean is_offered(GStrv offers, const char *need)
{
    for (char **offer = offers; *offer != NULL; offer++)
        if (g_str_equal(*offer, need) || device_tags_agree(*offer, need))
            return TRUE;
    return FALSE;
}

gboolean offers_meet(GStrv offers, GStrv needs)
{
    while (*needs != NULL && is_offered(offers, *needs))
        needs++;
    return *needs == NULL;
}

static void seat_if_fit(ScheduledNode *node, Pool *pool)
{
    if (node->offers == NULL ||
        (node->project != NULL && !g_str_equal(node->project, pool->project)) ||
        !offers_meet(node->offers, pool->needs))
        return;
    Seat *seat = g_new(Seat, 1);
    *seat = (Seat){pool, {.data = node}};
    g_ptr_array_add(node->seats, seat);
    count_seat(seat, node->usable, node->free, +1);
}

Pool *pool_acquire(Scheduler *scheduler, const char *project, GStrv needs)
{
    g_autofree char *joined = g_strjoinv("\n", needs);
    g_autofree char *key = g_strconcat(project, "\n", joined, NULL);
    Pool *pool = g_hash_table_lookup(scheduler->pools, key);
    if (pool == NULL) {
        pool = g_new0(Pool, 1);
        *pool = (Pool){g_steal_pointer(&key), g_strdup(project), g_strdupv(needs)};
        g_hash_table_insert(scheduler->pools, pool->key, pool);
        GHashTableIter nodes;
        g_hash_table_iter_init(&nodes, scheduler->nodes);
        for (gpointer node; g_hash_table_iter_next(&nodes, NULL, &node);)
            seat_if_fit(node, pool);
    }
    pool->users++;
    return pool;
}

void pool_release(Scheduler *scheduler, Pool *pool)
{
    if (--pool->users > 0)
        return;
    GHashTableIter nodes;
    g_hash_table_iter_init(&nodes, scheduler->nodes);
    for (gpointer node; g_hash_table_iter_next(&nodes, NULL, &node);) {
        GPtrArray *seats = ((ScheduledNode *)node)->seats;
        for (guint i = seats->len; i-- > 0;)
            if (((Seat *)seats->pdata[i])->pool == pool)
                g_ptr_array_remove_index_fast(seats, i);
    }
    g_hash_table_remove(scheduler->pools, pool->key);
    g_strfreev(pool->needs);
    g_free(pool->project);
    g_free(pool->key);
    g_free(pool);
}

gboolean pool_has_drained_node(const Scheduler *scheduler, const Pool *pool)
{
    GHashTableIter nodes;
    g_hash_table_iter_init(&nodes, scheduler->nodes);
    for (const ScheduledNode *node; g_hash_table_iter_next(&nodes, NULL, (gpointer *)&node);)
        for (guint i = 0; node->connected && node->draining && i < node->seats->len; i++)
            if (((Seat *)node->seats->pdata[i])->pool == pool)
                return TRUE;
    return FALSE;
}

void node_refresh(Scheduler *scheduler, ScheduledNode *node)
{
    gboolean usable = node->connected && !node->draining && !node->set_aside && node->slots > 0;
    gboolean free = usable && node->jobs->len < node->slots;
    /* Rejoining at the back spreads jobs over the nodes. */
    for (guint i = 0; i < node->seats->len; i++) {
        count_seat(node->seats->pdata[i], node->usable, node->free, -1);
        count_seat(node->seats->pdata[i], usable, free, +1);
    }
    scheduler->free_nodes += free - node->free;
    node->usable = usable;
    node->free = free;
    scheduler->changed = TRUE;
}

ScheduledNode *scheduler_add_node(Scheduler *scheduler)
{
    ScheduledNode *node = g_new0(ScheduledNode, 1);
    node->serial = ++scheduler->last_serial;
    node->jobs = g_ptr_array_new();
    node->seats = g_ptr_array_new_with_free_func(g_free);
    node->expires_ms = scheduler->now_ms + RECLAIM_MS;
    node->locks_expire_ms = scheduler->now_ms + LOCK_TTL_MS;
    g_hash_table_insert(scheduler->nodes, GUINT_TO_POINTER(node->serial), node);
    return node;
}

void node_free(gpointer data)
{
    ScheduledNode *node = data;
    g_ptr_array_unref(node->jobs);
    g_ptr_array_unref(node->seats);
    g_strfreev(node->offers);
    g_free(node->project);
    g_free(node);
}

static GStrv offers_of(const PbHello *hello)
{
    GStrv offers = g_new0(char *, hello->n_capabilities + hello->n_labels + 1);
    for (gsize i = 0; i < hello->n_capabilities; i++)
        offers[i] = g_strdup(hello->capabilities[i]);
    for (gsize i = 0; i < hello->n_labels; i++)
        offers[hello->n_capabilities + i] =
            g_strdup_printf("label:%s=%s", hello->labels[i]->name, hello->labels[i]->value);
    return offers;
}

void scheduler_connect_node(Scheduler *scheduler, ScheduledNode *node, const PbHello *hello)
{
    scheduler_disconnect_node(scheduler, node);
    g_ptr_array_set_size(node->seats, 0);
    g_strfreev(node->offers);
    g_free(node->project);
    node->offers = offers_of(hello);
    node->project = *hello->project != '\0' ? g_strdup(hello->project) : NULL;
    node->slots = hello->slots;
    GHashTableIter pools;
    g_hash_table_iter_init(&pools, scheduler->pools);
    for (gpointer pool; g_hash_table_iter_next(&pools, NULL, &pool);)
        seat_if_fit(node, pool);
    node->connected = TRUE;
    scheduler_hear_node(scheduler, node);
    node_refresh(scheduler, node);
}

void scheduler_hear_node(Scheduler *scheduler, ScheduledNode *node)
{
    node->expires_ms = scheduler->now_ms + LEASE_TTL_MS;
    node->locks_expire_ms = scheduler->now_ms + LOCK_TTL_MS;
}

gboolean scheduler_node_holds_lock(const ScheduledNode *node)
{
    for (guint i = 0; i < node->jobs->len; i++)
        if (*((ScheduledJob *)node->jobs->pdata[i])->lane->locks != NULL)
            return TRUE;
    return FALSE;
}

void scheduler_disconnect_node(Scheduler *scheduler, ScheduledNode *node)
{
    node->connected = FALSE;
    node_refresh(scheduler, node);
}

void scheduler_drain_node(Scheduler *scheduler, ScheduledNode *node, gboolean draining)
{
    node->draining = draining;
    node_refresh(scheduler, node);
}

void node_blame(Scheduler *scheduler, guint serial)
{
    ScheduledNode *node = g_hash_table_lookup(scheduler->nodes, GUINT_TO_POINTER(serial));
    if (node == NULL || node->set_aside || ++node->strikes < MAX_STRIKES)
        return;
    node->set_aside = TRUE;
    node->pardon_ms = scheduler->now_ms + SET_ASIDE_MS;
    node_refresh(scheduler, node);
    decide(scheduler, (Decision){DECISION_SET_ASIDE, .node = node});
}

/* Its strikes stand until it passes a job, so one more sets it aside again. */
void scheduler_pardon_node(Scheduler *scheduler, ScheduledNode *node)
{
    node->set_aside = FALSE;
    node_refresh(scheduler, node);
}

void scheduler_remove_node(Scheduler *scheduler, ScheduledNode *node)
{
    g_assert(node->jobs->len == 0);
    scheduler_disconnect_node(scheduler, node);
    g_hash_table_remove(scheduler->nodes, GUINT_TO_POINTER(node->serial));
}

PbNodeState scheduler_node_state(const ScheduledNode *node)
{
    if (!node->connected)
        return PB_NODE_STATE_DISCONNECTED;
    if (node->draining)
        return PB_NODE_STATE_DRAINING;
    return node->set_aside ? PB_NODE_STATE_SET_ASIDE : PB_NODE_STATE_READY;
}
