#include "cli/author/generate/yaml_tests.h"

#include "cli/author/entries.h"
#include "cli/author/explore/data.h"
#include "cli/author/explore/sentences.h"
#include "cli/author/generate/script.h"
#include "cli/author/text.h"
#include "cli/workspace/yaml/reader.h"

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
    g_autofree char *text = g_regex_replace(data, sentence, -1, 0, "{{env:\\U\\1\\E}}", 0, NULL);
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

static void add_case(GString *text, const PbCase *test)
{
    for (gsize i = 0; i < test->n_assumed; i++)
        g_string_append_printf(text, "  # Assumed: %s\n", test->assumed[i]);
    for (gsize i = 0; i < test->n_performed; i++) {
        const PbPerformed *step = test->performed[i];
        for (gsize j = 0; j < step->n_generates; j++) {
            g_autofree char *script = data_script(step->generates[j]),
                            *name = g_ascii_strup(step->generates[j], -1);
            g_autofree char *sentence =
                g_strdup_printf("Remember \"{{runJS:\"%s\"}}\" as %s", script, name);
            add_step(text, sentence);
        }
        add_step(text, step->text);
    }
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

static gboolean counts_relatively(const PbCase *test)
{
    for (gsize i = 0; i < test->n_performed; i++)
        if (g_str_has_suffix(test->performed[i]->text, BASELINE_SUFFIX))
            return TRUE;
    return FALSE;
}

static void begin_test(GString *text, const PbModule *module, const char *name, const char *kind,
                       const char *target, gboolean alone)
{
    g_autofree char *id = id_of(module, name), *quoted = scalar_of(name),
                    *slug = module_slug(module);
    g_autofree char *tag = scalar_of(slug), *quoted_target = scalar_of(target);
    g_string_append_printf(text, "%stest-id: %s\nname: %s\ntarget: %s\ntags: [%s, %s]\n%ssteps:\n",
                           text->len > 0 ? "---\n" : "", id, quoted, quoted_target, tag, kind,
                           alone ? "use:\n  parallel: false\n" : "");
    if (module->sign_in != NULL) {
        add_opening(text, module->sign_in_url, module);
        add_case(text, module->sign_in);
    }
}

static gboolean is_unfinished(const PbCase *test)
{
    return !test->derived && text_matches(test->status, "^(failed|unexplored)$");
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
    begin_test(text, module, name, "draft", target, counts_relatively(draft));
    for (gsize i = 0; i < module->n_cases; i++) {
        const PbCase *test = module->cases[i];
        if (i != index && !(case_is_chained(draft) && case_is_chained(test)))
            continue;
        g_auto(GStrv) lines = g_strsplit(test->problem, "\n", -1);
        for (char **each = lines; *each != NULL; each++) {
            g_autofree char *line = text_line(*each);
            g_string_append_printf(problems, "# %s\n", line);
        }
        add_opening(text, module->page_url, module);
        add_case(text, test);
    }
    /* A faulty template would stop every run of the workspace, although the test is skipped. */
    g_autofree char *harmless = text_replace(
        text->str, "\\{\\{(?!(?:(?:env|secret):[a-z_]\\w*|runJS:\"[^\"\\n]*\")\\}\\})", "{ {");
    return g_strconcat(problems->str,
                       "skip: A draft. Mend the problems above this line, then remove it\n",
                       harmless, NULL);
}

char *yaml_tests_write(const PbModule *module, const char *target)
{
    g_autoptr(GString) text = g_string_new(NULL), chain = g_string_new(NULL);
    gboolean chain_counts = FALSE;
    for (gsize i = 0; i < module->n_cases; i++) {
        const PbCase *test = module->cases[i];
        g_autofree char *name = g_strdup_printf("TC%zu: %s", i + 1, test->title);
        if (!case_is_ready(test))
            continue;
        if (case_is_chained(test)) {
            g_string_append_printf(chain, "  # %s%s%s\n", test->phase, *test->phase ? " " : "",
                                   name);
            chain_counts |= counts_relatively(test);
        } else {
            begin_test(text, module, name, *test->kind ? test->kind : "happy-path", target,
                       counts_relatively(test));
        }
        add_opening(case_is_chained(test) ? chain : text, module->page_url, module);
        add_case(case_is_chained(test) ? chain : text, test);
    }
    g_autofree char *name = g_strdup_printf("%s, from start to end", module->name);
    if (chain->len > 0)
        begin_test(text, module, name, "workflow", target, chain_counts);
    return text->len > 0 ? g_strconcat(text->str, chain->str, NULL) : NULL;
}
