#include "agent/resolve/say/offers.h"

#include "agent/resolve/evaluate/verdict.h"
#include "agent/resolve/ground/labels.h"
#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"
#include "common/names.h"

#define MOST_OFFERS 3
#define MOST_TRIED 8
#define MOST_WORDS_COMPARED 24
#define SHORTEST_STEM 4

gboolean offers_are_full(const Offers *offers)
{
    return offers->failure->n_suggestions >= MOST_OFFERS;
}

/* Whether the clause of @step that starts at @offset is read, to one meaning that can be judged. */
static gboolean resolves(Finder *finder, const char *step, gsize offset, gboolean must_hold)
{
    g_autoptr(Sentence) sentence = sentence_new(step + offset);
    g_autoptr(GHashTable) memo =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    Finder own = *finder;
    own.memo = memo;
    sentence_seek_clause(sentence);
    g_auto(Clause) clause = clause_read(&own, sentence);
    if (clause.meanings->len == 0)
        return FALSE;
    const Meaning *meaning = MEANING_AT(&clause, 0);
    g_autoptr(GHashTable) counted = g_hash_table_new(NULL, NULL);
    g_auto(Verdict) verdict =
        meaning->form->claim != NULL
            ? evaluate(&own, &meaning->grounded, &(Inquiry){.counted = counted}, FALSE)
            : (Verdict){TRUTH_TRUE};
    return verdict.truth == TRUTH_TRUE || (verdict.truth == TRUTH_FALSE && !must_hold);
}

void offer_between(const Offers *offers, gsize start, gsize end, const char *words)
{
    const Sentence *sentence = offers->sentence;
    PbFailure *failure = offers->failure;
    const char *text = chart_sentence(sentence->chart);
    g_autofree char *step = g_strdup_printf("%.*s%s%s", (int)start, text, words, text + end);
    if (offers_are_full(offers) ||
        !resolves(offers->finder, step, sentence->rest.from->start - text, offers->is_guess))
        return;
    g_autofree char *plain = sentence_plain(step);
    /* A secret goes back to being the template that a test would have. */
    g_autoptr(GRegex) secret = g_regex_new("\\[secret:(\\w+)\\]", 0, 0, NULL);
    g_autofree char *written = g_regex_replace(secret, plain, -1, 0, "{{secret:\\1}}", 0, NULL);
    for (gsize i = 0; i < failure->n_suggestions; i++)
        if (g_str_equal(failure->suggestions[i], written))
            return;
    APPEND(failure, suggestions, g_steal_pointer(&written));
}

void offer_clause(const Offers *offers, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *words = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const char *text = chart_sentence(offers->sentence->chart);
    /* "It is Ann, so type that" says one thing twice. */
    const Token *end = offers->clause.to, *last = offers->sentence->rest.to;
    end = end + 1 < last && g_str_equal(end[1].word, "so") ? last : end;
    offer_between(offers, offers->clause.from->start - text, end[-1].end - text, words);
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
             !span_starts(rest, "structure") &&
             (g_ascii_isupper(*token[1].text) || g_str_equal(token[1].word, POSSESSIVE))));
}

Gleaning glean(Span clause)
{
    g_autofree char *text = span_text(clause);
    Gleaning gleaning = {canonical_key(text), g_ptr_array_new_with_free_func(g_free)};
    for (const Token *token = clause.from; token < clause.to; token++) {
        const Token *first = token;
        gleaning.denials += span_starts((Span){token, clause.to}, "negations");
        gleaning.quotations += token->kind == TOKEN_LITERAL;
        while (is_in_name(clause, token) && token + 1 < clause.to && is_in_name(clause, token + 1))
            token++;
        if (first->kind == TOKEN_LITERAL || is_in_name(clause, first))
            g_ptr_array_add(gleaning.names, span_text((Span){first, token + 1}));
    }
    return gleaning;
}

void gleaning_clear(Gleaning *gleaning)
{
    g_free(gleaning->canonical);
    g_clear_pointer(&gleaning->names, g_ptr_array_unref);
}

/* "Edit" and "editing", or a word and its slip. */
static gboolean has_like_word(char **words, const char *word)
{
    for (char **own = words; *own != NULL; own++) {
        gsize common = 0, shorter = MIN(strlen(*own), strlen(word));
        while (common < shorter && (*own)[common] == word[common])
            common++;
        if (g_str_equal(*own, word) || (common >= SHORTEST_STEM && common + 1 >= shorter) ||
            (common >= 2 && shorter > SHORTEST_STEM &&
             nearest_name(word, (const char *const[]){*own, NULL}) != NULL))
            return TRUE;
    }
    return FALSE;
}

int gleaning_likeness(const Gleaning *gleaning, const char *text)
{
    g_autofree char *canonical = canonical_key(text);
    g_auto(GStrv) own = g_strsplit(canonical, " ", MOST_WORDS_COMPARED),
                  said = g_strsplit(gleaning->canonical, " ", 4 * MOST_WORDS_COMPARED);
    int shared = 0, others = 0;
    for (char **word = own; *word != NULL; word++) {
        if (lexicon_has("idle-words", *word) || g_str_equal(*word, "and"))
            continue;
        gboolean has = has_like_word(said, *word);
        shared += has;
        others += !has;
    }
    return shared > 0 ? MAX(8 * shared - 2 * others, 1) : 0;
}

GPtrArray *gleaning_names_apart_from(const Gleaning *gleaning, const char *text)
{
    GPtrArray *names = g_ptr_array_new();
    for (guint i = 0; i < gleaning->names->len; i++)
        if (!text_mentions(text, gleaning->names->pdata[i]))
            g_ptr_array_add(names, gleaning->names->pdata[i]);
    return names;
}

static int by_likeness(gconstpointer a, gconstpointer b)
{
    return ((const Candidate *)b)->likeness - ((const Candidate *)a)->likeness;
}

void candidates_narrow(GArray *candidates)
{
    g_array_sort(candidates, by_likeness);
    g_array_set_size(candidates, MIN(candidates->len, MOST_TRIED));
}
