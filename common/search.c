#include "common/search.h"

#include <string.h>

#define DOTLESS_I 0x131

struct Search {
    GStrv words;
};

static gboolean is_accent(gunichar character)
{
    return character >= 0x300 && character <= 0x36F;
}

static char *fold(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *apart = g_utf8_normalize(valid, -1, G_NORMALIZE_NFKD);
    g_autofree char *lower = g_utf8_casefold(apart, -1);
    GString *folded = g_string_new(NULL);
    for (const char *at = lower; *at != '\0'; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (!is_accent(character))
            g_string_append_unichar(folded, character == DOTLESS_I ? 'i' : character);
    }
    return g_string_free(folded, FALSE);
}

Search *search_new(const char *typed)
{
    g_autofree char *folded = g_strstrip(fold(typed));
    return g_memdup2(&(Search){g_strsplit_set(folded, " \t\n", -1)}, sizeof(Search));
}

void search_free(Search *search)
{
    g_strfreev(search->words);
    g_free(search);
}

gboolean search_is_empty(const Search *search)
{
    return *search->words == NULL;
}

gboolean search_finds(const Search *search, const char *text)
{
    g_autofree char *folded = search_is_empty(search) || g_str_is_ascii(text) ? NULL : fold(text);
    for (char **word = search->words; *word != NULL; word++)
        if ((folded != NULL ? strstr(folded, *word) : strcasestr(text, *word)) == NULL)
            return FALSE;
    return TRUE;
}
