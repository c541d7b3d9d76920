#include "agent/runner/tiers/judging.h"

#include "agent/model/audit.h"
#include "agent/model/coverage.h"
#include "agent/runner/tiers/ask_model.h"
#include "agent/runner/tiers/cache.h"

#define MAX_COMPLAINTS 2
#define MAX_SCROLLS 8

/* All must hold on one look, so a wait for any of them starts them over. */
static PbFailure *confirm(Handover *handover, const GPtrArray *checks, gboolean may_wait)
{
    Execution *execution = handover->execution;
    for (guint i = 0; i < checks->len; i++)
        handover_add_done(handover, checks->pdata[i]);
    for (;;) {
        gint64 since_us = execution->waiting_since_us;
        PbFailure *failure = NULL;
        for (guint i = 0; failure == NULL && i < checks->len; i++)
            failure = execution_obey(execution, checks->pdata[i], FALSE, handover->record);
        if (failure == NULL)
            return NULL;
        execution->waiting_since_us = since_us;
        gboolean unsettled = failure->cause == PB_CAUSE_TIMEOUT;
        gboolean is_false = failure->cause == PB_CAUSE_CHECK || failure->cause == PB_CAUSE_ACTION;
        if (!(unsettled || (may_wait && is_false)) ||
            (failure = execution_wait(execution, handover->patient, 0, failure)) != NULL)
            return failure;
    }
}

/* A model that agrees with whatever it is asked must not pass a test. */
static PbFailure *ask_the_opposite(Handover *handover)
{
    Brief brief = handover->brief;
    g_autoptr(GPtrArray) nothing = g_ptr_array_new();
    g_autofree char *reason = g_strdup(handover->record->model_reason);
    handover->brief.task = TASK_DOUBT;
    handover->brief.done = nothing;
    g_auto(Answer) answer = {0};
    PbFailure *failure = ask_model(handover, &answer);
    handover->brief = brief;
    if (failure != NULL)
        return failure;
    if (answer.status != STATUS_NO)
        return failure_new(PB_CAUSE_NOT_UNDERSTOOD,
                           "The model judged \"%s\" true, but did not deny its opposite: %s",
                           handover->record->text, answer.reason);
    set_text(&handover->record->model_reason, reason);
    return NULL;
}

static PbFailure *weigh_evidence(Handover *handover, const GPtrArray *checks, gboolean decides)
{
    handover->record->judged = !decides;
    PbFailure *failure = confirm(handover, checks, decides);
    if (failure != NULL && !decides && failure->cause != PB_CAUSE_ENVIRONMENT &&
        failure->cause != PB_CAUSE_CANCELLED && failure->cause != PB_CAUSE_TIMEOUT) {
        failure->cause = PB_CAUSE_CHECK;
        set_textf(&failure->message, "The page does not bear out the model's evidence. %s",
                  failure->message);
    }
    return failure == NULL && !decides ? ask_the_opposite(handover) : failure;
}

static gboolean only_scrolls(const GPtrArray *orders)
{
    for (guint i = 0; i < orders->len; i++)
        if (!g_str_equal(((PbOrder *)orders->pdata[i])->verb, "scroll"))
            return FALSE;
    return orders->len > 0;
}

static char *audit(const Handover *handover, Answer *answer, gboolean must_decide)
{
    if (answer->complaint != NULL)
        return g_steal_pointer(&answer->complaint);
    if (answer->status == STATUS_MORE)
        return only_scrolls(answer->orders) ? NULL : g_strdup("To see more, only scroll.");
    char *complaint = audit_evidence(&handover->brief, answer->orders);
    if (complaint != NULL || coverage_is_full(handover->clause, answer->orders))
        return complaint;
    return must_decide
               ? g_strdup(
                     "Its checks do not cover every word of the claim, as the cached ones did.")
               : audit_witness(&handover->brief, answer->orders);
}

/* Evidence that turns out false gets no second try, or a model could shop for some that holds. */
static PbFailure *judge(Handover *handover, gboolean must_decide)
{
    for (int complaints = 0, scrolls = 0; complaints < MAX_COMPLAINTS && scrolls < MAX_SCROLLS;) {
        g_auto(Answer) answer = {0};
        PbFailure *failure = ask_model(handover, &answer);
        if (failure != NULL)
            return failure;
        if (answer.status == STATUS_NO) {
            handover->record->judged = TRUE;
            return failure_new(PB_CAUSE_CHECK, "The model judged \"%s\" false: %s",
                               handover->record->text, answer.reason);
        }
        handover_complain(handover, audit(handover, &answer, must_decide));
        if (handover->complaint != NULL) {
            complaints++;
        } else if (answer.status == STATUS_YES) {
            return weigh_evidence(handover, answer.orders,
                                  coverage_is_full(handover->clause, answer.orders));
        } else {
            scrolls++;
            failure = execution_obey(handover->execution, answer.orders->pdata[0], FALSE,
                                     handover->record);
        }
        if (failure != NULL)
            return failure;
    }
    PbFailure *failure =
        failure_new(PB_CAUSE_NOT_UNDERSTOOD, "The model gave no usable evidence for \"%s\". %s",
                    handover->record->text,
                    handover->complaint != NULL ? handover->complaint : "It only scrolled.");
    set_text(&failure->hint, "Name what the page shows, or try a stronger model.");
    return failure;
}

PbFailure *judging_run(Handover *handover, const GPtrArray *cached, gboolean must_decide)
{
    g_ptr_array_set_size(handover->brief.done, 0);
    handover_complain(handover, NULL);
    PbFailure *failure =
        cached != NULL ? confirm(handover, cached, TRUE) : judge(handover, must_decide);
    handover_record(handover, cached != NULL ? PB_TIER_CACHE : PB_TIER_MODEL);
    if (failure == NULL)
        cache_learn(handover);
    return failure;
}
