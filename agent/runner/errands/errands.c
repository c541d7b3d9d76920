#include "agent/runner/errands/errands.h"

#include "agent/phrase_mentions.h"
#include "agent/resolve/text/text.h"
#include "agent/runner/errands/api/api.h"
#include "agent/runner/errands/files/download.h"
#include "agent/runner/errands/looks/pictures.h"
#include "agent/runner/errands/mail/mail.h"
#include "agent/runner/errands/surroundings.h"

static const char *find_variable(const RunningErrand *run)
{
    return g_hash_table_lookup(variables_values(run->job->variables), run->errand->key->text);
}

static PbFailure *read_variable(RunningErrand *run)
{
    const char *variable = find_variable(run);
    if (variable == NULL)
        return failure_new(PB_CAUSE_TEST, "The variable %s is not set.", run->errand->key->text);
    g_auto(Datum) datum = {g_strdup(run->errand->key->text), g_strdup(variable), .any_case = TRUE};
    return datum_conclude(run, &datum);
}

static PbFailure *read_source(RunningErrand *run)
{
    const char *source = run->errand->source;
    return g_str_equal(source, "variable")   ? read_variable(run)
           : g_str_equal(source, "mail")     ? mail_read(run)
           : g_str_equal(source, "download") ? download_read(run)
                                             : exchange_read(run);
}

static PbFailure *become(RunningErrand *run)
{
    const PbErrand *errand = run->errand;
    const char *name = errand->key != NULL                    ? errand->key->text
                       : g_str_equal(errand->aspect, "guest") ? GUEST
                                                              : NULL;
    test_drop_look(run->test);
    return run->test->become(run->test, name);
}

/* Also TRUE if the page cannot be read, which its own rules will then say. */
static gboolean page_says(const RunningErrand *run, const char *word, gboolean any_case)
{
    if (run->test->session->driver == NULL)
        return FALSE;
    g_autoptr(PbFailure) failure = execution_look(run->execution);
    char *(*const normal)(const char *, gssize) = any_case ? text_fold : text_tidy;
    g_autofree char *wanted = normal(word, -1);
    for (gsize i = 0; failure == NULL && i < run->execution->screen->n_nodes; i++) {
        g_autofree char *name = normal(run->execution->screen->nodes[i]->name, -1);
        if (text_find_words(name, wanted) != NULL)
            return TRUE;
    }
    return failure != NULL;
}

/* In "Verify VAT is {{env:VAT}}" the page is meant: a variable always equals itself. */
static gboolean means_variable(const RunningErrand *run)
{
    const char *variable = find_variable(run);
    g_autofree char *own = g_strdup_printf("{{env:%s}}", run->errand->key->text);
    if (variable == NULL)
        return run->test->session->driver == NULL;
    gboolean was_given = !variables_was_made(run->job->variables, run->errand->key->text);
    g_autoptr(GString) written = g_string_new(run->step->spec->text);
    g_autoptr(GPtrArray) phrases =
        phrases_mentioned(written->str, run->job->spec->phrases, run->job->spec->n_phrases);
    phrases_append_steps(phrases, written);
    return strstr(written->str, own) == NULL && !page_says(run, run->errand->key->text, was_given);
}

static gboolean implies_response(const RunningErrand *run)
{
    const Exchange *last = exchange_last(run->test);
    return last != NULL && last->deeds == run->test->deeds &&
           last->phase == run->step->spec->phase &&
           run->step->result->index <= last->step_index + 1 &&
           !page_says(run, run->errand->key->text, TRUE);
}

static gboolean is_meant(const RunningErrand *run)
{
    const PbErrand *errand = run->errand;
    if (!errand->tentative)
        return TRUE;
    if (g_str_equal(errand->source, "variable"))
        return means_variable(run);
    if (errand_implies_response(errand))
        return implies_response(run);
    switch (errand->chore) {
    case PB_CHORE_EMULATE:
        return !page_says(run, errand->key->text, TRUE) &&
               !(g_str_has_prefix(errand->key->text, "time") && page_says(run, "zone", TRUE));
    case PB_CHORE_RECEIVE:
        return run->job->spec->target->inbox != NULL &&
               (errand->address != NULL || !page_says(run, "sent", TRUE));
    default:
        return run->test->session->driver == NULL ||
               (g_str_equal(errand->source, "mail")
                    ? mail_is_open(run->test)
                    : errand->address != NULL || exchange_last(run->test) != NULL);
    }
}

gboolean errand_try(Execution *execution, Reading *reading, PbFailure **failure)
{
    static Chore *const chores[] = {
        [PB_CHORE_SEND] = request_send,        [PB_CHORE_CHECK] = read_source,
        [PB_CHORE_REMEMBER] = read_source,     [PB_CHORE_TRAFFIC] = traffic_check,
        [PB_CHORE_MOCK] = mock_install,        [PB_CHORE_RECEIVE] = mail_receive,
        [PB_CHORE_FOLLOW] = mail_follow,       [PB_CHORE_EMULATE] = surroundings_emulate,
        [PB_CHORE_CLOCK] = surroundings_time,  [PB_CHORE_COMPARE] = pictures_compare,
        [PB_CHORE_PHOTOGRAPH] = pictures_keep, [PB_CHORE_BECOME] = become,
    };
    ErrandClause clause;
    if (!reading_at_errand(reading, &clause))
        return FALSE;
    RunningStep *step = execution->step;
    RunningErrand run = {clause.errand, &clause, NULL, execution, step, step->test, step->job};
    if (!is_meant(&run))
        return FALSE;
    run.record = reading_take_errand(reading, &clause);
    *failure = clause.is_ambiguous
                   ? failure_new(PB_CAUSE_NOT_UNDERSTOOD,
                                 "\"%s\" can be read in two ways. Put its values in quotes.",
                                 run.record->text)
                   : chores[clause.errand->chore](&run);
    execution->stale = TRUE;
    execution->waiting_since_us = 0;
    if (*failure == NULL)
        reading_skip_clause(reading);
    return TRUE;
}
