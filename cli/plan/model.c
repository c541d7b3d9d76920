/* The model that a test may ask, its key, and what it decided before. */
#include "cli/plan/planner.h"
#include "cli/workspace/files/cache_files.h"
#include "cli/workspace/model_entry.h"

static void need_key(PbJob *job, const PbSecret *key)
{
    for (gsize i = 0; i < job->n_secrets; i++) {
        if (g_str_equal(job->secrets[i]->name, key->name)) {
            message_free(job->secrets[i]);
            job->secrets[i] = message_copy(key);
            return;
        }
    }
    APPEND(job, secrets, message_copy(key));
}

/* Reads each entry once, since that may refresh a token. Returns: (transfer none): a job with only
 * the model and its key. */
static const PbJob *prepare(Planner *planner, const Value *entry)
{
    PbJob *prepared = g_hash_table_lookup(planner->models, entry);
    if (prepared != NULL)
        return prepared;
    prepared = pb_job_new();
    g_hash_table_insert(planner->models, (gpointer)entry, prepared);
    g_autofree char *key = NULL, *rules = model_entry_rules(planner->workspace);
    prepared->model = planner->options->validating
                          ? pb_model_new()
                          : model_entry_read(planner->workspace, entry, &key);
    set_text(&prepared->model->rules, rules);
    prepared->model->run_token_limit = planner->options->max_tokens;
    const char *name = prepared->model->key_secret;
    const char *value = key != NULL ? key : g_tree_lookup(planner->definitions->secrets, name);
    if (value == NULL)
        return prepared;
    if (key == NULL)
        set_text(&prepared->model->problem, "");
    APPEND(prepared, secrets, pb_secret_new());
    set_text(&prepared->secrets[0]->name, name);
    set_text(&prepared->secrets[0]->value, value);
    prepared->secrets[0]->connection_only = TRUE;
    return prepared;
}

/* maxSubActions is the older name for both limits. */
static guint32 read_limit(const Value *settings, const char *key)
{
    return value_as_integer(value_at(settings, "use.planner.maxSubActions"),
                            value_as_integer(value_at(settings, key), 0));
}

PbModel *plan_model(Planner *planner, PbJob *job, const Value *settings)
{
    const Value *entry = value_find(value_at(planner->workspace->config, "registry.llms"), "name",
                                    value_text_at(settings, "use.llm", ""));
    if (entry == NULL || planner->options->no_model)
        return NULL;
    const PbJob *prepared = prepare(planner, entry);
    PbModel *model = message_copy(prepared->model);
    model->max_turns = read_limit(settings, "use.planner.maxPlanningTurns");
    model->max_actions = read_limit(settings, "use.planner.maxActions");
    model->max_healing = value_as_integer(value_at(settings, "use.healing.maxAttempts"), 0);
    model->previous_steps =
        value_as_integer(value_at(settings, "use.planner.previousStepCount"), 0);
    if (prepared->n_secrets > 0)
        need_key(job, prepared->secrets[0]);
    return model;
}

PbCache *plan_cache(Planner *planner, const PbTestInfo *info, const char *test_key,
                    const Value *settings)
{
    if (planner->options->validating || !value_as_bool(value_at(settings, "use.cache"), TRUE))
        return NULL;
    g_autofree char *key = cache_files_key(info->file, test_key, info->target);
    if (!planner->options->refresh_cache)
        return cache_files_read(planner->workspace, key);
    PbCache *cache = pb_cache_new();
    set_text(&cache->key, key);
    cache->refresh = TRUE;
    return cache;
}
