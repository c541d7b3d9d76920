#include "cli/author/plan_file.h"

#include "cli/author/entries.h"
#include "cli/author/explore/sentences.h"
#include "cli/author/generate/features.h"
#include "cli/author/generate/script.h"
#include "cli/author/text.h"

#define APPROVAL "(?m)^\\*\\*Approval:\\*\\* *"
#define SCENARIO "^(?:### TC|##+ Test Case )(\\d+):"

char *plan_file_name(const Authoring *authoring, const PbModule *module)
{
    g_autofree char *slug = module_slug(module);
    return g_strdup_printf("%s/%s-%s-plan.md", authoring_text(authoring, "plansDir"), slug,
                           module->file_name);
}

/* Calls for each locator once, in the order of use. */
typedef void SelectorVisit(const PbSelector *selector, const char *code, const PbCase *test,
                           gpointer data);

static void each_selector(const PbModule *module, SelectorVisit *visit, gpointer data)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (gsize i = module->sign_in == NULL; i <= module->n_cases; i++) {
        const PbCase *test = i == 0 ? module->sign_in : module->cases[i - 1];
        for (gsize j = 0; test != NULL && case_is_ready(test) && j < test->n_performed; j++) {
            for (gsize k = 0; k < test->performed[j]->n_deeds; k++) {
                const PbDeed *deed = test->performed[j]->deeds[k];
                if (deed->element == NULL || deed->element->n_hops == 0 || *deed->verb == '\0')
                    continue;
                g_autofree char *code = script_locator(deed->element);
                if (g_hash_table_add(seen, g_strdup(code)))
                    visit(deed->element, code, test, data);
            }
        }
    }
}

typedef struct {
    GString *text;
    gboolean for_plan;
    guint discovered, validated;
} Table;

static void add_selector_row(const PbSelector *selector, const char *code, const PbCase *test,
                             gpointer data)
{
    Table *table = data;
    const PbHop *last = selector->hops[selector->n_hops - 1];
    g_autofree char *words = g_strjoin(" ", selector->name, selector->role, NULL);
    g_autofree char *element = text_cell(words), *cell = text_replace(code, "\\|", "\\|");
    const char *type = text_matches(last->by, "^(id|name|class|tag|child)$") ? "css" : last->by;
    gboolean inferred = g_str_equal(test->status, "inferred");
    const char *state = inferred                                 ? "no"
                        : g_str_equal(test->status, "validated") ? "yes"
                                                                 : "earlier";
    g_string_append_printf(table->text, "| %s | `%s` | %s%s%s%s |\n",
                           *element ? element : last->value, cell, type,
                           last->position > 0 ? ", by position" : "", table->for_plan ? " | " : "",
                           table->for_plan ? state : "");
    table->discovered++;
    table->validated += !inferred;
}

char *plan_selector_table(const PbModule *module, gboolean for_plan)
{
    Table table = {g_string_new(for_plan ? "| Element | Selector | Type | Validated |\n|-|-|-|-|\n"
                                         : "| Element | Selector | Notes |\n|-|-|-|\n"),
                   for_plan};
    each_selector(module, add_selector_row, &table);
    return g_string_free(table.text, FALSE);
}

void plan_count_selectors(const PbModule *module, guint *discovered, guint *validated)
{
    g_autoptr(GString) unused = g_string_new(NULL);
    Table table = {unused};
    each_selector(module, add_selector_row, &table);
    for (gsize i = 0; i < module->n_cases; i++)
        table.discovered += !case_is_ready(module->cases[i]);
    *discovered = table.discovered;
    *validated = table.validated;
}

static void write_scenario(GString *text, const PbCase *test, gsize index)
{
    g_string_append_printf(text, "\n### TC%zu: %s (%s)\n\n**Status:** PENDING\n", index + 1,
                           test->title, *test->kind != '\0' ? test->kind : "happy-path");
    if (*test->phase != '\0')
        g_string_append_printf(text, "**Phase:** %s\n", test->phase);
    for (gsize i = 0; i < test->n_assumed; i++)
        g_string_append_printf(text, "**Assumed, and not checked:** %s\n", test->assumed[i]);
    g_string_append_c(text, '\n');
    for (gsize i = 0; i < test->n_performed; i++)
        g_string_append_printf(text, "%zu. %s\n", i + 1, test->performed[i]->text);
}

static void write_unready(GString *text, const PbModule *module, const char *status,
                          const char *heading)
{
    for (gsize i = 0; i < module->n_cases; i++) {
        const PbCase *test = module->cases[i];
        g_autofree char *problem = text_line(test->problem);
        if (!g_str_equal(test->status, status))
            continue;
        g_string_append_printf(text, "%s- TC%zu: %s. %s\n", heading, i + 1, test->title, problem);
        heading = "";
    }
}

static void write_data(GString *text, const PbModule *module)
{
    gsize length = text->len;
    for (gsize i = 0; i < module->n_cases; i++)
        for (gsize j = 0; j < module->cases[i]->n_performed; j++)
            for (gsize k = 0; k < module->cases[i]->performed[j]->n_generates; k++)
                g_string_append_printf(
                    text, "- `<data:%s>` is generated in TC%zu%s\n",
                    module->cases[i]->performed[j]->generates[k], i + 1,
                    case_is_chained(module->cases[i]) ? ", and shared with later cases" : "");
    g_string_append(text, text->len == length ? "None.\n" : "");
}

char *plan_file_write(const PbModule *module, const Exploration *exploration)
{
    g_autofree char *table = plan_selector_table(module, TRUE), *source = text_line(module->source);
    g_autofree char *tags = features_tags(module, module->cases[0]);
    GString *text = g_string_new(NULL);
    g_string_append_printf(
        text,
        "# Test Plan: %1$s\n\n**Approval:** pending\n\n## Module Info\n\n- **Module:** @%1$s\n"
        "- **Page URL:** %2$s\n- **Category:** %3$s\n- **File Name:** %4$s\n"
        "- **Browser calls:** %5$u of %6$u%7$s\n\n## Discovered Selectors\n\n%8$s\n## Test Scenarios\n",
        module->name, module->page_url, module->category, module->file_name, exploration->calls,
        exploration->budget, exploration->verifying ? " (verification mode)" : "", table);
    for (gsize i = 0; i < module->n_cases; i++)
        if (case_is_ready(module->cases[i]))
            write_scenario(text, module->cases[i], i);
    write_unready(text, module, "failed", "\n## Failed in the Browser\n\n");
    write_unready(text, module, "unexplored", "\n## Not Explored\n\n");
    g_string_append_printf(
        text, "\n## Shared steps to reuse\n\n%s- Given I navigate to {string}\n%s",
        module->sign_in != NULL ? "- Given I am logged in\n" : "",
        *module->cases[0]->phase != '\0'
            ? "- Given I load predata from {string}\n- Then I save the shared data as {string}\n"
            : "");
    g_string_append_printf(text, "\n## Original Instructions\n\nSource: %s\n", source);
    for (gsize i = 0; i < module->n_instructions; i++) {
        g_autofree char *line = text_line(module->instructions[i]);
        g_string_append_printf(text, "- %s\n", line);
    }
    g_string_append_printf(text, "\n## Recommended Tags\n\n%s\n\n## Data Dependencies\n\n", tags);
    write_data(text, module);
    return g_string_free(text, FALSE);
}

char *plan_file_approve(const char *plan)
{
    return text_replace(plan, APPROVAL ".*", "**Approval:** approved");
}

gboolean plan_file_is_approved(const char *plan)
{
    return text_matches(plan, APPROVAL "approved\\b");
}

/* @lines follow its heading. Sets @pending. Returns: whether its steps are as they were performed.
 */
static gboolean read_scenario(char *const *lines, const PbCase *test, gboolean *pending)
{
    gsize count = 0;
    *pending = TRUE;
    for (; *lines != NULL && **lines != '#'; lines++) {
        g_autofree char *step = text_group(*lines, "^\\s*\\d+\\.\\s+(.*?)\\s*$");
        *pending &= !text_matches(*lines, "^\\*\\*Status:\\*\\* *+(?!pending)");
        if (step != NULL && (count >= test->n_performed ||
                             (!g_str_equal(step, test->performed[count]->text) &&
                              !g_str_equal(step, test->performed[count]->reworded_from))))
            return FALSE;
        count += step != NULL;
    }
    return count == test->n_performed;
}

gboolean plan_file_apply(const char *plan, PbModule *module, GError **error)
{
    g_auto(GStrv) lines = g_strsplit(plan, "\n", -1);
    g_autofree gboolean *pending = g_new0(gboolean, module->n_cases + 1);
    for (char **line = lines; *line != NULL; line++) {
        g_autofree char *digits = text_group(*line, SCENARIO);
        guint64 number = digits != NULL ? g_ascii_strtoull(digits, NULL, 10) : 0;
        PbCase *test = number > 0 && number <= module->n_cases ? module->cases[number - 1] : NULL;
        if (digits != NULL &&
            (test == NULL ||
             !(case_is_ready(test) || text_matches(test->status, "^(dropped|unproved)$")) ||
             !read_scenario(line + 1, test, &pending[number - 1])))
            return fail(
                error, QA_ERROR_PRECONDITION,
                "TC%s has steps that were never performed, so there are no locators for it. "
                "Make the change in the parsed plan, and run `agent-qa author plan` again",
                digits);
    }
    for (gsize i = 0; i < module->n_cases; i++) {
        PbCase *test = module->cases[i];
        if (g_str_equal(test->status, "unproved"))
            set_text(&test->problem, "");
        if (case_is_ready(test) != pending[i] || g_str_equal(test->status, "unproved"))
            set_text(&test->status, pending[i] ? "remembered" : "dropped");
    }
    return TRUE;
}
