#include "agent/resolve/suggest/gleaning.h"

#include "agent/resolve/ground/things/kinds.h"
#include "agent/resolve/ground/things/names.h"
#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"
#include "common/names.h"

#define MOST_WORDS_COMPARED 40
#define LONGEST_MENTION 8
#define SHORTEST_STEM 4

static gboolean is_small(const char *word)
{
    return lexicon_has("light-words", word) || lexicon_has("structure", word) ||
           lexicon_has("connectors", word) || lexicon_has("sure-check-verbs", word);
}

static gboolean is_in_name(Span clause, const Token *token)
{
    Span rest = {token, clause.to};
    if (token->kind != TOKEN_WORD || g_str_equal(token->word, "i"))
        return FALSE;
    if (strpbrk(token->text, "@0123456789") != NULL || text_is_identifier(token->text))
        return TRUE;
    /* Any word has a capital at the start, so there it needs another after it, or an owner's s. */
    return g_unichar_isupper(g_utf8_get_char(token->text)) &&
           (token > clause.from ||
            (token + 1 < clause.to && !span_starts(rest, "verbs") &&
             !span_starts(rest, "menu-verbs") && !span_starts(rest, "articles") &&
             !is_small(token->word) &&
             (g_ascii_isupper(*token[1].text) || g_str_equal(token[1].word, POSSESSIVE))));
}

/* Returns: whether the page has, or has had, a text that is just the mention's. */
static gboolean place_mention(Finder *finder, Mention *mention)
{
    const GArray *named = names_find(finder->names, finder_words(finder, mention->text, TRUE));
    gboolean is_datum = FALSE, is_label = FALSE;
    for (guint i = 0; i < named->len; i++) {
        const Match *match = MATCH_AT(named, i);
        const Thing *thing = match->thing;
        if (match->tier > TIER_NEAR)
            continue;
        mention->column = thing_is(thing, KIND_COLUMN) ? thing : mention->column;
        mention->is_of_item |= thing_is(thing, KIND_ITEM);
        is_label |= thing_is(thing, KIND_COLUMN | KINDS_VALUED);
        is_datum |= thing_is(thing, KIND_PAIR) ||
                    (thing_is(thing, KIND_TEXT) &&
                     outline_item_around(finder->outline, thing->node) != NULL &&
                     outline_around(finder->outline, thing->node, KIND_BUTTON) == NULL);
    }
    /* What the whole page is about tells none of its items from another. */
    is_datum &= !text_mentions(thing_name(finder->outline->page), mention->text);
    mention->is_label = is_label && (mention->column != NULL || !mention->is_name);
    g_autofree char *folded = text_fold(mention->text, -1),
                    *line = g_strconcat("\n", folded, "\n", NULL);
    return is_datum || is_label ||
           (named->len == 0 && strstr(finder->memory->seen->str, line) != NULL);
}

/* A name goes on as far as the page has it: "Old price list". */
static const Token *end_of_name(const Finder *finder, Span clause, const Token *first)
{
    const Token *end = first + 1;
    while (end < clause.to && is_in_name(clause, end))
        end++;
    for (const Token *last = end;
         g_unichar_isupper(g_utf8_get_char(first->text)) && last < clause.to &&
         last->kind == TOKEN_WORD && last - first < LONGEST_MENTION;
         last++) {
        g_autofree char *text = span_text((Span){first, last + 1});
        if (!memory_has_seen(finder->memory, text))
            break;
        end = is_small(last->word) || lexicon_has("kinds", last->word) ? end : last + 1;
    }
    return end;
}

/* Returns: (nullable): the end of the longest text of the page that starts at @first. */
static const Token *end_of_text(Finder *finder, Span clause, const Token *first)
{
    const Token *end = first;
    while (end < clause.to && end->kind == TOKEN_WORD && end - first < LONGEST_MENTION)
        end++;
    for (; end > first && !is_small(first->word); end--) {
        g_autofree char *text = span_text((Span){first, end});
        gboolean is_grammar =
            end == first + 1 &&
            (lexicon_has("kinds", first->word) || lexicon_has("numbers", first->word) ||
             (first == clause.from && lexicon_has("verbs", first->word)));
        if (!is_grammar && !is_small(end[-1].word) && memory_has_seen(finder->memory, text) &&
            place_mention(finder, &(Mention){text}))
            return end;
    }
    return NULL;
}

static void mention_clear(gpointer mention)
{
    g_free(((Mention *)mention)->text);
}

static void add_mentions(Finder *finder, Gleaning *gleaning)
{
    Span span = gleaning->span;
    for (const Token *token = span.from, *end; token < span.to;
         token = end != NULL ? end : token + 1) {
        gboolean is_name = token->kind == TOKEN_LITERAL || is_in_name(span, token);
        end = token->kind == TOKEN_LITERAL ? token + 1
              : is_name                    ? end_of_name(finder, span, token)
                                           : end_of_text(finder, span, token);
        if (end == NULL) {
            Span rest = {token, span.to};
            const char *kind = span_eat(&rest, "kinds");
            gleaning->kinds |= kind != NULL ? sort_named(kind)->first : 0;
            gleaning->denials += span_starts((Span){token, span.to}, "negations");
            end = kind != NULL ? rest.from : NULL;
            continue;
        }
        Mention mention = {span_text((Span){token, end}), is_name};
        place_mention(finder, &mention);
        gleaning->quotations += token->kind == TOKEN_LITERAL;
        g_array_append_val(gleaning->mentions, mention);
    }
}

static GPtrArray *telling_words(const char *text)
{
    g_autofree char *key = text_key(text, -1), *canonical = canonical_of_key(key);
    g_auto(GStrv) all = g_strsplit(canonical, " ", MOST_WORDS_COMPARED);
    GPtrArray *words = g_ptr_array_new_with_free_func(g_free);
    for (char **word = all; *word != NULL; word++) {
        g_autofree char *plural = g_strconcat(*word, "s", NULL);
        if (**word != '\0' && !is_small(*word) && !is_small(plural) &&
            !g_ptr_array_find_with_equal_func(words, *word, g_str_equal, NULL))
            g_ptr_array_add(words, g_strdup(*word));
    }
    return words;
}

Gleaning glean(Finder *finder, Span span)
{
    span.to = MIN(span.to, span.from + MOST_WORDS_COMPARED);
    g_autoptr(GString) text = g_string_new(NULL);
    for (const Token *token = span.from; token < span.to; token++)
        g_string_append_printf(text, " %s",
                               g_str_equal(token->word, POSSESSIVE) ? "" : token->text);
    Gleaning gleaning = {span, telling_words(text->str),
                         g_array_new(FALSE, FALSE, sizeof(Mention))};
    g_array_set_clear_func(gleaning.mentions, mention_clear);
    add_mentions(finder, &gleaning);
    return gleaning;
}

void gleaning_clear(Gleaning *gleaning)
{
    g_clear_pointer(&gleaning->words, g_ptr_array_unref);
    g_clear_pointer(&gleaning->mentions, g_array_unref);
}

/* "Edit" and "editing", or a word and its slip. */
static gboolean are_alike(const char *a, const char *b)
{
    gsize common = 0, shorter = MIN(strlen(a), strlen(b));
    while (common < shorter && a[common] == b[common])
        common++;
    return g_str_equal(a, b) ||
           (strpbrk(a, "0123456789@") == NULL &&
            ((common >= SHORTEST_STEM && common + 1 + (common > 5) >= shorter) ||
             (common >= 1 && shorter >= SHORTEST_STEM && (common >= 2 || strlen(a) == strlen(b)) &&
              nearest_name(a, (const char *const[]){b, NULL}) != NULL)));
}

static int count_found(const GPtrArray *sought, const GPtrArray *among)
{
    int found = 0;
    for (guint i = 0; i < sought->len; i++) {
        guint j = 0;
        while (j < among->len && !are_alike(sought->pdata[i], among->pdata[j]))
            j++;
        found += j < among->len;
    }
    return found;
}

int gleaning_shared(const Gleaning *gleaning, const char *text)
{
    g_autoptr(GPtrArray) own = telling_words(text);
    return count_found(gleaning->words, own);
}

int gleaning_unsaid(const Gleaning *gleaning, const char *text)
{
    g_autoptr(GPtrArray) own = telling_words(text);
    return (int)own->len - count_found(own, gleaning->words);
}

GPtrArray *gleaning_data_apart_from(const Gleaning *gleaning, const char *text)
{
    GPtrArray *data = g_ptr_array_new();
    for (guint i = 0; i < gleaning->mentions->len; i++) {
        const Mention *mention = MENTION_AT(gleaning, i);
        if (!mention->is_label && !text_mentions(text, mention->text))
            g_ptr_array_add(data, mention->text);
    }
    return data;
}

gboolean gleaning_is_kept_by(const Gleaning *gleaning, const char *text)
{
    for (guint i = 0; i < gleaning->mentions->len; i++)
        if (MENTION_AT(gleaning, i)->is_name && !text_mentions(text, MENTION_AT(gleaning, i)->text))
            return FALSE;
    return TRUE;
}

char *gleaning_phrase(const Gleaning *gleaning, const char *list)
{
    for (const Token *token = gleaning->span.from; token < gleaning->span.to; token++) {
        Span rest = {token, gleaning->span.to};
        if ((token == gleaning->span.from || !g_ascii_isupper(*token->text) ||
             token->text[1] == '\0') &&
            span_eat(&rest, list) != NULL)
            return span_text((Span){token, rest.from});
    }
    return NULL;
}
