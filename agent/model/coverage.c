#include "agent/model/coverage.h"

#include "agent/model/wording.h"
#include "agent/resolve/parse/tokens.h"
#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"
#include "proto/message.h"

/* Left where a check accounts for some words. No key has these characters. */
#define VALUE_MARK "="
#define PLACE_MARK "@"

static gboolean strike(GString *words, const char *text, const char *mark)
{
    g_autofree char *key = wording_key(text, "");
    const char *at = text_find_words(words->str, key);
    if (at == NULL)
        return FALSE;
    gssize position = at - words->str;
    g_string_insert(g_string_erase(words, position, (gssize)strlen(key)), position, mark);
    return TRUE;
}

/* Returns: FALSE if the element was chosen by anything that the claim does not say. */
static gboolean strike_element(GString *words, const PbOrder *order)
{
    const PbLocator *element = order->element;
    if (element->among > 1 || (*element->row != '\0' && !strike(words, element->row, PLACE_MARK)))
        return FALSE;
    gboolean named = strike(words, element->name, PLACE_MARK);
    named |= strike(words, element->label, PLACE_MARK);
    named |= strike(words, element->column, PLACE_MARK);
    gboolean is_whole_row = *element->row != '\0' && key_is(element->role, "row|listitem|article");
    /* That one part of a section lacks a text does not show that the section does. */
    if (g_str_equal(order->verb, "shows") || named || is_whole_row)
        named |= strike(words, element->section, PLACE_MARK);
    return named || (*element->row != '\0' && (is_whole_row || !g_str_equal(order->verb, "lacks")));
}

static gboolean has(char *const *words, const char *list)
{
    for (; *words != NULL; words++)
        if (lexicon_has(list, *words))
            return TRUE;
    return FALSE;
}

/* "Bo's manager is Ann" is not proved by Bo standing in Ann's row. */
static gboolean has_roles_right(char *const *words)
{
    gboolean after_value = FALSE, placed = FALSE;
    for (; *words != NULL; words++) {
        if (g_str_equal(*words, PLACE_MARK) && after_value && !placed)
            return FALSE;
        after_value |= g_str_equal(*words, VALUE_MARK);
        placed |= after_value && lexicon_has("placing", *words);
    }
    return TRUE;
}

/* Lower-case words may only describe what is there: "a warning" need not say "warning". */
static gboolean is_wording_of_page(Span part, const char *value)
{
    g_autofree char *key = wording_key(value, "");
    for (const Token *token = part.from; token < part.to; token++)
        if (span_is_name((Span){token, part.to}) && wording_says(key, token->text))
            return TRUE;
    return FALSE;
}

static gboolean covers(Span part, const PbOrder *order)
{
    g_autofree char *source = span_source(part), *tidy = text_tidy(source, -1);
    g_auto(GStrv) halves = g_strsplit(tidy, "n't", -1);
    g_autofree char *spelled = g_strjoinv(" not", halves), *key = wording_key(spelled, "");
    g_autoptr(GString) rest = g_string_new(key);
    gboolean lacks = g_str_equal(order->verb, "lacks"), shows = g_str_equal(order->verb, "shows");
    if (key_is(order->verb, "url|scroll") || !strike(rest, order->value, VALUE_MARK) ||
        ((lacks || shows) && !is_wording_of_page(part, order->value)) ||
        (order->element != NULL && !strike_element(rest, order)))
        return FALSE;
    g_string_replace(rest, "no longer", "no", 0);
    g_auto(GStrv) words = g_strsplit(rest->str, " ", -1);
    int denials = 0;
    gboolean counts = g_str_equal(order->verb, "count");
    for (char **word = words; *word != NULL; word++) {
        denials += lexicon_has("plain-denials", *word);
        if (!lexicon_has("claim-fillers", *word) && !lexicon_has("seeing", *word) &&
            !lexicon_has("plain-denials", *word) && !key_is(*word, VALUE_MARK "|" PLACE_MARK) &&
            !(lexicon_has("whole-page", *word) && (order->element == NULL || !lacks)) &&
            !(counts && lexicon_has("counted", *word)))
            return FALSE;
    }
    /* With no element, a word such as "table" would be a place that nothing checks. */
    if (order->element == NULL && has(words, "unchecked-places"))
        return FALSE;
    return denials == lacks && has_roles_right(words) && (!shows || has(words, "seeing"));
}

static gboolean is_covered(Span part, const GPtrArray *orders, GHashTable *needed)
{
    for (guint i = 0; i < orders->len; i++) {
        if (covers(part, orders->pdata[i])) {
            g_hash_table_add(needed, orders->pdata[i]);
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean have_same_reach(const PbOrder *a, const PbOrder *b)
{
    return a->element == NULL || b->element == NULL
               ? a->element == b->element
               : (*a->element->row == '\0') == (*b->element->row == '\0');
}

gboolean coverage_is_full(const char *claim, const GPtrArray *orders)
{
    g_autoptr(GArray) tokens = tokens_of(claim);
    g_autoptr(GHashTable) needed = g_hash_table_new(NULL, NULL);
    if (is_covered(span_of(tokens), orders, needed))
        return orders->len == 1;
    Span all = span_of(tokens);
    for (Span part = {all.from, all.from}; part.to <= all.to; part.to++) {
        if (part.to < all.to && part.to->kind != TOKEN_COMMA && !g_str_equal(part.to->word, "and"))
            continue;
        if (!span_is_empty(part) && !is_covered(part, orders, needed))
            return FALSE;
        part.from = part.to + 1;
    }
    /* A place or a "not" in one part may also govern the next. */
    for (guint i = 1; i < orders->len; i++)
        if (!have_same_reach(orders->pdata[0], orders->pdata[i]))
            return FALSE;
    return g_hash_table_size(needed) == orders->len && !wording_negates(claim);
}
