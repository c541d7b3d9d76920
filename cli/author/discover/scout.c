#include "cli/author/discover/scout.h"

#include "cli/author/explore/case_problems.h"
#include "cli/author/explore/data.h"
#include "cli/author/explore/page.h"
#include "cli/author/explore/sentences.h"
#include "cli/author/explore/test_user.h"
#include "cli/author/generate/script.h"
#include "cli/author/text.h"

#define MOST_LOOKS 8
#define LOOK_INTERVAL_US 200000

static gboolean look(Scout *scout)
{
    PbScreen *screen = visit_look(scout->recorder->visit, NULL, 0, NULL, &scout->error);
    if (screen == NULL)
        return FALSE;
    sign_in_unmask_user(scout->recorder->authoring, screen);
    g_clear_pointer(&scout->page, inventory_unref);
    scout->page = inventory_new(screen);

    return TRUE;
}

Scout scout_begin(CaseRecorder *recorder, PbModule *module)
{
    Scout scout = {recorder, module};
    scout_start_case(&scout);
    look(&scout);
    return scout;
}

void scout_clear(Scout *scout)
{
    g_clear_pointer(&scout->page, inventory_unref);
    message_free(scout->test);
    g_free(scout->failure);
    g_clear_error(&scout->error);
}

void scout_start_case(Scout *scout)
{
    message_free(scout->test);
    scout->test = pb_case_new();
    scout->test->derived = TRUE;
    scout->keyword = "When";
    char *unique = data_generate(UNIQUE_KEY);
    g_hash_table_insert(scout->recorder->data, g_strdup(UNIQUE_KEY), unique);
    scout->unique = unique;
}

PbCase *scout_keep_case(Scout *scout, const char *kind, const char *title, ...)
{
    PbCase *test = g_steal_pointer(&scout->test);
    va_list arguments;
    va_start(arguments, title);
    g_autofree char *words = g_strdup_vprintf(title, arguments), *line = text_line(words);
    va_end(arguments);
    /* A test's name may hold templates. */
    set_text(&test->title, g_strdelimit(line, "{}", ' '));
    set_text(&test->kind, kind);
    if (*test->status == '\0')
        set_text(&test->status, "validated");
    gsize first = 0;
    while (first < test->n_performed && strstr(test->performed[first]->text, UNIQUE_MARK) == NULL)
        first++;
    if (first < test->n_performed)
        APPEND(test->performed[first], generates, g_strdup(UNIQUE_KEY));
    APPEND(scout->module, cases, test);
    scout_start_case(scout);
    return test;
}

void scout_remark(Scout *scout, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *remark = g_strdup_vprintf(format, arguments), *line = text_line(remark);
    va_end(arguments);
    if (strstr(scout->test->problem, line) == NULL)
        case_problem_add(scout->test, line);
}

gsize scout_place(const Scout *scout)
{
    return scout->test->n_performed;
}

void scout_strike_out(Scout *scout, gsize place)
{
    while (scout->test->n_performed > place)
        message_free(scout->test->performed[--scout->test->n_performed]);
}

char *scout_abstract(const Scout *scout, const char *text)
{
    g_autoptr(GRegex) secret = g_regex_new("\\[secret:(\\w+)\\]", 0, 0, NULL);
    g_autofree char *named = g_regex_replace(secret, text, -1, 0, "{{secret:\\1}}", 0, NULL);
    return text_replace(named, scout->unique, UNIQUE_MARK);
}

gboolean scout_do(Scout *scout, char *step)
{
    g_autofree char *owned = step;
    if (step == NULL || scout->error != NULL || text_matches(step, "<data:|_test_data|\\n"))
        return FALSE;
    gboolean is_check = sentence_is_check(step);
    g_autofree char *sentence = scout_abstract(scout, step);
    g_free(scout->failure);
    const char *problem = scout->failure = case_recorder_extend(
        scout->recorder, scout->test, is_check ? "Then" : scout->keyword, sentence, &scout->error);
    return scout->error == NULL && (is_check || look(scout)) && problem == NULL;
}

gboolean scout_go(Scout *scout, const char *url)
{
    g_autofree char *address = script_address(url, scout->module->page_url);
    return strstr(address, "{{") == NULL && scout_do(scout, g_strconcat("Go to ", address, NULL));
}

gboolean scout_press(Scout *scout, const PageControl *control)
{
    return control != NULL &&
           scout_do(scout, inventory_word_press(scout->page, control->node, NULL));
}

static gboolean is_unchanged(const Inventory *before, const Inventory *page)
{
    return pages_are_same(before, page) && before->controls->len == page->controls->len &&
           before->fields->len == page->fields->len;
}

/* A dialog that fades in is not there yet on a page that is at rest. */
void scout_await_change(Scout *scout, const Inventory *before)
{
    for (int i = 0; i < MOST_LOOKS && scout->error == NULL && is_unchanged(before, scout->page);
         i++) {
        g_usleep(LOOK_INTERVAL_US);
        look(scout);
    }
}

gboolean scout_check(Scout *scout, const char *claim, ...)
{
    va_list arguments;
    va_start(arguments, claim);
    g_autofree char *words = g_strdup_vprintf(claim, arguments);
    va_end(arguments);
    g_autofree char *check = g_strconcat("Verify ", words, NULL);
    return strstr(check, "{{") == NULL && inventory_confirms(scout->page, check) &&
           scout_do(scout, g_steal_pointer(&check));
}

gboolean scout_check_text(Scout *scout, const char *before, const char *text, const char *after)
{
    return is_quotable(text) && scout_check(scout, "%s\"%s\"%s", before, text, after);
}

gboolean pages_are_same(const Inventory *a, const Inventory *b)
{
    g_autofree char *one = text_replace(a->screen->url, "#(?![/!]).*", ""),
                    *other = text_replace(b->screen->url, "#(?![/!]).*", "");
    return g_str_equal(one, other);
}

gboolean page_had(const Inventory *earlier, const Inventory *now, const PbNode *node)
{
    const PbScreen *screen = earlier->screen;
    for (gsize i = 0; i < screen->n_nodes; i++)
        if (screen->nodes[i]->ref == node->ref && g_str_equal(screen->nodes[i]->role, node->role))
            return pages_are_same(earlier, now);
    return FALSE;
}

gboolean texts_have(const GPtrArray *texts, const char *text)
{
    return g_ptr_array_find_with_equal_func((GPtrArray *)texts, text, g_str_equal, NULL);
}
