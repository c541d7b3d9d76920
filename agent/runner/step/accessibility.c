#include "agent/runner/step/accessibility.h"

#include "agent/runner/act/page.h"
#include "common/clock.h"

#define MAX_ELEMENTS 20
#define CHECK_TIMEOUT_MS 60000
#define NOT_LOADED "not loaded"

/* The page's own window.axe and module loader are left as they were. */
static const char load_script[] =
    "(() => { const own = Object.getOwnPropertyDescriptor(window, 'axe');"
    " (function (define, module) {\n%s\n}).call(window);"
    " window[Symbol.for('agent-qa.axe')] = window.axe; delete window.axe;"
    " if (own) Object.defineProperty(window, 'axe', own); return 'loaded'; })()";

static const char run_script[] =
    "(async ({ context, options }) => { const axe = window[Symbol.for('agent-qa.axe')];"
    " if (!axe) return '" NOT_LOADED "';"
    " try { const { violations } = await axe.run(context, options);"
    "  return JSON.stringify({ violations: violations.map(({ id, impact, help, helpUrl, nodes }) =>"
    "   ({ id, impact, help, helpUrl, nodes: nodes.map((node) =>"
    "    ({ selector: node.target.flat().join(' >>> '), problem: node.failureSummary })) })) });"
    " } catch (error) { return JSON.stringify({ error: String(error.message) }); } })(%s)";

struct Accessibility {
    const PbAccessibility *checks;
    char *checked_url;
    GHashTable *seen; /* Each rule and selector reported so far. */
};

Accessibility *accessibility_new(const PbEvidence *evidence)
{
    if (evidence == NULL || evidence->accessibility == NULL)
        return NULL;
    Accessibility *accessibility = g_new(Accessibility, 1);
    *accessibility =
        (Accessibility){evidence->accessibility,
                        .seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return accessibility;
}

void accessibility_free(Accessibility *accessibility)
{
    g_hash_table_unref(accessibility->seen);
    g_free(accessibility->checked_url);
    g_free(accessibility);
}

static char *describe_request(const PbAccessibility *checks)
{
    static const char *const levels[][5] = {
        {"wcag2a", "wcag21a", "wcag22a"},
        {"wcag2aa", "wcag21aa", "wcag22aa"},
        {"wcag2aaa"},
    };
    gsize level_count = g_str_equal(checks->standard, "wcag2a")     ? 1
                        : g_str_equal(checks->standard, "wcag2aaa") ? 3
                                                                    : 2;
    json_t *tags = json_array(), *rules = json_object(), *excluded = json_array();
    for (gsize i = 0; i < level_count; i++)
        for (const char *const *tag = levels[i]; *tag != NULL; tag++)
            json_array_append_new(tags, json_string(*tag));
    for (gsize i = 0; i < checks->n_disabled_rules; i++)
        json_object_set_new(rules, checks->disabled_rules[i], json_pack("{sb}", "enabled", FALSE));
    for (gsize i = 0; i < checks->n_excluded; i++)
        json_array_append_new(excluded, json_pack("[s]", checks->excluded[i]));
    /* It would wait for frames that have no axe-core, and fetch style sheets into the test's log.
     */
    g_autoptr(json_t) request = json_pack(
        "{s{so} s{so so sb sb s[s]}}", "context", "exclude", excluded, "options", "runOnly", tags,
        "rules", rules, "iframes", FALSE, "preload", FALSE, "resultTypes", "violations");
    return json_write(request);
}

static gboolean load_axe(const PbAccessibility *checks, RunningStep *step, GError **error)
{
    const PbJob *job = step->job->spec;
    const char *digest = "";
    for (gsize i = 0; i < job->n_files; i++)
        if (g_str_equal(job->files[i]->path, checks->script))
            digest = job->files[i]->digest;
    g_autofree char *path = g_build_filename(step->test->session->driver->folder, "axe.js", NULL);
    g_autofree char *source = NULL;
    if (!(g_file_test(path, G_FILE_TEST_EXISTS) ||
          step->job->port->get_file(step->job->port->data, digest, path, error)) ||
        !g_file_get_contents(path, &source, NULL, error))
        return FALSE;
    g_autofree char *text = g_utf8_make_valid(source, -1);
    g_autofree char *script = g_strdup_printf(load_script, text);
    g_autofree char *answer = step_run_script(step, script, error);
    return answer != NULL;
}

static json_t *run_axe(const PbAccessibility *checks, RunningStep *step, GError **error)
{
    g_autofree char *request = describe_request(checks);
    g_autofree char *script = g_strdup_printf(run_script, request);
    g_autofree char *answer = step_run_script(step, script, error);
    if (g_strcmp0(answer, NOT_LOADED) == 0) {
        g_free(answer);
        answer = load_axe(checks, step, error) ? step_run_script(step, script, error) : NULL;
    }
    if (answer == NULL)
        return NULL;
    g_autoptr(json_t) found = json_parse(answer, strlen(answer), NULL);
    if (json_is_array(json_at(found, "violations")))
        return g_steal_pointer(&found);
    fail(error, QA_ERROR_NOT_FOUND, "%s. Check services.accessibility",
         found != NULL ? json_text_at(found, "error") : "the script is not axe-core");
    return NULL;
}

/* Returns: (transfer full): NULL if every element of it was reported before. */
static PbViolation *read_violation(Accessibility *accessibility, const Masker *masker,
                                   const json_t *found)
{
    g_autoptr(PbViolation) violation = pb_violation_new();
    set_text(&violation->rule, json_text_at(found, "id"));
    set_text(&violation->impact, json_text_at(found, "impact"));
    set_text(&violation->help, json_text_at(found, "help"));
    set_text(&violation->help_url, json_text_at(found, "helpUrl"));
    const json_t *nodes = json_at(found, "nodes");
    for (gsize i = 0; i < json_array_size(nodes); i++) {
        const json_t *node = json_array_get(nodes, i);
        /* The name of a Pair is not masked when it leaves. */
        g_autofree char *selector = masker_apply(masker, json_text_at(node, "selector"));
        if (g_hash_table_add(accessibility->seen, g_strjoin("\n", accessibility->checked_url,
                                                            violation->rule, selector, NULL)) &&
            violation->element_count++ < MAX_ELEMENTS)
            APPEND(violation, elements, pair_new(selector, json_text_at(node, "problem")));
    }
    return violation->element_count > 0 ? g_steal_pointer(&violation) : NULL;
}

static PbFailure *judge(const PbStepResult *result)
{
    g_autoptr(GString) found = g_string_new(NULL);
    for (gsize i = 0; i < result->n_violations; i++) {
        const PbViolation *violation = result->violations[i];
        if (g_str_equal(violation->impact, "serious") || g_str_equal(violation->impact, "critical"))
            g_string_append_printf(found, "%s%s at %s (%s)", found->len > 0 ? "; " : "",
                                   violation->rule, violation->elements[0]->name, violation->help);
    }
    if (found->len == 0)
        return NULL;
    PbFailure *failure = failure_new(
        PB_CAUSE_CHECK, "Expected no serious accessibility violation, but found %s.", found->str);
    set_text(&failure->expected, "no serious accessibility violation");
    set_text(&failure->found, found->str);
    set_text(&failure->hint,
             "Mend the page, or list the rule in services.accessibility.disableRules.");
    return failure;
}

static gboolean check_page(Accessibility *accessibility, RunningStep *step, GError **error)
{
    PbStepResult *result = step->result;
    const char *when = accessibility->checks->run_after;
    if (g_str_equal(when, "test-end") && result->index + 1 < step->test->spec->n_steps &&
        step->test->spec->steps[result->index + 1]->phase < PB_PHASE_TEARDOWN)
        return TRUE;
    g_autoptr(PbScreen) screen = step_look(step, deadline_in_ms(SETTLE_MS), error);
    if (screen == NULL || screen->dialog != NULL ||
        (g_str_equal(when, "navigation") &&
         g_strcmp0(screen->url, accessibility->checked_url) == 0))
        return screen != NULL;
    g_free(accessibility->checked_url);
    accessibility->checked_url = g_strdup(screen->url);
    step->limits.deadline_us = deadline_in_ms(CHECK_TIMEOUT_MS);
    g_autoptr(json_t) found = run_axe(accessibility->checks, step, error);
    const json_t *violations = json_at(found, "violations");
    for (gsize i = 0; i < json_array_size(violations); i++) {
        PbViolation *violation =
            read_violation(accessibility, step->job->masker, json_array_get(violations, i));
        if (violation != NULL)
            APPEND(result, violations, violation);
    }
    return found != NULL;
}

PbFailure *accessibility_after_step(Accessibility *accessibility, RunningStep *step)
{
    if (accessibility == NULL)
        return NULL;
    g_autoptr(GError) error = NULL;
    if (check_page(accessibility, step, &error))
        return accessibility->checks->fail_on_violation ? judge(step->result) : NULL;
    g_prefix_error(&error, "the accessibility checks did not run: ");
    PbFailure *failure = failure_from_error(error);
    if (accessibility->checks->fail_on_violation || failure->cause == PB_CAUSE_CANCELLED)
        return failure;
    job_notice(step->job, "%s", failure->message);
    message_free(failure);
    return NULL;
}
