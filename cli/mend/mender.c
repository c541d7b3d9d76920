#include "cli/mend/mender.h"

#include "cli/client/interaction.h"
#include "cli/mend/rewording.h"
#include "cli/report/prompt.h"
#include "cli/report/summary.h"
#include "cli/report/terminal.h"
#include "cli/workspace/files/test_file.h"

#define STANDS_FOR "stands for: "

/* The step that is being mended. */
typedef struct {
    char *saved;  /* As its file has it. */
    char *wanted; /* As it is being tried. */
    gsize done;   /* The bytes of that which have run, and do not run again. */
} Draft;

typedef struct {
    Reporter reporter;
    Mending *mending;
    const Plan *plan;
    Connection *connection;
    RpcCall *call; /* Its end tells the job to go on, so it stays open between steps. */
    Draft draft;
} Mender;

/* A step that has failed, in a job that waits. */
typedef struct {
    const char *run_id;
    guint job_index;
    const PlannedJob *planned;
    const PbTest *test;
    const char *key;
    const PbStep *step;
    const PbStepResult *result;
} Pause;

Mending mending_begin(void)
{
    return (Mending){.mended = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                     .failed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                     .again = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
}

void mending_clear(Mending *mending)
{
    g_hash_table_unref(mending->mended);
    g_hash_table_unref(mending->failed);
    g_hash_table_unref(mending->again);
}

void mender_prepare(PbSubmitRequest *request)
{
    request->header->workers = 1;
    for (gsize i = 0; i < request->n_jobs; i++) {
        PbJob *job = request->jobs[i];
        job->interaction = PB_INTERACTION_TO_MEND;
        for (gsize j = 0; j < job->n_tests; j++)
            job->tests[j]->retries = job->tests[j]->info->retries = 0;
    }
}

static void draft_clear(Draft *draft)
{
    g_free(draft->saved);
    g_free(draft->wanted);
    *draft = (Draft){0};
}

static char *name_step(const char *file, guint line, const char *text)
{
    return g_strdup_printf("%s:%u %s", file, line, text);
}

/* The file is read only now, so that it may be edited while a question is open. */
static gboolean rewrite(const Mender *mender, const char *name, guint line, const char *old,
                        const char *text, GError **error)
{
    g_autofree char *path = workspace_path(mender->mending->workspace, name);
    g_autoptr(TestFile) file = test_file_read(path, error);
    guint index = 0;
    if (file == NULL || !test_file_find(file, line, old, &index, error) ||
        !test_file_replace(file, index, text, error) || !test_file_save(file, error))
        return FALSE;
    say(STYLE_GREEN, "  Saved in %s:%u\n", name, test_file_line_of(file, index));
    return TRUE;
}

static gboolean save_draft(Mender *mender, const Pause *pause)
{
    Draft *draft = &mender->draft;
    const char *file = pause->test->info->file;
    guint line = pause->step->line;
    g_autoptr(GError) error = NULL;
    if (g_strcmp0(draft->saved, draft->wanted) == 0)
        return TRUE;
    /* A suite has steps of its own around those of its tests. */
    gboolean is_suite_s =
        pause->step->phase == PB_PHASE_SUITE_SETUP || pause->step->phase == PB_PHASE_SUITE_TEARDOWN;
    if (!rewrite(mender, is_suite_s ? pause->planned->place.file : file, line, draft->saved,
                 draft->wanted, &error)) {
        say(STYLE_RED, "  Not saved: %s\n", error->message);
        return FALSE;
    }
    g_hash_table_insert(mender->mending->mended, name_step(file, line, pause->step->text),
                        g_strdup(draft->wanted));
    g_free(draft->saved);
    draft->saved = g_strdup(draft->wanted);
    return TRUE;
}

static void let_go(Mender *mender)
{
    if (mender->call != NULL)
        interaction_end(mender->call);
    g_clear_pointer(&mender->call, rpc_call_free);
    draft_clear(&mender->draft);
}

static void start_over(const Mender *mender, const Pause *pause)
{
    say(STYLE_DIM,
        "  This cannot go on from the middle of the step, so the test will start over.\n");
    g_hash_table_add(mender->mending->again, g_strdup(pause->key));
}

/* Returns: whether the job now runs the draft. */
static gboolean try_draft(Mender *mender, const Pause *pause)
{
    PbStep step = *pause->step;
    step.text = mender->draft.wanted + mender->draft.done;
    PbCommand command = PB_COMMAND__INIT;
    command.request = PB_REQUEST_RUN_STEP;
    command.step = &step;
    g_autoptr(GError) error = NULL;
    g_autoptr(PbCommandReply) reply = interaction_ask(mender->call, &command, &error);
    if (reply == NULL)
        say(STYLE_RED, "  The step could not be tried: %s.\n", error->message);
    return reply != NULL;
}

/* Sets @is_typed. Returns: (transfer full): NULL to leave the step as it is. */
static char *ask(Mending *mending, char **choices, gboolean *is_typed)
{
    guint count = g_strv_length(choices);
    for (guint i = 0; i < count; i++) {
        say(STYLE_BOLD, "  %u", i + 1);
        say(STYLE_GREEN, "  %s\n", choices[i]);
    }
    say(STYLE_DIM, "  Type %sthe step in other words, s to leave this test, or q to quit.\n",
        count > 0 ? "a number, " : "");
    for (;;) {
        g_autofree char *answer = prompt_for_line("fix> ");
        guint64 number = 0;
        mending->has_quit = answer == NULL || g_str_equal(answer, "q");
        if (mending->has_quit || g_str_equal(answer, "s"))
            return NULL;
        *is_typed = g_utf8_strlen(answer, -1) > 1 && answer[strspn(answer, "0123456789")] != '\0';
        if (*is_typed)
            return g_steal_pointer(&answer);
        if (count > 0 && g_ascii_string_to_unsigned(answer, 10, 1, count, &number, NULL))
            return g_strdup(choices[number - 1]);
    }
}

static void print_refusal(const Pause *pause, const char *text)
{
    const PbFailure *failure = pause->result->failure;
    say(STYLE_YELLOW, "\nStep %u is refused", pause->result->index + 1);
    say(STYLE_DIM, "  %s:%u\n", pause->test->info->file, pause->step->line);
    say(STYLE_BOLD, "  %s\n", text);
    say(STYLE_PLAIN, "  %s%s%s\n", failure->message, *failure->hint != '\0' ? " " : "",
        failure->hint);
}

/* Sets @shown (transfer full). Returns: (nullable): the step of a phrase that has the refusal. */
static const char *find_step_of_phrase(const Pause *pause, char **shown)
{
    const PbStepResult *result = pause->result;
    const PbJob *job = pause->planned->job;
    const char *refused = result->clauses[result->n_clauses - 1]->text;
    for (gsize i = result->n_clauses - 1; i-- > 0;) {
        const char *reading = result->clauses[i]->reading;
        if (!g_str_has_prefix(reading, STANDS_FOR))
            continue;
        g_auto(GStrv) steps = g_strsplit(reading + strlen(STANDS_FOR), "; ", -1);
        for (gsize j = 0; j < job->n_phrases; j++) {
            const PbPhrase *phrase = job->phrases[j];
            gboolean fits = phrase->n_steps == g_strv_length(steps);
            gsize found = phrase->n_steps;
            for (gsize k = phrase->n_steps; fits && k-- > 0;) {
                fits = is_shown_as(phrase->steps[k], steps[k]);
                found = strstr(steps[k], refused) != NULL ? k : found;
            }
            if (fits && found < phrase->n_steps) {
                *shown = g_strdup(steps[found]);
                return phrase->steps[found];
            }
        }
    }
    return NULL;
}

static void mend_phrase(Mender *mender, const Pause *pause, const char *written, const char *shown)
{
    Mending *mending = mender->mending;
    const char *file = value_text_at(mending->workspace->config, "workspace.phrasesFile", "");
    g_autofree char *name = name_step(file, 0, written);
    if (!g_hash_table_contains(mending->mended, name)) {
        g_auto(GStrv) choices = rewordings_of(written, shown, pause->result);
        print_refusal(pause, written);
        say(STYLE_PLAIN, "  That is a step of a phrase, in %s.\n", file);
        g_autofree char *text = ask(mending, choices, &(gboolean){FALSE});
        g_autoptr(GError) error = NULL;
        if (text != NULL && !rewrite(mender, file, 0, written, text, &error))
            say(STYLE_RED, "  Not saved: %s\n", error->message);
        if (text == NULL || error != NULL)
            return;
        g_hash_table_insert(mending->mended, g_steal_pointer(&name), g_steal_pointer(&text));
    }
    start_over(mender, pause);
}

/* Returns: (transfer full) (nullable): the whole step as it should be. */
static char *choose_wording(Mender *mender, const Pause *pause, gboolean *is_typed)
{
    Draft *draft = &mender->draft;
    g_autofree char *name = name_step(pause->test->info->file, pause->step->line, draft->wanted);
    /* The same step may run twice: alone and in a suite, or for each row of data. */
    const char *known = g_hash_table_lookup(mender->mending->mended, name);
    if (known != NULL && !g_str_equal(known, draft->wanted)) {
        g_free(draft->saved);
        draft->saved = g_strdup(known);
        return g_strdup(known);
    }
    g_auto(GStrv) choices =
        rewordings_of(draft->wanted + draft->done, pause->result->text, pause->result);
    for (char **choice = choices; *choice != NULL; choice++) {
        g_autofree char *rest = *choice;
        *choice = g_strdup_printf("%.*s%s", (int)draft->done, draft->wanted, rest);
    }
    print_refusal(pause, draft->wanted);
    return ask(mender->mending, choices, is_typed);
}

/* Returns: whether the job goes on with the step. */
static gboolean mend(Mender *mender, const Pause *pause)
{
    Draft *draft = &mender->draft;
    g_autofree char *shown = NULL;
    const char *of_phrase = find_step_of_phrase(pause, &shown);
    if (of_phrase != NULL) {
        if (save_draft(mender, pause))
            mend_phrase(mender, pause, of_phrase, shown);
        return FALSE;
    }
    if (draft->saved == NULL)
        *draft = (Draft){g_strdup(pause->step->text), g_strdup(pause->step->text)};
    gboolean is_typed = FALSE;
    char *text = choose_wording(mender, pause, &is_typed);
    if (text == NULL)
        return FALSE;
    gssize done = length_done(draft->wanted + draft->done, pause->result);
    draft->done += MAX(done, 0);
    gboolean goes_on =
        done >= 0 && strncmp(text, draft->wanted, draft->done) == 0 && text[draft->done] != '\0';
    g_free(draft->wanted);
    draft->wanted = text;
    /* What was typed may be refused too, so it waits to be saved until it has been read. */
    if ((!is_typed || !goes_on) && !save_draft(mender, pause))
        return FALSE;
    if (!goes_on)
        start_over(mender, pause);
    return goes_on && try_draft(mender, pause);
}

static void take_step(Mender *mender, const Pause *pause)
{
    const PbStepResult *result = pause->result;
    gboolean is_refused = step_was_refused(result);
    if (!is_refused) {
        print_step(result);
        save_draft(mender, pause);
        draft_clear(&mender->draft);
    }
    if (result->failure == NULL)
        return;
    if (mender->call == NULL)
        mender->call = interaction_start(mender->connection, pause->run_id, pause->job_index);
    if (is_refused && !mender->mending->has_quit && mend(mender, pause))
        return;
    if (!is_refused)
        say(STYLE_PLAIN, "    %s\n    %s, so the step is left as it is.\n",
            result->failure->message,
            result->failure->cause == PB_CAUSE_CHECK ? "The check was understood, and is false"
                                                     : "Its words are not at fault");
    if (mender->mending->has_quit)
        connection_cancel(mender->connection, pause->run_id, NULL);
    let_go(mender);
}

static void take_verdict(const Mender *mender, const char *key, const PbTestResult *verdict)
{
    Mending *mending = mender->mending;
    if (outcome_is_failure(verdict->outcome) || verdict->outcome == PB_OUTCOME_CANCELLED)
        g_hash_table_add(mending->failed, g_strdup(key));
    else
        g_hash_table_remove(mending->failed, key);
    if (g_hash_table_contains(mending->again, key) || mending->has_quit)
        return;
    print_verdict(verdict);
    if (verdict->failure != NULL && verdict->failed_step == NULL)
        say(STYLE_PLAIN, "  %s\n", verdict->failure->message);
}

static void take_event(Reporter *reporter, const RunView *view, const PbEvent *event)
{
    Mender *mender = (Mender *)reporter;
    const GPtrArray *jobs = mender->plan->jobs;
    gsize index = event->test_index;
    guint job = 0;
    for (; job < jobs->len && index >= ((PlannedJob *)jobs->pdata[job])->job->n_tests; job++)
        index -= ((PlannedJob *)jobs->pdata[job])->job->n_tests;
    if (job == jobs->len)
        return;
    const PlannedJob *planned = jobs->pdata[job];
    const PbTest *test = planned->job->tests[index];
    const char *key = planned->test_keys->pdata[index];
    if (event->kind_case == PB_EVENT__KIND_TEST_STARTED)
        say(STYLE_BOLD, "\n%s\n", test->info->name);
    else if (event->kind_case == PB_EVENT__KIND_STEP_FINISHED &&
             event->step_finished->index < test->n_steps)
        take_step(mender, &(Pause){view->report->run->id, job, planned, test, key,
                                   test->steps[event->step_finished->index], event->step_finished});
    else if (event->kind_case == PB_EVENT__KIND_VERDICT)
        take_verdict(mender, key, event->verdict);
    else if (event->kind_case == PB_EVENT__KIND_ATTEMPT_FINISHED)
        let_go(mender);
    else if (event->kind_case == PB_EVENT__KIND_NOTICE)
        say(STYLE_YELLOW, "%s\n", event->notice->text);
}

static gboolean finish(Reporter *reporter, G_GNUC_UNUSED const RunView *view,
                       G_GNUC_UNUSED GError **error)
{
    let_go((Mender *)reporter);
    return TRUE;
}

Reporter *mender_new(Mending *mending, const Plan *plan, Connection *connection)
{
    static const ReporterOps ops = {.event = take_event, .finish = finish};
    return g_memdup2(&(Mender){{&ops}, mending, plan, connection}, sizeof(Mender));
}
