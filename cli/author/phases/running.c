/* validate. */
#include "cli/author/explore/source_ids.h"
#include "cli/author/generate/scaffold.h"
#include "cli/author/generate/yaml_tests.h"
#include "cli/author/manager.h"
#include "cli/author/memory.h"
#include "cli/author/phases/phases.h"
#include "cli/author/text.h"
#include "cli/report/terminal.h"

static gboolean run_features(const Pipeline *pipeline, json_t *result, GError **error)
{
    const Authoring *authoring = pipeline->authoring;
    g_auto(GStrv) files =
        authoring_find(authoring, authoring_text(authoring, "featuresDir"), "@*/@*/**/*.feature");
    for (char **first = files, **end = files; *first != NULL; first = end) {
        g_autofree char *folder = text_group(*first, "(.*?/@[^/]+/@[^/]+/)"),
                        *name = text_group(folder, "@([^/]+)/$");
        g_autoptr(GPtrArray) features = g_ptr_array_new_null_terminated(0, NULL, TRUE);
        for (; *end != NULL && g_str_has_prefix(*end, folder); end++)
            g_ptr_array_add(features, *end);
        if (module_is_called(&(PbModule){.name = name}, pipeline->module) &&
            !manager_run_bdd(authoring, name, (char **)features->pdata, result, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean run_yaml(const Pipeline *pipeline, json_t *result, GError **error)
{
    g_autoptr(GPtrArray) modules = memory_recordings(pipeline->authoring, pipeline->module);
    for (guint i = 0; i < modules->len; i++) {
        const PbModule *module = modules->pdata[i];
        g_autofree char *file = yaml_tests_file(pipeline->authoring, module);
        if (authoring_has(pipeline->authoring, file) &&
            !manager_run_yaml(pipeline->authoring, module->name, file, result, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean run_seed(const Pipeline *pipeline, json_t *result, GError **error)
{
    g_autoptr(GPtrArray) modules = planned_modules(pipeline, TRUE);
    if (modules->len == 0)
        return fail(error, QA_ERROR_PRECONDITION,
                    "the seed spec has no tests. Run `agent-qa author plan` first");
    g_autoptr(Output) output = output_new(pipeline->authoring);
    scaffold_playwright(pipeline->authoring, modules->pdata[0], output);
    return output_commit(output, FALSE, error) &&
           manager_run_seed(pipeline->authoring, result, error);
}

static gboolean note_run(const Pipeline *pipeline, const json_t *failures, GError **error)
{
    g_autoptr(GPtrArray) modules = memory_recordings(pipeline->authoring, pipeline->module);
    g_autoptr(GHashTable) ids = source_ids_find(pipeline->authoring);
    for (guint i = 0; i < modules->len; i++)
        if (!memory_note_run(pipeline->authoring, modules->pdata[i], ids, failures, error))
            return FALSE;
    return TRUE;
}

json_t *run_generated(Pipeline *pipeline, gboolean seed, GError **error)
{
    g_autoptr(json_t) result = manager_new_result();
    gboolean ran = seed ? run_seed(pipeline, result, error)
                        : (!pipeline->bdd || run_features(pipeline, result, error)) &&
                              (!pipeline->yaml || run_yaml(pipeline, result, error));
    if (ran && json_number_at(result, "tests") == 0)
        ran = fail(error, QA_ERROR_NOT_FOUND,
                   "there are no generated tests%s%s. Run `agent-qa author generate` first",
                   pipeline->module != NULL ? " for " : "",
                   pipeline->module != NULL ? pipeline->module : "");
    pipeline_flag(pipeline, "neverStarted", !ran);
    return ran && note_run(pipeline, json_at(result, "failures"), error) ? g_steal_pointer(&result)
                                                                         : NULL;
}

int report_result(Pipeline *pipeline, json_t *result, guint fixes, gboolean healing)
{
    manager_conclude(result, fixes, healing);
    const json_t *failures = json_at(result, "failures");
    pipeline_count(pipeline, "tests", json_number_at(result, "tests"));
    pipeline_count(pipeline, "passed", json_number_at(result, "passed"));
    for (gsize i = 0; i < json_array_size(failures); i++) {
        const json_t *failure = json_array_get(failures, i);
        const char *message = json_text_at(failure, "error");
        say(STYLE_RED, "  %-10s", json_text_at(failure, "category"));
        say(STYLE_PLAIN, " %s\n", json_text_at(failure, "test"));
        say(STYLE_DIM, "%13s%s: %.*s\n", "", json_text_at(failure, "location"),
            (int)strcspn(message, "\n"), message);
    }
    say(json_array_size(failures) == 0 ? STYLE_GREEN : STYLE_RED, "%d of %d tests passed: %s\n",
        (int)json_number_at(result, "passed"), (int)json_number_at(result, "tests"),
        json_text_at(result, "status"));
    if (pipeline->json)
        print_json(result);
    return json_array_size(failures) == 0 ? EXIT_PASSED : EXIT_FAILED;
}

static int validate(Pipeline *pipeline, gboolean seed, GError **error)
{
    g_autoptr(json_t) result = run_generated(pipeline, seed, error);
    pipeline_count(pipeline, "failures", 0);
    pipeline_count(pipeline, "fixed", 0);
    return result != NULL ? report_result(pipeline, result, 0, FALSE) : EXIT_SETUP;
}

int phase_validate(Pipeline *pipeline, GError **error)
{
    return validate(pipeline, FALSE, error);
}

int phase_validate_seed(Pipeline *pipeline, GError **error)
{
    return validate(pipeline, TRUE, error);
}
