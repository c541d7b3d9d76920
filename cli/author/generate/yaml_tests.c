#include "cli/author/generate/yaml_tests.h"

#include "cli/author/entries.h"
#include "cli/author/explore/data.h"
#include "cli/author/explore/sentences.h"
#include "cli/author/generate/script.h"
#include "cli/author/text.h"
#include "cli/workspace/yaml/reader.h"

#define STATE_NAME "test-user"

char *yaml_tests_file(const Authoring *authoring, const PbModule *module)
{
    g_autofree char *slug = module_slug(module);
    return g_strdup_printf("%s/%s/%s.yaml", authoring_text(authoring, "testsDir"), slug,
                           module->file_name);
}

static char *scalar_of(const char *text)
{
    if (text_matches(text, "^\\pL(?!.*(: | #|:$))") && yaml_kind_of_scalar(text) == VALUE_TEXT)
        return g_strdup(text);
    g_autofree char *doubled = text_replace(text, "'", "''");
    return g_strconcat("'", doubled, "'", NULL);
}

char *yaml_tests_step(const char *sentence)
{
    g_autoptr(GRegex) data = g_regex_new(DATA_PATTERN, 0, 0, NULL);
    g_autofree char *unique = text_replace(sentence, UNIQUE_MARK, "{{unique}}");
    g_autofree char *text = g_regex_replace(data, unique, -1, 0, "{{env:\\U\\1\\E}}", 0, NULL);
    return scalar_of(text);
}

static void add_step(GString *text, const char *sentence)
{
    g_autofree char *step = yaml_tests_step(sentence);
    g_string_append_printf(text, "  - %s\n", step);
}

static void add_opening(GString *text, const char *url, const PbModule *module)
{
    g_autofree char *address = script_address(url, module->page_url);
    g_autofree char *sentence = g_strconcat("Go to ", address, NULL);
    add_step(text, sentence);
}

/* @made counts the values that the test has generated. */
static void add_sentence(GString *text, const PbPerformed *step, guint *made)
{
    for (gsize i = 0; i < step->n_generates; i++) {
        if (g_str_equal(step->generates[i], UNIQUE_KEY))
            continue;
        g_autofree char *value = data_template(step->generates[i], (*made)++),
                        *name = g_ascii_strup(step->generates[i], -1);
        g_autofree char *sentence = g_strdup_printf("Remember \"%s\" as %s", value, name);
        add_step(text, sentence);
    }
    add_step(text, step->text);
}

static gboolean is_setup(const PbCase *test, const PbPerformed *step)
{
    return test->n_teardown > 0 && g_str_equal(step->keyword, "Given");
}

static void add_case(GString *text, const PbCase *test, guint *made)
{
    for (gsize i = 0; i < test->n_assumed; i++)
        g_string_append_printf(text, "  # Assumed: %s\n", test->assumed[i]);
    for (gsize i = 0; i < test->n_performed; i++)
        if (!is_setup(test, test->performed[i]) && !test->performed[i]->tidies)
            add_sentence(text, test->performed[i], made);
}

static void add_case_on_page(GString *text, const PbModule *module, const PbCase *test, guint *made)
{
    if (test->n_performed == 0 || !text_matches(test->performed[0]->text, "^go to /"))
        add_opening(text, module->page_url, module);
    add_case(text, test, made);
}

static void add_teardown(GString *text, const PbCase *test)
{
    g_string_append(text, test->n_teardown > 0 ? "teardown:\n" : "");
    for (gsize i = 0; i < test->n_teardown; i++)
        add_step(text, test->teardown[i]);
}

/* The same on every generation, so that the test keeps its history. */
static char *id_of(const PbModule *module, const char *name)
{
    g_autofree char *all = g_strjoin("\n", module->name, module->file_name, name, NULL);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, all, -1);
    g_autofree char *letters = text_replace(name, "[^a-z]+", " "), *words = text_slug(letters, '-');
    for (char *at = digest; *at != '\0'; at++)
        *at = "bcdfghjklmnprstv"[g_ascii_xdigit_value(*at)];
    g_autofree char *start = text_group(words, "^([a-z-]{0,50}[a-z])");
    return g_strdup_printf("t_%s-%.8s", start != NULL ? start : "case", digest);
}

/* Whether a sentence of the case at @index, or of its chain, matches. */
static gboolean test_has(const PbModule *module, gsize index, const char *pattern)
{
    for (gsize i = 0; i < module->n_cases; i++) {
        const PbCase *test = module->cases[i];
        gboolean is_part =
            i == index || (case_is_chained(test) && case_is_chained(module->cases[index]));
        for (gsize j = 0; is_part && j < test->n_performed; j++)
            if (text_matches(test->performed[j]->text, pattern))
                return TRUE;
    }
    return FALSE;
}

static void add_head(GString *text, const PbModule *module, const char *name, const char *kind,
                     const char *target)
{
    g_autofree char *id = id_of(module, name), *quoted = scalar_of(name),
                    *slug = module_slug(module);
    g_autofree char *tag = scalar_of(slug), *quoted_target = scalar_of(target);
    g_string_append_printf(text, "%stest-id: %s\nname: %s\ntarget: %s\ntags: [%s, %s]\n",
                           text->len > 0 ? "---\n" : "", id, quoted, quoted_target, tag, kind);
}

static void add_sign_in(GString *text, const PbModule *module)
{
    add_opening(text, module->sign_in_url, module);
    add_case(text, module->sign_in, &(guint){0});
}

static gboolean signs_in(const PbModule *module, gsize index)
{
    return module->sign_in != NULL && !case_starts_signed_out(module->cases[index]);
}

/* A test that signs out would end the session that the others use. */
static gboolean shares_sign_in(const PbModule *module, gsize index)
{
    return signs_in(module, index) && !module->signs_in_each_test &&
           !test_has(module, index, "\\b(sign|log)(s|ged|ed)?[ -]?(out|off)\\b");
}

/* From after its head to the first of its own steps. */
static void begin_steps(GString *text, const PbModule *module, gsize index, gboolean shares)
{
    const PbCase *test = module->cases[index];
    gboolean alone = test->alone || test_has(module, index, BASELINE_SUFFIX "$");
    g_string_append_printf(text, "%s%s%s%s\n", shares || alone ? "use:\n" : "",
                           shares ? "  authState: " STATE_NAME "\n" : "",
                           alone ? "  parallel: false\n" : "",
                           test->n_teardown > 0 ? "setup:" : "steps:");
    if (!shares && signs_in(module, index))
        add_sign_in(text, module);
    for (gsize i = 0; i < test->n_performed && is_setup(test, test->performed[i]); i++)
        add_step(text, test->performed[i]->text);
    g_string_append(text, test->n_teardown > 0 ? "steps:\n" : "");
}

static gboolean is_unfinished(const PbCase *test)
{
    return text_matches(test->status,
                        test->derived ? "^unproved$" : "^(failed|unexplored|unproved)$");
}

gboolean yaml_tests_has_draft(const PbModule *module, gsize index)
{
    for (gsize i = 0; case_is_chained(module->cases[index]) && i < index; i++)
        if (case_is_chained(module->cases[i]) && is_unfinished(module->cases[i]))
            return FALSE;
    return is_unfinished(module->cases[index]);
}

char *yaml_tests_write_draft(const PbModule *module, gsize index, const char *target)
{
    const PbCase *draft = module->cases[index];
    g_autofree char *name = g_strdup_printf("Draft of TC%zu: %s", index + 1, draft->title);
    g_autoptr(GString) text = g_string_new(NULL), problems = g_string_new(NULL);
    add_head(text, module, name, "draft", target);
    begin_steps(text, module, index, FALSE);
    guint made = 0;
    for (gsize i = 0; i < module->n_cases; i++) {
        const PbCase *test = module->cases[i];
        if (i != index && !(case_is_chained(draft) && case_is_chained(test)))
            continue;
        g_auto(GStrv) lines = g_strsplit(test->problem, "\n", -1);
        for (char **each = lines; *each != NULL; each++) {
            g_autofree char *line = text_line(*each);
            g_string_append_printf(problems, "# %s\n", line);
        }
        add_case_on_page(text, module, test, &made);
    }
    add_teardown(text, draft);
    /* A faulty template would stop every run of the workspace, although the test is skipped. */
    g_autofree char *harmless = text_replace(
        text->str,
        "\\{\\{(?!(?:(?:env|secret):[a-z_]\\w*|unique|date:in \\d+ days|runJS:\"[^\"\\n]*\")\\}\\})",
        "{ {");
    return g_strconcat(problems->str,
                       "skip: A draft. Mend the problems above this line, then remove it\n",
                       harmless, NULL);
}

char *yaml_tests_name(const PbModule *module, gsize index)
{
    const PbCase *test = module->cases[index];
    return case_is_chained(test) ? g_strdup_printf("%s, from start to end", module->name)
                                 : g_strdup_printf("TC%zu: %s", index + 1, test->title);
}

static void add_test(GString *text, const PbModule *module, gsize index, const char *target)
{
    const PbCase *first = module->cases[index];
    g_autofree char *name = yaml_tests_name(module, index);
    add_head(text, module, name,
             case_is_chained(first) ? "workflow"
             : *first->kind != '\0' ? first->kind
                                    : "happy-path",
             target);
    begin_steps(text, module, index, shares_sign_in(module, index));
    guint made = 0;
    for (gsize i = index; i < module->n_cases; i++) {
        const PbCase *test = module->cases[i];
        gboolean is_link = case_is_chained(first) && case_is_chained(test) && case_is_ready(test);
        if (is_link)
            g_string_append_printf(text, "  # %s%sTC%zu: %s\n", test->phase,
                                   *test->phase ? " " : "", i + 1, test->title);
        if (is_link || i == index)
            add_case_on_page(text, module, test, &made);
    }
    add_teardown(text, first);
}

char *yaml_tests_write(const PbModule *module, const char *target)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (gsize i = 0; text->len == 0 && i < module->n_cases; i++) {
        if (!case_is_ready(module->cases[i]) || !shares_sign_in(module, i))
            continue;
        add_head(text, module, "The test user signs in", "sign-in", target);
        g_string_append(text, "use:\n  authState: { name: " STATE_NAME
                              ", load: false, capture: true }\nsteps:\n");
        add_sign_in(text, module);
    }
    gsize chain = module->n_cases;
    for (gsize i = 0; i < module->n_cases; i++) {
        if (case_is_ready(module->cases[i]) && case_is_chained(module->cases[i]))
            chain = MIN(chain, i);
        else if (case_is_ready(module->cases[i]))
            add_test(text, module, i, target);
    }
    if (chain < module->n_cases)
        add_test(text, module, chain, target);
    return text->len > 0 ? g_strdup(text->str) : NULL;
}
