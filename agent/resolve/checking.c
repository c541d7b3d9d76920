#include "agent/resolve/checking.h"

#include "agent/resolve/evaluate/out_of_view.h"
#include "agent/resolve/plan/intent.h"
#include "agent/resolve/say/say.h"

/* What one reading finds not to be so is in doubt if another finds that it is. */
static gboolean is_contested(const Checking *checking, const Clause *clause, Truth truth)
{
    const Meaning *best = MEANING_AT(clause, 0);
    gboolean negated = best->grounded.claim->negated;
    for (guint i = 0; truth == truth_of(negated) && i < clause->rivals->len; i++) {
        const Meaning *rival = &g_array_index(clause->rivals, Meaning, i);
        const PbClaim *claim = rival->grounded.claim;
        if (claim == NULL || claim->negated != negated || rival->rank.absent ||
            rival->rank.loose > best->rank.loose || rival->rank.band > best->rank.band)
            continue;
        g_autoptr(GHashTable) counted = g_hash_table_new(NULL, NULL);
        g_auto(Verdict) other = evaluate(checking->finder, &rival->grounded,
                                         &(Inquiry){.counted = counted}, checking->patient);
        if (other.truth == truth_not(truth))
            return TRUE;
    }
    return FALSE;
}

Verdict checking_judge(const Checking *checking, const Clause *clause)
{
    Verdict verdict = evaluate(checking->finder, &MEANING_AT(clause, 0)->grounded,
                               checking->inquiry, checking->patient);
    gboolean agree = TRUE;
    for (guint i = 1; agree && i < clause->meanings->len && verdict.question == NULL &&
                      verdict.truth != TRUTH_UNKNOWN;
         i++) {
        const Meaning *other = MEANING_AT(clause, i);
        g_auto(Verdict) second =
            other->form->instruction == NULL
                ? evaluate(checking->finder, &other->grounded, checking->inquiry, checking->patient)
                : (Verdict){0};
        agree = second.truth == verdict.truth;
    }
    if (!agree || (verdict.question == NULL && is_contested(checking, clause, verdict.truth))) {
        verdict_clear(&verdict);
        verdict.found = g_strdup("it can be read in two ways, which do not agree");
    }
    return verdict;
}

/* What is absent, or was there all along, may be what the page shows until an answer comes. */
static gboolean is_too_early(const Checking *checking, const Verdict *verdict)
{
    const Outline *outline = checking->finder->outline;
    if (*outline->view->screen->expecting == '\0')
        return FALSE;
    g_autofree char *text = verdict->witness != NULL ? thing_text(outline, verdict->witness) : NULL;
    return verdict->rests_on_absence || text == NULL || *text == '\0' ||
           memory_had_before(checking->finder->memory, text);
}

static Move wait_with_failure(const Checking *checking, const Meaning *meaning,
                              const Verdict *verdict)
{
    gboolean is_false = verdict->truth == TRUTH_FALSE;
    g_autofree char *claim = say_claim(&(Saying){checking->sentence, checking->finder, is_false},
                                       meaning->grounded.claim, &meaning->grounded);
    if (!is_false)
        return move_wait(PB_CAUSE_NOT_UNDERSTOOD, "It cannot be told whether %s. Found: %s.", claim,
                         verdict->found);
    Move move = move_wait(PB_CAUSE_CHECK, "Expected %s, but found %s.", claim, verdict->found);
    set_text(&move.failure->expected, claim);
    set_text(&move.failure->found, verdict->found);
    /* A message that was drawn cannot be waited away. */
    move.kind =
        verdict->witness != NULL && verdict->witness->departed && meaning->grounded.claim->negated
            ? MOVE_FAIL
            : MOVE_WAIT;
    return move;
}

Move checking_move(const Checking *checking, const Meaning *meaning, Verdict *verdict)
{
    Outline *outline = checking->finder->outline;
    const PbScreen *screen = outline->view->screen;
    if (verdict->question != NULL)
        return (Move){MOVE_ACT, g_steal_pointer(&verdict->question)};
    gboolean is_decided = verdict->truth == TRUTH_TRUE ||
                          (verdict->truth == TRUTH_FALSE && meaning->form->condition != NULL);
    MissingRows missing = missing_rows(outline, &meaning->grounded, verdict);
    if ((is_decided || verdict->unswept != NULL || missing != NO_ROWS_MISSING) &&
        *screen->pending != '\0')
        return move_wait(PB_CAUSE_TIMEOUT, "The page did not settle: %s.", screen->pending);
    if (missing == ROWS_TO_SCROLL_THROUGH && !checking->inquiry->answered)
        return (Move){MOVE_ACT, action_new(PB_VERB_INSPECT, NULL, NULL, "lists")};
    if (missing != NO_ROWS_MISSING) {
        verdict_clear(verdict);
        *verdict = (Verdict){
            TRUTH_UNKNOWN,
            .found = g_strdup("a list with rows out of view, which cannot be scrolled through")};
        is_decided = FALSE;
    }
    if (verdict->unswept != NULL) {
        PbAction *scroll = sweep_next(&checking->detours->sweep, outline, verdict->unswept);
        if (scroll != NULL)
            return (Move){MOVE_ACT, scroll};
        if (sweep_is_spent(&checking->detours->sweep))
            return move_fail(
                PB_CAUSE_NOT_UNDERSTOOD,
                "The list draws only some of its items, and is too long to be scrolled through.");
        checking->inquiry->swept = TRUE;
    }
    if (!is_decided)
        return wait_with_failure(checking, meaning, verdict);
    return is_too_early(checking, verdict)
               ? move_wait(PB_CAUSE_TIMEOUT, "The page did not settle: %s.", screen->expecting)
               : MOVE_IS_DONE;
}
