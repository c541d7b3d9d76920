/* score, and all the phases in order. */
#include <glib/gstdio.h>

#include "cli/author/explore/sentences.h"
#include "cli/author/generate/yaml_tests.h"
#include "cli/author/manager.h"
#include "cli/author/memory.h"
#include "cli/author/phases/phases.h"
#include "cli/author/plan_file.h"
#include "cli/author/scorer.h"
#include "cli/interrupt.h"
#include "cli/report/proof.h"
#include "cli/report/terminal.h"

/* A proof that is older than its file is about other steps. */
static void count_proofs(const Authoring *authoring, const PbModule *module, const json_t *tests,
                         json_t *counts)
{
    g_autofree char *file = yaml_tests_file(authoring, module);
    g_autofree char *path = g_canonicalize_filename(file, authoring->root);
    GStatBuf status;
    if (g_stat(path, &status) != 0)
        return;
    gint64 saved_ms = status.st_mtim.tv_sec * 1000 + status.st_mtim.tv_nsec / 1000000;
    for (gsize i = 0; i < json_array_size(tests); i++) {
        const json_t *test = json_array_get(tests, i);
        g_autofree char *proved =
            workspace_path(authoring->workspace, json_text_at(test, "info.file"));
        if (g_str_equal(proved, path) && json_number_at(test, "finishedMs") >= (double)saved_ms)
            scorer_count_proof(counts, test);
    }
}

/* Returns: (transfer full): the phases' counts, with those of the cases and their proofs. */
static json_t *gather_counts(const Pipeline *pipeline)
{
    const Authoring *authoring = pipeline->authoring;
    json_t *counts = json_deep_copy(pipeline->counts);
    g_autoptr(GPtrArray) modules = memory_recordings(authoring, NULL);
    g_autoptr(json_t) proofs =
        authoring->workspace != NULL ? proof_read_kept(authoring->workspace) : NULL;
    int cases = 0, covered = 0;
    for (guint i = 0; i < modules->len; i++) {
        const PbModule *module = modules->pdata[i];
        for (gsize j = 0; j < module->n_cases; j++) {
            cases += !g_str_equal(module->cases[j]->status, "dropped");
            covered += case_is_ready(module->cases[j]);
        }
        count_proofs(authoring, module, json_at(proofs, "tests"), counts);
    }
    json_object_update_new(counts, json_pack("{si si}", "cases", cases, "covered", covered));
    return counts;
}

int phase_score(Pipeline *pipeline, GError **error)
{
    const Authoring *authoring = pipeline->authoring;
    if (json_number_at(pipeline->counts, "entries") + json_number_at(pipeline->counts, "tests") ==
        0) {
        fail(error, QA_ERROR_NOT_FOUND,
             "there is nothing to score yet. Run `agent-qa author automate` first");
        return EXIT_SETUP;
    }
    g_autoptr(json_t) counts = gather_counts(pipeline), card = scorer_card(counts);
    g_autofree char *text = scorer_text(card), *html = scorer_html(card);
    g_autofree char *json = json_dumps(card, JSON_INDENT(2) | JSON_REAL_PRECISION(4));
    g_autofree char *json_file =
        g_build_filename(authoring_text(authoring, "reportsDir"), "score.json", NULL);
    g_autofree char *html_file =
        g_build_filename(authoring_text(authoring, "reportsDir"), "score.html", NULL);
    if (!authoring_write(authoring, json_file, json, error) ||
        !authoring_write(authoring, html_file, html, error))
        return EXIT_SETUP;
    say(STYLE_PLAIN, "\n%sCard: %s, %s\n", text, html_file, json_file);
    if (pipeline->json)
        print_json(card);
    return EXIT_PASSED;
}

static void remove_file(const Authoring *authoring, char *file)
{
    g_autofree char *owned = file, *path = g_canonicalize_filename(owned, authoring->root);
    g_unlink(path);
}

static gboolean clean_up(const Pipeline *pipeline, GError **error)
{
    for (guint i = 0; i < pipeline->entries->len; i++) {
        const Entry *entry = pipeline->entries->pdata[i];
        remove_file(pipeline->authoring, parsed_file_name(pipeline->authoring, entry));
        remove_file(pipeline->authoring, plan_file_name(pipeline->authoring, entry->module));
    }
    return rewrite_seed(pipeline, error);
}

/* Runs and heals the modules of the entries that ask for it, and adds up their counts. */
static int run_entries(Pipeline *pipeline, GError **error)
{
    static const char *const names[] = {"tests", "passed", "failures", "fixed"};
    g_autoptr(GError) missing = NULL;
    g_autoptr(GHashTable) done = g_hash_table_new(g_str_hash, g_str_equal);
    double sums[G_N_ELEMENTS(names)] = {0};
    int code = EXIT_PASSED;
    for (guint i = 0; i < pipeline->entries->len && *error == NULL; i++) {
        const Entry *entry = pipeline->entries->pdata[i];
        g_autofree char *plan = plan_file_name(pipeline->authoring, entry->module);
        if (!entry->run_generated || !authoring_has(pipeline->authoring, plan) ||
            !g_hash_table_add(done, entry->module->name))
            continue;
        say(STYLE_BOLD, "\nRunning @%s\n", entry->module->name);
        if (pipeline->bdd && !manager_check_playwright(pipeline->authoring, &missing)) {
            say(STYLE_YELLOW,
                "The Gherkin tests were not run. %s, then `agent-qa author validate`.\n",
                missing->message);
            pipeline->bdd = FALSE;
        }
        pipeline->module = entry->module->name;
        int own = pipeline->yaml || pipeline->bdd ? phase_heal(pipeline, error) : EXIT_PASSED;
        code = MAX(code, own);
        for (gsize j = 0; j < G_N_ELEMENTS(names); j++)
            pipeline_count(pipeline, names[j],
                           sums[j] += json_number_at(pipeline->counts, names[j]));
    }
    if (missing != NULL)
        pipeline_flag(pipeline, "neverStarted", TRUE);
    return code;
}

static int run_phases(Pipeline *pipeline, GError **error)
{
    g_autoptr(GError) problems = NULL;
    int code = phase_plan(pipeline, &problems);
    if (json_number_at(pipeline->counts, "processed") == 0 || interrupt_requested()) {
        if (problems != NULL)
            g_propagate_error(error, g_steal_pointer(&problems));
        return EXIT_SETUP;
    }
    if (problems != NULL)
        say(STYLE_RED, "%s\n", problems->message);
    gboolean runs_seed = FALSE;
    for (guint i = 0; i < pipeline->entries->len; i++)
        runs_seed |= ((Entry *)pipeline->entries->pdata[i])->run_explored;
    int seeded = runs_seed ? phase_heal_seed(pipeline, error) : EXIT_PASSED;
    int generated = seeded != EXIT_SETUP ? phase_generate(pipeline, error) : seeded;
    if (generated != EXIT_PASSED)
        return generated;
    int ran = run_entries(pipeline, error);
    code = MAX(MAX(MIN(code, EXIT_FAILED), seeded), ran);
    /* Where something failed, the plans are still needed to find out why. */
    return code != EXIT_PASSED || clean_up(pipeline, error) ? code : EXIT_SETUP;
}

int phase_automate(Pipeline *pipeline, GError **error)
{
    int code = run_phases(pipeline, error);
    pipeline_flag(pipeline, "aborted", code == EXIT_SETUP);
    return code <= EXIT_FAILED && phase_score(pipeline, error) != EXIT_PASSED ? EXIT_SETUP : code;
}
