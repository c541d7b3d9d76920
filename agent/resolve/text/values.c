#include "agent/resolve/text/values.h"

#include <string.h>

#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"

/* How many words before a text a "not" or an "if" surely governs it. */
#define CLOSE_WORDS 3

Truth truth_of(gboolean holds)
{
    return holds ? TRUTH_TRUE : TRUTH_FALSE;
}

Truth truth_not(Truth truth)
{
    return truth == TRUTH_UNKNOWN ? truth : truth_of(truth == TRUTH_FALSE);
}

Truth truth_or(Truth a, Truth b)
{
    return a == TRUTH_TRUE || b == TRUTH_TRUE ? TRUTH_TRUE : MIN(a, b);
}

Truth truth_and(Truth a, Truth b)
{
    return truth_not(truth_or(truth_not(a), truth_not(b)));
}

gboolean text_read_amount(const char *text, double *amount, char **unit)
{
    /* An arrow down may be a minus, or only a trend. */
    if (strpbrk(text, "0123456789") == NULL || strstr(text, "▼") != NULL ||
        strstr(text, "↓") != NULL)
        return FALSE;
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
    /* In "1.200 €" the point may part thousands. */
    const char *point = strchr(digits->str, '.');
    if (point != NULL && strlen(point) == 4 && *digits->str != '0' && strstr(end, "€") != NULL)
        return FALSE;
    /* Accounts put a loss in brackets. A count in brackets has neither currency nor pence. */
    gboolean is_loss = *folded == '(' && g_str_has_suffix(end, ")") &&
                       (start > folded + 1 || strpbrk(start, ".,") != NULL);
    *start = '\0';
    char *minus = strrchr(folded, '-');
    gboolean negative = minus != NULL &&
                        (minus == folded ||
                         (minus[1] != ' ' &&
                          (minus[-1] == ' ' || (minus[1] == '\0' && !g_ascii_isalnum(minus[-1])))));
    if (negative)
        *minus = ' ';
    *amount = g_ascii_strtod(digits->str, NULL) * (negative || is_loss ? -1 : 1);
    if (unit != NULL) {
        g_autofree char *rest = g_strdelimit(g_strconcat(folded, " ", end, NULL), "()#", ' ');
        *unit = text_key(rest, -1);
    }
    return TRUE;
}

gboolean text_is_amount(const char *text)
{
    g_autofree char *unit = NULL;
    return text_read_amount(text, &(double){0}, &unit) && strchr(unit, ' ') == NULL &&
           !g_unichar_isalpha(g_utf8_get_char(text));
}

/* Whether an amount in @unit can be meant by its bare number. */
static Truth is_plain_unit(const char *text, const char *unit)
{
    if (lexicon_has_any("multipliers", unit) || strpbrk(text, "<>") != NULL ||
        g_str_has_suffix(text, "+"))
        return TRUTH_FALSE;
    /* "Max 500" and "75 owed" say more than their figures, and "5 items" does not. */
    gboolean is_plain =
        *unit == '\0' || lexicon_has("units", unit) || lexicon_has("measures", unit) ||
        (strchr(unit, ' ') == NULL && !g_unichar_isalpha(g_utf8_get_char(text)) &&
         (g_str_has_suffix(unit, "s") || lexicon_has("sorts", unit) || lexicon_has("kinds", unit)));
    return is_plain && strchr(text, '~') == NULL ? TRUTH_TRUE : TRUTH_UNKNOWN;
}

static gboolean have_same_unit(const char *a, const char *b)
{
    const char *first = lexicon_value("units", a), *second = lexicon_value("units", b);
    return word_same_noun(a, b) || (first != NULL && g_strcmp0(first, second) == 0);
}

static gboolean compare_amounts(const char *found, const char *expected, Truth *truth)
{
    double had = 0, wanted = 0;
    g_autofree char *had_unit = NULL, *wanted_unit = NULL;
    if (!text_is_amount(expected) || !text_read_amount(found, &had, &had_unit) ||
        !text_read_amount(expected, &wanted, &wanted_unit))
        return FALSE;
    gboolean both_have_units = *had_unit != '\0' && *wanted_unit != '\0';
    if (have_same_unit(had_unit, wanted_unit))
        *truth = truth_and(truth_of(had == wanted),
                           *had_unit == '\0' ? is_plain_unit(found, "") : TRUTH_TRUE);
    else if (had != wanted)
        *truth = both_have_units || lexicon_has_any("multipliers", had_unit) ? TRUTH_UNKNOWN
                                                                             : TRUTH_FALSE;
    else if (*wanted_unit == '\0')
        *truth = is_plain_unit(found, had_unit);
    else
        *truth = lexicon_has("units", had_unit) && lexicon_has("units", wanted_unit)
                     ? TRUTH_FALSE
                     : TRUTH_UNKNOWN;
    return TRUE;
}

/* A Moment has neither a weekday nor seconds. */
static gboolean differ_in(const char *pattern, const char *a, const char *b)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    g_autoptr(GMatchInfo) first = NULL, second = NULL;
    if (!g_regex_match(regex, a, 0, &first) || !g_regex_match(regex, b, 0, &second))
        return FALSE;
    g_autofree char *one = g_match_info_fetch(first, 1), *other = g_match_info_fetch(second, 1);
    return !g_str_equal(one, other);
}

static gboolean compare_moments(const char *found, const char *expected, DateOrder order,
                                Truth *truth)
{
    Moment had, wanted;
    MomentReading wanted_reading = moment_read(expected, order, &wanted);
    MomentReading had_reading =
        wanted_reading != MOMENT_NONE ? moment_read(found, order, &had) : MOMENT_NONE;
    if (had_reading == MOMENT_NONE)
        return FALSE;
    if ((wanted.year != 0 && had.year == 0) || (wanted.hour >= 0 && had.hour < 0)) {
        wanted.year = had.year != 0 ? wanted.year : 0;
        wanted.hour = had.hour >= 0 ? wanted.hour : -1;
        *truth = moment_fits(had, wanted) ? TRUTH_UNKNOWN : TRUTH_FALSE;
        return TRUE;
    }
    if (differ_in("\\b(mon|tue|wed|thu|fri|sat|sun)", found, expected) ||
        differ_in("\\d:\\d\\d(:\\d\\d)", found, expected)) {
        *truth = TRUTH_FALSE;
        return TRUE;
    }
    Moment swapped = {had.year, had.day, had.month, had.hour, had.minute};
    gboolean fits = moment_fits(had, wanted);
    *truth = had_reading != wanted_reading && (fits || moment_fits(swapped, wanted))
                 ? TRUTH_UNKNOWN
                 : truth_of(fits);
    return TRUE;
}

/* Drops what a sentence, and not the value, ends with. Returns: (transfer full) */
static char *bare_value(const char *text)
{
    char *folded = text_fold(text, -1);
    for (gsize length = strlen(folded); length > 1 && strchr(".,:;! ", folded[length - 1]);)
        folded[--length] = '\0';
    return folded;
}

static gboolean differ_in_sign(const char *a, const char *b)
{
    char first = *a != '\0' ? a[strlen(a) - 1] : 0, second = *b != '\0' ? b[strlen(b) - 1] : 0;
    return first != second && (first == '+' || first == '-' || second == '+' || second == '-');
}

/* In a value of one word, such as an address, every mark counts. */
static gboolean have_same_symbols(const char *a, const char *b)
{
    const char *marks = strchr(b, ' ') == NULL && strpbrk(b, "._-") != NULL && g_ascii_isalpha(*b)
                            ? "@+|/\\=<>*._-"
                            : "@+|/\\=<>*";
    for (;; a++, b++) {
        a += strcspn(a, marks);
        b += strcspn(b, marks);
        if (*a != *b || *a == '\0')
            return *a == *b;
    }
}

Truth value_is(const char *found, const char *expected, DateOrder order)
{
    g_autofree char *had = bare_value(found), *wanted = bare_value(expected);
    Truth truth = TRUTH_FALSE;
    if (text_same_but_for_spaces(had, wanted))
        return TRUTH_TRUE;
    if (*wanted == '\0' || differ_in_sign(had, wanted))
        return TRUTH_FALSE;
    if (compare_moments(had, wanted, order, &truth) || compare_amounts(had, wanted, &truth))
        return truth;
    g_autofree char *had_key = text_key(had, -1), *wanted_key = text_key(wanted, -1);
    if (text_same_but_for_spaces(had_key, wanted_key))
        return have_same_symbols(had, wanted) ? TRUTH_TRUE : TRUTH_UNKNOWN;
    gboolean is_cut = g_str_has_suffix(found, "…") || g_str_has_suffix(found, "...");
    return text_asserts(had_key, wanted_key) != TRUTH_FALSE ||
                   (is_cut && g_str_has_prefix(wanted_key, had_key))
               ? TRUTH_UNKNOWN
               : TRUTH_FALSE;
}

gboolean text_is_value(const char *found, const char *expected)
{
    return value_is(found, expected, DATE_ORDER_UNKNOWN) == TRUTH_TRUE;
}

/* Looks back over the clause that @at is in. */
static Truth is_asserted_at(const char *text, const char *at, gboolean is_short)
{
    if (at - text >= 4 && g_str_has_prefix(at - 4, "non-"))
        return TRUTH_FALSE;
    char word[16], two[24];
    const char *next_word = at, *next_end = at + strcspn(at, " ");
    for (int distance = 1; at > text && distance < 16; distance++) {
        while (at > text && at[-1] == ' ')
            at--;
        if (at == text || strchr(".,;:!?|(\"\n-", at[-1]) != NULL)
            break;
        const char *end = at;
        while (at > text && at[-1] != ' ' && at[-1] != '\n')
            at--;
        g_strlcpy(word, at, MIN((gsize)(end - at) + 1, sizeof word));
        g_strlcpy(two, at, MIN((gsize)(next_end - at) + 1, sizeof two));
        next_end = end;
        gboolean denies =
            (distance == 1 && g_str_equal(word, "0") && g_ascii_isalpha(*next_word)) ||
            lexicon_has("denials", word) || g_str_has_suffix(word, "n't");
        if (denies && distance <= CLOSE_WORDS)
            return TRUTH_FALSE;
        if ((denies || lexicon_has("conditions", word) || lexicon_has("conditions", two)) &&
            (is_short || distance <= CLOSE_WORDS))
            return TRUTH_UNKNOWN;
    }
    return TRUTH_TRUE;
}

/* "SSO: not included". */
static gboolean is_withdrawn(const char *after)
{
    after += strspn(after, " :-(");
    after += g_str_has_prefix(after, "is ") ? strlen("is ") : 0;
    return g_regex_match_simple("^(not (included|available|supported)|unavailable|excluded|[✗✘❌✕])",
                                after, 0, 0);
}

Truth text_asserts(const char *text, const char *words)
{
    Truth truth = TRUTH_FALSE;
    const char *space = strchr(words, ' ');
    gboolean is_short = space == NULL || strchr(space + 1, ' ') == NULL;
    for (const char *at = text; truth != TRUTH_TRUE && (at = text_find_words_from(text, at, words));
         at += strlen(words))
        truth = truth_or(truth,
                         truth_and(is_asserted_at(text, at, is_short),
                                   is_withdrawn(at + strlen(words)) ? TRUTH_UNKNOWN : TRUTH_TRUE));
    return truth;
}

/* "3 hours ago" as minutes before now. */
static gboolean read_age(const char *text, double *minutes)
{
    g_autofree char *unit = NULL;
    if (!text_read_amount(text, minutes, &unit) || !g_str_has_suffix(unit, " ago"))
        return FALSE;
    unit[strlen(unit) - strlen(" ago")] = '\0';
    const char *length = lexicon_value("minutes", unit);
    *minutes *= length != NULL ? -g_ascii_strtod(length, NULL) : 0;
    return length != NULL;
}

gboolean value_compare(const char *a, const char *b, DateOrder order, int *sign)
{
    Moment first_moment, second_moment;
    double first = 0, second = 0;
    g_autofree char *first_unit = NULL, *second_unit = NULL;
    if (moment_read(a, order, &first_moment) == MOMENT_READ &&
        moment_read(b, order, &second_moment) == MOMENT_READ &&
        !first_moment.year == !second_moment.year) {
        first = moment_ordinal(first_moment);
        second = moment_ordinal(second_moment);
    } else if (!(read_age(a, &first) && read_age(b, &second)) &&
               (!text_read_amount(a, &first, &first_unit) ||
                !text_read_amount(b, &second, &second_unit) ||
                !(have_same_unit(first_unit, second_unit) ||
                  (*second_unit == '\0' && is_plain_unit(a, first_unit) == TRUTH_TRUE)))) {
        return FALSE;
    }
    *sign = (first > second) - (first < second);
    return TRUE;
}

gboolean text_is_aside(const char *text)
{
    g_autofree char *key = text_key(text, -1);
    if (strpbrk(text, "@+/") != NULL)
        return TRUE;
    g_auto(GStrv) words = g_strsplit(key, " ", -1);
    for (char **word = words; *word != NULL; word++)
        if (g_unichar_isalpha(g_utf8_get_char(*word)) && !lexicon_has("hint-words", *word) &&
            !lexicon_has("units", *word) &&
            (strlen(*word) > 3 || lexicon_has("changers", *word) || lexicon_has("truths", *word)))
            return FALSE;
    return TRUE;
}

gboolean text_has_segment(const char *text, const char *key)
{
    g_auto(GStrv) parts =
        g_regex_split_simple("\\s[-–—·•|»›×x]\\s|[:,;]\\s|[()\\[\\]\"“”]", text, 0, 0);
    for (char **part = parts; *part != NULL; part++) {
        g_autofree char *own = text_key(*part, -1);
        if (g_str_equal(own, key))
            return TRUE;
    }
    return FALSE;
}
