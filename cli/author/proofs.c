#include "cli/author/proofs.h"

#include <glib/gstdio.h>

#include "cli/author/explore/case_problems.h"
#include "cli/author/explore/sentences.h"
#include "cli/author/fixed_data.h"
#include "cli/author/generate/yaml_tests.h"
#include "cli/author/text.h"
#include "cli/prove/prove.h"
#include "cli/report/proof.h"
#include "cli/report/terminal.h"
#include "common/clock.h"

static gboolean is_test_of(const PbTestProof *proof, const PbModule *module, gsize index)
{
    g_autofree char *name = yaml_tests_name(module, index);
    return case_is_ready(module->cases[index]) && g_str_equal(proof->info->name, name);
}

static void reject(PbCase *test, const PbTestProof *proof)
{
    set_text(&test->status, "unproved");
    set_text(&test->problem, "");
    case_problem_add(test, proof->reason);
    for (gsize i = 0; i < proof->n_findings; i++) {
        const PbFinding *finding = proof->findings[i];
        if (!finding->counts)
            continue;
        g_autoptr(GString) line = g_string_new(NULL);
        g_string_printf(line, "It %s.", finding->text);
        for (gsize j = 0; j < finding->n_suggestion; j++)
            g_string_append_printf(
                line, " %s `%s`", j == 0 ? "To catch that, add:" : "Then:", finding->suggestion[j]);
        case_problem_add(test, line->str);
    }
}

static void judge_case(PbModule *module, gsize index, const PbTestProof *proof)
{
    PbCase *test = module->cases[index];
    g_autofree char *warning = test->derived ? NULL : fixed_data_warning(module, test);
    /* Planning has used its data up, so it says nothing that it fails now. */
    if (warning != NULL && !g_str_equal(proof->outcome, "weak")) {
        say(STYLE_YELLOW, "  once   TC%zu is kept unproved, since it %s\n", index + 1, warning);
        return;
    }
    reject(test, proof);
    say(STYLE_RED, "  %-7s", g_str_equal(proof->outcome, "weak") ? "weak" : "unsure");
    say(STYLE_PLAIN, "TC%zu: %s\n", index + 1, test->title);
    g_auto(GStrv) problems = g_strsplit(test->problem, "\n", -1);
    for (char **problem = problems; *problem != NULL; problem++)
        say(STYLE_DIM, "%9s%s\n", "", *problem);
}

PbProof *proofs_sift(const Authoring *authoring, PbModule *module, const char *target,
                     GError **error)
{
    /* Only a file that the workspace takes for a test can be run. */
    g_autofree char *final = yaml_tests_file(authoring, module),
                    *file = text_replace(final, "\\.yaml$", "-candidates.yaml");
    g_autofree char *path = g_canonicalize_filename(file, authoring->root),
                    *text = yaml_tests_write(module, target);
    say(STYLE_PLAIN, "  Proving that the tests of @%s can fail. This acts on the application.\n",
        module->name);
    g_autoptr(PbProof) all =
        authoring_write(authoring, file, text, error) ? prove_file(path, error) : NULL;
    g_unlink(path);
    if (all == NULL)
        return NULL;
    g_autoptr(PbProof) kept = pb_proof_new();
    guint tests = 0;
    for (gsize i = 0; i < all->n_tests; i++) {
        const PbTestProof *proof = all->tests[i];
        gboolean is_of_case = FALSE;
        for (gsize j = 0; j < module->n_cases; j++) {
            if (!is_test_of(proof, module, j))
                continue;
            is_of_case = TRUE;
            if (!test_is_proved(proof))
                judge_case(module, j, proof);
        }
        if (!is_of_case && g_str_equal(proof->outcome, "failing")) {
            fail(error, QA_ERROR_UNAVAILABLE, "the test user cannot sign in. %s", proof->reason);
            return NULL;
        }
        tests += is_of_case;
        if (is_of_case && test_is_proved(proof))
            APPEND(kept, tests, message_copy(proof));
    }
    say(kept->n_tests == tests ? STYLE_GREEN : STYLE_YELLOW, "  proved %zu of %u\n", kept->n_tests,
        tests);
    return g_steal_pointer(&kept);
}

static guint line_of_test(const char *text, const char *id)
{
    g_autofree char *start = g_strdup_printf("test-id: %s\n", id);
    const char *found = strstr(text, start);
    guint line = 1;
    for (const char *at = text; found != NULL && at < found; at++)
        line += *at == '\n';
    return line;
}

gboolean proofs_file(const Authoring *authoring, const PbModule *module, PbProof *proof,
                     GError **error)
{
    g_autofree char *file = yaml_tests_file(authoring, module),
                    *text = authoring_read(authoring, file);
    for (gsize i = 0; text != NULL && i < proof->n_tests; i++) {
        PbTestProof *test = proof->tests[i];
        guint line = line_of_test(text, test->info->id);
        for (gsize j = 0; j < test->n_findings; j++)
            test->findings[j]->line += line - test->info->line;
        test->info->line = line;
        set_text(&test->info->file, file);
    }
    proof->finished_ms = wall_clock_ms();
    proof_conclude(proof);
    return proof->n_tests == 0 || proof_keep(authoring->workspace, proof, error);
}
