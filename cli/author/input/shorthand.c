#include "cli/author/input/shorthand.h"

#include "cli/author/text.h"

#define QUOTED "(?:\"[^\"]*\"|“[^”]*”)"
#define JOINT "(?:,? (?:and|but) (?:then )?|, then )"
#define END "(?=\\.?$|\\n)"
#define PLACE \
    "(?:top|bottom|upper|lower)[ -](?:right|left)(?:[ -]hand)?(?: corner)?(?: of the page)?"

/* Applied in order, outside quotations. A line break in the replacement parts two sentences. */
typedef struct {
    const char *pattern, *replacement;
} Rule;

static const Rule step_rules[] = {
    {" ?\\((?:see|from|as in|as per|use) (?:the )?(?:test )?data\\)", ""},
    {" (?:at|in) the " PLACE "\\b", ""},
    {",? (?:instead of|rather than) (?:\\w+ing|an? \\w+)" END, ""},
    {"^(add .+), keeping [^\"]+$", "\\1"},
    {"^(?:open|launch|start|go to|visit) the (?:home ?page|start page|application|app|site|website)"
     "(?:" JOINT "|\\.?$)",
     "Go to /\n"},
    {"^(go|navigate|browse) (?:straight|directly) to ", "\\1 to "},
    {"^((?:go to|navigate to|open) \\S+) (?:in|from|using|via) the (?:address|url) bar", "\\1"},
    {"\\byour (?:own )?\\w+ \\(((?-i)\\p{Lu}[^()\"]*)\\)", "\"\\1\""},
    {"(?:^|" JOINT ")leave [^\",]+? (?:as (?:it is|they are|is)|unchanged|untouched|"
     "at (?:its|the|their) defaults?(?: values?)?)(?:" JOINT "|\\.?$)",
     "\n"},
    {" but (leave .+ (?:empty|blank))", "\n\\1"},
    {"^((?:type|enter|fill|input) .+?)" JOINT "(?=run the search)", "\\1\n"},
    {"^(change|set) the (?:condition|operator|option|selection|drop-?down) from (" QUOTED ") to ",
     "\\1 the \\2 field to "},
    {"\\b((?:check|verify) (?:that )?)it (starts|begins|ends) with ", "\\1the list \\2 with "},
};

static const Rule result_rules[] = {
    {"(?<=[^\\d\\s]\\.|\\d\\.)(?<!\\b(?:mr|ms|dr|st|no|vs)\\.|\\bmrs\\.|\\b\\pL\\.) (?=(?-i)\\p{Lu}|[\"“])",
     "\n"},
    {"(?m)^(?:(?:the )?user |you |it )?(?:returns?|goes back|go back|is taken back|are taken back) to ",
     "I am back on "},
    {"(?m)^back (on|at) ", "I am back \\1 "},
    {"(?m)^(?:redirects?|redirected|navigates|taken) to ", "I am taken to "},
    {"(?m)^((?:I am|you are|(?:the )?user is) .+?|.+? (?:opens|stays open|remains open)) with "
     "(?:the (?:\\w+ )?message )?(" QUOTED ")( (?:under|below|next to) [^.\\n]+)?",
     "\\1\n\\2 is shown\\3"},
    {"(?m)^((?:I am|you are|(?:the )?user is) (?:back|taken|sent|redirected|on) .+?) with (an? .+?)\\.?$",
     "\\1\nThere is \\2"},
    {"(?m)^I am back on (the [\\pL ]+ list)" END, "\\1 is shown"},
    {"(?m)^(.+? shows) (.+?) and the ((?-i)\\p{Lu}.+? and \\p{Lu}\\pL+) (?:menus|links|buttons|tabs)",
     "\\1 \\2\n\\1 \\3"},
    {"(?m)^(.+?['’]s) (.+?),? and (?:his|her|its|their) ", "\\1 \\2\n\\1 "},
    {"(?m)^(\\w+ \\w+ are (?:listed|shown)[^:\\n]*): ([^\\n]+?,[^\\n]+?)\\.?$",
     "\\1\n\\2 are listed"},
    {", all in the ((?-i)\\p{Lu}[\\pL ]*) (\\pL+)" END, "\nEvery row has the \\2 \\1"},
    {"(?m)^(the \\w+ is (?:sorted|ordered) [^:\\n]*): ([^\\n]+?), ([^,\\n]+?)\\.?$",
     "\\1\n\\2 and \\3 appear in that order"},
    {"(?m)^(.+? has \\w+ (?:rows|items|entries)), from (.+?) to (.+?)\\.?$",
     "\\1\nThe list starts with \\2\nThe list ends with \\3"},
    {"(?m)^the (?:last|first|next|\\w+(?:nd|rd|th)) page has (?=\\w+ (?:rows|items|entries)\\b)",
     "There are "},
};

static GStrv apply(const char *text, const Rule *rules, gsize count)
{
    g_autofree char *done = g_strdup(text);
    for (gsize i = 0; i < count; i++) {
        g_autofree char *pattern = g_strconcat(rules[i].pattern, "|" QUOTED "(*SKIP)(*FAIL)", NULL);
        g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL);
        char *next = g_regex_replace(regex, done, -1, 0, rules[i].replacement, 0, NULL);
        /* A text on which matching gives up stays as it is. */
        if (next != NULL) {
            g_free(done);
            done = next;
        }
    }
    g_auto(GStrv) lines = g_strsplit(done, "\n", -1);
    g_autoptr(GStrvBuilder) sentences = g_strv_builder_new();
    for (char **line = lines; *line != NULL; line++) {
        if (line > lines)
            **line = g_ascii_toupper(**line);
        if (text_matches(*line, "[^\\s.]"))
            g_strv_builder_add(sentences, g_strstrip(*line));
    }
    return g_strv_builder_end(sentences);
}

/* "Click the heading again" is the click that the step before began with. */
static char *repeated(const char *step, const char *previous)
{
    g_autofree char *noun =
        text_group(step, "^(?:click|press|tap) (?:on )?the (?:same )?(\\pL+) again\\.?$");
    g_autofree char *pattern = g_strdup_printf("^((?:click|press|tap) .+? %s)(?:" JOINT "|\\.?$)",
                                               noun != NULL ? noun : "");
    return noun != NULL ? text_group(previous, pattern) : NULL;
}

GStrv shorthand_of_step(const char *step, const char *previous)
{
    g_autofree char *again = repeated(step, previous);
    return apply(again != NULL ? again : step, step_rules, G_N_ELEMENTS(step_rules));
}

void shorthand_name_fields(PbCase *test)
{
    for (gsize i = 1; i < test->n_steps; i++) {
        g_autofree char *value = text_group(test->steps[i], "^(?:enter|type) (" QUOTED ")\\.?$");
        g_autofree char *field =
            text_group(test->steps[i - 1],
                       "\\badd (?:an? |the )?(?:filter (?:on|for|by) (.+?)|(.+?) filter)\\.?$");
        if (value != NULL && field != NULL)
            set_textf(&test->steps[i], "Type %s into %s", value, field);
    }
}

GStrv shorthand_of_result(const char *result)
{
    return apply(result, result_rules, G_N_ELEMENTS(result_rules));
}
