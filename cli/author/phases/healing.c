#include "cli/author/generate/output.h"
#include "cli/author/generate/seed.h"
#include "cli/author/generate/yaml_tests.h"
#include "cli/author/healer.h"
#include "cli/author/manager.h"
#include "cli/author/memory.h"
#include "cli/author/phases/phases.h"
#include "cli/author/text.h"
#include "cli/report/terminal.h"

#define FIXES_HEAD "| Date | Module | Original Selector | Fixed Selector | Reason |\n|-|-|-|-|-|\n"
#define FIXES_KEPT 20

typedef struct {
    Pipeline *pipeline;
    gboolean seed;
    guint changes;    /* In all rounds. */
    json_t *examined; /* Each failure that was replayed in this round, by module and test. */
} Healing;

static gboolean record_fix(const Authoring *authoring, const char *module, const Fix *fix,
                           GError **error)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *today = g_date_time_format(now, "%F"), *reason = text_cell(fix->reason);
    g_autofree char *from = text_replace(fix->from, "\\|", "\\|"),
                    *to = text_replace(fix->to, "\\|", "\\|");
    g_autofree char *row =
        g_strdup_printf("| %s | %s | `%s` | `%s` | %s |", today, module, from, to, reason);
    g_autofree char *before = memory_section(authoring, HEALER, FIXES_HEADING);
    g_auto(GStrv) rows = g_strsplit(before != NULL ? before : "", "\n", -1);
    g_autoptr(GString) table = g_string_new(FIXES_HEAD);
    g_string_append(table, row);
    for (guint i = 2; i < MIN(g_strv_length(rows), FIXES_KEPT + 1); i++)
        if (!g_str_equal(rows[i], row))
            g_string_append_printf(table, "\n%s", rows[i]);
    return memory_set_section(authoring, HEALER, "Project Conventions", NULL, error) &&
           memory_set_section(authoring, HEALER, "Module Selector Patterns", NULL, error) &&
           memory_set_section(authoring, HEALER, "Anti-Patterns", NULL, error) &&
           memory_set_section(authoring, HEALER, FIXES_HEADING, table->str, error);
}

static gboolean patch_file(Healing *healing, const char *file, const Fix *fix, GError **error)
{
    const Authoring *authoring = healing->pipeline->authoring;
    g_autofree char *code = authoring_read(authoring, file),
                    *patched = code != NULL ? healer_patch(code, fix) : NULL;
    if (patched == NULL)
        return TRUE;
    healing->changes++;
    say(STYLE_GREEN, "  fixed  %s\n", file);
    say(STYLE_PLAIN, "         %s\n       → %s\n         %s\n", fix->from, fix->to, fix->reason);
    return output_amend(authoring, file, patched, error);
}

static gboolean apply_fixes(Healing *healing, const char *module, const GArray *fixes,
                            GError **error)
{
    const Authoring *authoring = healing->pipeline->authoring;
    g_autofree char *pattern = g_strdup_printf("@*/@%s/**/*steps.js", module);
    g_auto(GStrv) files =
        authoring_find(authoring, authoring_text(authoring, "featuresDir"), pattern);
    for (guint i = 0; i < fixes->len; i++) {
        const Fix *fix = &g_array_index(fixes, Fix, i);
        for (char **file = files; *file != NULL; file++)
            if (!patch_file(healing, *file, fix, error))
                return FALSE;
        if (!patch_file(healing, SIGN_IN_FILE, fix, error) ||
            !record_fix(authoring, module, fix, error))
            return FALSE;
    }
    healing->changes += healing->seed ? fixes->len : 0;
    return TRUE;
}

static gboolean replay(Healing *healing, json_t *failure, gboolean *any, GError **error)
{
    const Authoring *authoring = healing->pipeline->authoring;
    const char *name = json_text_at(failure, "module");
    g_autoptr(GPtrArray) modules = memory_recordings(authoring, *name != '\0' ? name : NULL);
    for (guint i = 0; i < modules->len && json_at(failure, "finding") == NULL; i++) {
        PbModule *module = modules->pdata[i];
        Visitor *visitor = pipeline_visitor(healing->pipeline, error);
        g_autoptr(GArray) fixes = fixes_new();
        if (visitor == NULL || !healer_replay(authoring, visitor, module, failure, fixes, error) ||
            !memory_record_module(authoring, module, error) ||
            !apply_fixes(healing, module->name, fixes, error))
            return FALSE;
        *any |= fixes->len > 0;
    }
    return TRUE;
}

static gboolean examine(Healing *healing, json_t *failure, GError **error)
{
    if (!failure_is_healable(failure) &&
        !text_matches(json_text_at(failure, "category"), "^(assertion|flow)$"))
        return TRUE;
    g_autofree char *key =
        g_strjoin("\n", json_text_at(failure, "module"), json_text_at(failure, "test"), NULL);
    const json_t *earlier = json_object_get(healing->examined, key);
    gboolean fixed = FALSE, healable = failure_is_healable(failure);
    if (earlier != NULL)
        json_object_set(failure, "finding", json_at(earlier, "finding"));
    else if (!replay(healing, failure, &fixed, error))
        return FALSE;
    json_object_set(healing->examined, key, failure);
    g_autoptr(GArray) fixes = fixes_new();
    if (!fixed && healable && !g_str_equal(json_text_at(failure, "category"), "flow"))
        healer_search_source(healing->pipeline->authoring, failure, fixes);
    return apply_fixes(healing, json_text_at(failure, "module"), fixes, error);
}

/* Returns: how many lines of @text it reworded, or would. */
static guint reword(const char *file, GString *text, const PbPerformed *step, gboolean applying)
{
    g_autofree char *from = yaml_tests_step(step->reworded_from), *to = yaml_tests_step(step->text);
    g_autofree char *old_line = g_strconcat("- ", from, "\n", NULL),
                    *new_line = g_strconcat("- ", to, "\n", NULL);
    for (const char *at = text->str; (at = strstr(at, old_line)) != NULL; at++) {
        guint line = 1;
        for (const char *letter = text->str; letter < at; letter++)
            line += *letter == '\n';
        say(applying ? STYLE_GREEN : STYLE_YELLOW, "  %s  %s:%u\n",
            applying ? "reworded" : "reword", file, line);
        say(STYLE_PLAIN, "         %s\n       → %s\n", from, to);
    }
    return g_string_replace(text, old_line, new_line, 0);
}

static gboolean reword_yaml(Healing *healing, gboolean applying, GError **error)
{
    const Authoring *authoring = healing->pipeline->authoring;
    g_autoptr(GPtrArray) modules = memory_recordings(authoring, healing->pipeline->module);
    guint all = 0;
    for (guint i = 0; i < modules->len; i++) {
        const PbModule *module = modules->pdata[i];
        g_autofree char *file = yaml_tests_file(authoring, module),
                        *content = authoring_read(authoring, file);
        g_autoptr(GString) text = g_string_new(content);
        guint count = 0;
        for (gsize j = 0; j <= module->n_cases; j++) {
            const PbCase *test = j < module->n_cases ? module->cases[j] : module->sign_in;
            for (gsize k = 0; test != NULL && k < test->n_performed; k++)
                count += *test->performed[k]->reworded_from != '\0'
                             ? reword(file, text, test->performed[k], applying)
                             : 0;
        }
        if (applying && count > 0 && !output_amend(authoring, file, text->str, error))
            return FALSE;
        all += count;
    }
    healing->changes += applying ? all : 0;
    if (!applying && all > 0)
        say(STYLE_YELLOW, "Run `agent-qa author heal --yes` to make these rewordings.\n");
    return TRUE;
}

static gboolean write_reviews(const Healing *healing, const json_t *failures, GError **error)
{
    g_autoptr(json_t) by_module = json_object();
    for (gsize i = 0; i < json_array_size(failures); i++) {
        json_t *failure = json_array_get(failures, i);
        const char *module = healing->seed ? "seed" : json_text_at(failure, "module");
        if (json_object_get(by_module, module) == NULL)
            json_object_set_new(by_module, module, json_array());
        json_array_append(json_object_get(by_module, module), failure);
    }
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *stamp = g_date_time_format(now, "%Y%m%d-%H%M%S");
    for (void *at = json_object_iter(by_module); at != NULL;
         at = json_object_iter_next(by_module, at)) {
        const Authoring *authoring = healing->pipeline->authoring;
        g_autofree char *slug = g_utf8_strdown(json_object_iter_key(at), -1);
        g_autofree char *file = g_strdup_printf(
            "%s/review-plan-%s-%s.md", authoring_text(authoring, "reportsDir"), slug, stamp);
        g_autofree char *text =
            healer_write_review(json_object_iter_key(at), json_object_iter_value(at));
        if (!authoring_write(authoring, file, text, error))
            return FALSE;
        say(STYLE_PLAIN, "Review plan: %s\n", file);
    }
    return TRUE;
}

static gboolean heal_round(Healing *healing, const json_t *failures, GError **error)
{
    const Pipeline *pipeline = healing->pipeline;
    json_object_clear(healing->examined);
    for (gsize i = 0; i < json_array_size(failures); i++)
        if (!examine(healing, json_array_get(failures, i), error))
            return FALSE;
    return rewrite_seed(pipeline, error) &&
           (!pipeline->yaml || !pipeline->yes || reword_yaml(healing, TRUE, error));
}

static int heal(Pipeline *pipeline, gboolean seed, GError **error)
{
    g_autoptr(json_t) examined = json_object(), result = run_generated(pipeline, seed, error);
    Healing healing = {pipeline, seed, .examined = examined};
    gsize at_first = json_array_size(json_at(result, "failures"));
    guint rounds = authoring_number(pipeline->authoring, "maxIterations");
    for (guint round = 1; round <= rounds && json_array_size(json_at(result, "failures")) > 0;
         round++) {
        guint before = healing.changes;
        say(STYLE_BOLD, "\nHealing, round %u of at most %u\n", round, rounds);
        if (!heal_round(&healing, json_at(result, "failures"), error))
            return EXIT_SETUP;
        if (healing.changes == before)
            break;
        json_decref(result);
        result = run_generated(pipeline, seed, error);
    }
    if (result == NULL)
        return EXIT_SETUP;
    const json_t *failures = json_at(result, "failures");
    pipeline_count(pipeline, "failures", (double)at_first);
    pipeline_count(pipeline, "fixed",
                   (double)(at_first - MIN(at_first, json_array_size(failures))));
    int code = report_result(pipeline, result, healing.changes, TRUE);
    return (seed || !pipeline->yaml || reword_yaml(&healing, FALSE, error)) &&
                   write_reviews(&healing, failures, error)
               ? code
               : EXIT_SETUP;
}

int phase_heal(Pipeline *pipeline, GError **error)
{
    return heal(pipeline, FALSE, error);
}

int phase_heal_seed(Pipeline *pipeline, GError **error)
{
    return heal(pipeline, TRUE, error);
}
