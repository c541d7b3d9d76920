/* Guesses at a claim: what holds on the page, and has each of its names and figures. */
#include "agent/resolve/ground/things/labels.h"
#include "agent/resolve/say/say.h"
#include "agent/resolve/suggest/offers.h"
#include "agent/resolve/text/gist.h"
#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"

#define LONGEST_QUOTED 200
#define MOST_RUNS_OF_ITEM 60
#define MOST_ITEMS_OFFERED 3

/* Offers "Verify @format", unless that drops a name or most of the clause. @lead is what its sort
 * is worth over the others. */
static void G_GNUC_PRINTF(3, 4) offer_claim(const Offers *offers, int lead, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *claim = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const Gleaning *words = offers->words;
    int shared = gleaning_shared(words, claim);
    g_autoptr(GPtrArray) lost = gleaning_data_apart_from(words, claim);
    if (gleaning_is_kept_by(words, claim) && 4 * shared + lead >= (int)words->words->len)
        offer_clause(
            offers,
            MAX(WORTH_OF_WORD * (shared - (int)lost->len) - gleaning_unsaid(words, claim) + lead,
                1),
            "Verify %s", claim);
}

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

/* Returns: (transfer full) (nullable): the clause's last word of state. */
static char *state_said(const Gleaning *words)
{
    char *state = NULL;
    for (const Token *token = words->span.from + 1; token < words->span.to; token++) {
        Span rest = {token, words->span.to};
        if (!g_ascii_isupper(*token->text) && span_eat(&rest, "states") != NULL) {
            g_free(state);
            state = span_text((Span){token, rest.from});
        }
    }
    return state;
}

/* A control or a pair whose state or value the clause may be about. */
static void offer_of_controls(const Offers *offers)
{
    Outline *outline = offers->finder->outline;
    const Gleaning *words = offers->words;
    g_autofree char *state = state_said(words);
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    for (guint i = 0; i < MIN(outline->things->len, MOST_LINES_RETOLD); i++) {
        const Thing *thing = outline->things->pdata[i];
        if (!thing_is(thing, state != NULL ? KINDS_CONTROL : KINDS_VALUED | KIND_RADIO) ||
            view_node(outline->view, thing->node)->offered)
            continue;
        g_autofree char *value = thing_is(thing, KINDS_VALUED) ? thing_value(outline, thing)
                                                               : g_strdup(""),
                        *all = g_strjoin(" ", thing_name(thing), value, NULL);
        int shared = gleaning_shared(words, all);
        if (gleaning_shared(words, thing_name(thing)) > 0 ||
            (shared > 0 && gleaning_unsaid(words, value) == 0))
            g_array_append_vals(candidates,
                                &(Candidate){thing, WORTH_OF_WORD * shared -
                                                        gleaning_unsaid(words, thing_name(thing))},
                                1);
    }
    candidates_narrow(candidates);
    const char *verb = words->denials > 0 ? "is not" : "is";
    for (guint i = 0; i < MIN(candidates->len, 3); i++) {
        const Thing *thing = CANDIDATE_AT(candidates, i)->thing;
        g_autofree char *name = say_thing(offers->finder, thing);
        if (name == NULL)
            continue;
        g_autoptr(GPtrArray) values = gleaning_data_apart_from(words, name);
        g_autofree char *held = thing_is(thing, KINDS_VALUED) ? thing_value(outline, thing)
                                                              : g_strdup(""),
                        *quoted = values->len == 1 ? say_names(values, 0) : say_quoted(held);
        if (thing_is(thing, KINDS_VALUED) &&
            (values->len == 1 ||
             (gleaning_shared(words, held) > 0 && gleaning_unsaid(words, held) == 0))) {
            offer_claim(offers, 4, "%s %s %s", name, verb, quoted);
            offer_claim(offers, 2, "%s %s %s", name,
                        words->denials > 0 ? "does not contain" : "contains", quoted);
        } else if (values->len == 0 && (state != NULL || thing_is(thing, KIND_RADIO))) {
            offer_claim(offers, 2, "%s %s %s", name, verb, state != NULL ? state : "selected");
        }
    }
}

static const Mention *column_said(const Gleaning *words, guint skipped)
{
    for (guint i = 0; i < words->mentions->len; i++)
        if (MENTION_AT(words, i)->column != NULL && skipped-- == 0)
            return MENTION_AT(words, i);
    return NULL;
}

static void offer_of_item(const Offers *offers, const Thing *item, const GPtrArray *data)
{
    const Gleaning *words = offers->words;
    const char *noun = thing_is(item, KIND_ROW) ? "row" : "item";
    /* A figure is seldom what an item is known by. */
    guint key = text_is_amount(data->pdata[0]) ? data->len - 1 : 0;
    g_autoptr(GPtrArray) rest = g_ptr_array_copy((GPtrArray *)data, NULL, NULL);
    g_autofree char *name = say_quoted(g_ptr_array_remove_index(rest, key)),
                    *others = say_names(rest, 0);
    const Mention *column = NULL;
    for (guint i = 0; rest->len == 1 && (column = column_said(words, i)) != NULL; i++) {
        g_autofree char *header = say_quoted(thing_name(column->column));
        offer_claim(offers, 6, "the %s of the %s %s is%s %s", header, name, noun,
                    words->denials > 0 ? " not" : "", others);
    }
    if (rest->len == 1 && thing_part_count(item) <= 2)
        offer_claim(offers, 6, "%s is%s %s", name, words->denials > 0 ? " not" : "", others);
    offer_claim(offers, 4, "the %s %s %s %s", name, noun,
                words->denials > 0 ? "does not show" : "shows", others);
}

/* An item that one of the data is of is to show the others. */
static void offer_of_items(const Offers *offers, const GPtrArray *data)
{
    const Outline *outline = offers->finder->outline;
    for (guint i = 0, offered = 0;
         data->len > 1 && i < MIN(outline->things->len, MOST_LINES_RETOLD) &&
         offered < MOST_ITEMS_OFFERED;
         i++) {
        const Thing *item = outline->things->pdata[i];
        if (!thing_is(item, KIND_ITEM) || view_runs(outline->view, item->node) > MOST_RUNS_OF_ITEM)
            continue;
        g_autofree char *text = thing_text(outline, item);
        g_autoptr(GPtrArray) held = g_ptr_array_new();
        for (guint j = 0; j < data->len; j++)
            if (text_mentions(text, data->pdata[j]) ||
                (j > 0 && held->len > 0 && offers->words->denials > 0))
                g_ptr_array_add(held, data->pdata[j]);
        if (held->len > 1 && ++offered)
            offer_of_item(offers, item, held);
    }
}

static const char *noun_of_main(const Outline *outline)
{
    return thing_is(outline_main_collection(outline, outline->page), KIND_TABLE) ? "row" : "item";
}

/* "All the plants are of kind tree", "Only Oak is left". */
static void offer_of_all(const Offers *offers, const GPtrArray *data, const char *quantifier)
{
    const Gleaning *words = offers->words;
    const char *noun = noun_of_main(offers->finder->outline);
    g_autofree char *names = say_names(data, 0), *bound = gleaning_phrase(words, "bounds");
    const Mention *column = NULL;
    for (guint i = 0; data->len == 1 && (column = column_said(words, i)) != NULL; i++) {
        g_autofree char *header = say_quoted(thing_name(column->column));
        offer_claim(offers, 8, "the %s of every %s is %s%s%s", header, noun,
                    bound != NULL ? bound : "", bound != NULL ? " " : "",
                    bound != NULL ? (char *)data->pdata[0] : names);
    }
    if (bound == NULL && g_ascii_strcasecmp(quantifier, "only") == 0)
        offer_claim(offers, 7, "only %s %s listed", names, data->len > 1 ? "are" : "is");
    if (bound == NULL)
        offer_claim(offers, 6, "every %s shows %s", noun, names);
}

static void offer_order(const Offers *offers)
{
    const Gleaning *words = offers->words;
    g_autofree char *direction = gleaning_phrase(words, "directions");
    const Token *high = span_find(words->span, "highs"), *low = span_find(words->span, "lows");
    const char *way = direction != NULL             ? direction
                      : high != NULL && low != NULL ? (high < low ? "descending" : "ascending")
                                                    : NULL;
    const Mention *column = column_said(words, 0);
    g_autofree char *header = column != NULL ? say_quoted(thing_name(column->column)) : NULL;
    if (way != NULL && header != NULL && words->denials == 0)
        offer_claim(offers, 12, "the table is sorted by %s, %s", header, way);
}

static void offer_count(const Offers *offers, const GPtrArray *data)
{
    const Gleaning *words = offers->words;
    const char *noun = noun_of_main(offers->finder->outline);
    for (const Token *token = words->span.from; words->denials == 0 && token + 1 < words->span.to;
         token++) {
        const char *figure = lexicon_value("numbers", token->word);
        gboolean is_figure =
            *token->word != '\0' && token->word[strspn(token->word, "0123456789")] == '\0';
        figure = is_figure ? token->word : figure;
        if (figure != NULL && data->len == (guint)is_figure && token[1].kind == TOKEN_WORD &&
            !lexicon_has("structure", token[1].word))
            offer_clause(offers, 2 * WORTH_OF_WORD, "Verify the %s has %s %s%s",
                         *noun == 'r' ? "table" : "list", figure, noun,
                         g_str_equal(figure, "1") ? "" : "s");
    }
}

/* Returns: (transfer full): the line, its sentences, and the parts that its markup sets apart. */
static GPtrArray *parts_of(const Outline *outline, const Line *line, const char *text)
{
    GPtrArray *parts = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(parts, text_tidy(text, -1));
    g_auto(GStrv) sentences =
        g_regex_split_simple("(?<=\\pL[.?!]) (?=\\p{Lu})| [|·•] ", parts->pdata[0], 0, 0);
    for (guint i = 0; g_strv_length(sentences) > 1 && sentences[i] != NULL; i++)
        g_ptr_array_add(parts, g_strdup(sentences[i]));
    for (int run = line->first;
         line->last > line->first && run <= MIN(line->last, line->first + MOST_RUNS_OF_ITEM); run++)
        if (view_is_run(outline->view, run))
            g_ptr_array_add(parts, text_tidy(view_node(outline->view, run)->name, -1));
    return parts;
}

/* The page's own words for what the clause retells. */
static void offer_of_lines(const Offers *offers)
{
    Outline *outline = offers->finder->outline;
    const Gleaning *words = offers->words;
    for (guint i = 0; i < MIN(outline->lines->len, MOST_LINES_RETOLD); i++) {
        const Line *line = &g_array_index(outline->lines, Line, i);
        g_autofree char *text = line_text(outline, line);
        if (gleaning_shared(words, text) == 0 || !gleaning_is_kept_by(words, text) ||
            outline_around(outline, line->first, KINDS_FIELD) != NULL)
            continue;
        gboolean is_message = outline_around(outline, line->first, KIND_MESSAGE) != NULL;
        g_autoptr(GPtrArray) parts = parts_of(outline, line, text);
        for (guint j = 0; j < parts->len; j++) {
            const char *part = parts->pdata[j];
            g_autofree char *key = text_key(part, -1), *quoted = say_quoted(part);
            gboolean denies = lexicon_has_any("denials", key) || strstr(part, "n't") != NULL;
            if (strlen(part) <= LONGEST_QUOTED &&
                (denies == (words->denials > 0) || (denies && is_message)) &&
                !text_is_amount(part) &&
                (gleaning_shared(words, part) > 1 || is_message || words->quotations > 0))
                offer_claim(offers, 2 + 3 * is_message, "%s is shown", quoted);
        }
    }
}

/* That the page has its names, or lacks the one, is the least that a claim can come to. */
static void offer_of_page(const Offers *offers, const GPtrArray *data)
{
    const Gleaning *words = offers->words;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    gboolean is_telling = FALSE, has_item = FALSE;
    for (guint i = 0; i < words->mentions->len; i++) {
        const Mention *mention = MENTION_AT(words, i);
        if (mention->is_name)
            g_ptr_array_add(names, mention->text);
        has_item |= mention->is_name && mention->is_of_item;
        is_telling |=
            mention->is_name && (strlen(mention->text) > 2 || !text_is_amount(mention->text));
    }
    /* What is said of an item must not be found in another. */
    is_telling &= names->len == 1 || !has_item || span_find(words->span, "listing-words") != NULL;
    const GPtrArray *sought = names->len > 0 ? names : data;
    g_autofree char *all = say_names(sought, 0), *state = state_said(words);
    if (words->denials == 0 && is_telling &&
        (state == NULL || words->quotations > 0 || names->len > 1))
        offer_claim(offers, 1, "the page shows %s", all);
    if (words->denials > 0 && sought->len == 1 && span_find(words->span, "showing") != NULL) {
        offer_claim(offers, 2, "the page does not show %s", all);
        offer_claim(offers, 1, "%s is not listed", all);
    }
}

void offer_other_claims(const Offers *offers)
{
    const Gleaning *words = offers->words;
    if (words->denials > 1)
        return;
    g_autoptr(GPtrArray) data = gleaning_data_apart_from(words, "");
    g_autofree char *quantifier = gleaning_phrase(words, "quantifiers");
    offer_order(offers);
    offer_count(offers, data);
    if (quantifier != NULL && data->len > 0 && words->denials == 0)
        offer_of_all(offers, data, quantifier);
    /* That its things are shown would bear out no comparison. */
    if (span_find(words->span, "comparing") != NULL)
        return;
    offer_of_controls(offers);
    offer_of_items(offers, data);
    offer_of_lines(offers);
    offer_of_page(offers, data);
}
