#include "cli/author/discover/scout.h"

#include "cli/author/explore/case_problems.h"
#include "cli/author/explore/data.h"
#include "cli/author/explore/page.h"
#include "cli/author/explore/sentences.h"
#include "cli/author/generate/script.h"
#include "cli/author/text.h"

#define MASKED_USER "[secret:TEST_USER_EMAIL]"

static void unmask(char **text, const char *user)
{
    if (strstr(*text, MASKED_USER) == NULL)
        return;
    g_autoptr(GString) plain = g_string_new(*text);
    g_string_replace(plain, MASKED_USER, user, 0);
    set_text(text, plain->str);
}

/* A user's name such as "admin" is also a word of the application's headings and addresses. */
static void unmask_user(PbScreen *screen, const char *user)
{
    unmask(&screen->url, user);
    unmask(&screen->title, user);
    for (gsize i = 0; i < screen->n_nodes; i++) {
        unmask(&screen->nodes[i]->name, user);
        for (gsize j = 0; j < screen->nodes[i]->n_attributes; j++)
            unmask(&screen->nodes[i]->attributes[j]->value, user);
    }
}

static gboolean look(Scout *scout)
{
    PbScreen *screen = visit_look(scout->recorder->visit, NULL, 0, NULL, &scout->error);
    if (screen == NULL)
        return FALSE;
    const char *user = authoring_variable(scout->recorder->authoring, "TEST_USER_EMAIL");
    if (strchr(user, '@') == NULL)
        unmask_user(screen, user);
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
    g_autofree char *problem = case_recorder_extend(
        scout->recorder, scout->test, is_check ? "Then" : scout->keyword, sentence, &scout->error);
    g_debug("%s%s%s", step, problem != NULL ? " failed: " : "", problem != NULL ? problem : "");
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

gboolean page_had(const Inventory *earlier, const Inventory *now, const PbNode *node)
{
    const PbScreen *screen = earlier->screen;
    for (gsize i = 0; g_str_equal(screen->url, now->screen->url) && i < screen->n_nodes; i++)
        if (screen->nodes[i]->ref == node->ref && g_str_equal(screen->nodes[i]->role, node->role))
            return TRUE;
    return FALSE;
}

gboolean texts_have(const GPtrArray *texts, const char *text)
{
    return g_ptr_array_find_with_equal_func((GPtrArray *)texts, text, g_str_equal, NULL);
}
