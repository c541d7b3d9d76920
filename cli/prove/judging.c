#include "cli/prove/judging.h"

#include "agent/screens.h"
#include "cli/prove/effects.h"

#define LEFT_DATA "Give it a teardown, or names that are new in each run."

/* Where a run first failed, from the subject on: a later member of its suite may notice too. */
typedef struct {
    const PbStepResult *step; /* NULL if none did. */
    guint member;
} Stop;

static Stop find_stop(const Subject *subject, const Go *go)
{
    for (guint member = subject->member; member < go->tests->len; member++) {
        const PbTry *try = go_try(go, member);
        for (gsize i = 0; i < try->n_steps; i++) {
            const PbStepResult *step = try->steps[i];
            gboolean is_probe = go->job->tests[member]->steps[step->index]->line == 0;
            if (step->failure != NULL && step->phase < PB_PHASE_TEARDOWN && !is_probe)
                return (Stop){step, member};
        }
    }
    return (Stop){0};
}

static gboolean is_before(Stop a, Stop b)
{
    return a.member < b.member || (a.member == b.member && a.step->index < b.step->index);
}

static PbFinding *add_finding(const Subject *subject, const char *kind, guint step)
{
    PbFinding *finding = pb_finding_new();
    set_text(&finding->kind, kind);
    set_text(&finding->outcome, "unnoticed");
    finding->step = step + 1;
    finding->line = subject_test(subject)->steps[step]->line;
    APPEND(subject->proof, findings, finding);
    return finding;
}

static gboolean was_put_in(const Subject *subject, const Trial *trial)
{
    const PbFault *fault = trial->fault;
    const PbStepResult *step = go_step(trial->go, subject->member, fault->step);
    if (step == NULL || !step->faulted || !trial_is_of_request(trial))
        return step != NULL && step->faulted;
    const PbTry *try = go_try(trial->go, subject->member);
    for (gsize i = 0; i < try->n_logs; i++) {
        for (gsize j = 0;
             try->logs[i]->step_index >= (int)fault->step && j < try->logs[i]->n_network; j++) {
            const PbNetworkEntry *entry = try->logs[i]->network[j];
            if (entry->status == fault->status && g_pattern_match_simple(fault->url, entry->url) &&
                g_str_equal(entry->method, pairs_find(fault->pairs, fault->n_pairs, "method")))
                return TRUE;
        }
    }
    return FALSE;
}

static gboolean is_harmless(const Subject *subject, const Trial *trial)
{
    guint from = trial->fault->step;
    if (!trial_is_of_request(trial))
        return trial->fault->kind == PB_FAULT_KIND_SKIPPED &&
               has_same_effects(subject, trial->go, from);
    if (trial->is_aside && trial->is_foreign)
        return TRUE;
    /* What is already stored can be lost unseen, so other signs of a write count too. */
    return has_same_effects(subject, trial->go, from) &&
           (trial->is_aside ||
            (!trial->is_surely_write && has_same_effects(subject, trial->twin->go, from)));
}

/* Returns: (nullable): why its run says nothing. @spoiled is where a sound run fails by now. */
static const char *find_doubt(const Subject *subject, const Trial *trial, Stop stop, Stop spoiled)
{
    const PbTestResult *result = go_try(trial->go, subject->member)->result;
    if (result == NULL || result->outcome == PB_OUTCOME_ERROR ||
        (stop.step != NULL && stop.step->failure->cause == PB_CAUSE_ENVIRONMENT))
        return "its run could not be judged";
    if (!was_put_in(subject, trial))
        return result->failure != NULL ? "the test failed before it" : "it could not be put in";
    if (stop.step != NULL && spoiled.step != NULL && !is_before(stop, spoiled))
        return "by then the test failed without it too";
    return NULL;
}

static void judge_trial(const Subject *subject, Trial *trial, Stop spoiled)
{
    PbFinding *finding = trial->finding = add_finding(
        subject, enum_word(&pb_fault_kind__descriptor, trial->fault->kind), trial->fault->step);
    Stop stop = find_stop(subject, trial->go);
    const char *doubt = find_doubt(subject, trial, stop, spoiled);
    if (doubt != NULL) {
        set_text(&finding->outcome, "untried");
        set_textf(&finding->text, "was not tried when %s: %s", trial->what, doubt);
        finding->counts = trial->fault->kind == PB_FAULT_KIND_LOST && !trial->is_aside;
    } else if (stop.step != NULL) {
        const PbStepResult *step = stop.step;
        set_text(&finding->outcome, "noticed");
        set_textf(&finding->text, "fails when %s", trial->what);
        finding->noticed_at = stop.member == subject->member ? step->index + 1 : 0;
        trial->noticed_by_check =
            step->failure->cause == PB_CAUSE_CHECK ||
            (step->n_clauses > 0 && clause_is_check(step->clauses[step->n_clauses - 1]) &&
             go_step(subject->sound, stop.member, step->index) != NULL &&
             step_has(go_step(subject->sound, stop.member, step->index), clause_is_check));
    } else if (is_harmless(subject, trial)) {
        set_text(&finding->outcome, "harmless");
        set_textf(&finding->text, "nothing that a user sees changes when %s", trial->what);
    } else {
        set_textf(&finding->text, "still passes when %s", trial->what);
        finding->counts = trial_is_of_request(trial) && !trial->is_aside;
    }
}

/* It is meant to hold on both sides of a reload, or says so itself. */
static gboolean is_about_lasting(const PbClause *check, const PbClause *action)
{
    return !clause_is_deed(action) || action->actions[0]->verb == PB_VERB_NAVIGATE ||
           action->actions[0]->verb == PB_VERB_BACK ||
           g_regex_match_simple("\\b(still|remains?|stays?|unchanged)\\b", check->text,
                                G_REGEX_CASELESS, 0);
}

typedef struct {
    gboolean has_check, has_deed;
    gboolean has_changed_check; /* One that was false before some action. */
    gboolean ends_with_check;
} Shape;

static Shape judge_checks(const Subject *subject)
{
    Shape shape = {0};
    const PbClause *action = NULL;
    guint acted_in = 0;
    for (guint index = subject->first; index < subject->end; index++) {
        const PbStepResult *step = subject_step(subject, index);
        for (gsize i = 0; i < step->n_clauses; i++) {
            const PbClause *clause = step->clauses[i];
            if (!clause_is_check(clause)) {
                gboolean reloads =
                    clause->n_actions > 0 && clause->actions[0]->verb == PB_VERB_RELOAD;
                if (clause_is_deed(clause) || reloads) {
                    action = clause;
                    acted_in = index;
                }
                shape.has_deed |= clause_is_deed(clause);
                shape.ends_with_check &= !clause_is_deed(clause);
                continue;
            }
            shape.has_check = shape.ends_with_check = TRUE;
            if (action == NULL)
                continue;
            shape.has_changed_check =
                shape.has_changed_check || subject_denied_before(subject, clause->text, acted_in);
            if (!is_about_lasting(clause, action) &&
                agent_judge_on(subject_screen_before(subject, subject->sound, acted_in),
                               clause->text) == CLAIM_TRUE)
                set_textf(&add_finding(subject, "already_true", index)->text,
                          "“%s” was already true before “%s”", clause->text, action->text);
        }
    }
    if (!shape.ends_with_check)
        set_text(&add_finding(subject, "no_final_check", subject->end - 1)->text,
                 "ends with no check");
    return shape;
}

static gboolean has_finding(const PbTestProof *proof, const char *outcome)
{
    for (gsize i = 0; i < proof->n_findings; i++)
        if (proof->findings[i]->counts && g_str_equal(proof->findings[i]->outcome, outcome))
            return TRUE;
    return FALSE;
}

void subject_judge(Subject *subject, const Go *control)
{
    Stop spoiled = find_stop(subject, control);
    gboolean depends = FALSE;
    for (guint i = 0; i < subject->trials->len; i++) {
        Trial *trial = subject->trials->pdata[i];
        judge_trial(subject, trial,
                    trial->control != NULL ? find_stop(subject, trial->control)
                    : i == 0 && trial_is_of_request(trial) && subject->member == 0 ? (Stop){0}
                                                                                   : spoiled);
        depends |= trial->noticed_by_check &&
                   (trial_is_of_request(trial) || trial->fault->kind == PB_FAULT_KIND_SKIPPED);
    }
    Shape shape = judge_checks(subject);
    depends = shape.has_check && (depends || shape.has_changed_check || !shape.has_deed);
    PbTestProof *proof = subject->proof;
    gboolean misses_loss = has_finding(proof, "unnoticed");
    gboolean is_unjudged = has_finding(proof, "untried") || (!depends && spoiled.step != NULL);
    set_text(&proof->outcome, misses_loss   ? "weak"
                              : is_unjudged ? "unjudged"
                              : depends     ? "proved"
                                            : "weak");
    set_text(&proof->reason,
             misses_loss ? "It does not notice the loss of a write."
             : spoiled.step != NULL
                 ? "It fails with no fault, now that faulted runs have left data behind. " LEFT_DATA
             : is_unjudged      ? "The loss of a write could not be tried."
             : !shape.has_check ? "It has no check."
             : !depends         ? "None of its checks depends on what it does."
                                : "");
}
