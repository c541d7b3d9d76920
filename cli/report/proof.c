#include "cli/report/proof.h"

#include "cli/command.h"
#include "cli/report/output.h"
#include "cli/report/terminal.h"
#include "cli/report/xml.h"
#include "cli/workspace/yaml/spelling.h"
#include "common/files.h"

#define KEPT_FILE STATE_DIR "/proofs.json"

static gboolean is(const char *outcome, const char *wanted)
{
    return g_str_equal(outcome, wanted);
}

static gboolean is_worth_telling(const PbFinding *finding)
{
    return is(finding->outcome, "unnoticed") || finding->counts;
}

static char *describe_suggestion(const PbFinding *finding)
{
    GString *text = g_string_new(NULL);
    if (finding->n_suggestion == 0 && finding->counts && is(finding->outcome, "unnoticed"))
        g_string_assign(text,
                        "      No step was found that catches it. If the test saves the same value "
                        "in every run,\n      it may pass on what an earlier run left.\n");
    if (finding->n_suggestion > 0)
        g_string_printf(text, "      To catch it, add after step %u:\n", finding->suggested_after);
    for (gsize i = 0; i < finding->n_suggestion; i++) {
        g_autofree char *spelling = yaml_spell(finding->suggestion[i], QUOTES_NONE);
        g_string_append_printf(text, "        - %s\n", spelling);
    }
    return g_string_free(text, FALSE);
}

static void print_finding(const PbTestProof *test, const PbFinding *finding)
{
    gboolean is_fine = is(finding->outcome, "noticed") || is(finding->outcome, "harmless");
    say(finding->counts ? STYLE_RED
        : is_fine       ? STYLE_GREEN
                        : STYLE_YELLOW,
        "  %s ",
        finding->counts ? "✗"
        : is_fine       ? "✓"
                        : "!");
    say(is_fine ? STYLE_DIM : STYLE_PLAIN, "%s", finding->text);
    say(STYLE_DIM, "  %s:%u\n", test->info->file, finding->line);
    g_autofree char *suggestion = describe_suggestion(finding);
    say(STYLE_PLAIN, "%s", suggestion);
}

static void print_test(const PbTestProof *test)
{
    guint tried = 0, noticed = 0;
    for (gsize i = 0; i < test->n_findings; i++) {
        const PbFinding *finding = test->findings[i];
        noticed += is(finding->outcome, "noticed");
        tried += is(finding->outcome, "noticed") ||
                 (is(finding->outcome, "unnoticed") && !is(finding->kind, "already_true") &&
                  !is(finding->kind, "no_final_check"));
    }
    g_autofree char *badge = g_ascii_strup(test->outcome, -1);
    say(is(test->outcome, "proved")    ? STYLE_GREEN
        : is(test->outcome, "skipped") ? STYLE_DIM
                                       : STYLE_RED,
        "\n %s ", badge);
    say(STYLE_BOLD, " %s", test->info->name);
    if (tried > 0)
        say(STYLE_DIM, "  noticed %u of %u fault%s", noticed, tried, tried == 1 ? "" : "s");
    say(STYLE_PLAIN, "\n%s%s%s", *test->reason != '\0' ? "  " : "", test->reason,
        *test->reason != '\0' ? "\n" : "");
    for (gsize i = 0; i < test->n_findings; i++)
        if (global_options.verbose || is_worth_telling(test->findings[i]))
            print_finding(test, test->findings[i]);
}

void print_proof(const PbProof *proof)
{
    guint proved = 0, skipped = 0;
    for (gsize i = 0; i < proof->n_tests; i++) {
        print_test(proof->tests[i]);
        proved += is(proof->tests[i]->outcome, "proved");
        skipped += is(proof->tests[i]->outcome, "skipped");
    }
    say(is(proof->outcome, "proved") ? STYLE_GREEN : STYLE_RED, "\nProved %u of %zu test%s.\n",
        proved, proof->n_tests - skipped, proof->n_tests - skipped == 1 ? "" : "s");
}

static void append_test(GString *xml, const PbTestProof *test)
{
    g_autoptr(GString) findings = g_string_new(NULL);
    for (gsize i = 0; i < test->n_findings; i++) {
        const PbFinding *finding = test->findings[i];
        g_autofree char *suggestion = describe_suggestion(finding);
        g_string_append_printf(findings, "Step %u [%s] %s\n%s", finding->step, finding->outcome,
                               finding->text, suggestion);
    }
    append_xml(xml, "    <testcase name=\"%s\" classname=\"%s\" file=\"%s\" time=\"%.3f\">\n",
               test->info->name, test->info->file, test->info->file,
               (double)test->duration_ms / 1000);
    const char *element = is(test->outcome, "skipped")    ? "skipped"
                          : is(test->outcome, "unjudged") ? "error"
                          : is(test->outcome, "proved")   ? "system-out"
                                                          : "failure";
    append_xml(xml, "      <%s", element);
    if (!is(test->outcome, "proved"))
        append_xml(xml, " message=\"%s\"", test->reason);
    append_xml(xml, ">%s</%s>\n    </testcase>\n", findings->str, element);
}

gboolean proof_write_junit(const PbProof *proof, const char *path, GError **error)
{
    guint failures = 0, errors = 0, skipped = 0;
    for (gsize i = 0; i < proof->n_tests; i++) {
        const char *outcome = proof->tests[i]->outcome;
        failures += is(outcome, "weak") || is(outcome, "failing");
        errors += is(outcome, "unjudged");
        skipped += is(outcome, "skipped");
    }
    g_autoptr(GString) xml = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    const char *const elements[] = {"<testsuites", "  <testsuite"};
    for (gsize i = 0; i < G_N_ELEMENTS(elements); i++)
        g_string_append_printf(xml,
                               "%s name=\"agent-qa prove\" tests=\"%zu\" failures=\"%u\" "
                               "errors=\"%u\" skipped=\"%u\">\n",
                               elements[i], proof->n_tests, failures, errors, skipped);
    for (gsize i = 0; i < proof->n_tests; i++)
        append_test(xml, proof->tests[i]);
    g_string_append(xml, "  </testsuite>\n</testsuites>\n");
    return output_write(path, xml->str, (gssize)xml->len, error);
}

json_t *proof_read_kept(const Workspace *workspace)
{
    g_autofree char *path = workspace_path(workspace, KEPT_FILE);
    g_autoptr(json_t) kept = json_load_file(path, 0, NULL);
    json_t *tests = json_array(), *test = NULL;
    gsize index = 0;
    json_array_foreach (json_at(kept, "tests"), index, test) {
        g_autofree char *file = workspace_path(workspace, json_text_at(test, "info.file"));
        if (g_file_test(file, G_FILE_TEST_IS_REGULAR))
            json_array_append(tests, test);
    }
    return json_pack("{so}", "tests", tests);
}

static char *key_of(const json_t *test)
{
    return g_strjoin("\n", json_text_at(test, "info.file"), json_text_at(test, "info.suiteName"),
                     json_text_at(test, "info.name"), NULL);
}

gboolean proof_keep(const Workspace *workspace, const PbProof *proof, GError **error)
{
    g_autofree char *folder = workspace_path(workspace, STATE_DIR);
    g_auto(FolderLock) lock =
        make_private_folder(folder, error) ? lock_folder(workspace->root, error) : -1;
    if (lock < 0)
        return FALSE;
    g_autoptr(json_t) kept = json_pack("{s[]}", "tests"), before = proof_read_kept(workspace);
    g_autoptr(GHashTable) keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (gsize i = 0; i < proof->n_tests; i++) {
        json_t *test = message_to_json(proof->tests[i]);
        json_object_set_new(test, "finishedMs", json_integer(proof->finished_ms));
        g_hash_table_add(keys, key_of(test));
        json_array_append_new(json_at(kept, "tests"), test);
    }
    json_t *test = NULL;
    gsize index = 0;
    json_array_foreach (json_at(before, "tests"), index, test)
        if (g_hash_table_add(keys, key_of(test)))
            json_array_append(json_at(kept, "tests"), test);
    g_autofree char *path = workspace_path(workspace, KEPT_FILE), *text = json_write(kept);
    return write_file(path, text, -1, error);
}
