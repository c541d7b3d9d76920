#include "agent/model/wording.h"

#include "agent/resolve/parse/tokens.h"
#include "agent/resolve/resolve.h"
#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"

static gboolean has_word(const char *clause, const char *list)
{
    g_autoptr(GArray) tokens = tokens_of(clause);
    return span_find(span_of(tokens), list) != NULL;
}

char *wording_key(const char *clause, const char *more)
{
    g_autofree char *plain = sentence_plain(clause);
    g_autofree char *both = g_strjoin("\n", plain, more, NULL);
    g_auto(GStrv) parts = g_regex_split_simple("(?<=\\w)['’]s\\b", both, 0, 0);
    g_autofree char *bare = g_strjoinv("", parts);
    return text_key(bare, -1);
}

gboolean wording_says(const char *key, const char *text)
{
    g_autofree char *wanted = wording_key(text, "");
    return text_find_words(key, wanted) != NULL;
}

gboolean wording_compares(const char *clause)
{
    g_autoptr(GArray) tokens = tokens_of(clause);
    for (Span rest = span_of(tokens); !span_is_empty(rest); rest.from++) {
        gboolean names_field = span_starts(rest, "name-parts");
        if (!names_field && (span_starts(rest, "comparatives") ||
                             (g_str_has_suffix(rest.from->word, "est") && !span_is_name(rest) &&
                              !lexicon_has("not-superlatives", rest.from->word))))
            return TRUE;
    }
    return FALSE;
}

gboolean wording_is_fleeting(const char *clause)
{
    return has_word(clause, "fleeting");
}

gboolean wording_branches(const char *clause)
{
    return has_word(clause, "options") || has_word(clause, "each");
}

gboolean wording_repeats(const char *clause)
{
    g_autoptr(GArray) tokens = tokens_of(clause);
    for (guint i = 0; i < tokens->len; i++)
        if (g_ascii_isdigit(*g_array_index(tokens, Token, i).word))
            return TRUE;
    return has_word(clause, "repetitions");
}

gboolean wording_negates(const char *clause)
{
    return has_word(clause, "negations");
}

gboolean wording_bounds(const char *clause)
{
    return has_word(clause, "estimates");
}

gboolean wording_is_optional(const char *clause)
{
    return has_word(clause, "options");
}
