#include "agent/model/dialect.h"

G_LOCK_DEFINE_STATIC(known);
static GHashTable *known;

static char *key_of(const PbModel *model)
{
    return g_strjoin("\n", model->provider, model->base_url, model->name, NULL);
}

Dialect dialect_of(const PbModel *model)
{
    g_autofree char *key = key_of(model);
    G_LOCK(known);
    const Dialect *found = known != NULL ? g_hash_table_lookup(known, key) : NULL;
    Dialect dialect = found != NULL ? *found : (Dialect){0};
    G_UNLOCK(known);
    return dialect;
}

void dialect_remember(const PbModel *model, Dialect dialect)
{
    G_LOCK(known);
    if (known == NULL)
        known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_hash_table_insert(known, key_of(model), g_memdup2(&dialect, sizeof dialect));
    G_UNLOCK(known);
}

static gboolean says(const char *refusal, const char *pattern)
{
    return g_regex_match_simple(pattern, refusal, G_REGEX_CASELESS, 0);
}

gboolean dialect_adapt(Dialect *dialect, const char *refusal)
{
    Dialect before = *dialect;
    if (says(refusal, "output[_ ](config|format)|structured output"))
        dialect->needs_tool = TRUE;
    else if (says(refusal, "(use|with) .?max_completion_tokens") && dialect->limit == LIMIT_USUAL)
        dialect->limit = LIMIT_RENAMED;
    else if (says(refusal, "max_(completion_|new_)?tokens|context (length|window)|max_model_len"))
        dialect->limit = LIMIT_MODEST;
    return dialect->limit != before.limit || dialect->needs_tool != before.needs_tool;
}
