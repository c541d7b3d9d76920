#include "cli/author/explore/case_recorder.h"

#include "agent/agent.h"
#include "cli/author/explore/case_problems.h"
#include "cli/author/explore/data.h"
#include "cli/author/explore/rename.h"
#include "cli/author/explore/sentences.h"
#include "cli/author/explore/test_user.h"
#include "cli/author/text.h"
#include "cli/client/interaction.h"

/* A precondition is often a remark that no page could confirm, so it gets little time. */
#define PRECONDITION_MS 1500
#define SHORTEST_UNMISTAKABLE 6

/* Those that the workspace must supply something for. Ours name values that it does not know. */
static GStrv steps_with_needs(const GPtrArray *cases)
{
    g_autoptr(GStrvBuilder) steps = g_strv_builder_new();
    for (guint i = 0; cases != NULL && i < cases->len; i++) {
        const PbCase *test = cases->pdata[i];
        for (gsize j = 0; j < test->n_performed; j++) {
            g_autofree char *text =
                text_replace(test->performed[j]->text, "\\{\\{secret:TEST_\\w+\\}\\}", "");
            g_strv_builder_add(steps, text);
        }
    }
    return g_strv_builder_end(steps);
}

CaseRecorder *case_recorder_open(const Authoring *authoring, Visitor *visitor,
                                 const PbModule *module, const char *url, const GPtrArray *cases,
                                 GError **error)
{
    g_auto(GStrv) steps = steps_with_needs(cases);
    g_autofree char *target = authoring_target_for(authoring, url);
    g_autoptr(GHashTable) secrets = sign_in_secrets(authoring);
    const VisitSpec spec = {url, (const char *const *)steps, target, authoring->model != NULL,
                            secrets};
    Visit *visit = visit_begin(visitor, &spec, error);
    if (visit == NULL)
        return NULL;
    CaseRecorder *recorder = g_new(CaseRecorder, 1);
    *recorder = (CaseRecorder){authoring, module, visit,
                               g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    return recorder;
}

void case_recorder_close(CaseRecorder *recorder)
{
    visit_end(recorder->visit);
    g_hash_table_unref(recorder->data);
    g_free(recorder);
}

static PbCommandReply *run(CaseRecorder *recorder, const char *sentence, gint64 timeout_ms,
                           GError **error)
{
    g_autoptr(GString) text = g_string_new(sentence);
    GHashTableIter values;
    g_hash_table_iter_init(&values, recorder->data);
    for (gpointer key, value; g_hash_table_iter_next(&values, &key, &value);) {
        g_autofree char *mark = g_strdup_printf("<data:%s>", (char *)key);
        g_string_replace(text, mark, value, 0);
    }
    PbStep step = PB_STEP__INIT;
    step.text = text->str;
    step.timeout_ms = timeout_ms;
    PbCommand command = PB_COMMAND__INIT;
    command.request = PB_REQUEST_RUN_STEP;
    command.step = &step;
    command.record = TRUE;
    g_autoptr(PbCommandReply) reply = interaction_ask(recorder->visit->call, &command, error);
    if (reply != NULL && reply->step == NULL)
        fail(error, QA_ERROR_INTERNAL, "the agent's reply has no result");
    return *error == NULL ? g_steal_pointer(&reply) : NULL;
}

static gboolean return_to_page(CaseRecorder *recorder, GError **error)
{
    g_autofree char *sentence = g_strdup_printf("Go to %s", recorder->module->page_url);
    g_autoptr(PbCommandReply) reply = recorder->moved ? run(recorder, sentence, 0, error) : NULL;
    recorder->moved = FALSE;
    if (reply != NULL && reply->step->failure != NULL)
        fail(error, QA_ERROR_UNAVAILABLE, "%s", reply->step->failure->message);
    return *error == NULL;
}

CaseRecorder *case_recorder_enter(const Authoring *authoring, Visitor *visitor, PbModule *module,
                                  const GPtrArray *cases, GError **error)
{
    gboolean signed_out =
        cases != NULL && cases->len > 0 && case_starts_signed_out(cases->pdata[0]);
    PbCase *sign_in = signed_out ? NULL : module->sign_in;
    g_autoptr(CaseRecorder) recorder = case_recorder_open(
        authoring, visitor, module, sign_in ? module->sign_in_url : module->page_url, cases, error);
    if (recorder == NULL ||
        (sign_in != NULL && !case_recorder_perform(recorder, sign_in, 0, error)))
        return NULL;
    if (sign_in != NULL && !case_is_ready(sign_in)) {
        sign_in_explain(sign_in, error);
        return NULL;
    }
    return return_to_page(recorder, error) ? g_steal_pointer(&recorder) : NULL;
}

/* Returns: (transfer full): @deed as JSON, with <data:KEY> for each generated value. */
static char *abstract_deed(const CaseRecorder *recorder, const PbDeed *deed)
{
    g_autoptr(json_t) json = message_to_json(deed);
    g_autofree char *written = json_write(json);
    GString *text = g_string_new(written);
    GHashTableIter values;
    g_hash_table_iter_init(&values, recorder->data);
    for (gpointer key, value; g_hash_table_iter_next(&values, &key, &value);) {
        const char *quote = strlen(value) < SHORTEST_UNMISTAKABLE ? "\"" : "";
        g_autofree char *from = g_strconcat(quote, value, quote, NULL);
        g_autofree char *to = g_strdup_printf("%s<data:%s>%s", quote, (char *)key, quote);
        g_string_replace(text, from, to, 0);
    }
    return g_string_free(text, FALSE);
}

static void keep_deeds(const CaseRecorder *recorder, PbPerformed *step, const PbCommandReply *reply)
{
    while (step->n_deeds > 0)
        message_free(step->deeds[--step->n_deeds]);
    /* The resolver may reach one verdict by several readings. */
    g_autoptr(GHashTable) checks = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (gsize i = 0; i < reply->n_deeds; i++) {
        g_autofree char *text = abstract_deed(recorder, reply->deeds[i]);
        g_autoptr(json_t) json = json_parse(text, strlen(text), NULL);
        if (!reply->deeds[i]->is_check)
            g_hash_table_remove_all(checks);
        if (g_hash_table_add(checks, g_strdup(text)))
            APPEND(step, deeds, message_from_json(&pb_deed__descriptor, json));
    }
}

/* Makes a count that was compared with an earlier one relative for a script too. */
static void relate_count(const PbCase *test, PbPerformed *step)
{
    g_autofree char *name =
        text_group(step->text, " than \\{\\{env:(\\w+" BASELINE_SUFFIX ")\\}\\}$");
    PbDeed *count = step->n_deeds == 1 ? step->deeds[0] : NULL;
    for (gsize i = 0; name != NULL && count != NULL && i < test->n_performed; i++) {
        PbDeed *baseline = test->performed[i]->n_deeds == 1 ? test->performed[i]->deeds[0] : NULL;
        if (baseline == NULL || !g_str_equal(baseline->value, name) || baseline->n_arguments != 1 ||
            !g_str_equal(count->verb, "count"))
            continue;
        set_textf(&count->value, "%d",
                  (int)(g_ascii_strtoll(count->value, NULL, 10) -
                        g_ascii_strtoll(baseline->arguments[0], NULL, 10)));
        set_text(&count->verb, "count_change");
        set_text(&baseline->verb, "count_before");
        set_text(&baseline->arguments[0], name);
        APPEND(count, arguments, g_strdup(name));
        baseline->element = message_copy(count->element);
    }
}

static const char *role_of(const PbDeed *deed)
{
    return deed->element != NULL ? deed->element->role : "";
}

static gboolean follow_rename(CaseRecorder *recorder, PbPerformed *step,
                              const PbCommandReply *reply, GError **error)
{
    PbCause cause = reply->step->failure->cause;
    /* The old name may live on in prose, which was then pressed in vain. */
    gsize done = 0;
    while (done < MIN(reply->n_deeds, step->n_deeds) &&
           g_str_equal(role_of(reply->deeds[done]), role_of(step->deeds[done])))
        done++;
    if ((cause != PB_CAUSE_ACTION && cause != PB_CAUSE_NOT_UNDERSTOOD) || done >= step->n_deeds)
        return FALSE;
    const PbDeed *lost = step->deeds[done];
    g_autoptr(PbScreen) screen = visit_look(recorder->visit, NULL, 0, NULL, error);
    g_autofree char *name = screen != NULL ? rename_find(recorder->authoring, lost, screen) : NULL;
    g_autofree char *text = name != NULL ? rename_in_sentence(step, lost, name) : NULL;
    if (text == NULL || g_str_equal(text, step->text))
        return FALSE;
    if (*step->reworded_from == '\0')
        set_text(&step->reworded_from, step->text);
    set_text(&step->text, text);
    recorder->wants_restart = done > 0;
    return !recorder->wants_restart;
}

static gboolean is_assumption(const PbPerformed *step)
{
    return g_str_equal(step->keyword, "Given") && sentence_is_check(step->text) &&
           step->n_deeds == 0;
}

/* Returns: (transfer full): why it failed, or NULL. */
static char *perform_step(CaseRecorder *recorder, PbCase *test, PbPerformed *step, GError **error)
{
    gboolean hurries = is_assumption(step) || *test->problem != '\0';
    for (gsize i = 0; i < step->n_generates; i++)
        g_hash_table_insert(recorder->data, g_strdup(step->generates[i]),
                            data_generate(step->generates[i]));
    g_autoptr(PbCommandReply) reply =
        run(recorder, step->text, hurries ? PRECONDITION_MS : 0, error);
    if (reply != NULL && reply->step->failure != NULL &&
        follow_rename(recorder, step, reply, error)) {
        message_free(reply);
        reply = run(recorder, step->text, 0, error);
    }
    if (reply == NULL || *error != NULL)
        return NULL;
    const PbFailure *failure = reply->step->failure;
    if (failure != NULL)
        return case_problem_describe(step->text, failure);
    keep_deeds(recorder, step, reply);
    relate_count(test, step);
    return NULL;
}

char *case_recorder_extend(CaseRecorder *recorder, PbCase *test, const char *keyword,
                           const char *sentence, GError **error)
{
    recorder->moved = TRUE;
    g_autoptr(PbCommandReply) reply = run(recorder, sentence, 0, error);
    if (reply != NULL && reply->step->failure != NULL)
        return case_problem_describe(sentence, reply->step->failure);
    if (reply != NULL)
        keep_deeds(recorder, sentences_add(test, keyword, sentence), reply);
    return NULL;
}

void case_recorder_tidy(CaseRecorder *recorder, const PbCase *test, GError **error)
{
    for (gsize i = 0; i < test->n_teardown && *error == NULL; i++)
        message_free(run(recorder, test->teardown[i], 0, error));
}

static gboolean only_checks(const char *sentence)
{
    g_autoptr(PbStepResult) reading = agent_read_step(sentence, NULL, 0);
    gboolean checks = sentence_is_check(sentence);
    for (gsize i = 0; i < reading->n_clauses; i++)
        checks &= g_str_has_prefix(reading->clauses[i]->reading, "verify ");
    return checks;
}

/* The page is not as the case expects, so nothing more is done to it. The checks beside a failed
 * check are still tried, and the rest is only read. */
static void find_further_problems(CaseRecorder *recorder, PbCase *test, gsize failed,
                                  GError **error)
{
    gsize next = failed + 1;
    for (; sentence_is_check(test->performed[failed]->text) && next < test->n_performed &&
           only_checks(test->performed[next]->text) && *error == NULL;
         next++) {
        g_autofree char *problem = perform_step(recorder, test, test->performed[next], error);
        if (problem != NULL)
            case_problem_add(test, problem);
    }
    case_problems_foresee(recorder->authoring, test, next);
}

gboolean case_recorder_perform(CaseRecorder *recorder, PbCase *test, gsize first, GError **error)
{
    recorder->moved = TRUE;
    set_text(&test->status, "validated");
    set_text(&test->problem, "");
    for (gsize i = first; i < test->n_performed && *error == NULL;) {
        PbPerformed *step = test->performed[i];
        g_autofree char *problem = perform_step(recorder, test, step, error);
        if (problem != NULL && !is_assumption(step)) {
            set_text(&test->status, "failed");
            set_text(&test->problem, problem);
            find_further_problems(recorder, test, i, error);
            case_recorder_tidy(recorder, test, error);
            break;
        }
        if (problem == NULL) {
            i++;
            continue;
        }
        APPEND(test, assumed, text_replace(step->text, "^Verify ", ""));
        message_free(step);
        for (gsize j = i + 1; j < test->n_performed; j++)
            test->performed[j - 1] = test->performed[j];
        test->n_performed--;
    }
    return *error == NULL;
}

gboolean case_recorder_perform_chain(CaseRecorder *recorder, const GPtrArray *cases, GError **error)
{
    const PbCase *failed = NULL;
    for (guint i = 0; i < cases->len; i++) {
        PbCase *test = cases->pdata[i];
        if (failed != NULL) {
            set_text(&test->status, "unexplored");
            set_textf(&test->problem, "It follows \"%s\", which failed.", failed->title);
            case_problems_foresee(recorder->authoring, test, 0);
        } else if (!return_to_page(recorder, error) ||
                   !case_recorder_perform(recorder, test, 0, error)) {
            return FALSE;
        } else if (!case_is_ready(test)) {
            failed = test;
        }
    }
    return TRUE;
}

GPtrArray *chain_of(const PbModule *module, PbCase *test)
{
    GPtrArray *chain = g_ptr_array_new();
    for (gsize i = 0; i < module->n_cases; i++)
        if (module->cases[i] == test ||
            (case_is_chained(test) && case_is_chained(module->cases[i])))
            g_ptr_array_add(chain, module->cases[i]);
    return chain;
}
