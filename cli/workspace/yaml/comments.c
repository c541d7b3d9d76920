#include "cli/workspace/yaml/comments.h"

static gboolean is_word_character(const char *at)
{
    return g_unichar_isalnum(g_utf8_get_char(at));
}

/* An apostrophe or an inch mark follows a word, and opens nothing. */
static gboolean ends_inside_quotes(const char *text)
{
    static const char *const quotes[][2] = {{"\"", "\""}, {"'", "'"}, {"`", "`"}, {"“", "”"},
                                            {"‘", "’"},   {"„", "“"}, {"«", "»"}, {"「", "」"}};
    const char *closing = NULL;
    gboolean after_word = FALSE;
    for (const char *at = text; *at != '\0'; at = g_utf8_next_char(at)) {
        if (closing == NULL) {
            for (gsize i = 0; i < G_N_ELEMENTS(quotes) && !after_word; i++)
                closing = g_str_has_prefix(at, quotes[i][0]) ? quotes[i][1] : closing;
        } else if (g_str_has_prefix(at, closing) &&
                   !(after_word && is_word_character(g_utf8_next_char(at)))) {
            closing = NULL;
        }
        after_word = is_word_character(at);
    }
    return closing != NULL;
}

static gboolean is_note(const char *comment)
{
    const char *words = strchr(comment, '#');
    words += strspn(words, "#");
    return *words == ' ' || *words == '\t';
}

gboolean comment_check(const Value *value, Problems *problems)
{
    if (value->comment == NULL || (is_note(value->comment) && !ends_inside_quotes(value->text)))
        return TRUE;
    g_autoptr(GString) whole = g_string_new(value->text);
    g_string_replace(g_string_append(whole, value->comment), "'", "''", 0);
    problems_add(problems, value->place,
                 "YAML takes \"#\" for the start of a comment, and would cut this short. "
                 "Write '%s', or if it is a comment, %s",
                 g_strchug(whole->str),
                 is_note(value->comment) ? "close the quote before it"
                                         : "follow \"#\" with a space");
    return FALSE;
}
