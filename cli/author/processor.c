#include "cli/author/processor.h"

#include "cli/author/fixed_data.h"
#include "cli/author/input/cases.h"
#include "cli/author/input/document.h"
#include "cli/author/input/shorthand.h"
#include "cli/author/input/test_data.h"
#include "cli/author/text.h"

#define MAX_CASES 2000
#define MAX_QUESTION_LETTERS 24000
#define VAGUE \
    "(?:\"[^\"]*\"(*SKIP)(*FAIL))|\\b(properly|correctly|appropriate(?:ly)?|as expected|" \
    "user.friendly|intuitive|quickly|fast|easy|works?|gracefully|etc|tbd)\\b"
#define STEP_STYLE \
    " Write each step as one plain sentence in the page's own words, with typed and expected texts " \
    "in double quotes: Click \"Save\". Type \"Milk\" into Title. An expected result is such as: " \
    "\"Saved\" appears."

void processor_ask(const Authoring *authoring, PbModule *module, const char *agent,
                   const char *prompt, const char *question)
{
    json_t *texts = json_pack("{ss s{ss}}", "type", "array", "items", "type", "string");
    json_t *test = json_closed_object(json_pack(
        "{s{ss} s{ss s[ssss]} sO so}", "title", "type", "string", "kind", "type", "string", "enum",
        "happy-path", "negative", "edge-case", "validation", "steps", texts, "expected", texts));
    g_autofree char *instructions = g_strconcat(prompt, STEP_STYLE, NULL);
    g_autofree char *cut =
        g_utf8_substring(question, 0, MIN(g_utf8_strlen(question, -1), MAX_QUESTION_LETTERS));
    g_autoptr(json_t) answer =
        authoring_ask(authoring, agent, instructions, cut,
                      json_pack("{s{ss so}}", "cases", "type", "array", "items", test));
    if (answer == NULL)
        return;
    /* A template could run a script or type a secret, and a page may have talked the model into it.
     */
    g_autofree char *written = json_write(answer), *text = text_replace(written, "\\{\\{", "{ {");
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    g_autoptr(GString) document = g_string_new(NULL);
    read_json(document, bytes, NULL);
    cases_read(module, document->str);
}

static void read_any_way(const Authoring *authoring, PbModule *module, const char *document)
{
    gsize before = module->n_cases;
    cases_read(module, document);
    if (module->n_cases == before)
        cases_read_paragraphs(module, document);
    if (module->n_cases == before && text_matches(document, "\\w"))
        processor_ask(authoring, module, PROCESSOR,
                      "Turn this requirement into end-to-end test cases. Cover only what it says.",
                      document);
}

static int by_phase(gconstpointer a, gconstpointer b, G_GNUC_UNUSED gpointer data)
{
    const PbCase *first = *(PbCase *const *)a, *second = *(PbCase *const *)b;
    return (int)(g_ascii_strtoll(first->phase + 1, NULL, 10) -
                 g_ascii_strtoll(second->phase + 1, NULL, 10));
}

/* Phases are run in the order of their folders, so each needs a number. */
static void order_phases(PbModule *module)
{
    for (gsize i = 0; i < module->n_cases; i++)
        if (*module->cases[i]->phase != '\0')
            set_text(&module->category, "@Workflows");
    if (!g_str_equal(module->category, "@Workflows"))
        return;
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (gsize i = 0; i < module->n_cases; i++) {
        PbCase *test = module->cases[i];
        if (*test->phase == '\0')
            set_text(&test->phase,
                     module->n_sub_modules > 0 ? module->sub_modules[0] : "@0-Precondition");
        guint number = names->len;
        if (!g_ptr_array_find_with_equal_func(names, test->phase, g_str_equal, &number))
            g_ptr_array_add(names, g_strdup(test->phase));
        if (!g_ascii_isdigit(test->phase[1]))
            set_textf(&test->phase, "@%u-%s", number, test->phase + 1);
    }
    g_qsort_with_data(module->cases, (int)module->n_cases, sizeof(gpointer), by_phase, NULL);
}

static void guess_kind(PbCase *test)
{
    set_text(
        &test->kind,
        text_matches(test->title, "\\b(required|validat\\w+|needs|must|without|missing)\\b")
            ? "validation"
        : text_matches(test->title,
                       "\\b(invalid|wrong|fails?|reject\\w*|refus\\w+|error|cannot)\\b")
            ? "negative"
        : text_matches(test->title, "\\b(empty|long|max\\w*|min(imum)?|limit|boundary|special)\\b")
            ? "edge-case"
            : "happy-path");
}

/* A list of single steps is one case. An instruction with several, or a title, is a case itself. */
static char *join_instructions(const PbModule *module)
{
    GString *document = g_string_new(NULL);
    for (gsize i = 0; i < module->n_instructions; i++) {
        g_auto(GStrv) steps = text_split_steps(module->instructions[i], TRUE);
        gboolean titled = text_matches(module->instructions[i], "^[^:\"']{1,80}:\\s");
        gboolean several = g_strv_length(steps) > 1;
        g_string_append(document, titled || several ? "\n" : "");
        document_add_plain_text(document, module->instructions[i]);
        g_string_append(document, several ? "\n" : "");
    }
    return g_string_free(document, FALSE);
}

gboolean processor_run(const Authoring *authoring, PbModule *module, const char *document,
                       GError **error)
{
    g_autofree char *instructions = join_instructions(module);
    read_any_way(authoring, module, document);
    if (module->n_cases > 0 || *document == '\0') {
        gsize before = module->n_cases;
        if (!text_matches(instructions, "(?m)^(#|(steps|scenario|given)\\b)"))
            cases_read_paragraphs(module, instructions);
        if (module->n_cases == before)
            read_any_way(authoring, module, instructions);
    }
    if (module->n_cases == 0)
        return fail(
            error, QA_ERROR_INVALID,
            "%s has no test case that can be read. A table needs a Steps column beside Title "
            "or Expected Result. Text needs a heading over a list of steps, or Given, When "
            "and Then%s",
            module->source, authoring->model == NULL ? "; free prose needs a model" : "");
    if (module->n_cases > MAX_CASES)
        return fail(error, QA_ERROR_EXHAUSTED, "%s is past the limit of 2,000 cases. Split it",
                    module->source);
    order_phases(module);
    for (gsize i = 0; i < module->n_cases; i++) {
        shorthand_name_fields(module->cases[i]);
        if (*module->cases[i]->kind == '\0')
            guess_kind(module->cases[i]);
    }
    return TRUE;
}

static void ask_if_vague(GStrvBuilder *questions, gsize index, const char *text)
{
    g_autofree char *word = text_group(text, VAGUE);
    g_autofree char *question =
        g_strdup_printf("Case %zu says \"%s\". What would the page show for \"%s\"?", index + 1,
                        text, word ? word : "");
    if (word != NULL)
        g_strv_builder_add(questions, question);
}

static void ask_about_data(GStrvBuilder *questions, gsize index, const char *data)
{
    g_autofree char *question = g_strdup_printf(
        "Case %zu has test data that no step uses: %s. Write it as Title: Milk, beside a step such as Enter the title.",
        index + 1, data);
    g_strv_builder_add(questions, question);
}

GStrv processor_questions(const PbModule *module)
{
    g_autoptr(GStrvBuilder) questions = g_strv_builder_new();
    for (gsize i = 0; i < module->n_cases; i++) {
        const PbCase *test = module->cases[i];
        for (gsize j = 0; j < test->n_expected; j++)
            ask_if_vague(questions, i, test->expected[j]->text);
        g_autofree char *question =
            g_strdup_printf("Case %zu has no steps. What is done first?", i + 1);
        if (test->n_steps == 0)
            g_strv_builder_add(questions, question);
        for (gsize j = 0; j < test->n_preconditions; j++)
            if (g_str_has_prefix(test->preconditions[j], UNUSED_DATA))
                ask_about_data(questions, i, test->preconditions[j] + strlen(UNUSED_DATA));
        g_autofree char *fixed = fixed_data_warning(module, test);
        g_autofree char *warning =
            g_strdup_printf("Case %zu %s", i + 1, fixed != NULL ? fixed : "");
        if (fixed != NULL)
            g_strv_builder_add(questions, warning);
    }
    return g_strv_builder_end(questions);
}

static void write_case(GString *text, const PbCase *test, gsize index)
{
    g_string_append_printf(text,
                           "\n## Test Case %zu: %s\n**Status:** PENDING_VALIDATION\n**Kind:** %s\n",
                           index + 1, test->title, test->kind);
    if (*test->phase != '\0' || test->serial)
        g_string_append_printf(text, "**Phase:** %s\n",
                               *test->phase != '\0' ? test->phase : "serial");
    for (gsize i = 0; i < test->n_preconditions; i++)
        g_string_append_printf(text, "%s%s\n", i == 0 ? "**Precondition:**\n" : "",
                               test->preconditions[i]);
    for (gsize i = 0; i < test->n_steps; i++)
        g_string_append_printf(text, "%s%zu. %s\n", i == 0 ? "**Steps:**\n" : "", i + 1,
                               test->steps[i]);
    g_autoptr(GString) positions = g_string_new(NULL);
    gboolean interleaved = FALSE;
    for (gsize i = 0; i < test->n_expected; i++) {
        const PbExpected *expected = test->expected[i];
        g_string_append_printf(text, "%s%zu. %s\n", i == 0 ? "**Expected Results:**\n" : "", i + 1,
                               expected->text);
        g_string_append_printf(positions, "%s%zu", i > 0 ? ", " : "",
                               expected->after > 0 ? expected->after : test->n_steps);
        interleaved |= expected->after > 0;
    }
    if (interleaved)
        g_string_append_printf(text, "**Checked after steps:** %s\n", positions->str);
}

char *processor_write(const PbModule *module)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *today = g_date_time_format(now, "%F"), *source = text_line(module->source);
    GString *text = g_string_new(NULL);
    g_string_append_printf(text,
                           "# Test Plan: %1$s\n\n**Module:** @%1$s\n**Generated:** %2$s\n"
                           "**Source:** %3$s\n**Total Test Cases:** %4$zu\n",
                           module->name, today, source, module->n_cases);
    for (gsize i = 0; i < module->n_cases; i++)
        write_case(text, module->cases[i], i);
    return g_string_free(text, FALSE);
}
