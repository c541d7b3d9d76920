/* The model that a test may ask, and its key. */
#include "cli/credentials.h"
#include "cli/workspace/planner.h"

static void need_key(PbJob *job, const char *name, const char *value)
{
    for (gsize i = 0; i < job->n_secrets; i++)
        if (g_str_equal(job->secrets[i]->name, name))
            return;
    g_autofree char *key = g_strdup(value);
    if (key == NULL || *g_strstrip(key) == '\0')
        return;
    PbSecret *secret = pb_secret_new();
    set_text(&secret->name, name);
    set_text(&secret->value, key);
    secret->connection_only = TRUE;
    APPEND(job, secrets, secret);
}

/* A damaged store must not stop plain steps. */
static void find_key(Planner *planner, PbJob *job, const Value *entry, PbModel *model)
{
    const char *name = value_text_at(entry, "name", "");
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) credentials = credentials_load(&error);
    if (error != NULL)
        problems_notice(planner->problems, entry->place, "%s", error->message);
    const char *stored = credentials_find(credentials, name, model->provider, &model->bearer);
    if (stored != NULL)
        set_textf(&model->key_secret, "llm:%s", name);
    else
        set_text(&model->key_secret, credentials_variable(model->provider));
    need_key(job, model->key_secret, stored != NULL ? stored : g_getenv(model->key_secret));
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
    PbModel *model = pb_model_new();
    set_text(&model->provider, value_text_at(entry, "provider", ""));
    set_text(&model->name, value_text_at(entry, "model", ""));
    set_text(&model->base_url, value_text_at(entry, "baseURL", ""));
    const Value *headers = value_at(entry, "providerHeaders");
    for (guint i = 0; i < value_count(headers); i++)
        APPEND(model, headers, pair_new(value_key(headers, i), value_item(headers, i)->text));
    model->max_turns = read_limit(settings, "use.planner.maxPlanningTurns");
    model->max_actions = read_limit(settings, "use.planner.maxActions");
    model->previous_steps =
        value_as_integer(value_at(settings, "use.planner.previousStepCount"), 0);
    find_key(planner, job, entry, model);
    return model;
}
