#include "agent/resolve/text/dates.h"
#include "agent/resolve/text/gist.h"
#include "agent/resolve/text/text.h"
#include "agent/resolve/text/values.h"
#include "tests/unit/sample_page.h"

#define SEED 20261225

static const char *const vocabulary[] = {
    "click",   "type",    "into",   "verify", "is",          "not",    "shown",     "and",
    "then",    ",",       ".",      ";",      "the",         "Save",   "Name",      "Milk",
    "Delete",  "next to", "in",     "row",    "for",         "select", "from",      "Status",
    "Paid",    "\"",      "'",      "“",      "”",           "if",     "otherwise", "no",
    "exactly", "has",     "shows",  "3",      "first",       "it",     "its",       "with",
    "to",      "set",     "tab",    "view",   "open",        "close",  "dialog",    ">",
    "=",       "wait",    "there",  "are",    "rather than", "but",    "of",        "total",
    "$18.50",  "press",   "Enter",  "search", "drag",        "scroll", "{{env:X}}", "é",
    "注文",    "n't",     "button", "list",   "field",       "a",      "as",        "\n",
};

static const char *const true_steps[] = {
    "Click the Save button",
    "Click Delete next to Milk",
    "Click Delete in the row for Eggs",
    "Type \"Noor\" into the Name field",
    "Verify \"Welcome\" is shown",
    "Verify Save is enabled",
    "Verify the total is \"$18.50\"",
    "Verify the table has 2 rows",
    "Submit the form",
    "Verify the Milk row contains \"Milk\"",
    "Verify the Name field is empty",
    "Delete \"Eggs\"",
};

static const char *const meaningful[] = {"not",    "never",     "red",  "only",
                                         "except", "zorbulous", "twice"};

#define PICK(random, table) (table)[g_rand_int_range(random, 0, G_N_ELEMENTS(table))]

static char *babble(GRand *random, int most_words)
{
    GString *text = g_string_new(NULL);
    for (int i = g_rand_int_range(random, 1, most_words + 1); i > 0; i--)
        g_string_append_printf(text, "%s%s", PICK(random, vocabulary),
                               g_rand_int_range(random, 0, 8) > 0 ? " " : "");
    return g_string_free(text, FALSE);
}

/* The sanitizers are the other half of this test. */
static void test_any_words_get_an_answer(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    g_autoptr(PbScreen) screen = sample_page_new();
    for (int i = 0; i < 2500; i++) {
        g_autofree char *rest = babble(random, 10);
        g_autofree char *sentence = g_strconcat(i % 3 == 0 ? "Verify " : "", rest, NULL);
        g_autoptr(PbStepResult) result = sample_page_run(screen, sentence);
        g_autoptr(PbStepResult) outline = sentence_preview(sentence, NULL, 0);
        g_assert_true(result->failure != NULL ? *result->failure->message != '\0'
                                              : result->n_clauses > 0);
    }
}

static void test_a_value_never_changes_the_reading(void)
{
    static const char *const frames[][2] = {
        {"Type ", " into Name and click Save"},
        {"Fill Name with \"", "\", then click Save."},
        {"In the Name field, enter exactly ", " and save"},
        {"Enter name ", " and click Save"},
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    g_autoptr(PbScreen) screen = sample_page_new();
    for (gsize i = 0; i < 400; i++) {
        g_autofree char *value = babble(random, 8);
        g_autoptr(GString) sentence = g_string_new(frames[i % G_N_ELEMENTS(frames)][0]);
        sentence_append_value(sentence, value);
        g_string_append(sentence, frames[i % G_N_ELEMENTS(frames)][1]);
        g_autoptr(PbStepResult) result = sample_page_run(screen, sentence->str);
        if (result->failure != NULL)
            g_error("%s: %s", sentence->str, result->failure->message);
        g_assert_cmpuint(result->n_clauses, ==, 2);
        g_assert_cmpstr(result->clauses[0]->actions[0]->text, ==, value);
        g_assert_cmpstr(result->clauses[0]->target, ==, "textbox \"Name\"");
        g_assert_cmpstr(result->clauses[1]->target, ==, "button \"Save\"");
    }
}

/* With a word put in anywhere, a step that held must not simply hold again. */
static void test_no_meaningful_word_is_dropped(void)
{
    g_autoptr(PbScreen) screen = sample_page_new();
    for (gsize i = 0; i < G_N_ELEMENTS(true_steps); i++) {
        g_autoptr(PbStepResult) plain = sample_page_run(screen, true_steps[i]);
        if (plain->failure != NULL)
            g_test_fail_printf("%s: %s", true_steps[i], plain->failure->message);
        for (const char *at = true_steps[i]; at != NULL;
             at = *at != '\0' ? strchrnul(at + 1, ' ') : NULL) {
            for (gsize j = 0; j < G_N_ELEMENTS(meaningful); j++) {
                /* "Only 2 rows" and "the only table" are still true. */
                if (g_str_equal(meaningful[j], "only") &&
                    (g_str_has_prefix(at, " 2") ||
                     (at - true_steps[i] > 3 && g_str_has_prefix(at - 3, "the "))))
                    continue;
                g_autofree char *changed = g_strdup_printf("%.*s %s %s", (int)(at - true_steps[i]),
                                                           true_steps[i], meaningful[j], at);
                g_autoptr(PbStepResult) result = sample_page_run(screen, changed);
                if (result->failure == NULL && result->n_clauses == plain->n_clauses &&
                    result->clauses[0]->n_actions == plain->clauses[0]->n_actions) {
                    g_test_message("passed: %s", changed);
                    g_test_fail();
                }
            }
        }
    }
}

static void test_words_and_numbers_match_whole(void)
{
    static const struct {
        const char *text, *wanted;
        gboolean found;
    } cases[] = {
        {"unpaid", "paid", FALSE}, {"15", "5", FALSE},           {"-5", "5", FALSE},
        {"5.5", "5", FALSE},       {"5,000", "5", FALSE},        {"-$5", "$5", FALSE},
        {"-$5", "5", FALSE},       {"15 or 5.", "5", TRUE},      {"$5", "5", TRUE},
        {"inv-5", "5", TRUE},      {"ご注文です", "注文", TRUE}, {"anything", "", FALSE},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_test_message("%s in %s", cases[i].wanted, cases[i].text);
        g_assert_cmpint(text_find_words(cases[i].text, cases[i].wanted) != NULL, ==,
                        cases[i].found);
    }
    g_assert_true(text_is_value("$1,200.50", "1200.5"));
    g_assert_false(text_is_value("€5", "$5"));
    g_assert_false(text_is_value("007", "7"));
    g_assert_false(text_is_value("Not paid", "Paid"));
}

static void test_dates(void)
{
    static const struct {
        const char *text;
        DateOrder order;
        MomentReading reading;
        int year, month, day;
    } cases[] = {
        {"March 3, 2027", DATE_ORDER_UNKNOWN, MOMENT_READ, 2027, 3, 3},
        {"3rd of Apr 2027", DATE_ORDER_UNKNOWN, MOMENT_READ, 2027, 4, 3},
        {"2027-04-03", DATE_DAY_FIRST, MOMENT_READ, 2027, 4, 3},
        {"04/03/2027", DATE_MONTH_FIRST, MOMENT_READ, 2027, 4, 3},
        {"04/03/2027", DATE_DAY_FIRST, MOMENT_READ, 2027, 3, 4},
        {"04/03/2027", DATE_ORDER_UNKNOWN, MOMENT_AMBIGUOUS},
        {"25/12/2027", DATE_ORDER_UNKNOWN, MOMENT_READ, 2027, 12, 25},
        {"3.4.2027", DATE_ORDER_UNKNOWN, MOMENT_READ, 2027, 4, 3},
        {"February 30, 2027"},
        {"4/3/27"},
        {"soon"},
    };
    Moment moment;
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_test_message("%s", cases[i].text);
        g_assert_cmpint(moment_read(cases[i].text, cases[i].order, &moment), ==, cases[i].reading);
        g_assert_true(cases[i].reading != MOMENT_READ ||
                      (moment.year == cases[i].year && moment.month == cases[i].month &&
                       moment.day == cases[i].day));
    }
    g_assert_cmpint(moment_read("12:05 am", DATE_ORDER_UNKNOWN, &moment), ==, MOMENT_READ);
    g_assert_cmpint(moment.hour * 60 + moment.minute, ==, 5);
}

static void test_gist(void)
{
    static const struct {
        const char *text, *report;
        gboolean gives;
    } cases[] = {
        {"Added Oak to your basket.", "the Oak was added", TRUE},
        {"Oak could not be added.", "the Oak was added", FALSE},
        {"Failed to add Oak.", "Oak was added", FALSE},
        {"That code is not known.", "the code isn't known", TRUE},
        {"Delete van 4? This cannot be undone.", "deleting van 4", TRUE},
        {"Delete van 41?", "deleting van 4", FALSE},
        {"Moved from Open to Done", "it moved from Done to Open", FALSE},
        {"Assigned by Ola", "it is assigned to Ola", FALSE},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_test_message("%s: %s", cases[i].text, cases[i].report);
        g_assert_cmpint(text_gives_gist(cases[i].text, cases[i].report), ==, cases[i].gives);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/resolver/words-and-numbers-match-whole", test_words_and_numbers_match_whole);
    g_test_add_func("/resolver/dates", test_dates);
    g_test_add_func("/resolver/gist", test_gist);
    g_test_add_func("/resolver/a-value-never-changes-the-reading",
                    test_a_value_never_changes_the_reading);
    g_test_add_func("/resolver/any-words-get-an-answer", test_any_words_get_an_answer);
    g_test_add_func("/resolver/no-meaningful-word-is-dropped", test_no_meaningful_word_is_dropped);
    return g_test_run();
}
