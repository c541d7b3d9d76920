#include "cli/author/fixed_data.h"

#include "cli/author/text.h"

#define IDENTIFYING \
    "\\b(e-?mail|user ?name|login|name|title|subject|code|sku|slug|id|identifier|number)\\b"
#define CREATES "\\b(add|create|new|register|sign up|invite)s?\\b(?!(?: \\w+){0,2} filter\\b)"
#define REMOVES \
    "^(?:I |(?:the )?user )?(?:(?:click|press|tap)s? (?:on )?(?:the )?\"?)?(?:delete|remove|archive)"
#define DECLINES "^(?:(?:click|press|tap)s? \"?)?(?:cancel|dismiss|no)\\b"
#define TYPED \
    "\\b(?:type|enter)s? (?:\"([^\"]+)\"|(.+?)) (?:in|into|as) |\\b(?:set|fill)s? .+? (?:to|with) (?:\"([^\"]+)\"|(.+?)\\.?$)"

static gboolean is_fixed(const char *value)
{
    return value != NULL && !text_matches(value, "<(gen|from)_test_data|\\{\\{");
}

/* Whether a step of @test, or of a case that runs with it, matches and has @value. */
static gboolean some_step(const PbModule *module, const PbCase *test, const char *pattern,
                          const char *value)
{
    gboolean chained = test->serial || *test->phase != '\0';
    for (gsize i = 0; i < (chained ? module->n_cases : 1); i++) {
        const PbCase *other = chained ? module->cases[i] : test;
        for (gsize j = 0; j < other->n_steps; j++)
            if (strstr(other->steps[j], value) != NULL && text_matches(other->steps[j], pattern))
                return TRUE;
    }
    return FALSE;
}

char *fixed_data_warning(const PbModule *module, const PbCase *test)
{
    if (text_matches(test->kind, "negative|validation"))
        return NULL;
    gboolean creates = text_matches(test->title, CREATES) || some_step(module, test, CREATES, "");
    gboolean leaves = creates && !some_step(module, test, REMOVES, "");
    for (gsize i = 0; i < test->n_steps; i++) {
        const char *step = test->steps[i];
        g_autofree char *typed = text_group(step, TYPED);
        g_autofree char *removed = text_group(
            step, REMOVES
            "s?\"?(?: button| link)? (?:(?:next to|beside|for|on|in) )?(?:the \\w+ (?:of |for )?)?"
            "(?:\"([^\"]+)\"|((?-i)\\p{Lu}[\\pL\\pN]*(?: \\p{Lu}[\\pL\\pN]*)*))");
        if (leaves && is_fixed(typed) && text_matches(step, IDENTIFYING))
            return g_strdup_printf(
                "creates \"%s\" and leaves it, so a second run may be refused, or "
                "pass on what the first left. Write <gen_test_data> for it, and "
                "<from_test_data> to check it.",
                typed);
        if (is_fixed(removed) && !some_step(module, test, TYPED, removed) &&
            !some_step(module, test, DECLINES, ""))
            return g_strdup_printf("removes \"%s\", which it does not create, so it may pass only "
                                   "once. Have it create what it removes.",
                                   removed);
    }
    return NULL;
}
