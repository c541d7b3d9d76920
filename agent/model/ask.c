/* Questions from the command line, outside any job. */
#include "agent/agent.h"
#include "agent/model/brief.h"
#include "agent/model/provider.h"
#include "agent/runner/secrets/masker.h"
#include "common/clock.h"
#include "common/error.h"

#define ANSWER_TIMEOUT_MS 180000

json_t *agent_ask_model(const PbModel *model, const char *key, const char *instructions,
                        const char *prompt, json_t *schema, GError **error)
{
    Question question = {.model = model,
                         .key = key,
                         .instructions = instructions,
                         .prompt = prompt,
                         .schema = schema,
                         .deadline_us = deadline_in_ms(ANSWER_TIMEOUT_MS)};
    g_autoptr(PbClause) record = pb_clause_new();
    g_autoptr(GError) problem = NULL;
    json_t *answer = provider_ask(&question, record, &problem);
    if (answer != NULL)
        return answer;
    g_autoptr(Masker) masker = masker_new(MASK_ANYWHERE);
    masker_add(masker, key != NULL ? key : "", "[key]");
    g_autofree char *reason = masker_apply(masker, problem->message);
    g_autofree char *advice =
        error_is(problem, QA_ERROR_UNAUTHENTICATED) ? provider_advice(&question, problem) : NULL;
    fail(error, problem->code, "%s cannot be used: %s%s%s", model->name, reason,
         advice != NULL ? "\n" : "", advice != NULL ? advice : "");
    return NULL;
}

gboolean agent_check_model(const PbModel *model, const char *key, GError **error)
{
    g_autoptr(json_t) schema = brief_schema(&(Brief){TASK_CAPTURE});
    g_autoptr(json_t) answer = agent_ask_model(
        model, key, "Answer in JSON.", "Give \"ready\" as value, and no reason.", schema, error);
    return answer != NULL &&
           (json_is_string(json_at(answer, "value")) ||
            fail(error, QA_ERROR_UNSUPPORTED,
                 "%s answered, but not in the form asked for. Its server must support JSON "
                 "schemas or tool calls",
                 model->name));
}
