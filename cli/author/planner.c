#include "cli/author/planner.h"

#include "cli/author/discover/discover.h"
#include "cli/author/entries.h"
#include "cli/author/explore/case_problems.h"
#include "cli/author/explore/sentences.h"
#include "cli/author/explore/sign_in.h"
#include "cli/author/explore/source_ids.h"
#include "cli/author/memory.h"
#include "cli/author/processor.h"
#include "cli/author/text.h"
#include "cli/report/findings.h"
#include "cli/report/terminal.h"

typedef struct {
    const Authoring *authoring;
    Visitor *visitor;
    PbModule *module;
    const PbModule *remembered;
    Exploration *exploration;
    PbScreen *first_page;
    GHashTable *stale;   /* Packed selectors. */
    gsize first_written; /* The cases before it were discovered, and so are performed already. */
} Planner;

static gboolean spend_call(Planner *planner, const char *purpose)
{
    Exploration *exploration = planner->exploration;
    if (exploration->calls >= exploration->budget)
        return FALSE;
    g_autofree char *status =
        g_strdup_printf("Call %u of %u: %s", ++exploration->calls, exploration->budget, purpose);
    show_status(status);
    return TRUE;
}

/* A manual case often has the test user's password among its data. */
static void hide_password(const Authoring *authoring, const PbCase *test)
{
    g_autofree char *quoted =
        g_strdup_printf("\"%s\"", authoring_variable(authoring, "TEST_USER_PASSWORD"));
    for (gsize i = 0;
         authoring_has_variable(authoring, "TEST_USER_PASSWORD") && i < test->n_performed; i++) {
        g_autoptr(GString) text = g_string_new(test->performed[i]->text);
        if (text_matches(text->str, "\\bpassword\\b"))
            g_string_replace(text, quoted, "\"{{secret:TEST_USER_PASSWORD}}\"", 0);
        set_text(&test->performed[i]->text, text->str);
    }
}

static void prepare_sentences(const Authoring *authoring, PbModule *module, gsize first,
                              gboolean signed_in)
{
    g_autoptr(GPtrArray) shared_keys = g_ptr_array_new_with_free_func(g_free);
    for (gsize i = first; i < module->n_cases; i++) {
        PbCase *test = module->cases[i];
        g_autoptr(GPtrArray) own_keys = g_ptr_array_new_with_free_func(g_free);
        gboolean prepared =
            sentences_prepare(test, case_is_chained(test) ? shared_keys : own_keys, signed_in);
        hide_password(authoring, test);
        if (prepared)
            continue;
        set_text(&test->status, "failed");
        case_problems_foresee(authoring, test, 0);
    }
}

static gboolean find_sign_in(Planner *planner, GError **error)
{
    PbModule *module = planner->module;
    const char *strategy = sign_in_strategy(planner->authoring, error);
    if (strategy == NULL || g_str_equal(strategy, "none") || module_starts_signed_out(module->name))
        return strategy != NULL;
    if (planner->remembered != NULL && planner->remembered->sign_in != NULL) {
        module->sign_in = message_copy(planner->remembered->sign_in);
        set_text(&module->sign_in_url, planner->remembered->sign_in_url);
        module->signs_in_each_test = planner->remembered->signs_in_each_test;
        return TRUE;
    }
    spend_call(planner, "signing in");
    g_autoptr(CaseRecorder) recorder = case_recorder_open(planner->authoring, planner->visitor,
                                                          module, module->page_url, NULL, error);
    return recorder != NULL && sign_in_discover(recorder, module, error);
}

static void ask_for_more(const Planner *planner)
{
    const Authoring *authoring = planner->authoring;
    g_autofree char *memory = memory_excerpt(authoring, PLANNER);
    g_autofree char *hints = authoring_read(authoring, authoring_text(authoring, "hintsFile"));
    g_autoptr(GString) question = g_string_new("Cases so far:\n");
    for (gsize i = 0; i < planner->module->n_cases; i++)
        g_string_append_printf(question, "- %s\n", planner->module->cases[i]->title);
    g_string_append(question, "<page>\n");
    outline_screen(planner->first_page, question);
    g_string_append_printf(question, "</page>\nTask: more cases\n%s\n%s", hints ? hints : "",
                           memory);
    gsize before = planner->module->n_cases;
    processor_ask(
        authoring, planner->module, PLANNER,
        "Propose up to five more end-to-end test cases for this page, covering success, edges "
        "and errors. Each stands alone, and destroys no data.",
        question->str);
    for (gsize i = before; i < planner->module->n_cases; i++)
        planner->module->cases[i]->derived = TRUE;
}

/* Those that a model proposed. The others have no steps but the performed ones. */
static void copy_proposed(PbModule *module, const PbModule *remembered)
{
    for (gsize i = 0; remembered != NULL && i < remembered->n_cases; i++) {
        if (!remembered->cases[i]->derived || remembered->cases[i]->n_steps == 0)
            continue;
        PbCase *test = message_copy(remembered->cases[i]);
        while (test->n_performed > 0)
            message_free(test->performed[--test->n_performed]);
        set_text(&test->status, "");
        APPEND(module, cases, test);
    }
}

static gboolean discover(Planner *planner, CaseRecorder *recorder, GError **error)
{
    PbModule *module = planner->module;
    if (!discover_cases(recorder, module, error))
        return FALSE;
    planner->first_written = module->n_cases;
    copy_proposed(module, planner->remembered);
    if (module->n_cases == planner->first_written)
        ask_for_more(planner);
    return module->n_cases > 0 ||
           fail(error, QA_ERROR_NOT_FOUND,
                "%s has nothing to write a test for. Give the cases in a file or with --text",
                module->page_url);
}

static gboolean look_at_page(Planner *planner, GError **error)
{
    const PbModule *remembered = planner->remembered;
    if (!spend_call(planner, "looking at the page"))
        return fail(error, QA_ERROR_EXHAUSTED, "signing in took the only browser call. Allow more");
    g_autoptr(CaseRecorder) recorder =
        case_recorder_enter(planner->authoring, planner->visitor, planner->module, NULL, error);
    g_autoptr(PbCommandReply) reply = NULL;
    if (recorder != NULL)
        planner->first_page = visit_look(recorder->visit, remembered ? remembered->landmarks : NULL,
                                         remembered ? remembered->n_landmarks : 0, &reply, error);
    for (gsize i = 0;
         reply != NULL && remembered != NULL && i < MIN(reply->n_counts, remembered->n_landmarks);
         i++) {
        if (reply->counts[i] == 1)
            planner->exploration->confirmed++;
        else
            g_hash_table_add(planner->stale, message_pack(remembered->landmarks[i]));
    }
    planner->exploration->stale = g_hash_table_size(planner->stale);
    return planner->first_page != NULL &&
           (planner->module->n_cases > 0 || discover(planner, recorder, error));
}

/* What its author wrote, and nothing that planning added. */
static GBytes *identity_of(const PbCase *test)
{
    PbCase written = PB_CASE__INIT;
    written.phase = test->phase;
    written.serial = test->serial;
    written.preconditions = test->preconditions;
    written.n_preconditions = test->n_preconditions;
    written.steps = test->steps;
    written.n_steps = test->n_steps;
    written.expected = test->expected;
    written.n_expected = test->n_expected;
    return message_pack(&written);
}

static void reuse_recording(const Planner *planner, PbCase **slot)
{
    g_autoptr(GBytes) identity = identity_of(*slot);
    for (gsize i = 0; planner->remembered != NULL && i < planner->remembered->n_cases; i++) {
        const PbCase *earlier = planner->remembered->cases[i];
        g_autoptr(GBytes) other = identity_of(earlier);
        if (!g_bytes_equal(identity, other) || *(*slot)->status != '\0' ||
            !text_matches(earlier->status, "^(validated|remembered|dropped)$"))
            continue;
        g_autoptr(PbCase) fresh = *slot;
        *slot = message_copy(earlier);
        set_text(&(*slot)->title, fresh->title);
        set_text(&(*slot)->kind, fresh->kind);
        set_text(&(*slot)->status, "remembered");
    }
}

/* Returns: (transfer container): the selectors that it uses before the first page can change. */
static GPtrArray *landmarks_of(const PbCase *test)
{
    GPtrArray *landmarks = g_ptr_array_new();
    for (gsize i = 0; i < test->n_performed; i++) {
        for (gsize j = 0; j < test->performed[i]->n_deeds; j++) {
            const PbDeed *deed = test->performed[i]->deeds[j];
            if (deed->is_check || g_str_equal(deed->verb, "count_before"))
                continue;
            if (deed->element != NULL)
                g_ptr_array_add(landmarks, deed->element);
            if (!g_str_equal(deed->verb, "fill"))
                return landmarks;
        }
    }
    return landmarks;
}

static gboolean needs_performing(const Planner *planner, const GPtrArray *chain)
{
    g_autoptr(GPtrArray) landmarks = landmarks_of(chain->pdata[0]);
    gboolean needs = FALSE;
    for (guint i = 0; i < landmarks->len; i++) {
        g_autoptr(GBytes) packed = message_pack(landmarks->pdata[i]);
        needs |= g_hash_table_contains(planner->stale, packed);
    }
    for (guint i = 0; i < chain->len; i++)
        needs |= !g_str_equal(((PbCase *)chain->pdata[i])->status, "remembered");
    return needs;
}

static void leave_unexplored(const GPtrArray *chain, const char *reason)
{
    for (guint i = 0; i < chain->len; i++) {
        PbCase *test = chain->pdata[i];
        if (g_str_equal(test->status, "failed"))
            continue;
        set_text(&test->status, "unexplored");
        set_text(&test->problem, reason);
    }
}

static gboolean perform(Planner *planner, const GPtrArray *chain, GError **error)
{
    PbCase *first = chain->pdata[0];
    for (guint i = 0; i < chain->len; i++) {
        if (g_str_equal(((PbCase *)chain->pdata[i])->status, "failed")) {
            leave_unexplored(chain, "It runs together with a case that cannot be run as written.");
            return TRUE;
        }
    }
    while (spend_call(planner, first->title)) {
        g_autoptr(CaseRecorder) recorder = case_recorder_enter(planner->authoring, planner->visitor,
                                                               planner->module, chain, error);
        if (recorder == NULL || !case_recorder_perform_chain(recorder, chain, error))
            return FALSE;
        if (!recorder->wants_restart)
            return TRUE;
    }
    leave_unexplored(chain, "No browser call was left. Plan again, or raise maxBrowserCalls.");
    return TRUE;
}

static void note_landmarks(PbModule *module, const PbCase *test, GHashTable *noted)
{
    g_autoptr(GPtrArray) landmarks = landmarks_of(test);
    for (guint i = 0; case_is_ready(test) && i < landmarks->len; i++)
        if (g_hash_table_add(noted, message_pack(landmarks->pdata[i])))
            APPEND(module, landmarks, message_copy(landmarks->pdata[i]));
}

static GHashTable *packed_set_new(void)
{
    return g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
}

static gboolean explore(Planner *planner, GError **error)
{
    PbModule *module = planner->module;
    if (!find_sign_in(planner, error) || !look_at_page(planner, error))
        return FALSE;
    prepare_sentences(planner->authoring, module, planner->first_written, module->sign_in != NULL);
    for (gsize i = planner->first_written; i < module->n_cases; i++)
        reuse_recording(planner, &module->cases[i]);
    g_autoptr(GHashTable) noted = packed_set_new();
    for (gsize i = planner->first_written; i < module->n_cases; i++) {
        g_autoptr(GPtrArray) chain = chain_of(module, module->cases[i]);
        if (chain->pdata[0] != module->cases[i])
            continue;
        if (needs_performing(planner, chain) && !perform(planner, chain, error))
            return FALSE;
        note_landmarks(module, module->cases[i], noted);
    }
    return TRUE;
}

gboolean planner_explore(const Authoring *authoring, Visitor *visitor, PbModule *module,
                         const PbModule *remembered, Exploration *exploration, GError **error)
{
    *exploration = (Exploration){.budget = authoring_number(authoring, remembered != NULL
                                                                           ? "maxVerificationCalls"
                                                                           : "maxBrowserCalls"),
                                 .verifying = remembered != NULL};
    g_autoptr(GHashTable) stale = packed_set_new();
    Planner planner = {authoring, visitor, module, remembered, exploration, .stale = stale};
    gboolean explored = explore(&planner, error);
    message_free(planner.first_page);
    return explored;
}

void planner_infer(const Authoring *authoring, PbModule *module)
{
    g_autoptr(GHashTable) ids = source_ids_find(authoring);
    prepare_sentences(authoring, module, 0, FALSE);
    for (gsize i = 0; i < module->n_cases; i++)
        if (*module->cases[i]->status == '\0')
            source_ids_infer(ids, module->cases[i]);
}
