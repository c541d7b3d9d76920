#include "cli/author/explore/sentences.h"
#include "cli/author/generate/features.h"
#include "cli/author/generate/scaffold.h"
#include "cli/author/generate/script.h"
#include "cli/author/generate/yaml_tests.h"
#include "cli/author/memory.h"
#include "cli/author/phases/phases.h"
#include "cli/author/plan_file.h"
#include "cli/author/proofs.h"
#include "cli/author/text.h"
#include "cli/report/terminal.h"

static gboolean check_against_seed(const PbModule *module, const PbCase *test, const char *seed,
                                   GError **error)
{
    for (gsize i = 0; script_covers(module, test) && i < test->n_performed; i++) {
        for (gsize j = 0; j < test->performed[i]->n_deeds; j++) {
            const PbDeed *deed = test->performed[i]->deeds[j];
            g_autofree char *locator = deed->element != NULL ? script_locator(deed->element) : NULL;
            if (locator != NULL && !g_str_equal(deed->verb, "upload") &&
                strstr(seed, locator) == NULL)
                return fail(
                    error, QA_ERROR_PRECONDITION,
                    "the seed spec has no locator for \"%s\". Run `agent-qa author plan` again",
                    test->performed[i]->text);
        }
    }
    return TRUE;
}

static gboolean read_plan(const Pipeline *pipeline, PbModule *module, const char *seed,
                          GError **error)
{
    g_autofree char *file = plan_file_name(pipeline->authoring, module),
                    *plan = authoring_read(pipeline->authoring, file);
    gboolean read = plan_file_apply(plan != NULL ? plan : "", module, error), any = FALSE;
    for (gsize i = 0; read && i < module->n_cases; i++) {
        const PbCase *test = module->cases[i];
        read = check_against_seed(module, test, seed, error);
        any |= case_is_ready(test);
        if (pipeline->bdd && case_is_ready(test) && !script_covers(module, test))
            say(STYLE_YELLOW, "  TC%zu has no Gherkin: a script cannot repeat \"%s\"\n", i + 1,
                script_find_gap(test) != NULL ? script_find_gap(test) : "a step that runs with it");
    }
    g_prefix_error(error, "%s: ", file);
    module->generated = any;
    return read;
}

static const PbModule *among(const GPtrArray *modules, const PbModule *module)
{
    for (guint i = 0; i < modules->len; i++) {
        const PbModule *other = modules->pdata[i];
        if (module_is_called(other, module->name) &&
            g_str_equal(other->file_name, module->file_name))
            return other;
    }
    return module;
}

/* A module's features share their steps, so those of its other entries are written again too. */
static void write_bdd(const Authoring *authoring, const GPtrArray *planned, const PbModule *module,
                      Output *output)
{
    g_autoptr(StepBook) book = step_book_new(authoring_variable(authoring, "BASE_URL"));
    g_autoptr(GPtrArray) siblings = memory_recordings(authoring, module->name);
    for (guint i = 0; i < siblings->len; i++) {
        const PbModule *sibling = among(planned, siblings->pdata[i]);
        if (sibling->generated && g_str_equal(sibling->category, module->category))
            features_write(authoring, sibling, book, output);
    }
    step_book_write(book, output);
    g_autofree char *folder = features_folder(authoring, module);
    output_own_folder(output, folder);
}

static gboolean has_drafts(const PbModule *module)
{
    for (gsize i = 0; i < module->n_cases; i++)
        if (yaml_tests_has_draft(module, i))
            return TRUE;
    return FALSE;
}

/* Each has a file of its own, so that one that a person has finished is kept. */
static void write_drafts(const PbModule *module, const char *tests_file, const char *target,
                         Output *output)
{
    g_autofree char *folder = text_replace(tests_file, "\\.yaml$", "-drafts");
    output_own_folder(output, folder);
    for (gsize i = 0; i < module->n_cases; i++) {
        if (!yaml_tests_has_draft(module, i))
            continue;
        g_autofree char *file = g_strdup_printf("%s/tc%zu.yaml", folder, i + 1);
        output_add(output, file, yaml_tests_write_draft(module, i, target), FILE_SUPPORT);
        say(STYLE_YELLOW, "  draft  %s, which is skipped\n", file);
    }
}

static gboolean write_yaml(Authoring *authoring, const PbModule *module, Output *output,
                           GError **error)
{
    g_autofree char *target = scaffold_workspace(authoring, module, error),
                    *file = yaml_tests_file(authoring, module);
    if (target == NULL)
        return FALSE;
    if (module->generated)
        output_add(output, file, yaml_tests_write(module, target), FILE_TEST);
    write_drafts(module, file, target, output);
    return TRUE;
}

static gboolean write_tests(Pipeline *pipeline, const GPtrArray *modules, GError **error)
{
    Authoring *authoring = pipeline->authoring;
    g_autoptr(Output) output = output_new(authoring);
    g_autoptr(GHashTable) folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const PbModule *signing_in = NULL;
    for (guint i = 0; i < modules->len; i++) {
        const PbModule *module = modules->pdata[i];
        if (pipeline->yaml && (module->generated || has_drafts(module)) &&
            !write_yaml(authoring, module, output, error))
            return FALSE;
        if (!module->generated)
            continue;
        signing_in = signing_in == NULL || module->sign_in != NULL ? module : signing_in;
        if (pipeline->bdd && g_hash_table_add(folders, features_folder(authoring, module)))
            write_bdd(authoring, modules, module, output);
    }
    if (signing_in == NULL)
        return output_commit(output, pipeline->force, error) &&
               fail(error, QA_ERROR_PRECONDITION,
                    "no case of the plan is ready, so there is no test to generate");
    if (pipeline->bdd)
        scaffold_playwright(authoring, signing_in, output);
    return output_commit(output, pipeline->force, error);
}

static gboolean has_case(const PbModule *module, gboolean (*is_wanted)(const PbCase *test))
{
    for (gsize i = 0; i < module->n_cases; i++)
        if (is_wanted(module->cases[i]))
            return TRUE;
    return FALSE;
}

static gboolean is_inferred(const PbCase *test)
{
    return g_str_equal(test->status, "inferred");
}

/* Returns: (transfer full): empty if there is nothing to prove. */
static PbProof *prove(const Pipeline *pipeline, PbModule *module, GError **error)
{
    if (!pipeline->proves || !module->generated || has_case(module, is_inferred))
        return pb_proof_new();
    if (!pipeline->yaml) {
        say(STYLE_YELLOW, "  The tests of @%s are not proved, which takes their YAML.\n",
            module->name);
        return pb_proof_new();
    }
    g_autofree char *target = scaffold_workspace(pipeline->authoring, module, error);
    PbProof *proof =
        target != NULL ? proofs_sift(pipeline->authoring, module, target, error) : NULL;
    module->generated = has_case(module, case_is_ready);
    return proof;
}

static gboolean prove_and_write(Pipeline *pipeline, const GPtrArray *modules, GError **error)
{
    g_autoptr(GPtrArray) proofs = g_ptr_array_new_with_free_func(message_free);
    for (guint i = 0; i < modules->len && *error == NULL; i++)
        g_ptr_array_add(proofs, prove(pipeline, modules->pdata[i], error));
    if (*error != NULL || !write_tests(pipeline, modules, error))
        return FALSE;
    for (guint i = 0; i < modules->len; i++)
        if (!memory_record_module(pipeline->authoring, modules->pdata[i], error) ||
            !proofs_file(pipeline->authoring, modules->pdata[i], proofs->pdata[i], error))
            return FALSE;
    return TRUE;
}

int phase_generate(Pipeline *pipeline, GError **error)
{
    const Authoring *authoring = pipeline->authoring;
    g_autoptr(GPtrArray) modules = planned_modules(pipeline, FALSE);
    g_autofree char *seed = authoring_read(authoring, authoring_text(authoring, "seedFile"));
    pipeline_flag(pipeline, "missingOutput", TRUE);
    if (modules->len == 0 || seed == NULL) {
        fail(error, QA_ERROR_PRECONDITION, "there is no %s. Run `agent-qa author plan` first",
             modules->len == 0 ? "plan with its recording" : "seed spec");
        return EXIT_SETUP;
    }
    int code = phase_approve(pipeline, error);
    if (code != EXIT_PASSED)
        return code;
    say(STYLE_BOLD, "\nGenerating\n");
    for (guint i = 0; i < modules->len; i++)
        if (!read_plan(pipeline, modules->pdata[i], seed, error))
            return EXIT_SETUP;
    if (!prove_and_write(pipeline, modules, error))
        return EXIT_SETUP;
    pipeline_flag(pipeline, "missingOutput", FALSE);
    return EXIT_PASSED;
}
