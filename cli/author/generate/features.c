#include "cli/author/generate/features.h"

#include "cli/author/entries.h"
#include "cli/author/explore/sentences.h"
#include "cli/author/generate/script.h"

char *features_folder(const Authoring *authoring, const PbModule *module)
{
    return g_strdup_printf("%s/%s/@%s", authoring_text(authoring, "featuresDir"), module->category,
                           module->name);
}

static gboolean in_phase(const PbCase *test, const PbCase *other)
{
    return g_str_equal(test->phase, other->phase);
}

/* From 0. */
static guint phase_number(const PbModule *module, const PbCase *test)
{
    guint number = 0;
    for (gsize i = 0; !in_phase(module->cases[i], test); i++)
        number += !in_phase(module->cases[i], module->cases[i + 1]);
    return number;
}

/* Whether a later phase may need what this one leaves. */
static gboolean phase_saves(const PbModule *module, const PbCase *test)
{
    gboolean saves =
        !in_phase(test, module->cases[module->n_cases - 1]) || phase_number(module, test) == 0;
    for (gsize i = 0; i < module->n_cases; i++)
        for (gsize j = 0; in_phase(module->cases[i], test) && j < module->cases[i]->n_performed;
             j++)
            saves |= module->cases[i]->performed[j]->n_generates > 0;
    return saves && *test->phase != '\0';
}

char *features_tags(const PbModule *module, const PbCase *test)
{
    g_autofree char *slug = module_slug(module);
    GString *tags = g_string_new(NULL);
    g_string_printf(tags, "@%s%s", slug,
                    module_starts_signed_out(module->name) ? " @authentication" : "");
    guint chained = 0;
    for (gsize i = 0; i < module->n_cases; i++)
        chained += in_phase(module->cases[i], test) && case_is_chained(module->cases[i]);
    gboolean is_first = phase_number(module, test) == 0;
    if (*test->phase != '\0')
        g_string_append(tags, is_first ? " @precondition" : " @workflow-consumer");
    if (phase_saves(module, test))
        g_string_append(tags, " @cross-feature-data");
    if (chained > (is_first ? 0 : 1))
        g_string_append(tags, " @serial-execution");
    return g_string_free(tags, FALSE);
}

static char *scope_of(const PbModule *module, guint phase)
{
    g_autofree char *slug = module_slug(module);
    GString *scope = g_string_new(slug);
    if (!g_str_equal(slug, module->file_name))
        g_string_append_printf(scope, "-%s", module->file_name);
    g_string_append(scope, phase > 0 ? "-complete" : "");
    if (phase > 1)
        g_string_append_printf(scope, "-%u", phase);
    return g_string_free(scope, FALSE);
}

typedef struct {
    GString *text;
    const char *last_keyword;
} Feature;

static void add_line(Feature *feature, const char *keyword, const char *line)
{
    g_string_append_printf(feature->text, "    %s %s\n",
                           g_strcmp0(keyword, feature->last_keyword) == 0 ? "And" : keyword, line);
    feature->last_keyword = keyword;
}

static void add_stock_line(Feature *feature, const char *keyword, const char *words, char *argument)
{
    g_autofree char *owned = argument, *line = g_strdup_printf("%s \"%s\"", words, owned);
    add_line(feature, keyword, line);
}

/* How many of their first steps are preconditions that all of @cases have. */
static gsize count_common(const GPtrArray *cases)
{
    const PbCase *first = cases->pdata[0];
    for (gsize count = 0; cases->len > 1; count++) {
        for (guint i = 0; i < cases->len; i++) {
            const PbCase *test = cases->pdata[i];
            if (count + 1 >= test->n_performed ||
                !g_str_equal(test->performed[count]->keyword, "Given") ||
                !g_str_equal(test->performed[count]->text, first->performed[count]->text))
                return count;
        }
    }
    return 0;
}

static void add_steps(Feature *feature, const PbCase *test, gsize from, gsize to, StepBook *book,
                      const char *folder)
{
    /* Cut short, so that no table runs on past the background. */
    PbCase part = *test;
    part.n_performed = to;
    for (gsize index = from; index < to;) {
        const char *keyword = test->performed[index]->keyword;
        g_autofree char *line = step_book_add(book, &part, &index, folder);
        add_line(feature, keyword, line);
    }
}

static char *write_feature(const Authoring *authoring, const PbModule *module,
                           const GPtrArray *cases, StepBook *book, const char *folder)
{
    const PbCase *first = cases->pdata[0];
    guint phase = phase_number(module, first);
    gsize common = count_common(cases);
    g_autofree char *tags = features_tags(module, first);
    Feature feature = {g_string_new(NULL)};
    g_string_printf(feature.text, "%s\nFeature: %s%s%s\n\n  Background:\n", tags, module->name,
                    *first->phase != '\0' ? " " : "", first->phase + (*first->phase == '@'));
    if (module->sign_in != NULL)
        add_line(&feature, "Given", "I am logged in");
    if (phase > 0)
        add_stock_line(&feature, "Given", "I load predata from", scope_of(module, phase - 1));
    add_stock_line(&feature, "Given", "I navigate to",
                   script_address(module->page_url, authoring_variable(authoring, "BASE_URL")));
    add_steps(&feature, first, 0, common, book, folder);
    for (gsize i = 0; i < module->n_cases; i++) {
        const PbCase *test = module->cases[i];
        if (!g_ptr_array_find((GPtrArray *)cases, test, NULL))
            continue;
        g_string_append_printf(feature.text, "\n  @%s%s\n  Scenario: TC%zu: %s\n",
                               *test->kind ? test->kind : "happy-path",
                               *test->phase != '\0' && phase == 0 ? " @prerequisite" : "", i + 1,
                               test->title);
        for (gsize j = 0; j < test->n_assumed; j++)
            g_string_append_printf(feature.text, "    # Assumed: %s\n", test->assumed[j]);
        feature.last_keyword = NULL;
        add_steps(&feature, test, common, test->n_performed, book, folder);
    }
    if (phase_saves(module, first))
        add_stock_line(&feature, "Then", "I save the shared data as", scope_of(module, phase));
    return g_string_free(feature.text, FALSE);
}

void features_write(const Authoring *authoring, const PbModule *module, StepBook *book,
                    Output *output)
{
    for (gsize start = 0, end = 0; start < module->n_cases; start = end) {
        const PbCase *first = module->cases[start];
        g_autoptr(GPtrArray) cases = g_ptr_array_new();
        for (; end < module->n_cases && in_phase(module->cases[end], first); end++)
            if (script_covers(module, module->cases[end]))
                g_ptr_array_add(cases, module->cases[end]);
        if (cases->len == 0)
            continue;
        g_autofree char *folder = features_folder(authoring, module);
        for (gsize i = 0; *first->phase == '\0' && i < module->n_sub_modules; i++)
            set_textf(&folder, "%s/%s", folder, module->sub_modules[i]);
        if (*first->phase != '\0')
            set_textf(&folder, "%s/%s", folder, first->phase);
        g_autofree char *path = g_strdup_printf("%s/%s.feature", folder, module->file_name);
        output_add(output, path, write_feature(authoring, module, cases, book, folder), FILE_TEST);
    }
}
