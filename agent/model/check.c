#include "agent/agent.h"
#include "agent/model/brief.h"
#include "agent/model/provider.h"
#include "agent/runner/masker.h"
#include "common/clock.h"
#include "common/error.h"

#define CHECK_TIMEOUT_MS 120000

gboolean agent_check_model(const PbModel *model, const char *key, GError **error)
{
    g_autoptr(json_t) schema = brief_schema(&(Brief){TASK_CAPTURE});
    Question question = {.model = model,
                         .key = key,
                         .instructions = "Answer in JSON.",
                         .prompt = "Give \"ready\" as value, and no reason.",
                         .schema = schema,
                         .deadline_us = deadline_in_ms(CHECK_TIMEOUT_MS)};
    g_autoptr(PbClause) record = pb_clause_new();
    g_autoptr(GError) problem = NULL;
    g_autoptr(json_t) answer = provider_ask(&question, record, &problem);
    if (answer != NULL)
        return json_is_string(json_at(answer, "value")) ||
               fail(error, QA_ERROR_UNSUPPORTED,
                    "%s answered, but not in the form asked for. Its server must support JSON "
                    "schemas or tool calls",
                    model->name);
    g_autoptr(Masker) masker = masker_new(MASK_ANYWHERE);
    masker_add(masker, key != NULL ? key : "", "[key]");
    g_autofree char *reason = masker_apply(masker, problem->message);
    g_autofree char *advice =
        error_is(problem, QA_ERROR_UNAUTHENTICATED) ? provider_advice(&question, problem) : NULL;
    return fail(error, problem->code, "%s cannot be used: %s%s%s", model->name, reason,
                advice != NULL ? "\n" : "", advice != NULL ? advice : "");
}
