#include "agent/runner/tiers/cache.h"

#include "agent/model/audit.h"
#include "agent/model/coverage.h"
#include "agent/model/placeholders.h"
#include "agent/model/wording.h"
#include "agent/resolve/form/order.h"
#include "common/net/origin.h"
#include "common/template.h"

static void bind_variable(Placeholders *placeholders, const RunningStep *step, const char *name)
{
    const char *value = g_hash_table_lookup(variables_values(step->job->variables), name);
    g_autofree char *placeholder = g_strconcat("{{env:", name, "}}", NULL);
    g_autofree char *concealed =
        value != NULL ? step_secrets_conceal(step->secrets, value, FALSE) : NULL;
    if (concealed != NULL)
        placeholders_add(placeholders, placeholder, concealed);
}

static void bind_variables_of(Placeholders *placeholders, const RunningStep *step, const char *text)
{
    for (g_auto(Template) template = {0}; template_next(&template, text);)
        if (template.kind == TEMPLATE_ENV)
            bind_variable(placeholders, step, template.argument);
}

static Placeholders *placeholders_for(const Handover *handover)
{
    const RunningStep *step = handover->execution->step;
    Placeholders *placeholders = placeholders_new(handover->clause);
    g_autofree char *origin = origin_of(step->test->session->driver_job->target->url);
    if (origin != NULL)
        placeholders_add(placeholders, "{{origin}}", origin);
    for (gsize i = MIN(step->result->index + 1, step->test->spec->n_steps); i-- > 0;) {
        const PbStep *earlier = step->test->spec->steps[i];
        bind_variables_of(placeholders, step, earlier->text);
        if (earlier->capture != NULL)
            bind_variable(placeholders, step, earlier->capture->variable);
    }
    bind_variables_of(placeholders, step, step->test->spec->context);
    return placeholders;
}

static gboolean is_same_clause(const PbCacheEntry *a, const PbCacheEntry *b)
{
    return g_str_equal(a->step, b->step) && a->repeat == b->repeat &&
           g_str_equal(a->clause, b->clause);
}

static gboolean is_same_place(gconstpointer a, gconstpointer b)
{
    return is_same_clause(a, b) &&
           ((const PbCacheEntry *)a)->clause_repeat == ((const PbCacheEntry *)b)->clause_repeat;
}

/* Returns: (transfer full): an entry that says only which clause this is. */
static PbCacheEntry *identify(const Handover *handover, const Placeholders *placeholders)
{
    const RunningStep *step = handover->execution->step;
    PbCacheEntry *entry = pb_cache_entry_new();
    g_autofree char *clause = placeholders_outline(placeholders);
    set_text(&entry->step, step->spec->text);
    set_text(&entry->clause, clause);
    for (gsize i = 0; i < MIN(step->result->index, step->test->spec->n_steps); i++)
        entry->repeat += g_str_equal(step->test->spec->steps[i]->text, entry->step);
    /* As it would be when saved. */
    masker_apply_to_message(step->job->masker, entry);
    for (guint i = 0; i < step->test->learned->len; i++)
        entry->clause_repeat += is_same_clause(step->test->learned->pdata[i], entry);
    return entry;
}

static gboolean uses_cache(const RunningTest *test)
{
    return test->spec != NULL && test->spec->cache != NULL;
}

static char *fill(const char *text, gconstpointer data)
{
    const gconstpointer *parts = data;
    g_autofree char *filled = placeholders_fill(parts[0], text);
    return step_secrets_restore_spelled(parts[1], filled);
}

const PbOrder *cached_choice(const GPtrArray *plan)
{
    const PbOrder *only = plan != NULL && plan->len == 1 ? plan->pdata[0] : NULL;
    return only != NULL && g_str_equal(only->verb, ORDER_MEANS) ? only : NULL;
}

static gboolean is_sound(const Handover *handover, const GPtrArray *orders)
{
    gboolean is_check = handover->brief.task == TASK_JUDGE;
    if (cached_choice(orders) != NULL)
        return order_is_whole(orders->pdata[0]);
    for (guint i = 0; i < orders->len; i++) {
        const PbOrder *order = orders->pdata[i];
        if (!order_is_whole(order) ||
            !(order_verb_named(order->verb)->traits & (is_check ? ORDER_CHECKS : ORDER_ACTS)))
            return FALSE;
    }
    if (is_check || orders->len == 0)
        return orders->len > 0 && coverage_is_full(handover->clause, orders);
    g_autofree char *complaint = audit_actions(&handover->brief, orders, TRUE);
    return complaint == NULL;
}

static GPtrArray *plan_of(const Handover *handover, const Placeholders *placeholders,
                          const PbCacheEntry *entry)
{
    gconstpointer parts[] = {placeholders, handover->execution->step->secrets};
    g_autofree char *background = wording_key(handover->background, "");
    for (gsize i = 0; i < entry->n_assumes; i++) {
        g_autofree char *assumed = fill(entry->assumes[i], parts);
        if (!wording_says(background, assumed))
            return NULL;
    }
    g_autoptr(GPtrArray) orders = g_ptr_array_new_with_free_func(message_free);
    for (gsize i = 0; i < entry->n_orders; i++)
        g_ptr_array_add(orders, order_rewrite(entry->orders[i], fill, parts));
    return is_sound(handover, orders) ? g_steal_pointer(&orders) : NULL;
}

Cached cache_find(const Handover *handover)
{
    const RunningStep *step = handover->execution->step;
    Cached cached = {g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref)};
    if (!uses_cache(step->test) || step->test->spec->cache->n_entries == 0)
        return cached;
    const PbCache *cache = step->test->spec->cache;
    g_autoptr(Placeholders) placeholders = placeholders_for(handover);
    g_autoptr(PbCacheEntry) wanted = identify(handover, placeholders);
    for (gsize i = 0; i < cache->n_entries; i++) {
        if (!is_same_place(cache->entries[i], wanted))
            continue;
        cached.judged |= cache->entries[i]->judged;
        GPtrArray *plan = plan_of(handover, placeholders, cache->entries[i]);
        if (plan != NULL)
            g_ptr_array_add(cached.plans, plan);
    }
    return cached;
}

void cached_clear(Cached *cached)
{
    g_clear_pointer(&cached->plans, g_ptr_array_unref);
}

static char *blank(const char *text, gconstpointer placeholders)
{
    return placeholders_blank(placeholders, text);
}

static void add_assumptions(PbCacheEntry *entry, const Handover *handover,
                            const Placeholders *placeholders, const PbOrder *order)
{
    g_autofree char *clause = wording_key(handover->clause, "");
    g_autofree char *background = wording_key(handover->background, "");
    const PbLocator *element = order->element;
    const char *const texts[] = {
        order->value, element != NULL ? element->row : "",
        element != NULL && g_str_equal(element->role, "link") ? element->name : ""};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        if (!wording_says(clause, texts[i]) && wording_says(background, texts[i]))
            APPEND(entry, assumes, placeholders_blank(placeholders, texts[i]));
}

/* A task that happens to be called "Save" must not make the Save button a variable. */
static gboolean is_typed(const GPtrArray *orders, const char *text)
{
    for (guint i = 0; i < orders->len; i++)
        if (g_str_equal(((PbOrder *)orders->pdata[i])->value, text))
            return TRUE;
    return FALSE;
}

void cache_learn(const Handover *handover)
{
    const RunningStep *step = handover->execution->step;
    if (!uses_cache(step->test))
        return;
    g_autoptr(Placeholders) placeholders = placeholders_for(handover);
    PbCacheEntry *entry = identify(handover, placeholders);
    const GPtrArray *done = handover->brief.done;
    entry->judged = handover->record->judged;
    for (guint i = 0; !entry->judged && i < done->len; i++) {
        const PbOrder *order = done->pdata[i];
        PbOrder *kept = order_rewrite(order, blank, placeholders);
        if (order->element != NULL && g_str_equal(order->element->role, "button") &&
            is_typed(done, order->element->name))
            set_text(&kept->element->name, order->element->name);
        APPEND(entry, orders, kept);
        add_assumptions(entry, handover, placeholders, order);
    }
    g_ptr_array_add(step->test->learned, entry);
}

static gboolean has_step(const PbTest *test, const PbCacheEntry *entry)
{
    guint count = 0;
    for (gsize i = 0; i < test->n_steps; i++)
        count += g_str_equal(test->steps[i]->text, entry->step);
    return count > entry->repeat;
}

void cache_save(RunningTest *test)
{
    if (!uses_cache(test) || test->spec->fault != NULL ||
        test->learned->len + test->spec->cache->n_entries == 0)
        return;
    const PbCache *before = test->spec->cache;
    /* An entry that this run did not reach may serve under another condition. */
    for (gsize i = 0; i < before->n_entries; i++)
        if (has_step(test->spec, before->entries[i]) &&
            !g_ptr_array_find_with_equal_func(test->learned, before->entries[i], is_same_place,
                                              NULL))
            g_ptr_array_add(test->learned, message_copy(before->entries[i]));
    PbCache after = PB_CACHE__INIT;
    after.key = before->key;
    after.entries = (PbCacheEntry **)test->learned->pdata;
    after.n_entries = test->learned->len;
    job_report(test->job, PB_EVENT__KIND_CACHE_SAVED, &after);
}
