#include "agent/runner/state/start_page.h"

#define NAMES_OF_ERRORS \
    "unauthori[sz]ed|server error|bad gateway|unavailable|gateway time|maintenance|error page"

void start_page_note_look(StartPage *start, const PbScreen *screen)
{
    if (!start->unseen || screen->status == 0)
        return;
    *start =
        (StartPage){.status = screen->status == 401 || screen->status >= 500 ? screen->status : 0};
}

void start_page_note_action(StartPage *start, const PbAction *action)
{
    if (action->verb == PB_VERB_NAVIGATE || action->verb == PB_VERB_NEW_TAB)
        *start = (StartPage){0};
    else if (action->verb == PB_VERB_RELOAD && start->status != 0)
        *start = (StartPage){.unseen = TRUE};
    else if (action->ref != 0)
        start->unseen = FALSE;
}

static gboolean expects_status(const char *text, guint32 status)
{
    g_autofree char *pattern = g_strdup_printf("\\b(%u\\b|" NAMES_OF_ERRORS ")", status);
    return g_regex_match_simple(pattern, text, G_REGEX_CASELESS, 0) &&
           !g_regex_match_simple("\\b(no|not|never|without)\\b|n't", text, G_REGEX_CASELESS, 0);
}

/* Such as one that sets a cookie or a mock, before the page is loaded again. */
static gboolean only_prepares(const PbStepResult *step)
{
    for (gsize i = 0; i < step->n_clauses; i++) {
        const PbClause *clause = step->clauses[i];
        for (gsize j = 0; j < clause->n_actions; j++)
            if (clause->actions[j]->ref != 0 || clause->actions[j]->verb == PB_VERB_INSPECT)
                return FALSE;
        if (clause->n_actions == 0)
            return FALSE;
    }
    return step->failure == NULL;
}

PbFailure *start_page_judge(StartPage *start, const PbStepResult *step)
{
    if (start->status != 0 && expects_status(step->text, start->status))
        start->status = 0;
    if (start->status == 0 || only_prepares(step) ||
        (step->failure != NULL && step->failure->cause == PB_CAUSE_CANCELLED))
        return NULL;
    PbFailure *failure =
        failure_new(PB_CAUSE_ENVIRONMENT, "The start page answered with status %u.", start->status);
    set_textf(&failure->hint, "%s If the test is about that page, name %u in its first check.",
              start->status == 401 ? "Check the target's httpCredentials and headers."
                                   : "Check that the app is healthy.",
              start->status);
    return failure;
}
