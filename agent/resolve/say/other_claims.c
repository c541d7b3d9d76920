#include "agent/resolve/ground/labels.h"
#include "agent/resolve/say/offers.h"
#include "agent/resolve/say/say.h"
#include "agent/resolve/text/gist.h"
#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"

#define LONGEST_QUOTED 200
#define MOST_RUNS_OF_ITEM 60

/* Returns: (transfer full): @names in quotes, from @first on, joined by "and". */
static char *say_names(const GPtrArray *names, guint first)
{
    GString *all = g_string_new(NULL);
    for (guint i = first; i < names->len; i++) {
        g_autofree char *quoted = say_quoted(names->pdata[i]);
        g_string_append_printf(all, "%s%s", i > first ? " and " : "", quoted);
    }
    return g_string_free(all, FALSE);
}

static gboolean has_all_names(const Gleaning *words, const char *text)
{
    g_autoptr(GPtrArray) missing = gleaning_names_apart_from(words, text);
    return missing->len == 0;
}

/* A control whose state or value the clause may be about. */
static void offer_of_controls(const Offers *offers, const Gleaning *words)
{
    const Outline *outline = offers->finder->outline;
    Span state = {NULL, offers->clause.to};
    for (const Token *token = offers->clause.from + 1; token < offers->clause.to; token++)
        if (!g_ascii_isupper(*token->text) && span_starts((Span){token, state.to}, "states"))
            state.from = token;
    const Token *first = state.from;
    g_autofree char *state_words = first != NULL && span_eat(&state, "states") != NULL
                                       ? span_text((Span){first, state.from})
                                       : NULL;
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    for (guint i = 0; i < MIN(outline->things->len, MOST_LINES_RETOLD); i++) {
        const Thing *thing = outline->things->pdata[i];
        int likeness = thing_is(thing, state_words != NULL ? KINDS_CONTROL : KINDS_VALUED) &&
                               !view_node(outline->view, thing->node)->offered
                           ? gleaning_likeness(words, thing_name(thing))
                           : 0;
        if (likeness > 0)
            g_array_append_vals(candidates, &(Candidate){thing, likeness}, 1);
    }
    candidates_narrow(candidates);
    const char *verb = words->denials > 0 ? "is not" : "is";
    for (guint i = 0; i < MIN(candidates->len, 2); i++) {
        const Thing *thing = g_array_index(candidates, Candidate, i).thing;
        g_autofree char *name = say_thing(offers->finder, thing);
        g_autoptr(GPtrArray) values = gleaning_names_apart_from(words, name != NULL ? name : "");
        g_autofree char *value = say_names(values, 0);
        if (name != NULL && values->len == 1 && thing_is(thing, KINDS_VALUED))
            offer_clause(offers, "Verify %s %s %s", name, verb, value);
        else if (name != NULL && values->len == 0 && state_words != NULL)
            offer_clause(offers, "Verify %s %s %s", name, verb, state_words);
    }
}

/* An item that one of the names is of is to show the others. */
static void offer_of_item(const Offers *offers, const Gleaning *words)
{
    const Outline *outline = offers->finder->outline;
    for (guint i = 0; words->names->len > 1 && i < MIN(outline->things->len, MOST_LINES_RETOLD);
         i++) {
        const Thing *item = outline->things->pdata[i];
        g_autofree char *text =
            thing_is(item, KIND_ITEM) && view_runs(outline->view, item->node) <= MOST_RUNS_OF_ITEM
                ? thing_text(outline, item)
                : NULL;
        if (text == NULL || !(words->denials > 0 ? text_mentions(text, words->names->pdata[0])
                                                 : has_all_names(words, text)))
            continue;
        g_autofree char *key = say_quoted(words->names->pdata[0]),
                        *others = say_names(words->names, 1);
        offer_clause(offers, "Verify the %s %s %s %s", key,
                     thing_is(item, KIND_ROW) ? "row" : "item",
                     words->denials > 0 ? "does not show" : "shows", others);
        return;
    }
}

static void offer_count(const Offers *offers, const Gleaning *words)
{
    const Outline *outline = offers->finder->outline;
    const Thing *list = outline_main_collection(outline, outline->page);
    for (const Token *token = offers->clause.from; list != NULL && token + 1 < offers->clause.to;
         token++) {
        const char *figure = lexicon_value("numbers", token->word);
        gboolean is_figure =
            *token->word != '\0' && token->word[strspn(token->word, "0123456789")] == '\0';
        if ((figure != NULL || is_figure) && words->names->len == (guint)is_figure &&
            words->denials == 0 && g_str_has_suffix(token[1].word, "s") &&
            !lexicon_has("structure", token[1].word))
            offer_clause(
                offers, "Verify the %s has %s %s", thing_is(list, KIND_TABLE) ? "table" : "list",
                is_figure ? token->word : figure, thing_is(list, KIND_TABLE) ? "rows" : "items");
    }
}

/* The page's own words for what the clause retells, with each of its names and figures. */
static void offer_of_lines(const Offers *offers, const Gleaning *words)
{
    Outline *outline = offers->finder->outline;
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    for (guint i = 0; i < MIN(outline->lines->len, MOST_LINES_RETOLD); i++) {
        const Line *line = &g_array_index(outline->lines, Line, i);
        g_autofree char *text = line_text(outline, line), *key = text_key(text, -1);
        gboolean denies = lexicon_has_any("denials", key) || strstr(text, "n't") != NULL;
        int likeness = strlen(text) <= LONGEST_QUOTED && denies == (words->denials > 0)
                           ? gleaning_likeness(words, text)
                           : 0;
        gboolean is_message = outline_around(outline, line->first, KIND_MESSAGE) != NULL;
        if (likeness > 0 && (is_message || likeness > 8 || words->names->len > 0) &&
            has_all_names(words, text))
            g_array_append_vals(
                candidates, &(Candidate){outline_line(outline, line), likeness + 8 * is_message},
                1);
    }
    candidates_narrow(candidates);
    for (guint i = 0; i < MIN(candidates->len, 2); i++) {
        g_autofree char *raw = thing_text(outline, g_array_index(candidates, Candidate, i).thing),
                        *text = text_tidy(raw, -1), *quoted = say_quoted(text);
        offer_clause(offers, "Verify %s is shown", quoted);
    }
}

void offer_other_claims(const Offers *offers, const Gleaning *words)
{
    if (words->denials > 1)
        return;
    offer_of_controls(offers, words);
    offer_of_item(offers, words);
    offer_count(offers, words);
    offer_of_lines(offers, words);
    g_autofree char *names = say_names(words->names, 0);
    g_autofree char *page = thing_text(offers->finder->outline, offers->finder->outline->page);
    if (words->names->len > 0 &&
        ((words->denials == 0 && has_all_names(words, page)) ||
         (words->names->len == 1 && span_find(offers->clause, "showing") != NULL)))
        offer_clause(offers, "Verify the page %s %s",
                     words->denials > 0 ? "does not show" : "shows", names);
}
