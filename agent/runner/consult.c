#include "agent/runner/consult.h"

#include "agent/model/plan.h"
#include "agent/model/provider.h"
#include "common/error.h"

static const char *find_key(const PbJob *job, const PbModel *model)
{
    for (gsize i = 0; i < job->n_secrets; i++)
        if (g_str_equal(job->secrets[i]->name, model->key_secret))
            return job->secrets[i]->value;
    return NULL;
}

static char *write_prompt(const Session *session, const Declined *declined, const PbScreen *screen)
{
    const PbSuite *suite = session->job->suite;
    g_autofree char *clause = sentence_plain(declined->words);
    g_autofree char *page = plan_describe_screen(screen);
    g_autofree char *prompt =
        g_strdup_printf("Background: %s %s\nWhole step: %s\nYour clause: %s\n\nPage:\n%s",
                        suite != NULL ? suite->context : "", session->test->context,
                        session->step.result->text, clause, page);
    return masker_apply(session->masker, prompt);
}

static PbFailure *explain_outage(const Question *question, const GError *error)
{
    if (g_cancellable_is_cancelled(question->cancellable))
        return failure_new(PB_CAUSE_CANCELLED, "The run was cancelled.");
    PbFailure *failure = failure_new(PB_CAUSE_ENVIRONMENT, "The model %s cannot be used: %s.",
                                     question->model->name, error->message);
    gboolean refused = error_is(error, QA_ERROR_UNAUTHENTICATED);
    if (refused && g_str_has_prefix(question->model->key_secret, "llm:"))
        set_text(&failure->hint, "Replace its stored key with `agent-qa auth set`.");
    else if (refused)
        set_textf(&failure->hint, "Set %s to a valid key, or run `agent-qa auth set`.",
                  question->model->key_secret);
    else
        set_text(&failure->hint, "Check its entry in registry.llms, or reword the step plainly.");
    return failure;
}

PbFailure *consult_model(Session *session, const Declined *declined, const PbScreen *screen,
                         gint64 deadline_us, GStrv *sentences)
{
    const PbModel *model = session->test->model;
    g_autofree char *prompt = write_prompt(session, declined, screen);
    g_autoptr(json_t) schema = plan_schema(declined->is_check);
    Question question = {
        .model = model,
        .key = find_key(session->job, model),
        .instructions = plan_instructions(declined->is_check),
        .prompt = prompt,
        .schema = schema,
        .deadline_us = deadline_us,
        .cancellable = session->port->cancellable,
    };
    declined->record->tier = PB_TIER_MODEL;
    set_text(&declined->record->reading,
             declined->is_check ? "judged by a model" : "planned by a model");
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) answer = provider_ask(&question, declined->record, &error);
    if (answer == NULL)
        return explain_outage(&question, error);
    if (json_is_false(json_at(answer, "holds")))
        return failure_new(declined->is_check ? PB_CAUSE_CHECK : PB_CAUSE_ACTION,
                           "The model says no to \"%s\": %s", declined->record->text,
                           json_text_at(answer, "reason"));
    *sentences = plan_sentences(answer, declined->is_check);
    if (*sentences == NULL) {
        fail(&error, QA_ERROR_UNAVAILABLE, "its answer was empty or malformed");
        return explain_outage(&question, error);
    }
    g_autofree char *omitted = plan_find_omission(declined->words, *sentences);
    return omitted == NULL ? NULL
                           : failure_new(PB_CAUSE_NOT_UNDERSTOOD,
                                         "The model's answer leaves out \"%s\".", omitted);
}
