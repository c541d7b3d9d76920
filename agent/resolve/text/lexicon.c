#include "agent/resolve/text/lexicon.h"

#include <string.h>

#include "common/asset.h"

extern const Asset grammar_files[];

typedef struct {
    GHashTable *lists, *list;
    GStringChunk *texts;
    const char *value;
} Lexicon;

void grammar_each_line(const char *suffix, void (*take)(char *line, gpointer data), gpointer data)
{
    for (const Asset *file = grammar_files; file->path != NULL; file++) {
        if (!g_str_has_suffix(file->path, suffix))
            continue;
        g_auto(GStrv) lines = g_strsplit_set(file->start, "\n", -1);
        for (char **line = lines; *line != NULL; line++)
            if ((*line)[strspn(*line, " ")] != '#' && **line != '\0')
                take(*line, data);
    }
}

static void read_line(char *line, gpointer data)
{
    Lexicon *lexicon = data;
    if (*line == '[') {
        line[strcspn(line, "]")] = '\0';
        lexicon->list = g_hash_table_new(g_str_hash, g_str_equal);
        lexicon->value = "";
        if (!g_hash_table_insert(lexicon->lists, g_strdup(line + 1), lexicon->list))
            g_error("the lexicon has two lists called \"%s\"", line + 1);
        return;
    }
    char *rest = NULL;
    for (char *word = strtok_r(line, " ", &rest); word != NULL; word = strtok_r(NULL, " ", &rest)) {
        gsize length = strlen(word);
        if (word == line && length > 1 && word[length - 1] == ':')
            lexicon->value = g_string_chunk_insert_len(lexicon->texts, word, (gssize)length - 1);
        else
            g_hash_table_insert(lexicon->list,
                                g_string_chunk_insert(lexicon->texts, g_strdelimit(word, "_", ' ')),
                                (gpointer)lexicon->value);
    }
}

GHashTable *lexicon_list(const char *list)
{
    static Lexicon lexicon;
    static gsize loaded;
    if (g_once_init_enter(&loaded)) {
        lexicon.lists = g_hash_table_new(g_str_hash, g_str_equal);
        lexicon.texts = g_string_chunk_new(16384);
        grammar_each_line(".lexicon", read_line, &lexicon);
        g_once_init_leave(&loaded, 1);
    }
    GHashTable *found = g_hash_table_lookup(lexicon.lists, list);
    if (found == NULL)
        g_error("the lexicon has no list \"%s\"", list);
    return found;
}

const char *lexicon_value(const char *list, const char *phrase)
{
    return g_hash_table_lookup(lexicon_list(list), phrase);
}

gboolean lexicon_has(const char *list, const char *phrase)
{
    return lexicon_value(list, phrase) != NULL;
}

gboolean lexicon_has_any(const char *list, const char *key)
{
    GHashTable *phrases = lexicon_list(list);
    char phrase[48];
    while (*key != '\0') {
        gsize one = strcspn(key, " ");
        gsize two = key[one] != '\0' ? one + 1 + strcspn(key + one + 1, " ") : one;
        g_strlcpy(phrase, key, MIN(two + 1, sizeof phrase));
        if (g_hash_table_contains(phrases, phrase))
            return TRUE;
        phrase[MIN(one, sizeof phrase - 1)] = '\0';
        if (g_hash_table_contains(phrases, phrase))
            return TRUE;
        key += one + (key[one] != '\0');
    }
    return FALSE;
}
