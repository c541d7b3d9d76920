#include "agent/resolve/text/text.h"

#include <string.h>

#define LONGEST_QUOTE 120

static gunichar plain_form(gunichar character)
{
    if (character == 0x2018 || character == 0x2019)
        return '\'';
    if (character == 0x201C || character == 0x201D)
        return '"';
    if (character == 0x2212 || character == 0x2010 || character == 0x2011 || character == 0x2013)
        return '-';
    return g_unichar_isspace(character) ? ' ' : character;
}

/* Nearly all of a page is like this, and needs no tables. Returns: NULL for any other text. */
static char *tidy_ascii(const char *text, gsize length)
{
    g_autofree char *tidy = g_malloc(length + 1);
    gsize kept = 0;
    for (gsize i = 0; i < length; i++) {
        if ((guchar)text[i] >= 0x80 || text[i] == '\0')
            return NULL;
        if (!g_ascii_isspace(text[i]))
            tidy[kept++] = text[i];
        else if (kept > 0 && tidy[kept - 1] != ' ')
            tidy[kept++] = ' ';
    }
    tidy[kept] = '\0';
    return g_strchomp(g_steal_pointer(&tidy));
}

char *text_tidy(const char *text, gssize length)
{
    char *plain = tidy_ascii(text, length < 0 ? strlen(text) : (gsize)length);
    if (plain != NULL)
        return plain;
    g_autofree char *copy = g_utf8_make_valid(text, length);
    g_autofree char *normal = g_utf8_normalize(copy, -1, G_NORMALIZE_NFKC);
    GString *tidy = g_string_sized_new(strlen(normal));
    for (const char *at = normal; *at != '\0'; at = g_utf8_next_char(at)) {
        gunichar character = plain_form(g_utf8_get_char(at));
        gboolean repeated = character == ' ' && (tidy->len == 0 || tidy->str[tidy->len - 1] == ' ');
        /* Format characters are invisible, and private ones are icon fonts. */
        GUnicodeType type = g_unichar_type(character);
        if (!repeated && type != G_UNICODE_FORMAT && type != G_UNICODE_PRIVATE_USE)
            g_string_append_unichar(tidy, character);
    }
    return g_strchomp(g_string_free(tidy, FALSE));
}

char *text_fold(const char *text, gssize length)
{
    g_autofree char *tidy = text_tidy(text, length);
    return g_str_is_ascii(tidy) ? g_ascii_strdown(tidy, -1) : g_utf8_casefold(tidy, -1);
}

static gboolean is_part_of_number(const char *start, const char *at)
{
    if (*at == '-')
        return (g_ascii_isdigit(at[1]) || at[1] == '$') && (at == start || at[-1] == ' ');
    return strchr(".,:", *at) != NULL && at > start && g_ascii_isdigit(at[-1]) &&
           g_ascii_isdigit(at[1]);
}

static gboolean belongs_in_key(const char *start, const char *at)
{
    gunichar character = g_utf8_get_char(at);
    if (g_ascii_isalnum(*at) || g_unichar_isalnum(character) || g_unichar_ismark(character) ||
        g_unichar_type(character) == G_UNICODE_CURRENCY_SYMBOL || character == '%')
        return TRUE;
    /* C++ and C#, but not "+ New" or "#4". */
    if (character == '+' || character == '#')
        return at > start && (g_ascii_isalpha(at[-1]) || at[-1] == '+');
    return is_part_of_number(start, at);
}

char *text_key(const char *text, gssize length)
{
    g_autofree char *folded = text_fold(text, length);
    g_autoptr(GString) key = g_string_sized_new(strlen(folded));
    for (const char *at = folded; *at != '\0'; at = g_utf8_next_char(at)) {
        if (belongs_in_key(folded, at))
            g_string_append_len(key, at, g_utf8_next_char(at) - at);
        else if (*at == '&')
            g_string_append(key, key->len > 0 && key->str[key->len - 1] != ' ' ? " and " : "and ");
        else if (*at != '\'' && key->len > 0 && key->str[key->len - 1] != ' ')
            g_string_append_c(key, ' ');
    }
    return key->len > 0 ? g_strchomp(g_string_free(g_steal_pointer(&key), FALSE))
                        : g_steal_pointer(&folded);
}

char *text_identifier_key(const char *identifier)
{
    g_autoptr(GString) spaced = g_string_new(NULL);
    for (const char *at = identifier; *at != '\0'; at++) {
        if (at > identifier && g_ascii_isupper(*at) && g_ascii_islower(at[-1]))
            g_string_append_c(spaced, ' ');
        g_string_append_c(spaced, *at);
    }
    return text_key(spaced->str, -1);
}

char *text_quote(const char *text)
{
    g_autofree char *tidy = text_tidy(text, (gssize)strnlen(text, LONGEST_QUOTE * 8));
    if (g_utf8_strlen(tidy, -1) <= LONGEST_QUOTE)
        return g_strdup_printf("\"%s\"", tidy);
    *g_utf8_offset_to_pointer(tidy, LONGEST_QUOTE) = '\0';
    return g_strdup_printf("\"%s…\"", tidy);
}

/* Scripts written without spaces have no edges to their words. */
static gboolean joins_words(const char *at)
{
    gunichar character = g_utf8_get_char(at);
    GUnicodeBreakType type = g_unichar_break_type(character);
    return (g_unichar_isalnum(character) || g_unichar_ismark(character)) &&
           !g_unichar_iswide(character) && type != G_UNICODE_BREAK_COMPLEX_CONTEXT;
}

static gboolean is_currency(const char *at)
{
    return g_unichar_type(g_utf8_get_char(at)) == G_UNICODE_CURRENCY_SYMBOL;
}

static gboolean starts_cleanly(const char *haystack, const char *at)
{
    if (at == haystack)
        return TRUE;
    const char *before = g_utf8_prev_char(at);
    if (joins_words(before) && joins_words(at))
        return FALSE;
    if (g_ascii_isdigit(*at) && is_currency(before) && before > haystack)
        before = g_utf8_prev_char(before);
    return !(g_ascii_isdigit(*at) || is_currency(at)) ||
           !(is_part_of_number(haystack, before) ||
             (*before == '-' && (before == haystack || !g_ascii_isalnum(before[-1]))));
}

static gboolean ends_cleanly(const char *haystack, const char *end)
{
    return *end == '\0' || !((joins_words(g_utf8_prev_char(end)) && joins_words(end)) ||
                             (*end != '-' && is_part_of_number(haystack, end)));
}

gboolean text_is_identifier(const char *text)
{
    const char *dot = strrchr(text, '.');
    return strchr(text, ' ') == NULL && dot != NULL && dot > text && g_ascii_isalpha(dot[1]);
}

static gboolean runs_on(const char *haystack, const char *at, const char *end)
{
    return (at > haystack + 1 && strchr(".-_+", at[-1]) != NULL && g_ascii_isalnum(at[-2])) ||
           (*end != '\0' && strchr(".-_", *end) != NULL && g_ascii_isalnum(end[1]));
}

const char *text_find_words(const char *haystack, const char *needle)
{
    return text_find_words_from(haystack, haystack, needle);
}

const char *text_find_words_from(const char *haystack, const char *from, const char *needle)
{
    gsize length = strlen(needle);
    for (const char *at = from; length > 0 && (at = strstr(at, needle)) != NULL; at++)
        if (starts_cleanly(haystack, at) && ends_cleanly(haystack, at + length) &&
            !(runs_on(haystack, at, at + length) && text_is_identifier(needle)))
            return at;
    return NULL;
}

static gboolean is_plural_of(const char *plural, gsize plural_length, const char *word,
                             gsize length)
{
    if (length < 2 || plural_length <= length || plural[plural_length - 1] != 's' ||
        strncmp(plural, word, length - 1) != 0)
        return FALSE;
    if (plural_length == length + 2 && word[length - 1] == 'y')
        return strncmp(plural + length - 1, "ie", 2) == 0;
    return plural[length - 1] == word[length - 1] &&
           (plural_length == length + 1 || (plural_length == length + 2 && plural[length] == 'e'));
}

static gboolean same_noun(const char *a, gsize a_length, const char *b, gsize b_length)
{
    return (a_length == b_length && strncmp(a, b, a_length) == 0) ||
           is_plural_of(a, a_length, b, b_length) || is_plural_of(b, b_length, a, a_length);
}

gboolean word_same_noun(const char *a, const char *b)
{
    return same_noun(a, strlen(a), b, strlen(b));
}

char *word_singular(const char *word)
{
    static const char *const endings[][2] = {
        {"ss", "ss"}, {"us", "us"},   {"is", "is"},   {"ies", "y"},     {"sses", "ss"},
        {"xes", "x"}, {"ches", "ch"}, {"shes", "sh"}, {"tuses", "tus"}, {"s", ""}};
    gsize length = strlen(word);
    for (gsize i = 0; length > 3 && word[length - 1] == 's' && i < G_N_ELEMENTS(endings); i++)
        if (g_str_has_suffix(word, endings[i][0]))
            return g_strdup_printf("%.*s%s", (int)(length - strlen(endings[i][0])), word,
                                   endings[i][1]);
    return g_strdup(word);
}

gboolean key_has_noun(const char *key, const char *word)
{
    for (gsize length, word_length = strlen(word); *key != '\0';
         key += length + (key[length] != 0)) {
        length = strcspn(key, " ");
        if (same_noun(key, length, word, word_length))
            return TRUE;
    }
    return FALSE;
}

gboolean key_is(const char *key, const char *choices)
{
    for (const char *choice = choices; *key != '\0' && *choice != '\0';) {
        const char *at = key;
        while (*at != '\0' && *choice != '|' && (*at == *choice || (*at == ' ' && *choice == '_')))
            at++, choice++;
        if (*at == '\0' && (*choice == '|' || *choice == '\0'))
            return TRUE;
        choice += strcspn(choice, "|");
        choice += *choice == '|';
    }
    return FALSE;
}

gboolean text_has_words(const char *text)
{
    for (; *text != '\0'; text = g_utf8_next_char(text))
        if (g_unichar_isalnum(g_utf8_get_char(text)))
            return TRUE;
    return FALSE;
}

gboolean text_same_but_for_spaces(const char *a, const char *b)
{
    for (char last = 0;; last = *a++, b++) {
        /* "1 2" is not 12. */
        gboolean in_number = g_ascii_isdigit(last) && g_ascii_isdigit(*a == ' ' ? a[1] : *a);
        if (!in_number || *a == *b) {
            a += *a == ' ';
            b += *b == ' ';
        }
        if (*a != *b || *a == '\0')
            return *a == *b;
    }
}
