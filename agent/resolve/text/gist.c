#include "agent/resolve/text/gist.h"
#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"

#define LONGEST_TEXT 2000

typedef struct {
    GPtrArray *stems;
    GPtrArray *names;  /* Those of the stems that were written with a capital or a digit. */
    GArray *sentences; /* For each stem, the bit of the sentence that it is in. */
    guint64 denials;   /* The bits of those that have a "not". */
} Gist;

static void gist_clear(Gist *gist)
{
    g_array_unref(gist->sentences);
    g_ptr_array_unref(gist->names);
    g_ptr_array_unref(gist->stems);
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

static Gist gist_of(const char *text)
{
    Gist gist = {g_ptr_array_new_with_free_func(g_free), g_ptr_array_new(),
                 g_array_new(FALSE, FALSE, sizeof(guint64))};
    g_autofree char *tidy = text_tidy(text, (gssize)strnlen(text, LONGEST_TEXT));
    g_autoptr(GString) plain = g_string_new(tidy);
    static const char *const fillers[] = {"(s)", " in total", "a total of ", "I'm ", "I am "};
    for (gsize i = 0; i < G_N_ELEMENTS(fillers); i++)
        g_string_replace(plain, fillers[i], "", 0);
    g_auto(GStrv) written = g_strsplit(plain->str, " ", -1);
    guint64 sentence = 1;
    for (char **each = written; *each != NULL; each++) {
        if (each > written && *each[-1] != '\0' &&
            strchr(".?!", each[-1][strlen(each[-1]) - 1]) != NULL && sentence < G_MAXINT64)
            sentence <<= 1;
        g_autofree char *word = text_key(*each, -1);
        gboolean denies = lexicon_has("denials", word) || lexicon_has("failures", word) ||
                          strstr(*each, "n't") != NULL;
        gist.denials |= denies ? sentence : 0;
        if (denies || lexicon_has("light-words", word) || !text_has_words(word))
            continue;
        g_ptr_array_add(gist.stems, stem_of(word));
        g_array_append_val(gist.sentences, sentence);
        if (!g_ascii_islower(**each))
            g_ptr_array_add(gist.names, gist.stems->pdata[gist.stems->len - 1]);
    }
    return gist;
}

static int place_of(const Gist *gist, const char *stem, guint from)
{
    for (guint i = from; i < gist->stems->len; i++)
        if (g_str_equal(gist->stems->pdata[i], stem))
            return (int)i;
    return -1;
}

static gboolean has_word(const char *text, const char *word)
{
    g_autofree char *key = text_key(text, -1);
    return text_find_words(key, word) != NULL;
}

gboolean text_gives_gist(const char *text, const char *report)
{
    g_auto(Gist) had = gist_of(text), wanted = gist_of(report);
    guint64 sentences = 0;
    for (guint i = 0; i < wanted.stems->len; i++) {
        int at = place_of(&had, wanted.stems->pdata[i], 0);
        if (at < 0)
            return FALSE;
        sentences |= g_array_index(had.sentences, guint64, at);
    }
    int place = -1;
    for (guint i = 0; i < wanted.names->len; i++)
        if ((place = place_of(&had, wanted.names->pdata[i], place + 1)) < 0)
            return FALSE;
    return wanted.stems->len > 0 &&
           !(has_word(report, "to") && !has_word(text, "to") &&
             (has_word(text, "by") || has_word(text, "from")) && !has_word(report, "by") &&
             !has_word(report, "from")) &&
           !(had.denials & sentences) == !wanted.denials;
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
    return wanted.stems->len >= least_words;
}

gboolean texts_share_a_word(const char *a, const char *b)
{
    g_auto(Gist) one = gist_of(a), other = gist_of(b);
    for (guint i = 0; i < one.stems->len; i++)
        if (place_of(&other, one.stems->pdata[i], 0) >= 0)
            return TRUE;
    return FALSE;
}
