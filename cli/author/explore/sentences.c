#include "cli/author/explore/sentences.h"

#include "cli/author/explore/case_problems.h"
#include "cli/author/explore/data.h"
#include "cli/author/input/test_data.h"
#include "cli/author/text.h"

#define CHECK_START \
    "^(verify|check (that|if|whether)|ensure|assert|expect|make sure|confirm that|validate|wait|I should)\\b"
#define ACTION_START \
    "^(?:(?:the )?user |I )?(go|open|navigate|visit|click|press|tap|type|enter|fill|select|choose|set|" \
    "search|submit|upload|clear|add|create|accept|close|dismiss|sign|log)s?\\b"
#define NAVIGATION "^(go|navigate|visit|open .*(page|tab|view)\\.?$)"
#define SIGNED_OUT "\\b((logged|signed)[ -](out|off)|not (yet )?(logged|signed)[ -]in)\\b"
#define TEST_DATA "<(gen|from)_test_data(?::\\s*([^>]+))?>"

PbPerformed *sentences_add(PbCase *test, const char *keyword, const char *text)
{
    PbPerformed *step = pb_performed_new();
    set_text(&step->keyword, keyword);
    set_text(&step->text, text);
    APPEND(test, performed, step);
    return step;
}

gboolean sentence_is_check(const char *text)
{
    return text_matches(text, CHECK_START);
}

gboolean case_is_ready(const PbCase *test)
{
    return text_matches(test->status, "^(validated|remembered|inferred)$");
}

gboolean case_starts_signed_out(const PbCase *test)
{
    gboolean says_so = FALSE;
    for (gsize i = 0; i < test->n_preconditions; i++)
        says_so |= text_matches(test->preconditions[i], SIGNED_OUT);
    return says_so && !case_is_chained(test);
}

gboolean case_is_chained(const PbCase *test)
{
    return test->serial || *test->phase != '\0';
}

static void add_check(PbCase *test, const char *keyword, const char *claim)
{
    g_autofree char *text = g_strconcat(sentence_is_check(claim) ? "" : "Verify ", claim, NULL);
    /* Inside a sentence, a capital would make the article part of a name. */
    if (!sentence_is_check(claim) && text_matches(claim, "^(the|an?|no|there|it|only|you|user) "))
        text[strlen("Verify ")] = g_ascii_tolower(*claim);
    sentences_add(test, keyword, text);
}

static void add_precondition(PbCase *test, const char *text, gboolean signed_in)
{
    g_autofree char *page = text_group(text, "^(?:(?:the )?user is|I am|we are) on (.+)");
    g_autofree char *going = g_strconcat("Go to ", page, NULL);
    if (g_str_has_prefix(text, UNUSED_DATA)) {
        APPEND(test, assumed, g_strdup(text));
    } else if (text_matches(text, SIGNED_OUT)) {
        if (signed_in && case_is_chained(test))
            APPEND(test, assumed, g_strdup(text));
    } else if (text_matches(text,
                            "(^|\\b(is|am|are|has|have) )(already )?(logged|signed)[ -]in\\b")) {
        if (!signed_in)
            APPEND(test, assumed, text_replace(text, "\\W*\\bpassword\\b.*", ""));
    } else if (page != NULL || text_matches(text, ACTION_START)) {
        sentences_add(test, "Given", page != NULL ? going : text);
    } else {
        add_check(test, "Given", text);
    }
}

static char *key_of(const char *field)
{
    g_autofree char *bare = text_replace(field, "^\\W*the\\b|\\b(field|box|input)\\W*$", "");
    g_autofree char *ascii = g_str_to_ascii(bare, "C"), *key = text_slug(ascii, '_');
    return g_ascii_isalpha(*key) && !g_str_equal(key, UNIQUE_KEY) ? g_steal_pointer(&key)
                                                                  : g_strconcat("value", key, NULL);
}

/* The field that a value goes into, from the words before and after it. */
static char *field_between(const char *before, const char *after)
{
    g_autofree char *field = text_group(
        after,
        "^\"?\\s+(?:into|in|as|for)\\s+(\"[^\"]+\"|.+?)(?: field| box)?(?:,|\\.?$| and | then )");
    if (field == NULL)
        field = text_group(before,
                           ".*\\b(?:fill(?: in)?|set|change|and)\\s+(.+?)\\s+(?:with|to)\\s+\"?$");
    if (field == NULL)
        field = text_group(before, "^in (.+?),|(\\w+)\\s+\"?$");
    return key_of(field != NULL ? field : "");
}

static char *key_to_read(const GPtrArray *keys, const char *sentence, const char *field)
{
    g_autofree char *words = text_slug(sentence, '_'), *padded = g_strconcat("_", words, "_", NULL);
    const char *mentioned = NULL;
    guint mentions = 0;
    for (guint i = 0; i < keys->len; i++) {
        g_autofree char *word = g_strconcat("_", keys->pdata[i], "_", NULL);
        if (g_str_equal(keys->pdata[i], field))
            return g_strdup(field);
        mentions += strstr(padded, word) != NULL;
        mentioned = strstr(padded, word) != NULL ? keys->pdata[i] : mentioned;
    }
    return g_strdup(mentions == 1                 ? mentioned
                    : keys->len == 1 && *sentence ? keys->pdata[0]
                                                  : NULL);
}

static gboolean is_inside_quotes(const char *before)
{
    return text_matches(before, "^[^\"“]*([\"“][^\"”]*[\"”][^\"“]*)*[\"“][^\"”]*$");
}

static gboolean name_data(PbCase *test, PbPerformed *step, GPtrArray *keys)
{
    for (char *mark; (mark = text_group(step->text, "(" TEST_DATA ")")) != NULL;) {
        g_autofree char *found = mark, *named = text_group(found, ":([^>]+)");
        const char *at = strstr(step->text, found), *after = at + strlen(found);
        g_autofree char *before = g_strndup(step->text, at - step->text);
        g_autofree char *field = named != NULL ? key_of(named) : field_between(before, after);
        gboolean generates = text_matches(found, "^<gen");
        g_autofree char *key =
            generates ? g_strdup(field) : key_to_read(keys, named != NULL ? "" : step->text, field);
        if (key == NULL) {
            g_autofree char *problem = g_strdup_printf(
                keys->len == 0 ? "%s has no value to read. Put <gen_test_data> in an earlier "
                                 "step of this case or its workflow."
                               : "It is not clear which value %s is. Name the field it was "
                                 "made for, as in <from_test_data:%s>.",
                found, keys->len > 0 ? (char *)keys->pdata[0] : "");
            case_problem_add(test, problem);
            return FALSE;
        }
        if (generates)
            APPEND(step, generates, g_strdup(key));
        if (!g_ptr_array_find_with_equal_func(keys, key, g_str_equal, NULL))
            g_ptr_array_add(keys, g_strdup(key));
        const char *quote = is_inside_quotes(before) ? "" : "\"";
        set_textf(&step->text, "%s%s<data:%s>%s%s", before, quote, key, quote, after);
    }
    return TRUE;
}

/* "The number of rows goes up by 1" needs a count from before the case does anything. */
static void add_baseline(PbCase *test, gsize index)
{
    PbPerformed *check = test->performed[index];
    g_autofree char *things =
        text_group(check->text,
                   "(?:number|count) of (.+?) (?:has |is |should )?(?:in|de)creas\\w+ by \\w+\\.?$|"
                   "the (\\w+) count (?:has |is |should )?(?:in|de)creas\\w+ by \\w+\\.?$|"
                   "(?:number|count) of (.+?) (?:goes|went|has gone) (?:up|down) by \\w+\\.?$|"
                   "there (?:is|are) \\w+ (?:more|fewer|less) (\\w+)(?: than before)?\\.?$");
    if (things == NULL)
        return;
    g_autofree char *amount = text_group(check->text, " by (\\w+)\\.?$|there \\w+ (\\w+)");
    g_autofree char *key = key_of(things), *name = g_ascii_strup(key, -1);
    gboolean falls = text_matches(check->text, "decreas| down by |\\b(fewer|less)\\b");
    gboolean by_one = text_matches(amount, "^(one|1)$");
    g_autofree char *single = text_replace(things, "(?<=[^sie])s$", "");
    set_textf(&check->text, "Verify there %s %s %s %s than {{env:%s" BASELINE_SUFFIX "}}",
              by_one ? "is" : "are", by_one ? "1" : amount, falls ? "fewer" : "more",
              by_one ? single : things, name);
    g_autofree char *text =
        g_strdup_printf("Remember the number of %s as %s" BASELINE_SUFFIX, things, name);
    PbPerformed *baseline = sentences_add(test, "Given", text);
    gsize first = 0;
    while (first < index && (g_str_equal(test->performed[first]->keyword, "Given") ||
                             text_matches(test->performed[first]->text, NAVIGATION)))
        first++;
    for (gsize i = test->n_performed - 1; i > first; i--)
        test->performed[i] = test->performed[i - 1];
    test->performed[first] = baseline;
}

gboolean sentences_prepare(PbCase *test, GPtrArray *keys, gboolean signed_in)
{
    for (gsize i = 0; i < test->n_preconditions; i++)
        add_precondition(test, test->preconditions[i], signed_in);
    for (gsize done = 0; done <= test->n_steps; done++) {
        if (done > 0)
            sentences_add(test, sentence_is_check(test->steps[done - 1]) ? "Then" : "When",
                          test->steps[done - 1]);
        for (gsize i = 0; i < test->n_expected; i++)
            if ((test->expected[i]->after > 0 ? test->expected[i]->after : test->n_steps) == done)
                add_check(test, "Then", test->expected[i]->text);
    }
    gboolean checks = FALSE, named = TRUE;
    for (gsize i = 0; i < test->n_performed; i++) {
        named &= name_data(test, test->performed[i], keys);
        checks |= g_str_equal(test->performed[i]->keyword, "Then") ||
                  text_matches(test->performed[i]->text, "\\b(verify|should|ensure)\\b");
        if (g_str_equal(test->performed[i]->keyword, "Then"))
            add_baseline(test, i);
    }
    if (!checks && *test->phase == '\0')
        case_problem_add(test, "It checks nothing. Give it an expected result.");
    return named && (checks || *test->phase != '\0');
}
