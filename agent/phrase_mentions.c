#include "agent/phrase_mentions.h"

#include <string.h>

/* Of a word, so that "signs in" and "signed in" mention "sign in". */
#define STEM_LENGTH 3

/* Returns: (transfer full): the stem of each word but the articles, each after a space. */
static char *stems_of(const char *text)
{
    static const char *const articles[] = {"a", "an", "the", NULL};
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *folded = g_utf8_casefold(valid, -1);
    GString *stems = g_string_new(NULL);
    for (const char *at = folded; *at != '\0';) {
        const char *start = at;
        while (g_unichar_isalnum(g_utf8_get_char(at)))
            at = g_utf8_next_char(at);
        g_autofree char *word = g_strndup(start, at - start);
        if (at == start)
            at = g_utf8_next_char(at);
        else if (!g_strv_contains(articles, word))
            g_string_append_printf(stems, " %.*s", STEM_LENGTH, word);
    }
    return g_string_free(stems, FALSE);
}

static gboolean is_mentioned(const char *sentence, const char *step_stems)
{
    g_auto(GStrv) parts = g_strsplit_set(sentence, "{}", -1);
    /* Words and parameters alternate. */
    for (guint i = 0; i < g_strv_length(parts) && step_stems != NULL; i += 2) {
        g_autofree char *stems = stems_of(parts[i]);
        step_stems = strstr(step_stems, stems);
    }
    return step_stems != NULL;
}

static void add_mentioned(const char *step, PbPhrase *const *phrases, gsize count, GPtrArray *found)
{
    g_autofree char *stems = stems_of(step);
    for (gsize i = 0; i < count; i++)
        if (!g_ptr_array_find(found, phrases[i], NULL) && is_mentioned(phrases[i]->sentence, stems))
            g_ptr_array_add(found, phrases[i]);
}

GPtrArray *phrases_mentioned(const char *step, PbPhrase *const *phrases, gsize count)
{
    GPtrArray *found = g_ptr_array_new();
    if (count > 0)
        add_mentioned(step, phrases, count, found);
    for (guint i = 0; i < found->len; i++) {
        const PbPhrase *phrase = found->pdata[i];
        for (gsize j = 0; j < phrase->n_steps; j++)
            add_mentioned(phrase->steps[j], phrases, count, found);
    }
    return found;
}

void phrases_append_steps(const GPtrArray *phrases, GString *text)
{
    for (guint i = 0; i < phrases->len; i++) {
        const PbPhrase *phrase = phrases->pdata[i];
        for (gsize j = 0; j < phrase->n_steps; j++)
            g_string_append_printf(text, "\n%s", phrase->steps[j]);
    }
}
