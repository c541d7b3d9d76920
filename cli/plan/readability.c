#include "cli/plan/readability.h"

#include "agent/agent.h"

char *step_need_of_model(const char *step, const PbJob *job, gboolean *needs_label)
{
    if (strstr(step, "{{appium:") != NULL)
        return NULL;
    g_autoptr(PbStepResult) reading = agent_read_step(step, job->phrases, job->n_phrases);
    if (reading->failure != NULL)
        return g_strdup(reading->failure->message);
    for (gsize i = 0; i < reading->n_clauses && strstr(step, "{{runHook:") == NULL; i++)
        *needs_label |= reading->clauses[i]->tier == PB_TIER_UNSPECIFIED;
    return NULL;
}
