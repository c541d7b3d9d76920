#include "agent/runner/state/variables.h"

#include "common/net/origin.h"

struct Variables {
    const PbJob *job;
    GHashTable *values;
    GHashTable *made;   /* The names of those that a step or a hook has set. */
    GPtrArray *lasting; /* Each PbVariable that outlives the test that set it. */
};

Variables *variables_new(const PbJob *job)
{
    Variables *variables = g_new(Variables, 1);
    *variables = (Variables){job, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                             g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                             g_ptr_array_new_with_free_func(message_free)};
    return variables;
}

void variables_free(Variables *variables)
{
    g_hash_table_unref(variables->values);
    g_hash_table_unref(variables->made);
    g_ptr_array_unref(variables->lasting);
    g_free(variables);
}

char *variables_move_origin(const Variables *variables, const char *text)
{
    const PbTarget *target = variables->job->target;
    g_autofree char *origin = *target->replaced_origin != '\0' ? origin_of(target->url) : NULL;
    return origin != NULL ? origin_replace(text, target->replaced_origin, origin) : g_strdup(text);
}

static void insert(Variables *variables, const char *name, const char *value, const char *source)
{
    if (g_str_equal(source, "hook") || g_str_equal(source, "capture"))
        g_hash_table_add(variables->made, g_strdup(name));
    else
        g_hash_table_remove(variables->made, name);
    g_hash_table_insert(variables->values, g_strdup(name), variables_move_origin(variables, value));
}

static void insert_from(Variables *variables, PbVariable *const *given, gsize count,
                        const char *source, gboolean wanted)
{
    for (gsize i = 0; i < count; i++)
        if (g_str_equal(given[i]->source, source) == wanted)
            insert(variables, given[i]->name, given[i]->value, given[i]->source);
}

void variables_reset(Variables *variables)
{
    const PbJob *job = variables->job;
    PbVariable *const *lasting = (PbVariable *const *)variables->lasting->pdata;
    g_hash_table_remove_all(variables->values);
    insert_from(variables, job->variables, job->n_variables, "cli", FALSE);
    insert_from(variables, lasting, variables->lasting->len, "hook", TRUE);
    insert_from(variables, job->variables, job->n_variables, "cli", TRUE);
    insert_from(variables, lasting, variables->lasting->len, "hook", FALSE);
}

void variables_set(Variables *variables, const char *name, const char *value, const char *source,
                   gboolean lasting)
{
    insert(variables, name, value, source);
    if (lasting)
        g_ptr_array_add(variables->lasting, variable_new(name, value, source));
}

GHashTable *variables_values(const Variables *variables)
{
    return variables->values;
}

gboolean variables_was_made(const Variables *variables, const char *name)
{
    return g_hash_table_contains(variables->made, name);
}

void variables_forget_lasting(Variables *variables)
{
    g_ptr_array_set_size(variables->lasting, 0);
}
