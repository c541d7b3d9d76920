#include "cli/author/manager.h"

#include "cli/author/entries.h"
#include "cli/author/explore/sign_in.h"
#include "cli/author/generate/scaffold.h"
#include "cli/author/program.h"
#include "cli/author/text.h"
#include "cli/report/terminal.h"
#include "common/files.h"

#define NODE_ADVICE "Install Node.js 20.12 or later"

json_t *manager_new_result(void)
{
    return json_pack("{si si s[]}", "tests", 0, "passed", 0, "failures");
}

static void count_test(json_t *result, gboolean passed)
{
    json_integer_set(json_at(result, "tests"), json_integer_value(json_at(result, "tests")) + 1);
    json_integer_set(json_at(result, "passed"),
                     json_integer_value(json_at(result, "passed")) + passed);
}

/* The first that fits decides. Only the start of a message is used, since pages are quoted below.
 */
static const char *category_of(const char *message)
{
    static const char *const signs[][2] = {
        {"server", "^[^\\n]*(ECONNREFUSED|ERR_CONNECTION_REFUSED|\\b50[23]\\b(?! ?ms))"},
        {"network", "^[^\\n]*net::ERR_"},
        {"flow", "^[^\\n]*expect\\(page\\)\\.(not\\.)?toHaveURL"},
        {"selector", "^[^\\n]*strict mode violation"},
        {"selector", "^(?![^\\n]*toBeVisible)(?s).*element\\(s\\) not found"},
        {"assertion", "^[^\\n]*expect\\(|\\bwhile waiting on the predicate"},
        {"selector", "(?s)^(?!.*locator resolved to).*waiting for (getBy|locator)"},
        {"timeout", "^[^\\n]*Timeout"},
        {"data", "^[^\\n]*\\b(undefined|null|shared value|predata|is not set)\\b"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(signs); i++)
        if (text_matches(message, signs[i][1]))
            return signs[i][0];
    return "other";
}

static void mask_secret(G_GNUC_UNUSED gpointer name, gpointer value, gpointer text)
{
    g_string_replace(text, value, "[secret]", 0);
}

static char *clean(const Authoring *authoring, const char *printed)
{
    g_autofree char *plain = text_replace(printed, "\\x1b\\[[0-9;]*[A-Za-z]", "");
    GString *text = g_string_new(plain);
    g_autoptr(GHashTable) secrets = sign_in_secrets(authoring);
    g_hash_table_foreach(secrets, mask_secret, text);
    g_autofree char *root = g_strconcat(authoring->root, "/", NULL);
    g_string_replace(text, root, "", 0);
    return g_strstrip(g_string_free(text, FALSE));
}

typedef struct {
    const Authoring *authoring;
    const char *format, *module;
    json_t *result;
} Reading;

static void read_spec(const Reading *reading, const json_t *spec, const json_t *test)
{
    const json_t *results = json_at(test, "results"),
                 *last = json_array_get(results, json_array_size(results) - 1);
    const json_t *errors = json_at(last, "errors"), *first = json_array_get(errors, 0);
    gboolean passed = text_matches(json_text_at(test, "status"), "^(expected|flaky)$");
    if (passed && g_str_equal(json_text_at(test, "projectName"), "setup"))
        return;
    count_test(reading->result, passed);
    if (passed)
        return;
    g_autoptr(GString) all = g_string_new(NULL);
    for (gsize i = json_array_size(errors); i-- > 0;)
        g_string_append_printf(all, "%s\n", json_text_at(json_array_get(errors, i), "message"));
    g_autofree char *whole = clean(reading->authoring, all->str);
    g_autofree char *message = text_replace(whole, "(?s)\\n\\n+ *(>? *\\d+ \\||at ).*", "");
    g_autofree char *location =
        text_group(whole, "([^\\s(]*steps\\.js:\\d+)|([^\\s(]*(?:spec|signIn)\\.js:\\d+)");
    g_autofree char *locator = text_group(message, "(?m)waiting for ((?:getBy|locator).*)$");
    json_array_append_new(
        json_at(reading->result, "failures"),
        json_pack("{ss ss ss ss ss ss ss* ss}", "format", reading->format, "module",
                  reading->module, "test", json_text_at(spec, "title"), "location",
                  location ? location : json_text_at(spec, "file"), "error",
                  first ? message : "It did not run, since a test that it depends on failed.",
                  "category", first ? category_of(message) : "skipped", "locator", locator, "file",
                  json_text_at(spec, "file")));
}

static void read_suite(const Reading *reading, const json_t *suite)
{
    const json_t *specs = json_at(suite, "specs"), *inner = json_at(suite, "suites");
    for (gsize i = 0; i < json_array_size(specs); i++) {
        const json_t *tests = json_at(json_array_get(specs, i), "tests");
        for (gsize j = 0; j < json_array_size(tests); j++)
            read_spec(reading, json_array_get(specs, i), json_array_get(tests, j));
    }
    for (gsize i = 0; i < json_array_size(inner); i++)
        read_suite(reading, json_array_get(inner, i));
}

/* Runs @argv, which writes JSON to the file that @variable names, or that its last word asks for.
 * Returns: (transfer full) */
static json_t *run_for_report(const Authoring *authoring, GStrvBuilder *words, const char *variable,
                              GError **error)
{
    g_autofree char *folder = make_temporary_folder("agent-qa-report-XXXXXX", error);
    if (folder == NULL)
        return NULL;
    g_autofree char *path = g_build_filename(folder, "report.json", NULL);
    g_auto(GStrv) environment = g_get_environ();
    if (variable != NULL)
        environment = g_environ_setenv(environment, variable, path, TRUE);
    else
        g_strv_builder_add(words, path);
    g_auto(GStrv) argv = g_strv_builder_end(words);
    const Program program = {(const char *const *)argv, authoring->root,
                             (const char *const *)environment, NODE_ADVICE,
                             authoring_number(authoring, "timeoutSeconds") * (gint64)1000};
    g_autofree char *printed = program_run(&program, &(int){0}, error),
                    *text = authoring_read(authoring, path);
    remove_temporary_folder(folder);
    g_autoptr(json_t) report =
        printed != NULL && text != NULL ? json_parse(text, strlen(text), NULL) : NULL;
    const char *trouble = json_text_at(json_array_get(json_at(report, "errors"), 0), "message");
    if (printed != NULL && (report == NULL || *trouble != '\0')) {
        g_autofree char *reason = clean(authoring, *trouble != '\0' ? trouble : printed);
        fail(error, QA_ERROR_PRECONDITION, "the tests did not start:\n%s", reason);
    }
    return *error == NULL ? g_steal_pointer(&report) : NULL;
}

gboolean manager_check_playwright(const Authoring *authoring, GError **error)
{
    for (g_autofree char *folder = g_strdup(authoring->root); folder != NULL;) {
        g_autofree char *package = g_build_filename(folder, "node_modules/playwright-bdd", NULL);
        if (g_file_test(package, G_FILE_TEST_IS_DIR))
            return TRUE;
        g_autofree char *inner = folder;
        folder = g_str_equal(inner, "/") ? NULL : g_path_get_dirname(inner);
    }
    return fail(
        error, QA_ERROR_PRECONDITION,
        "Playwright is not installed here. Run `npm install --save-dev @playwright/test playwright-bdd`");
}

static gboolean run_playwright(const Reading *reading, const char *const *options, GError **error)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add_many(words, "npx", "--no-install", "playwright", "test", "--reporter=json",
                            "--config", scaffold_playwright_config(reading->authoring), NULL);
    g_strv_builder_addv(words, (const char **)options);
    g_autofree char *shown = g_strjoinv(" ", (char **)options);
    say(STYLE_DIM, "npx playwright test %s\n", shown);
    g_autoptr(json_t) report =
        run_for_report(reading->authoring, words, "PLAYWRIGHT_JSON_OUTPUT_FILE", error);
    read_suite(reading, report);
    return report != NULL;
}

gboolean manager_run_seed(const Authoring *authoring, json_t *result, GError **error)
{
    const char *const options[] = {"--project=chromium", "--timeout=60000", "--retries=0", NULL};
    return manager_check_playwright(authoring, error) &&
           run_playwright(&(Reading){authoring, "seed", "", result}, options, error);
}

static gboolean run_bddgen(const Authoring *authoring, GError **error)
{
    const Program program = {(const char *[]){"npx", "--no-install", "bddgen", "--config",
                                              scaffold_playwright_config(authoring), NULL},
                             authoring->root, .if_missing = NODE_ADVICE,
                             .timeout_ms =
                                 authoring_number(authoring, "timeoutSeconds") * (gint64)1000};
    int exit_code = 0;
    say(STYLE_DIM, "npx bddgen\n");
    g_autofree char *printed = program_run(&program, &exit_code, error);
    g_autofree char *reason = printed != NULL ? clean(authoring, printed) : NULL;
    return printed != NULL &&
           (exit_code == 0 || fail(error, QA_ERROR_PRECONDITION, "bddgen failed:\n%s", reason));
}

static const char *projects_for(const char *module, const char *path, const char *feature)
{
    if (strstr(path, "/@Workflows/") != NULL)
        return "setup precondition workflow-consumers";
    if (module_starts_signed_out(module) ||
        text_matches(feature, "(?m)^\\s*(@\\S+\\s+)*@authentication\\b"))
        return "auth-tests";
    return text_matches(feature, "(?m)^\\s*(@\\S+\\s+)*@serial-execution\\b")
               ? "setup serial-execution"
               : "setup main-e2e";
}

gboolean manager_run_bdd(const Authoring *authoring, const char *module, char *const *features,
                         json_t *result, GError **error)
{
    const char *strategy = sign_in_strategy(authoring, error);
    if (strategy == NULL || !manager_check_playwright(authoring, error) ||
        !run_bddgen(authoring, error))
        return FALSE;
    g_autoptr(GPtrArray) options = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    g_autofree char *tag = g_utf8_strdown(module, -1), *escaped = g_regex_escape_string(tag, -1);
    g_ptr_array_add(options, g_strdup_printf("--grep=@%s( |$)", escaped));
    for (; *features != NULL; features++) {
        g_autofree char *feature = authoring_read(authoring, *features);
        g_auto(GStrv) projects =
            g_strsplit(projects_for(module, *features, feature ? feature : ""), " ", -1);
        for (char **project = projects; *project != NULL; project++) {
            g_autofree char *option = g_strconcat("--project=", *project, NULL);
            if (!g_ptr_array_find_with_equal_func(options, option, g_str_equal, NULL) &&
                !(g_str_equal(*project, "setup") && g_str_equal(strategy, "none")))
                g_ptr_array_add(options, g_steal_pointer(&option));
        }
    }
    return run_playwright(&(Reading){authoring, "bdd", module, result},
                          (const char *const *)options->pdata, error);
}

static const char *category_of_cause(const char *cause, const char *message)
{
    if (text_matches(cause, "^(action|not_understood)$"))
        return "selector";
    if (g_str_equal(cause, "environment"))
        return text_matches(message, "refused") ? "server" : "network";
    return g_str_equal(cause, "check")     ? "assertion"
           : g_str_equal(cause, "timeout") ? "timeout"
                                           : "data";
}

gboolean manager_run_yaml(const Authoring *authoring, const char *module, const char *file,
                          json_t *result, GError **error)
{
    g_autofree char *self = g_file_read_link("/proc/self/exe", error);
    if (self == NULL)
        return FALSE;
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add_many(words, self, "--config",
                            authoring->workspace ? authoring->workspace->config_file : CONFIG_NAME,
                            "run", file, "--reporter", "json", "--json-output", NULL);
    say(STYLE_DIM, "agent-qa run %s\n", file);
    g_autoptr(json_t) report = run_for_report(authoring, words, NULL, error);
    const json_t *tests = json_at(report, "tests");
    for (gsize i = 0; i < json_array_size(tests); i++) {
        const json_t *test = json_at(json_array_get(tests, i), "result");
        const char *message = json_text_at(test, "failure.message");
        count_test(result, json_at(test, "failure") == NULL);
        if (json_at(test, "failure") == NULL)
            continue;
        g_autofree char *location =
            g_strdup_printf("%s:%d", file, (int)json_number_at(test, "failedStep.line"));
        json_array_append_new(
            json_at(result, "failures"),
            json_pack("{ss ss ss ss ss ss ss}", "format", "yaml", "module", module, "test",
                      json_text_at(test, "info.name"), "location", location, "error", message,
                      "category", category_of_cause(json_text_at(test, "failure.cause"), message),
                      "file", file));
    }
    return report != NULL;
}

gboolean failure_is_healable(const json_t *failure)
{
    return text_matches(json_text_at(failure, "category"), "^(selector|timeout)$");
}

void manager_conclude(json_t *result, guint fixes, gboolean healing)
{
    const json_t *failures = json_at(result, "failures");
    int healable = 0, escalated = 0, all = (int)json_array_size(failures);
    for (int i = 0; i < all; i++) {
        healable += failure_is_healable(json_array_get(failures, i));
        escalated += g_str_equal(json_text_at(json_array_get(failures, i), "category"), "flow");
    }
    const char *status = all == 0                   ? (fixes > 0 ? "fixes_applied" : "all_passed")
                         : healable > 0 && !healing ? "needs_healing"
                                                    : "needs_review";
    json_object_update_new(
        result, json_pack("{ss si si si si si}", "status", status, "failed", all, "fixesApplied",
                          (int)fixes, "healableFailures", healable, "unhealableFailures",
                          all - healable - escalated, "userEscalations", escalated));
}
