#include "cli/author/healer.h"

#include "cli/author/explore/case_recorder.h"
#include "cli/author/explore/sentences.h"
#include "cli/author/explore/source_ids.h"
#include "cli/author/generate/script.h"
#include "cli/author/generate/steps.h"
#include "cli/author/memory.h"
#include "cli/author/text.h"

#define MAX_RESTARTS 4

static void fix_clear(gpointer data)
{
    Fix *fix = data;
    g_free(fix->from);
    g_free(fix->to);
    g_free(fix->from_keys);
    g_free(fix->to_keys);
    g_free(fix->definition);
    g_free(fix->reason);
}

GArray *fixes_new(void)
{
    GArray *fixes = g_array_new(FALSE, FALSE, sizeof(Fix));
    g_array_set_clear_func(fixes, fix_clear);
    return fixes;
}

static gboolean does_the_same(const PbPerformed *before, const PbPerformed *after)
{
    gboolean same = before->n_deeds == after->n_deeds;
    for (gsize i = 0; same && i < before->n_deeds; i++)
        same = g_str_equal(before->deeds[i]->verb, after->deeds[i]->verb) &&
               g_str_equal(before->deeds[i]->value, after->deeds[i]->value) &&
               before->deeds[i]->negated == after->deeds[i]->negated;
    return same;
}

static void add_fix(const PbPerformed *step, const PbDeed *was, const PbDeed *now, GArray *fixes)
{
    if (was->element == NULL || now->element == NULL)
        return;
    g_autofree char *from = script_locator(was->element), *to = script_locator(now->element);
    if (g_str_equal(from, to))
        return;
    Fix fix = {g_steal_pointer(&from),          g_steal_pointer(&to),
               script_field_keys(was->element), script_field_keys(now->element),
               step_definition_start(step),     .of_check = was->is_check};
    fix.reason = g_str_equal(was->element->name, now->element->name)
                     ? g_strdup_printf("The step still finds its %s, whose markup changed.",
                                       was->element->role)
                     : g_strdup_printf("The %s \"%s\" is gone, and \"%s\" is in its place.",
                                       was->element->role, was->element->name, now->element->name);
    g_array_append_val(fixes, fix);
}

static void compare(const PbCase *before, const PbCase *after, GArray *fixes, json_t *failure)
{
    for (gsize i = 0; before != NULL && i < MIN(before->n_performed, after->n_performed); i++) {
        const PbPerformed *was = before->performed[i], *now = after->performed[i];
        if (!does_the_same(was, now)) {
            g_autofree char *finding =
                g_strdup_printf("\"%s\" now takes other actions than it did.", was->text);
            json_object_update_new(failure,
                                   json_pack("{ss ss}", "category", "flow", "finding", finding));
            continue;
        }
        for (gsize j = 0; j < was->n_deeds; j++)
            add_fix(was, was->deeds[j], now->deeds[j], fixes);
    }
}

static PbCase *case_named(const PbModule *module, const char *name)
{
    for (gsize i = 0; i < module->n_cases; i++) {
        g_autofree char *title = g_strdup_printf("TC%zu: %s", i + 1, module->cases[i]->title);
        if (case_is_ready(module->cases[i]) &&
            (g_str_equal(title, name) ||
             (case_is_chained(module->cases[i]) && g_str_has_suffix(name, "from start to end"))))
            return module->cases[i];
    }
    return NULL;
}

static void note_finding(json_t *failure, const GPtrArray *chain)
{
    const char *problem = "";
    for (guint i = chain->len; i-- > 0;)
        if (g_str_equal(((PbCase *)chain->pdata[i])->status, "failed"))
            problem = ((PbCase *)chain->pdata[i])->problem;
    g_autofree char *finding =
        g_strconcat(*problem != '\0' ? SENTENCES_FAIL : "Its sentences pass in a fresh browser.",
                    problem, NULL);
    json_object_set_new(failure, "finding", json_string(finding));
    /* No newcomer took the lost control's place, so only a person can say what should happen. */
    if (*problem != '\0' && g_str_equal(json_text_at(failure, "category"), "selector") &&
        !sentence_is_check(problem))
        json_object_set_new(failure, "category", json_string("flow"));
}

gboolean healer_replay(const Authoring *authoring, Visitor *visitor, PbModule *module,
                       json_t *failure, GArray *fixes, GError **error)
{
    PbCase *test = case_named(module, json_text_at(failure, "test"));
    gboolean of_sign_in =
        module->sign_in != NULL && g_str_has_suffix(json_text_at(failure, "file"), "auth.setup.js");
    if (test == NULL && !of_sign_in)
        return TRUE;
    g_autoptr(PbModule) before = message_copy(module);
    g_autoptr(GPtrArray) chain = test != NULL ? chain_of(module, test) : g_ptr_array_new();
    for (guint i = chain->len; i-- > 0;)
        if (!case_is_ready(chain->pdata[i]))
            g_ptr_array_remove_index(chain, i);
    gboolean again = TRUE;
    for (int starts = 0; again && starts < MAX_RESTARTS; starts++) {
        g_autoptr(CaseRecorder) recorder =
            case_recorder_enter(authoring, visitor, module, chain, error);
        if (recorder == NULL || !case_recorder_perform_chain(recorder, chain, error))
            return FALSE;
        again = recorder->wants_restart;
    }
    note_finding(failure, chain);
    compare(before->sign_in, module->sign_in, fixes, failure);
    for (gsize i = 0; i < module->n_cases; i++) {
        compare(before->cases[i], module->cases[i], fixes, failure);
        /* The test stays as it is generated, and failing. */
        set_text(&module->cases[i]->status, before->cases[i]->status);
        set_text(&module->cases[i]->problem, before->cases[i]->problem);
    }
    return TRUE;
}

static char *remembered_fix(const Authoring *authoring, const char *id)
{
    g_autofree char *table = memory_section(authoring, HEALER, FIXES_HEADING),
                    *escaped = g_regex_escape_string(id, -1);
    g_autofree char *pattern = g_strdup_printf(
        "(?-i)getByTestId\\('%s'\\)[^|]*\\| `(?:page\\.)?getByTestId\\('([\\w.:-]+)'\\)", escaped);
    return table != NULL ? text_group(table, pattern) : NULL;
}

void healer_search_source(const Authoring *authoring, json_t *failure, GArray *fixes)
{
    g_autofree char *lost =
        text_group(json_text_at(failure, "locator"), "^getByTestId\\('([\\w.:-]+)'\\)");
    g_autoptr(GHashTable) ids = lost != NULL ? source_ids_find(authoring) : NULL;
    if (lost == NULL || g_hash_table_contains(ids, lost))
        return;
    g_autofree char *remembered = remembered_fix(authoring, lost);
    const char *found = remembered != NULL && g_hash_table_contains(ids, remembered)
                            ? remembered
                            : source_ids_match(ids, lost);
    g_autofree char *finding = g_strdup_printf("The source no longer has the test ID %s.", lost);
    json_object_set_new(failure, "finding", json_string(finding));
    if (found == NULL)
        return;
    Fix fix = {g_strdup_printf("getByTestId('%s')", lost),
               g_strdup_printf("getByTestId('%s')", found), g_strdup_printf("testID: '%s'", lost),
               g_strdup_printf("testID: '%s'", found),
               .reason = g_strdup_printf("%s %s has %s.", finding,
                                         (char *)g_hash_table_lookup(ids, found), found)};
    g_array_append_val(fixes, fix);
}

char *healer_patch(const char *code, const Fix *fix)
{
    g_auto(GStrv) lines = g_strsplit(code, "\n", -1);
    gboolean in_step = TRUE, in_expectation = FALSE;
    guint changes = 0;
    for (char **line = lines; *line != NULL; line++) {
        if (fix->definition != NULL && text_matches(*line, "(?-i)^(Given|When|Then)\\("))
            in_step = strstr(*line, fix->definition) != NULL || text_matches(*line, TABLE_STEP);
        in_expectation |= text_matches(*line, "\\bexpect[.(]|_VALUE\\b|TEXT_VISIBLE");
        GString *text = g_string_new(*line);
        if (in_step && !in_expectation == !fix->of_check) {
            guint made = g_string_replace(text, fix->from, fix->to, 0);
            changes += made > 0 || !strstr(*line, "FIELD_TYPES")
                           ? made
                           : g_string_replace(text, fix->from_keys, fix->to_keys, 0);
        }
        in_expectation &= !text_matches(*line, "(;|\\},)\\s*$");
        g_free(*line);
        *line = g_string_free(text, FALSE);
    }
    return changes > 0 ? g_strjoinv("\n", lines) : NULL;
}

static const struct {
    const char *category, *priority, *advice;
} advice[] = {
    {"assertion", "high",
     "The application does not do what the case expects. Fix it or, if the change is meant, "
     "change the requirement and generate again."},
    {"flow", "high",
     "The page no longer leads where the case goes. Say how it is done now, and plan again."},
    {"server", "high", "Start the application, or check BASE_URL."},
    {"network", "medium", "Check that the application can be reached from here."},
    {"data", "medium", "Check the test user, and that the phase which makes the data has passed."},
    {"timeout", "medium", "Add a step that waits for what the page shows when it is ready."},
    {"skipped", "low", "Mend the test that it depends on."},
    {"", "medium", "Correct the locator by hand, or plan again."},
};

char *healer_write_review(const char *module, const json_t *failures)
{
    GString *text = g_string_new(NULL);
    g_string_printf(
        text, "# Review Plan: %s\n\nThese tests still fail. No expectation was changed.\n", module);
    for (gsize i = 0; i < json_array_size(failures); i++) {
        const json_t *failure = json_array_get(failures, i);
        gsize kind = 0;
        while (*advice[kind].category != '\0' &&
               !g_str_equal(advice[kind].category, json_text_at(failure, "category")))
            kind++;
        g_autofree char *finding = text_line(json_text_at(failure, "finding"));
        g_autofree char *error = text_replace(json_text_at(failure, "error"), "\\n", "\n    ");
        g_string_append_printf(
            text,
            "\n## %s (%s)\n\n- **Location:** %s\n- **Category:** %s\n- **Priority:** %s\n"
            "- **Finding:** %s\n- **Suggested fix:** %s\n\n**Error:**\n\n    %s\n",
            json_text_at(failure, "test"), json_text_at(failure, "format"),
            json_text_at(failure, "location"), json_text_at(failure, "category"),
            advice[kind].priority, *finding != '\0' ? finding : "No locator is at fault.",
            advice[kind].advice, error);
    }
    return g_string_free(text, FALSE);
}
