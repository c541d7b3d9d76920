#include "agent/resolve/ground/things/mentions.h"

#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"

#define MOST_LINES_COMPARED 30

/* Returns: (transfer full): the key of the header that @text stands under, or "". */
static char *column_over(const Outline *outline, const Thing *text)
{
    const Thing *cell = outline_around(outline, text->node, KIND_CELL);
    return text_key(cell != NULL && cell->column != NULL ? thing_name(cell->column) : "", -1);
}

gboolean text_is_key_of_item(const Outline *outline, const Thing *text)
{
    const Thing *item = outline_item_around(outline, text->node);
    if (item == NULL)
        return FALSE;
    g_autofree char *column = column_over(outline, text),
                    *before = view_text_between(outline->view, item->from, text->from);
    return outline->view->index[text->from].runs == outline->view->index[item->from].runs ||
           lexicon_has("key-columns", column) ||
           (g_str_is_ascii(before) && strpbrk(before, "abcdefghijklmnopqrstuvwxyz") == NULL &&
            g_ascii_isalpha(outline->view->text->str[outline->view->index[text->from].text_start]));
}

/* Returns: (transfer full): "Aa Aa" for "Ann Lee", "A-9" for "INV-104". */
static char *shape_of(const char *text)
{
    GString *shape = g_string_new(NULL);
    for (const char *at = text; *at != '\0'; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        character = g_unichar_isupper(character)   ? 'A'
                    : g_unichar_isalpha(character) ? 'a'
                    : g_unichar_isdigit(character) ? '9'
                                                   : character;
        if (character != '#' &&
            (shape->len == 0 || (guchar)shape->str[shape->len - 1] != character))
            g_string_append_unichar(shape, character);
    }
    return g_string_free(shape, FALSE);
}

/* Of two names or two numbers of one sort, only the first is the item's own. */
static gboolean follows_its_like(const Outline *outline, const Thing *item, const Thing *text,
                                 const char *words)
{
    g_autofree char *shape = shape_of(words);
    const Line *line = outline_line_at(outline, item->from);
    for (int seen = 0; line->last < text->from && seen < MOST_LINES_COMPARED; line++, seen++) {
        g_autofree char *earlier = line_text(outline, line), *other = shape_of(earlier);
        if (g_str_equal(shape, other) && !g_str_equal(earlier, words) &&
            outline_around(outline, line->first, KIND_BUTTON | KIND_BADGE) == NULL)
            return TRUE;
    }
    return FALSE;
}

/* "Copy of Budget" and "Manager: Bo", but not "Posted by Bo" or "Tea · Oak". */
static gboolean follows_other_words(const Outline *outline, const Thing *text, const char *words)
{
    g_autofree char *line = line_text(outline, outline_line_at(outline, text->from));
    g_autofree char *had = text_fold(line, -1), *wanted = text_fold(words, -1);
    const char *at = text_find_words(had, wanted);
    g_autofree char *before = g_strndup(had, at != NULL ? at - had : 0);
    g_auto(GStrv) segments = g_regex_split_simple("[-–—·•|»›×,;]\\s|\\d|[(\"“#]", before, 0, 0);
    g_autofree char *lead =
        text_key(*segments != NULL ? segments[g_strv_length(segments) - 1] : "", -1);
    /* Two names may share a line, each in an element of its own. */
    g_autofree char *written =
        view_text_between(outline->view, outline_line_at(outline, text->from)->first, text->from);
    gboolean follows_name =
        text->is_fragment && g_regex_match_simple("\\p{Lu}\\pL+ \\p{Lu}\\pL+$", written, 0, 0);
    return text_has_words(lead) && !follows_name && !lexicon_has("bylines", lead) &&
           !lexicon_has("sorts", lead);
}

gboolean item_only_mentions(const Outline *outline, const Thing *text, const char *words)
{
    const Thing *item = outline_item_around(outline, text->node);
    if (item == NULL)
        return FALSE;
    g_autofree char *column = column_over(outline, text);
    if (g_str_equal(column, "from") && g_ascii_isupper(*words))
        return TRUE;
    if (follows_other_words(outline, text, words))
        return TRUE;
    if (text_is_key_of_item(outline, text) || lexicon_has("naming-columns", column) ||
        lexicon_has("describing-columns", column) ||
        outline_around(outline, text->node, KIND_HEADING | KIND_BADGE) != NULL)
        return FALSE;
    return lexicon_has("other-parties", column) ||
           g_regex_match_simple(" (by|on|to|of|with)$", column, 0, 0) ||
           follows_its_like(outline, item, text, words);
}
