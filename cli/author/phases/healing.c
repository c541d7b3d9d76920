#include "cli/author/generate/seed.h"
#include "cli/author/generate/yaml_tests.h"
#include "cli/author/healer.h"
#include "cli/author/manager.h"
#include "cli/author/memory.h"
#include "cli/author/originals.h"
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
    Originals *originals;
    /* By module and test: those that were repaired, and those whose repair did not help. */
    json_t *repaired, *given_up;
    GArray *fixes;      /* Those made so far, */
    GPtrArray *modules; /* and the module of each. */
} Healing;

static char *key_of(const json_t *failure)
{
    return g_strjoin("\n", json_text_at(failure, "module"), json_text_at(failure, "test"), NULL);
}

static gboolean may_repair(const Healing *healing, const json_t *failure)
{
    g_autofree char *key = key_of(failure);
    return json_object_get(healing->given_up, key) == NULL &&
           !g_str_has_prefix(json_text_at(failure, "finding"), SENTENCES_FAIL);
}

static GStrv find_step_files(const Authoring *authoring, const char *module)
{
    g_autofree char *pattern = g_strdup_printf("@*/@%s/**/*steps.js", module);
    return authoring_find(authoring, authoring_text(authoring, "featuresDir"), pattern);
}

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
    return originals_amend(healing->originals, file, patched, error);
}

/* Takes each Fix out of @fixes. */
static gboolean apply_fixes(Healing *healing, const json_t *failure, const char *module,
                            GArray *fixes, GError **error)
{
    const Pipeline *pipeline = healing->pipeline;
    g_auto(GStrv) files = find_step_files(pipeline->authoring, module);
    g_autofree char *key = key_of(failure);
    for (guint i = 0; i < fixes->len; i++) {
        Fix *fix = &g_array_index(fixes, Fix, i);
        for (char **file = files; pipeline->bdd && *file != NULL; file++)
            if (!patch_file(healing, *file, fix, error))
                return FALSE;
        if (pipeline->bdd && !patch_file(healing, SIGN_IN_FILE, fix, error))
            return FALSE;
        json_object_set_new(healing->repaired, key, json_true());
        g_array_append_val(healing->fixes, *fix);
        g_ptr_array_add(healing->modules, g_strdup(module));
        *fix = (Fix){0};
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
        if (visitor == NULL || !healer_replay(authoring, visitor, module, failure, fixes, error))
            return FALSE;
        if (!may_repair(healing, failure))
            continue;
        if (!memory_record_module(authoring, module, error) ||
            !apply_fixes(healing, failure, module->name, fixes, error))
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
    g_autofree char *key = key_of(failure);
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
    return !may_repair(healing, failure) ||
           apply_fixes(healing, failure, json_text_at(failure, "module"), fixes, error);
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
        if (applying && count > 0 && !originals_amend(healing->originals, file, text->str, error))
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
    return (!healing->seed || rewrite_seed(pipeline, error)) &&
           (!pipeline->yaml || !pipeline->yes || reword_yaml(healing, TRUE, error));
}

/* Takes @result. Returns: (transfer full): that of the last run. */
static json_t *heal_in_rounds(Healing *healing, json_t *result, GError **error)
{
    g_autoptr(json_t) latest = result;
    guint rounds = authoring_number(healing->pipeline->authoring, "maxIterations");
    for (guint round = 1; round <= rounds && json_array_size(json_at(latest, "failures")) > 0;
         round++) {
        guint before = healing->changes;
        say(STYLE_BOLD, "\nHealing, round %u of at most %u\n", round, rounds);
        if (!heal_round(healing, json_at(latest, "failures"), error))
            return NULL;
        if (healing->changes == before)
            break;
        json_decref(latest);
        latest = run_generated(healing->pipeline, healing->seed, error);
    }
    return g_steal_pointer(&latest);
}

/* Returns: whether some test that was repaired still fails. A rewording that is only proposed has
 * had no chance. */
static gboolean give_up_on_failures(const Healing *healing, const json_t *failures)
{
    gboolean any = FALSE;
    for (gsize i = 0; i < json_array_size(failures); i++) {
        const json_t *failure = json_array_get(failures, i);
        g_autofree char *key = key_of(failure);
        if ((g_str_equal(json_text_at(failure, "format"), "yaml") && !healing->pipeline->yes) ||
            json_object_del(healing->repaired, key) != 0)
            continue;
        say(STYLE_YELLOW, "  undone  the repair of %s, which still fails\n",
            json_text_at(failure, "test"));
        json_object_set_new(healing->given_up, key, json_true());
        any = TRUE;
    }
    return any;
}

/* Tests share steps, so everything is put back, and the other repairs are made again. */
static gboolean undo_all(Healing *healing, GError **error)
{
    healing->changes = 0;
    json_object_clear(healing->repaired);
    g_array_set_size(healing->fixes, 0);
    g_ptr_array_set_size(healing->modules, 0);
    return originals_restore_files(healing->originals, error) &&
           originals_restore_recordings(healing->originals, error);
}

static gboolean keep_repairs(Healing *healing, GError **error)
{
    const Pipeline *pipeline = healing->pipeline;
    gboolean leaves_gherkin = FALSE;
    for (guint i = 0; i < healing->fixes->len; i++) {
        const char *module = healing->modules->pdata[i];
        g_auto(GStrv) files = find_step_files(pipeline->authoring, module);
        leaves_gherkin |= *files != NULL && !pipeline->bdd && !healing->seed;
        if (!record_fix(pipeline->authoring, module, &g_array_index(healing->fixes, Fix, i), error))
            return FALSE;
    }
    if (!healing->seed && pipeline->yaml && !reword_yaml(healing, FALSE, error))
        return FALSE;
    /* Steps that were not asked for are healed later by how they differ from the recording. */
    if (leaves_gherkin)
        return originals_restore_recordings(healing->originals, error);
    return healing->fixes->len == 0 || rewrite_seed(pipeline, error);
}

static int heal(Pipeline *pipeline, gboolean seed, GError **error)
{
    g_autoptr(json_t) first = run_generated(pipeline, seed, error), result = NULL;
    if (first == NULL)
        return EXIT_SETUP;
    g_autoptr(json_t) examined = json_object(), repaired = json_object(), given_up = json_object();
    g_autoptr(Originals) originals =
        originals_new(pipeline->authoring, seed ? NULL : pipeline->module);
    g_autoptr(GArray) fixes = fixes_new();
    g_autoptr(GPtrArray) modules = g_ptr_array_new_with_free_func(g_free);
    Healing healing = {pipeline, seed, 0, examined, originals, repaired, given_up, fixes, modules};
    while ((result = heal_in_rounds(&healing, json_deep_copy(first), error)) != NULL &&
           give_up_on_failures(&healing, json_at(result, "failures"))) {
        g_clear_pointer(&result, json_decref);
        if (!undo_all(&healing, error))
            return EXIT_SETUP;
    }
    if (result == NULL) {
        /* No run has shown that they help. */
        undo_all(&healing, NULL);
        return EXIT_SETUP;
    }
    const json_t *failures = json_at(result, "failures");
    gsize at_first = json_array_size(json_at(first, "failures"));
    pipeline_count(pipeline, "failures", (double)at_first);
    pipeline_count(pipeline, "fixed",
                   (double)(at_first - MIN(at_first, json_array_size(failures))));
    int code = report_result(pipeline, result, healing.changes, TRUE);
    return keep_repairs(&healing, error) && write_reviews(&healing, failures, error) ? code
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
