#include "agent/runner/secrets/fragments.h"

#include <string.h>

#define SHORT 8
/* Fewer letters, with nothing but spaces, are a word such as "password". */
#define LONG 12
/* Of one secret. */
#define MAX_INDEXED (64 << 10)

struct Fragments {
    GHashTable *texts;
    guint8 starts[256][256 / 8]; /* A bit for the first two bytes of each. */
};

Fragments *fragments_new(void)
{
    Fragments *fragments = g_new0(Fragments, 1);
    fragments->texts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return fragments;
}

void fragments_free(Fragments *fragments)
{
    g_hash_table_unref(fragments->texts);
    g_free(fragments);
}

/* Returns: the length of what @at would be known by, or 0 if too little is left. */
static gsize read_key(const char *at, char key[LONG + 1])
{
    gsize length = 0, wanted = LONG;
    for (; length < wanted && at[length] != '\0'; length++) {
        key[length] = g_ascii_tolower(at[length]);
        if (!g_ascii_isalpha(at[length]) && at[length] != ' ' && (guchar)at[length] < 0x80)
            wanted = MIN(wanted, MAX(length + 1, SHORT));
    }
    key[length] = '\0';
    return length == wanted ? length : 0;
}

void fragments_add(Fragments *fragments, const char *secret)
{
    char key[LONG + 1];
    for (const char *at = secret; *at != '\0' && at - secret < MAX_INDEXED; at++) {
        if (read_key(at, key) == 0)
            continue;
        g_hash_table_add(fragments->texts, g_strdup(key));
        fragments->starts[(guchar)key[0]][(guchar)key[1] / 8] |= 1 << ((guchar)key[1] % 8);
    }
}

void fragments_remove(Fragments *fragments, const char *text)
{
    char key[LONG + 1];
    for (const char *at = text; *at != '\0'; at++)
        if (read_key(at, key) > 0)
            g_hash_table_remove(fragments->texts, key);
}

gsize fragments_match(const Fragments *fragments, const char *at)
{
    guchar first = g_ascii_tolower(at[0]), second = g_ascii_tolower(at[1]);
    if (!(fragments->starts[first][second / 8] & (1 << (second % 8))))
        return 0;
    char key[LONG + 1];
    gsize length = read_key(at, key);
    return length > 0 && g_hash_table_contains(fragments->texts, key) ? length : 0;
}
