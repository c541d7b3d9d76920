#include "cli/prove/subject.h"

#include "agent/screens.h"

#define LEAST_WAIT_MS 2000
#define WAIT_FACTOR 3

void trial_free(gpointer data)
{
    Trial *trial = data;
    message_free(trial->fault);
    go_free(trial->go);
    go_free(trial->control);
    g_free(trial->what);
    g_free(trial);
}

gboolean trial_is_of_request(const Trial *trial)
{
    return trial->fault->kind == PB_FAULT_KIND_LOST || trial->fault->kind == PB_FAULT_KIND_REFUSED;
}

const PbScreen *subject_screen_after(const Subject *subject, const Go *go, guint step)
{
    const PbStepResult *result = go_step(go, subject->member, step);
    return result != NULL ? rounds_screen(subject->rounds, result->screen) : NULL;
}

const PbScreen *subject_screen_before(const Subject *subject, const Go *go, guint step)
{
    const PbStepResult *first = go_step(go, subject->member, 0);
    return step > 0        ? subject_screen_after(subject, go, step - 1)
           : first != NULL ? rounds_screen(subject->rounds, first->screen_before)
                           : NULL;
}

gboolean subject_denied_before(const Subject *subject, const char *claim, guint until)
{
    for (guint step = until + 1; step-- > subject->first;)
        if (step_has(subject_step(subject, step), clause_is_deed) &&
            agent_judge_on(subject_screen_before(subject, subject->sound, step), claim) ==
                CLAIM_FALSE)
            return TRUE;
    return FALSE;
}

static gint64 shorter(gint64 limit_ms, gint64 enough_ms)
{
    return limit_ms > 0 ? MIN(limit_ms, enough_ms) : enough_ms;
}

static void hurry(PbTest *test, const PbTry *sound)
{
    gint64 enough_ms = LEAST_WAIT_MS;
    for (gsize i = 0; i < sound->n_steps; i++)
        enough_ms = MAX(enough_ms, WAIT_FACTOR * sound->steps[i]->duration_ms);
    test->limits->expect_ms = shorter(test->limits->expect_ms, enough_ms);
    test->limits->wait_ms = shorter(test->limits->wait_ms, enough_ms);
    for (gsize i = 0; i < test->n_steps; i++) {
        PbStep *step = test->steps[i];
        if (step->phase != PB_PHASE_UNSPECIFIED)
            continue;
        step->timeout_ms = MIN(step->timeout_ms, 2 * enough_ms);
        step->retries = step->soft = 0;
    }
}

Go *subject_go(const Subject *subject, const PbFault *fault)
{
    Go *go = go_new(subject->sound->job);
    for (gsize i = 0; i < go->job->n_tests; i++) {
        PbTest *test = go->job->tests[i];
        if (i >= subject->member)
            hurry(test, go_try(subject->sound, i));
        /* With a history, a fleet might start it before those that it should follow. */
        set_text(&test->info->id, "");
        if (i != subject->member || fault == NULL)
            set_textf(&test->info->name, "%s (no fault)", test->info->name);
        /* A model must not find a way around the fault. */
        if (test->model != NULL)
            test->model->max_healing = 0;
    }
    PbTest *test = go->job->tests[subject->member];
    if (fault != NULL) {
        set_textf(&test->info->name, "%s (fault at step %u: %s)", test->info->name, fault->step + 1,
                  enum_word(&pb_fault_kind__descriptor, fault->kind));
        message_free(test->fault);
        test->fault = message_copy(fault);
    }
    return go;
}

void test_insert_steps(PbTest *test, guint index, const char *const *texts)
{
    for (; *texts != NULL; texts++, index++) {
        PbStep *step = pb_step_new();
        set_text(&step->text, *texts);
        APPEND(test, steps, step);
        memmove(test->steps + index + 1, test->steps + index,
                (test->n_steps - 1 - index) * sizeof(gpointer));
        test->steps[index] = step;
    }
    test->info->step_count = test->n_steps;
}

void test_remove_step(PbTest *test, guint index)
{
    message_free(test->steps[index]);
    memmove(test->steps + index, test->steps + index + 1,
            (--test->n_steps - index) * sizeof(gpointer));
    test->info->step_count = test->n_steps;
}

gboolean clause_is_check(const PbClause *clause)
{
    if (clause->skipped || g_str_has_prefix(clause->reading, "go on only if") ||
        g_str_has_prefix(clause->reading, "stands for"))
        return FALSE;
    return *clause->witness != '\0' || g_str_has_prefix(clause->reading, "verify") ||
           (clause->n_actions == 0 &&
            (clause->tier != PB_TIER_BUILT_IN || *clause->reading == '\0') &&
            agent_is_check(clause->text));
}

gboolean clause_is_deed(const PbClause *clause)
{
    static const PbVerb idle[] = {PB_VERB_RELOAD,    PB_VERB_DELAY,        PB_VERB_SCROLL,
                                  PB_VERB_SCROLL_TO, PB_VERB_SET_VARIABLE, PB_VERB_UNROUTE};
    gboolean acts = FALSE;
    for (gsize i = 0; i < clause->n_actions; i++) {
        gboolean is_idle = FALSE;
        for (gsize j = 0; j < G_N_ELEMENTS(idle); j++)
            is_idle |= clause->actions[i]->verb == idle[j];
        acts |= !is_idle;
    }
    return acts && *clause->witness == '\0';
}

gboolean step_has(const PbStepResult *step, gboolean (*is_wanted)(const PbClause *clause))
{
    for (gsize i = 0; step != NULL && i < step->n_clauses; i++)
        if (is_wanted(step->clauses[i]))
            return TRUE;
    return FALSE;
}

gboolean request_writes(const PbNetworkEntry *request)
{
    static const char *const methods[] = {"POST", "PUT", "PATCH", "DELETE", NULL};
    return g_strv_contains(methods, request->method) && request->status > 0 &&
           request->status < 400;
}
