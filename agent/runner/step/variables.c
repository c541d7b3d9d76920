#include "agent/runner/step/variables.h"

#include "common/origin.h"

char *variables_move_origin(const Session *session, const char *text)
{
    const PbTarget *target = session->job->target;
    g_autofree char *origin = *target->replaced_origin != '\0' ? origin_of(target->url) : NULL;
    return origin != NULL ? origin_replace(text, target->replaced_origin, origin) : g_strdup(text);
}

static void insert(Session *session, const char *name, const char *value)
{
    g_hash_table_insert(session->variables, g_strdup(name), variables_move_origin(session, value));
}

static void insert_from(Session *session, PbVariable *const *variables, gsize count,
                        const char *source, gboolean wanted)
{
    for (gsize i = 0; i < count; i++)
        if (g_str_equal(variables[i]->source, source) == wanted)
            insert(session, variables[i]->name, variables[i]->value);
}

void variables_reset(Session *session)
{
    const PbJob *job = session->job;
    PbVariable *const *lasting = (PbVariable *const *)session->lasting->pdata;
    g_hash_table_remove_all(session->variables);
    insert_from(session, job->variables, job->n_variables, "cli", FALSE);
    insert_from(session, lasting, session->lasting->len, "hook", TRUE);
    insert_from(session, job->variables, job->n_variables, "cli", TRUE);
    insert_from(session, lasting, session->lasting->len, "hook", FALSE);
}

void variables_set(Session *session, const char *name, const char *value, const char *source,
                   gboolean lasting)
{
    insert(session, name, value);
    if (lasting)
        g_ptr_array_add(session->lasting, variable_new(name, value, source));
    if (session->step.result != NULL)
        APPEND(session->step.result, variables, variable_new(name, value, source));
}
