#include "agent/resolve/text/gist.h"
#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"

#define LONGEST_TEXT 2000

/* A word that carries meaning. */
typedef struct {
    char *stem;
    gboolean is_name;        /* It was written with a capital or a digit. */
    const char *preposition; /* The "to", "from" or "by" before it, or NULL. */
    int clause;
} Word;

typedef struct {
    GArray *words;
    /* The bits of the clauses that have a "not", that have a "will" or an "almost", that ask, and
     * that tell what to do.
     */
    guint64 denials, hedges, questions, orders;
} Gist;

#define WORD_AT(gist, i) (&g_array_index((gist)->words, Word, i))
#define CLAUSE_BIT(clause) (G_GUINT64_CONSTANT(1) << MIN(clause, 63))

static void word_clear(gpointer word)
{
    g_free(((Word *)word)->stem);
}

static void gist_clear(Gist *gist)
{
    g_array_unref(gist->words);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Gist, gist_clear)

static char *stem_of(const char *word)
{
    static const char *const endings[] = {"ing", "ion", "ed", "e"};
    char *stem = word_singular(word);
    gsize length = strlen(stem);
    for (gsize i = 0; i < G_N_ELEMENTS(endings); i++) {
        if (length > strlen(endings[i]) + 2 && g_str_has_suffix(stem, endings[i])) {
            stem[length - strlen(endings[i])] = '\0';
            break;
        }
    }
    return stem;
}

static char **words_of(const char *text)
{
    static const char *const fillers[] = {"(s)", " in total", "a total of ", "I'm ", "I am "};
    g_autofree char *tidy = text_tidy(text, (gssize)strnlen(text, LONGEST_TEXT));
    g_autoptr(GString) plain = g_string_new(tidy);
    for (gsize i = 0; i < G_N_ELEMENTS(fillers); i++)
        g_string_replace(plain, fillers[i], "", 0);
    return g_strsplit(plain->str, " ", -1);
}

static Gist gist_of(const char *text)
{
    Gist gist = {g_array_new(FALSE, FALSE, sizeof(Word))};
    g_array_set_clear_func(gist.words, word_clear);
    g_auto(GStrv) written = words_of(text);
    Word next = {0};
    for (char **each = written; *each != NULL; each++) {
        g_autofree char *key = text_key(*each, -1);
        gboolean joins = lexicon_has("clause-joiners", key);
        next.clause += joins;
        gboolean opens = each == written || gist.words->len == 0 ||
                         WORD_AT(&gist, gist.words->len - 1)->clause != next.clause;
        gist.orders |= opens && lexicon_has("imperatives", key) ? CLAUSE_BIT(next.clause) : 0;
        gboolean denies = lexicon_has("denials", key) || g_str_equal(key, "0") ||
                          lexicon_has("failures", key) || strstr(*each, "n't") != NULL;
        gist.denials |= denies ? CLAUSE_BIT(next.clause) : 0;
        gist.hedges |= lexicon_has("hedges", key) ? CLAUSE_BIT(next.clause) : 0;
        if (!denies && !lexicon_has("light-words", key) && !joins && !key_is(key, "from|by") &&
            text_has_words(key)) {
            next.stem = stem_of(key);
            next.is_name = !g_ascii_islower(**each);
            g_array_append_val(gist.words, next);
            next.preposition = NULL;
        }
        next.preposition = key_is(key, "to|from|by") ? g_intern_string(key) : next.preposition;
        char last = **each != '\0' ? (*each)[strlen(*each) - 1] : ' ';
        gist.questions |= last == '?' ? CLAUSE_BIT(next.clause) : 0;
        /* The comma of a date ends nothing. */
        next.clause += strchr(".?!;", last) != NULL || (last == ',' && !g_ascii_isdigit(**each));
    }
    return gist;
}

static int place_of(const Gist *gist, const char *stem, guint from)
{
    for (guint i = from; i < gist->words->len; i++)
        if (g_str_equal(WORD_AT(gist, i)->stem, stem))
            return (int)i;
    return -1;
}

/* Names keep their order, as do all the words of who did what, and who it is to or from. A number
 * stays with what is said of it. */
static gboolean keeps_names(const Gist *had, const Gist *wanted, int last_clause,
                            gboolean is_passive)
{
    int place = -1;
    for (guint i = 0; i < wanted->words->len; i++) {
        const Word *word = WORD_AT(wanted, i);
        gboolean is_ordered = word->is_name || (!is_passive && wanted->words->len > 2);
        int at = place_of(had, word->stem, is_ordered ? place + 1 : 0);
        const Word *own = at >= 0 ? WORD_AT(had, at) : NULL;
        if (own == NULL ||
            (word->preposition != own->preposition && word->preposition != NULL &&
             (own->preposition != NULL || *word->preposition != 't')) ||
            (g_ascii_isdigit(*word->stem) && own->clause != last_clause))
            return FALSE;
        place = is_ordered ? at : place;
    }
    return TRUE;
}

gboolean text_gives_gist(const char *text, const char *report)
{
    g_auto(Gist) had = gist_of(text), wanted = gist_of(report);
    guint64 clauses = 0;
    const Word *last = NULL;
    for (guint i = 0; i < wanted.words->len; i++) {
        int at = place_of(&had, WORD_AT(&wanted, i)->stem, 0);
        if (at < 0 || (last != NULL && WORD_AT(&had, at)->clause != last->clause &&
                       WORD_AT(&wanted, i)->clause == WORD_AT(&wanted, i - 1)->clause))
            return FALSE;
        last = WORD_AT(&had, at);
        clauses |= CLAUSE_BIT(last->clause);
    }
    g_autofree char *key = text_key(report, -1);
    gboolean is_done = lexicon_has_any("past-signs", key) || g_str_has_suffix(key, "ed");
    return last != NULL &&
           keeps_names(&had, &wanted, last->clause,
                       lexicon_has_any("past-signs", key) ||
                           lexicon_has_any("statement-signs", key)) &&
           !(is_done && (had.questions & clauses) && !wanted.questions) &&
           !((had.hedges & clauses) && !wanted.hedges && !(had.denials & clauses)) &&
           !((had.orders & clauses) && !wanted.orders && !wanted.hedges &&
             lexicon_has_any("statement-signs", key) && strstr(key, "must") == NULL) &&
           (wanted.denials ? (had.denials & CLAUSE_BIT(last->clause)) != 0
                           : (had.denials & clauses) == 0);
}

gboolean text_is_retold(const char *text, const char *report, guint least_words)
{
    if (!text_gives_gist(text, report))
        return FALSE;
    g_auto(Gist) wanted = gist_of(report);
    g_autofree char *key = text_key(text, -1);
    g_auto(GStrv) words = g_strsplit(key, " ", -1);
    for (char **word = words; *word != NULL; word++) {
        g_autofree char *stem = stem_of(*word);
        if ((g_str_has_suffix(*word, "ed") || lexicon_has("conditions", *word)) &&
            place_of(&wanted, stem, 0) < 0)
            return FALSE;
    }
    /* "Alter table" does not say that it was altered. */
    g_autofree char *told = text_key(report, -1);
    const char *last = strrchr(told, ' ');
    return wanted.words->len >= least_words && (last == NULL || !g_str_has_suffix(last, "ed") ||
                                                text_find_words(key, last + 1) != NULL);
}

gboolean texts_share_a_word(const char *a, const char *b)
{
    g_auto(Gist) one = gist_of(a), other = gist_of(b);
    for (guint i = 0; i < one.words->len; i++)
        if (place_of(&other, WORD_AT(&one, i)->stem, 0) >= 0)
            return TRUE;
    return FALSE;
}
