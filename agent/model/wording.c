#include "agent/model/wording.h"

#include "agent/resolve/english/text.h"
#include "agent/resolve/english/words.h"
#include "agent/resolve/resolve.h"

#define CONDITIONS "if|unless|whenever|in_case|should_there|otherwise"
#define NOT_SUPERLATIVES \
    "test|rest|request|guest|interest|suggest|contest|west|forest|invest|digest|manifest|honest"

static gboolean has_word(const char *clause, const char *choices)
{
    g_autoptr(GArray) tokens = tokens_of(clause);
    return span_find(span_of(tokens), choices) != NULL;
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
        Span after = rest;
        gboolean names_field = span_eat(&after, "first|last") && span_starts(after, "name|names");
        if (!names_field &&
            (span_starts(rest, "most|least|first|second|third|last|top|topmost|bottom|worst|newer|"
                               "older|cheaper|larger|smaller|higher|lower|recent|oldest") ||
             (g_str_has_suffix(rest.from->word, "est") && !span_is_name(rest) &&
              !key_is(rest.from->word, NOT_SUPERLATIVES))))
            return TRUE;
    }
    return FALSE;
}

gboolean wording_is_fleeting(const char *clause)
{
    return has_word(clause, "today|today's|tomorrow|tomorrow's|yesterday|yesterday's|tonight|ago|"
                            "from_now|next_week|next_month|next_year|this_week|this_month|"
                            "this_year|current_date|current_time|future|past|unique|random|unused");
}

gboolean wording_branches(const char *clause)
{
    return has_word(clause, CONDITIONS "|until|every|each");
}

gboolean wording_repeats(const char *clause)
{
    g_autoptr(GArray) tokens = tokens_of(clause);
    for (guint i = 0; i < tokens->len; i++)
        if (g_ascii_isdigit(*g_array_index(tokens, Token, i).word))
            return TRUE;
    return has_word(clause, "until|every|each|all|twice|times|again|two|three|four|five|through");
}

gboolean wording_negates(const char *clause)
{
    return has_word(clause, "not|no|never|none|nothing|nobody|nowhere|neither|nor|without|cannot|"
                            "gone|absent|missing|disappeared|disappears|vanished|vanishes");
}

gboolean wording_bounds(const char *clause)
{
    return has_word(clause, "than|least|most|under|over|below|above|between|within|exceed|exceeds|"
                            "about|around|roughly|up_to|sum|add_up|adds_up");
}

gboolean wording_is_optional(const char *clause)
{
    return has_word(clause, CONDITIONS "|until");
}
