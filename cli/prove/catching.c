#include "cli/prove/catching.h"

#include "agent/screens.h"

/* Each costs two runs. */
#define MOST_FOR_A_FAULT 2
#define SHORTEST_TELLING_VALUE 3

typedef struct {
    const Subject *subject;
    const Trial *trial;
    GStrv steps;
    guint after; /* The step that they follow. */
    Go *faulted;
    const Go *sound; /* Shared by those with the same steps. */
    Go *own_sound;
} Catch;

typedef struct {
    const Subject *subject;
    const Trial *trial;
    GPtrArray *catches, *goes;
    guint first; /* Of the subject's catches. */
    guint found;
} Search;

static void catch_free(gpointer data)
{
    Catch *catch = data;
    g_strfreev(catch->steps);
    go_free(catch->faulted);
    go_free(catch->own_sound);
    g_free(catch);
}

GPtrArray *catches_new(void)
{
    return g_ptr_array_new_with_free_func(catch_free);
}

static Go *go_with(const Catch *catch, const PbFault *fault)
{
    const Subject *subject = catch->subject;
    Go *go = subject_go(subject, fault);
    PbTest *test = go->job->tests[subject->member];
    if (subject->reloads)
        test_remove_step(test, subject->end);
    test_insert_steps(test, catch->after + 1, (const char *const *)catch->steps);
    return go;
}

/* @step is where the check holds: at the subject's end, that is after a reload. */
static void offer(Search *search, guint step, const char *check)
{
    const Subject *subject = search->subject;
    const char *steps[] = {RELOAD_STEP, check, NULL};
    gboolean reloads = step == subject->end;
    Catch catch = {subject, search->trial, (GStrv)steps + !reloads, step - reloads};
    for (guint i = search->first; i < search->catches->len; i++) {
        const Catch *other = search->catches->pdata[i];
        if (other->after != catch.after ||
            !g_strv_equal((const char *const *)other->steps, (const char *const *)catch.steps))
            continue;
        if (other->trial == search->trial)
            return;
        catch.sound = other->sound;
    }
    if (search->found++ >= MOST_FOR_A_FAULT)
        return;
    catch.steps = g_strdupv(catch.steps);
    if (catch.sound == NULL) {
        catch.sound = catch.own_sound = go_with(&catch, NULL);
        g_ptr_array_add(search->goes, catch.own_sound);
    }
    catch.faulted = go_with(&catch, search->trial->fault);
    g_ptr_array_add(search->goes, catch.faulted);
    g_ptr_array_add(search->catches, g_memdup2(&catch, sizeof catch));
}

/* Each run has its own values, so each has its own wording of the claim. */
static gboolean tells_apart(const Search *search, guint step, const char *sound,
                            const char *faulted)
{
    const Subject *subject = search->subject;
    return search->found < MOST_FOR_A_FAULT &&
           agent_judge_on(subject_screen_after(subject, subject->sound, step), sound) ==
               CLAIM_TRUE &&
           agent_judge_on(subject_screen_after(subject, search->trial->go, step), faulted) !=
               CLAIM_TRUE;
}

static gboolean is_no_check(const PbClause *clause)
{
    return !clause_is_check(clause);
}

static void offer_own_checks(Search *search)
{
    const Subject *subject = search->subject;
    for (guint i = subject->end; i-- > search->trial->fault->step;) {
        const PbStepResult *sound = subject_step(subject, i);
        const PbStepResult *faulted = go_step(search->trial->go, subject->member, i);
        if (faulted != NULL && !step_has(sound, is_no_check) &&
            tells_apart(search, subject->end, sound->text, faulted->text))
            offer(search, subject->end, subject_test(subject)->steps[i]->text);
    }
}

static void put_variable(GString *text, const PbVariable *variable)
{
    g_autofree char *template = g_strconcat("{{env:", variable->name, "}}", NULL);
    if (strlen(variable->value) >= SHORTEST_TELLING_VALUE && strstr(text->str, "{{") == NULL)
        g_string_replace(text, variable->value, template, 0);
}

/* Returns: (transfer full): @check, with a variable for what the sound run made up. */
static char *with_variables(const Subject *subject, const char *check)
{
    GString *text = g_string_new(check);
    const PbTry *try = go_try(subject->sound, subject->member);
    for (gsize i = 0; i < try->n_steps; i++)
        for (gsize j = 0; j < try->steps[i]->n_variables; j++)
            put_variable(text, try->steps[i]->variables[j]);
    for (gsize i = 0; i < try->n_hooks; i++)
        for (gsize j = 0; j < try->hooks[i]->n_variables; j++)
            put_variable(text, try->hooks[i]->variables[j]);
    return g_string_free(text, FALSE);
}

/* Returns: (nullable): the text that was last typed in the step. */
static const char *typed_in(const PbStepResult *step)
{
    const char *typed = NULL;
    for (gsize i = 0; step != NULL && i < step->n_clauses; i++)
        for (gsize j = 0; j < step->clauses[i]->n_actions; j++)
            if (step->clauses[i]->actions[j]->verb == PB_VERB_FILL)
                typed = step->clauses[i]->actions[j]->text;
    return typed;
}

static void offer_typed(Search *search, guint step)
{
    const Subject *subject = search->subject;
    for (guint i = search->trial->fault->step + 1; i-- > subject->first;) {
        const char *sound = typed_in(subject_step(subject, i));
        const char *faulted = typed_in(go_step(search->trial->go, subject->member, i));
        if (sound == NULL || strlen(sound) < SHORTEST_TELLING_VALUE ||
            strpbrk(sound, "\"{[\n") != NULL)
            continue;
        g_autofree char *claim = g_strdup_printf("Verify \"%s\" is shown", sound);
        g_autofree char *other =
            g_strdup_printf("Verify \"%s\" is shown", faulted ? faulted : sound);
        /* A value that a template made is written as the test writes it. */
        g_auto(GStrv) quoted = g_strsplit(subject_test(subject)->steps[i]->text, "\"", 3);
        g_autofree char *written = g_strv_length(quoted) == 3 && strstr(quoted[1], "{{env:") != NULL
                                       ? g_strdup_printf("Verify \"%s\" is shown", quoted[1])
                                       : with_variables(subject, claim);
        if (tells_apart(search, step, claim, other))
            offer(search, step, written);
    }
}

static void offer_differences(Search *search, guint step)
{
    const Subject *subject = search->subject;
    const PbScreen *sound = subject_screen_after(subject, subject->sound, step);
    const PbScreen *faulted = subject_screen_after(subject, search->trial->go, step);
    if (sound == NULL || faulted == NULL || search->found >= MOST_FOR_A_FAULT)
        return;
    offer_typed(search, step);
    g_auto(GStrv) checks = agent_propose_checks(faulted, sound);
    for (char **check = checks; *check != NULL; check++) {
        g_autofree char *written = with_variables(subject, *check);
        offer(search, step, written);
    }
}

void catches_propose(const Subject *subject, GPtrArray *catches, GPtrArray *goes)
{
    guint first = catches->len;
    for (guint i = 0; i < subject->trials->len; i++) {
        const Trial *trial = subject->trials->pdata[i];
        if (!g_str_equal(trial->finding->outcome, "unnoticed"))
            continue;
        Search search = {subject, trial, catches, goes, first};
        /* What was stored is best seen on a page that has been loaded afresh. */
        if (subject->reloads && trial_is_of_request(trial) &&
            subject_screen_after(subject, trial->go, subject->end) != NULL) {
            offer_own_checks(&search);
            offer_differences(&search, subject->end);
        }
        for (guint step = trial->fault->step; step < subject->end + subject->reloads; step++)
            offer_differences(&search, step);
    }
}

static gboolean fails_at_new_step(const Catch *catch)
{
    guint member = catch->subject->member, last = catch->after + g_strv_length(catch->steps);
    const PbStepResult *own = go_step(catch->faulted, member, last);
    const PbStepResult *faulted = go_step(catch->faulted, member, catch->trial->fault->step);
    return own != NULL && own->failure != NULL && own->failure->cause != PB_CAUSE_ENVIRONMENT &&
           faulted != NULL && faulted->faulted;
}

void catches_keep_verified(const GPtrArray *catches)
{
    for (guint i = 0; i < catches->len; i++) {
        const Catch *catch = catches->pdata[i];
        PbFinding *finding = catch->trial->finding;
        gboolean passes = TRUE;
        for (guint member = 0; member < catch->sound->tests->len; member++)
            passes &= go_passed(catch->sound, member) == go_passed(catch->subject->sound, member);
        if (finding->n_suggestion > 0 || !passes || !fails_at_new_step(catch))
            continue;
        finding->suggested_after = catch->after + 1;
        for (char **step = catch->steps; *step != NULL; step++)
            APPEND(finding, suggestion, g_strdup(*step));
    }
}
