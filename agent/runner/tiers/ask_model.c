#include "agent/runner/tiers/ask_model.h"

#include "agent/driver/watcher.h"
#include "agent/model/image.h"
#include "agent/model/provider.h"
#include "agent/resolve/text/text.h"
#include "agent/runner/evidence/screenshots.h"
#include "common/clock.h"

#define BYTES_PER_TOKEN 3
#define PIXELS_PER_TOKEN 750
#define USUAL_ANSWER_TOKENS 200
#define SMALLEST_LISTING_BYTES 1000

static const char *find_key(const PbJob *job, const PbModel *model)
{
    for (gsize i = 0; i < job->n_secrets; i++)
        if (g_str_equal(job->secrets[i]->name, model->key_secret))
            return job->secrets[i]->value;
    return NULL;
}

static PbFailure *explain_outage(const Question *question, const GError *error)
{
    if (g_cancellable_is_cancelled(question->cancellable))
        return failure_new(PB_CAUSE_CANCELLED, "The run was cancelled.");
    PbFailure *failure = failure_new(PB_CAUSE_ENVIRONMENT, "The model %s cannot be used: %s%s",
                                     question->model->name, error->message,
                                     g_str_has_suffix(error->message, ".") ? "" : ".");
    g_autofree char *advice = provider_advice(question, error);
    set_text(&failure->hint, advice);
    failure->of_model = TRUE;
    return failure;
}

/* The estimate is counted first, so that jobs on other nodes cannot spend the same tokens. */
static json_t *ask_within_limit(const JobPort *port, const Question *question, PbClause *record,
                                GError **error)
{
    const PbModel *model = question->model;
    if (model->run_token_limit == 0)
        return provider_ask(question, record, error);
    gsize pixels = question->image != NULL ? (gsize)model->image_pixels * model->image_pixels : 0;
    gint64 estimate =
        (gint64)((strlen(question->instructions) + strlen(question->prompt)) / BYTES_PER_TOKEN +
                 MIN(pixels / PIXELS_PER_TOKEN, 2000) + USUAL_ANSWER_TOKENS);
    gint64 total = 0;
    if (!port->spend_tokens(port->data, estimate, &total, error))
        return NULL;
    guint64 before = record->input_tokens + record->output_tokens;
    gboolean allowed = (guint64)total <= model->run_token_limit;
    json_t *answer = allowed ? provider_ask(question, record, error) : NULL;
    if (!allowed)
        fail(error, QA_ERROR_PRECONDITION,
             "another question would take the run past --max-tokens %" G_GUINT64_FORMAT
             ". Raise that",
             model->run_token_limit);
    /* A server that counts nothing is charged the estimate. */
    gint64 spent = (gint64)(record->input_tokens + record->output_tokens - before);
    g_autoptr(GError) ignored = NULL;
    if (spent > 0 || answer == NULL)
        port->spend_tokens(port->data, spent - estimate, &total, &ignored);
    return answer;
}

static GBytes *take_picture(const Session *session, const PbModel *model, const PbScreen *screen)
{
    g_autoptr(GError) ignored = NULL;
    g_autoptr(GBytes) png = model->image_bytes > 0 && screen->dialog == NULL
                                ? session_take_screenshot(session, &ignored)
                                : NULL;
    return png != NULL ? image_shrink(png, model->image_pixels, model->image_bytes) : NULL;
}

static gsize room_for_page(const Handover *handover, const char *instructions)
{
    gsize window = (gsize)handover->model->context_window * BYTES_PER_TOKEN * 3 / 4;
    gsize taken = strlen(instructions) + strlen(handover->background) + strlen(handover->clause);
    return window == 0
               ? USUAL_LISTING_BYTES
               : CLAMP(window - MIN(window, taken), SMALLEST_LISTING_BYTES, USUAL_LISTING_BYTES);
}

/* The model saw a placeholder even for a secret that the step spells out. */
static void restore_spelled_secrets(const StepSecrets *secrets, json_t *answer)
{
    const json_t *steps = json_at(answer, "steps");
    for (gsize i = 0; i < json_array_size(steps); i++) {
        json_t *step = json_array_get(steps, i);
        g_autofree char *value = step_secrets_restore_spelled(secrets, json_text_at(step, "value"));
        json_object_set_new(step, "value", json_string(value));
    }
}

static PbFailure *count_turn(const Handover *handover)
{
    if (handover->brief.task == TASK_DOUBT ||
        ++handover->execution->step->model_turns <= handover->model->max_turns)
        return NULL;
    return failure_new(PB_CAUSE_TEST,
                       "The step needs more than use.planner.maxPlanningTurns (%u). Split it, "
                       "or raise that.",
                       handover->model->max_turns);
}

/* @image may be NULL. */
static PbFailure *put_question(Handover *handover, const char *instructions, const char *prompt,
                               GBytes *image, json_t *schema, json_t **answer)
{
    RunningStep *step = handover->execution->step;
    const RunningJob *job = step->job;
    g_autofree char *masked_instructions = masker_apply(job->masker, instructions);
    g_autofree char *masked_prompt = masker_apply(job->masker, prompt);
    Question question = {handover->model,
                         find_key(job->spec, handover->model),
                         masked_instructions,
                         masked_prompt,
                         image,
                         schema,
                         step->limits.deadline_us,
                         job->port->cancellable};
    g_autoptr(GError) error = NULL;
    g_autoptr(Watcher) watcher = watcher_start(step->test->session->driver);
    *answer = ask_within_limit(job->port, &question, handover->record, &error);
    handover->execution->stale = TRUE;
    return *answer == NULL ? explain_outage(&question, error) : NULL;
}

PbFailure *ask_model_in_words(Handover *handover, const char *instructions, const char *prompt,
                              json_t *schema, json_t **answer)
{
    return put_question(handover, instructions, prompt, NULL, schema, answer);
}

/* Sets @listing, which borrows the execution's Screen, and @answer. */
static PbFailure *ask(Handover *handover, Listing **listing, json_t **answer)
{
    Execution *execution = handover->execution;
    RunningStep *step = execution->step;
    PbFailure *failure = count_turn(handover);
    if (failure != NULL || (failure = execution_look(execution)) != NULL)
        return failure;
    g_autofree char *instructions = brief_instructions(&handover->brief);
    *listing =
        listing_new(execution->screen, handover->clause, room_for_page(handover, instructions));
    g_autofree char *prompt = brief_prompt(&handover->brief, *listing);
    g_autoptr(json_t) schema = brief_schema(&handover->brief);
    g_autoptr(GBytes) image = take_picture(step->test->session, handover->model, execution->screen);
    if ((failure = put_question(handover, instructions, prompt, image, schema, answer)) != NULL)
        return failure;
    restore_spelled_secrets(step->secrets, *answer);
    set_text(&handover->record->model_reason, json_text_at(*answer, "reason"));
    return NULL;
}

PbFailure *ask_model(Handover *handover, Answer *answer)
{
    g_autoptr(Listing) listing = NULL;
    g_autoptr(json_t) given = NULL;
    PbFailure *failure = ask(handover, &listing, &given);
    if (failure != NULL)
        return failure;
    *answer = brief_read_answer(&handover->brief, listing, given);
    if (answer->status != STATUS_MALFORMED)
        return NULL;
    g_autoptr(GError) error = NULL;
    fail(&error, QA_ERROR_INTERNAL, "its answer was malformed");
    return explain_outage(&(Question){handover->model}, error);
}

static gboolean is_shown(const PbScreen *screen, const char *value)
{
    for (gsize i = 0; i < screen->n_nodes; i++)
        if (g_str_equal(screen->nodes[i]->value, value))
            return TRUE;
    g_autofree char *text = screen_visible_text(screen);
    return text_find_words(text, value) != NULL;
}

PbFailure *ask_model_for_value(RunningStep *step, const char *description, char **value)
{
    Execution execution = {step, .stale = TRUE};
    PbClause *record = pb_clause_new();
    APPEND(step->result, clauses, record);
    set_text(&record->text, description);
    g_autoptr(Handover) handover = handover_new(&execution, TASK_CAPTURE, description, record);
    if (handover->model == NULL)
        return failure_new(PB_CAUSE_NOT_UNDERSTOOD,
                           "Capturing by description needs a model. Use regex or selector.");
    record->tier = PB_TIER_MODEL;
    record->judged = TRUE;
    set_text(&record->reading, "capture");
    Listing *listing = NULL;
    g_autoptr(json_t) answer = NULL;
    PbFailure *failure = ask(handover, &listing, &answer);
    g_clear_pointer(&listing, listing_free);
    g_autoptr(PbScreen) screen = execution.screen;
    const char *found = json_text_at(answer, "value");
    if (failure != NULL)
        return failure;
    if (*screen->pending != '\0')
        return failure_new(PB_CAUSE_CHECK, "The page did not settle: %s.", screen->pending);
    if (*found == '\0' || strstr(found, "[secret:") != NULL || !is_shown(screen, found))
        return failure_new(PB_CAUSE_CHECK, "The model found no text of the page for \"%s\".",
                           description);
    *value = g_strdup(found);
    return NULL;
}
