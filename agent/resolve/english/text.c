#include "agent/resolve/english/text.h"

#include <string.h>

#define LONGEST_QUOTE 120

static gunichar plain_form(gunichar character)
{
    if (character == 0x2018 || character == 0x2019)
        return '\'';
    if (character == 0x201C || character == 0x201D)
        return '"';
    if (character == 0x2212 || character == 0x2010 || character == 0x2011)
        return '-';
    return g_unichar_isspace(character) ? ' ' : character;
}

char *text_tidy(const char *text, gssize length)
{
    g_autofree char *copy = g_utf8_make_valid(text, length);
    g_autofree char *normal = g_str_is_ascii(copy) ? g_steal_pointer(&copy)
                                                   : g_utf8_normalize(copy, -1, G_NORMALIZE_NFKC);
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
    if (g_unichar_isalnum(character) || g_unichar_ismark(character) ||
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

const char *text_find_words(const char *haystack, const char *needle)
{
    gsize length = strlen(needle);
    for (const char *at = haystack; length > 0 && (at = strstr(at, needle)) != NULL; at++)
        if (starts_cleanly(haystack, at) && ends_cleanly(haystack, at + length))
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

static const char *irregular_verb_of(const char *word)
{
    static const char *const irregular[][2] = {
        {"went", "go"},  {"chose", "choose"}, {"saw", "see"},   {"has", "have"},
        {"had", "have"}, {"wrote", "write"},  {"made", "make"}, {"said", "say"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(irregular); i++)
        if (*word == *irregular[i][0] && g_str_equal(word, irregular[i][0]))
            return irregular[i][1];
    return NULL;
}

char word_verb_initial(const char *word)
{
    const char *irregular = irregular_verb_of(word);
    return *(irregular ? irregular : word);
}

gboolean word_is_form_of(const char *word, const char *verb, gsize length)
{
    static const char *const endings[] = {"", "s", "es", "ed", "ing", NULL};
    const char *irregular = irregular_verb_of(word);
    if (irregular)
        return strlen(irregular) == length && strncmp(irregular, verb, length) == 0;
    if (length == 0 || strncmp(word, verb, length - 1) != 0)
        return FALSE;
    const char *rest = word + length - 1;
    char last = verb[length - 1];
    if (last == 'y' && (g_str_equal(rest, "ies") || g_str_equal(rest, "ied")))
        return TRUE;
    if (last == 'e' && (g_str_equal(rest, "ed") || g_str_equal(rest, "ing")))
        return TRUE;
    return *rest == last &&
           (g_strv_contains(endings, rest + 1) ||
            (rest[1] == last && (g_str_equal(rest + 2, "ed") || g_str_equal(rest + 2, "ing"))));
}

gboolean text_read_amount(const char *text, double *amount, char **unit)
{
    g_autofree char *folded = text_fold(text, -1);
    char *start = strpbrk(folded, "0123456789");
    /* 007 is a code, and sixteen digits are more than a double holds. */
    if (start == NULL || (start[0] == '0' && g_ascii_isdigit(start[1])))
        return FALSE;
    g_autoptr(GString) digits = g_string_new(NULL);
    char *end = start;
    for (gboolean point = FALSE;; end++) {
        if (*end == ',' && !point && strspn(end + 1, "0123456789") == 3)
            continue;
        if (!g_ascii_isdigit(*end) && (*end != '.' || point || !g_ascii_isdigit(end[1])))
            break;
        point |= *end == '.';
        g_string_append_c(digits, *end);
    }
    if (strpbrk(end, "0123456789") != NULL || digits->len > 15 ||
        (start > folded && start[-1] == '.'))
        return FALSE;
    *start = '\0';
    char *minus = strrchr(folded, '-');
    gboolean negative = minus != NULL && (minus == folded || minus[-1] == ' ' || minus[1] == '\0');
    if (negative)
        *minus = ' ';
    *amount = g_ascii_strtod(digits->str, NULL) * (negative ? -1 : 1);
    if (unit != NULL) {
        g_autofree char *rest = g_strconcat(folded, " ", end, NULL);
        *unit = text_key(rest, -1);
    }
    return TRUE;
}

gboolean text_is_value(const char *found, const char *expected)
{
    double found_amount = 0, expected_amount = 0;
    g_autofree char *found_unit = NULL, *expected_unit = NULL;
    if (text_read_amount(found, &found_amount, &found_unit) &&
        text_read_amount(expected, &expected_amount, &expected_unit))
        return found_amount == expected_amount &&
               (g_str_equal(found_unit, expected_unit) ||
                (*expected_unit == '\0' && strchr(found_unit, ' ') == NULL));
    g_autofree char *found_key = text_key(found, -1);
    g_autofree char *expected_key = text_key(expected, -1);
    return g_str_equal(found_key, expected_key);
}

gboolean text_has_part(const char *text, const char *part)
{
    g_auto(GStrv) parts =
        g_regex_split_simple("\\s[-–—·•|×x]\\s|[:,;]\\s|[()\\[\\]\"“”]", text, 0, 0);
    for (char **each = parts; *each != NULL; each++)
        if (**each != '\0' && text_is_value(*each, part))
            return TRUE;
    return FALSE;
}
