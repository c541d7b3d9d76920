#include "agent/runner/tiers/planning.h"

#include "agent/model/audit.h"
#include "agent/resolve/form/order.h"
#include "agent/resolve/ground/locators/locator.h"
#include "agent/runner/tiers/ask_model.h"
#include "agent/runner/tiers/cache.h"

/* Answers in a row that may be refused or fail. */
#define MAX_SETBACKS 3

static PbFailure *obey(Handover *handover, const PbOrder *order, gboolean may_wait)
{
    RunningStep *step = handover->execution->step;
    if (handover->model != NULL && ++step->model_actions > handover->model->max_actions)
        return failure_new(PB_CAUSE_TEST,
                           "The step needs more than use.planner.maxActions (%u). Split it, or "
                           "raise that.",
                           handover->model->max_actions);
    handover->execution->waiting_since_us = 0;
    PbFailure *failure = execution_obey(handover->execution, order, may_wait, handover->record);
    if (failure == NULL)
        handover_add_done(handover, order);
    return failure;
}

/* Sets @harmless if the failure delivered nothing, so that another plan cannot repeat it. */
static PbFailure *obey_all(Handover *handover, const GPtrArray *orders, gboolean *harmless)
{
    Execution *execution = handover->execution;
    for (guint i = 0; i < orders->len; i++) {
        guint before = execution->actions_delivered;
        PbFailure *failure = obey(handover, orders->pdata[i], TRUE);
        if (failure != NULL) {
            *harmless =
                execution->actions_delivered == before &&
                (failure->cause == PB_CAUSE_ACTION || failure->cause == PB_CAUSE_NOT_UNDERSTOOD);
            return failure;
        }
    }
    return NULL;
}

static PbFailure *refuse_answer(const Handover *handover)
{
    PbFailure *failure =
        failure_new(PB_CAUSE_NOT_UNDERSTOOD, "The model found no way to do \"%s\". %s",
                    handover->record->text, handover->complaint);
    set_text(&failure->hint, "Reword the step in the page's own words, or try a stronger model.");
    return failure;
}

static PbFailure *plan(Handover *handover)
{
    Execution *execution = handover->execution;
    g_autoptr(GString) seen = g_string_new(NULL);
    for (int setbacks = 0; setbacks < MAX_SETBACKS;) {
        g_auto(Answer) answer = {0};
        g_autoptr(PbFailure) failure = ask_model(handover, &answer);
        if (failure != NULL)
            return g_steal_pointer(&failure);
        if (answer.status == STATUS_NO)
            return failure_new(PB_CAUSE_ACTION, "The model finds \"%s\" impossible here: %s",
                               handover->record->text, answer.reason);
        g_autofree char *text = screen_visible_text(execution->screen);
        g_string_append_printf(seen, "%s\n", text);
        gboolean completes = answer.status == STATUS_YES, harmless = FALSE;
        handover_complain(handover,
                          answer.complaint != NULL
                              ? g_steal_pointer(&answer.complaint)
                              : audit_actions(&handover->brief, answer.orders, completes));
        if (handover->complaint == NULL)
            failure = obey_all(handover, answer.orders, &harmless);
        if (failure != NULL && !harmless)
            return g_steal_pointer(&failure);
        if (failure != NULL)
            handover_complain(handover, g_strdup(failure->message));
        setbacks = handover->complaint != NULL ? setbacks + 1 : 0;
        if (handover->complaint == NULL && completes) {
            handover->record->judged = !audit_is_repeatable(&handover->brief, seen->str);
            handover->record->skipped = handover->brief.done->len == 0;
            return NULL;
        }
    }
    return refuse_answer(handover);
}

static void note_healing(char **field, const PbOrder *order)
{
    g_autofree char *words = locator_describe(order->element);
    set_textf(field, "%s%s%s", *field, **field != '\0' ? "; " : "", words);
}

/* The rest of the plan counts, since between them the orders must still use the clause's words. */
static char *audit_healed_plan(const Handover *handover, const Answer *answer,
                               const GPtrArray *cached, guint lost)
{
    gboolean completes = answer->status == STATUS_YES;
    g_autoptr(Outline) outline = outline_new(handover->execution->screen);
    char *complaint = audit_healing(&handover->brief, answer->orders, completes, outline);
    if (complaint != NULL)
        return complaint;
    g_autoptr(GPtrArray) rest = g_ptr_array_new();
    g_ptr_array_extend(rest, answer->orders, NULL, NULL);
    for (guint i = lost + completes; i < cached->len; i++)
        g_ptr_array_add(rest, cached->pdata[i]);
    return audit_actions(&handover->brief, rest, TRUE);
}

/* Takes @loss, which says what is missing, and gives it back if healing fails. */
static PbFailure *heal(Handover *handover, const GPtrArray *cached, guint lost, PbFailure *loss)
{
    g_autoptr(PbFailure) owned = loss;
    RunningStep *step = handover->execution->step;
    GPtrArray *done = handover->brief.done;
    handover->brief.task = TASK_HEAL;
    handover->brief.lost = cached->pdata[lost];
    while (handover->model != NULL && step->healings++ < handover->model->max_healing) {
        g_auto(Answer) answer = {0};
        PbFailure *failure = ask_model(handover, &answer);
        if (failure != NULL)
            return failure;
        if (answer.status == STATUS_NO)
            break;
        handover_complain(handover, answer.complaint != NULL
                                        ? g_steal_pointer(&answer.complaint)
                                        : audit_healed_plan(handover, &answer, cached, lost));
        if (handover->complaint != NULL)
            continue;
        if ((failure = obey_all(handover, answer.orders, &(gboolean){FALSE})) != NULL)
            return failure;
        if (answer.status == STATUS_YES) {
            note_healing(&handover->record->healed_from, cached->pdata[lost]);
            note_healing(&handover->record->healed_to, done->pdata[done->len - 1]);
            return NULL;
        }
    }
    set_textf(&owned->hint,
              "It was there when this step was cached, and %s. If the page changed on purpose, run "
              "once with a model and --refresh-cache.",
              handover->model == NULL ? "healing needs a model" : "it could not be healed");
    return g_steal_pointer(&owned);
}

static PbFailure *replay(Handover *handover, const GPtrArray *cached)
{
    Execution *execution = handover->execution;
    for (guint i = 0; i < cached->len; i++) {
        const PbOrder *order = cached->pdata[i];
        guint before = execution->actions_delivered;
        /* The wait for the first one to appear is over by now. */
        PbFailure *failure =
            obey(handover, order, i > 0 || order_is_located(order, execution->screen));
        if (failure == NULL)
            continue;
        if (failure->cause != PB_CAUSE_ACTION || execution->actions_delivered != before ||
            order_is_located(order, execution->screen))
            return failure;
        /* "The newest" is another one now, which is no fault to heal. */
        if (handover->model != NULL && *order->element->chosen_from != '\0') {
            message_free(failure);
            return plan(handover);
        }
        if ((failure = heal(handover, cached, i, failure)) != NULL)
            return failure;
    }
    return NULL;
}

PbFailure *planning_run(Handover *handover, const GPtrArray *cached)
{
    guint calls = handover->record->model_calls;
    PbFailure *failure = cached != NULL ? replay(handover, cached) : plan(handover);
    gboolean replayed = cached != NULL && handover->record->model_calls == calls;
    handover_record(handover, replayed ? PB_TIER_CACHE : PB_TIER_MODEL);
    if (failure == NULL)
        cache_learn(handover);
    return failure;
}
