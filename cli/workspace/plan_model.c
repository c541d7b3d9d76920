/* The model that a test may ask, and its key. */
#include "cli/workspace/planner.h"

static const char *key_variable(const char *provider)
{
    return g_str_equal(provider, "gemini")           ? "GEMINI_API_KEY"
           : g_str_has_prefix(provider, "anthropic") ? "ANTHROPIC_API_KEY"
                                                     : "OPENAI_API_KEY";
}

static void need_key(PbJob *job, const char *name)
{
    for (gsize i = 0; i < job->n_secrets; i++)
        if (g_str_equal(job->secrets[i]->name, name))
            return;
    g_autofree char *key = g_strdup(g_getenv(name));
    if (key == NULL || *g_strstrip(key) == '\0')
        return;
    PbSecret *secret = pb_secret_new();
    set_text(&secret->name, name);
    set_text(&secret->value, key);
    secret->connection_only = TRUE;
    APPEND(job, secrets, secret);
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
    set_text(&model->key_secret, key_variable(model->provider));
    const Value *headers = value_at(entry, "providerHeaders");
    for (guint i = 0; i < value_count(headers); i++)
        APPEND(model, headers, pair_new(value_key(headers, i), value_item(headers, i)->text));
    need_key(job, model->key_secret);
    return model;
}
