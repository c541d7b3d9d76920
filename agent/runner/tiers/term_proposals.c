#include "agent/runner/tiers/term_proposals.h"

#include "agent/resolve/learning.h"

void propose_term(const Handover *handover, const PbScreen *before)
{
    const RunningStep *step = handover->execution->step;
    const PbClause *record = handover->record;
    const GPtrArray *done = handover->brief.done;
    gboolean is_check = handover->brief.task == TASK_JUDGE;
    if (step->test->spec == NULL || step->test->spec->cache == NULL || record->judged ||
        done->len != 1 || (!is_check && record->n_actions == 0))
        return;
    PbTerm *term =
        term_infer(before, handover->clause, done->pdata[0], is_check ? NULL : record->actions[0]);
    if (term == NULL)
        return;
    PbTermUse *use = pb_term_use_new();
    use->term = term;
    use->fit = PB_TERM_FIT_PROPOSED;
    APPEND(step->result, terms, use);
}
