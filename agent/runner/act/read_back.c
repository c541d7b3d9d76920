#include "agent/runner/act/read_back.h"

#include <string.h>

/* An editor draws at least this much of a text before it leaves any out. */
#define FEWEST_DRAWN_CHARACTERS 100

static gboolean matches(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, G_REGEX_DOLLAR_ENDONLY, 0);
}

/* Takes @text. */
static char *replace(char *text, const char *pattern, const char *replacement)
{
    g_autofree char *owned = text;
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    return g_regex_replace_literal(regex, owned, -1, 0, replacement, 0, NULL);
}

static char *fold(const char *text, ReadBack how)
{
    g_autofree char *normal = g_utf8_normalize(text, -1, G_NORMALIZE_ALL_COMPOSE);
    char *folded = replace(g_utf8_casefold(normal, -1), "\\p{Cf}", "");
    folded = replace(replace(folded, "[‘’]", "'"), "[“”]", "\"");
    if (how & READ_FORMATTED)
        folded = replace(folded, "(?m)^\\s*(#+|>|[-+]|\\d+[.)]|\\[[ x]?\\]) |[*_~`]|^---$", "");
    return g_strstrip(replace(folded, "[ \\t]+", " "));
}

/* Works from the end, past any punctuation that the field added. */
static gboolean ends_with_formatted(const char *found, const char *typed, gboolean whole)
{
    const char *wanted = typed + strlen(typed);
    for (const char *at = found + strlen(found); at > found && (whole || wanted > typed);) {
        at = g_utf8_prev_char(at);
        gunichar held = g_unichar_isspace(g_utf8_get_char(at)) ? ' ' : g_utf8_get_char(at);
        if (wanted > typed && g_utf8_get_char(g_utf8_prev_char(wanted)) == held)
            wanted = g_utf8_prev_char(wanted);
        else if (g_unichar_isalnum(held))
            return FALSE;
    }
    return wanted == typed;
}

static gboolean read_amount(const char *text, double *amount)
{
    if (!matches("^-?\\p{Sc}?-?[0-9]+(,[0-9]{3})*(\\.[0-9]*)?[\\p{Sc}%]?$", text))
        return FALSE;
    g_autofree char *digits = replace(g_strdup(text), "[^-.0-9]", "");
    *amount = g_ascii_strtod(digits, NULL);
    return strlen(digits) <= 15;
}

/* A date or a time, whose parts a field may pad with zeros. */
static gboolean same_parts(const char *typed, const char *found)
{
    g_autofree char *wanted = replace(g_strdup(typed), "\\b0+(?=\\d)", "");
    g_autofree char *held = replace(g_strdup(found), "\\b0+(?=\\d)", "");
    return matches("^\\d+([-/.]\\d+[-/.]\\d+|[/:]\\d+)", typed) && g_str_equal(wanted, held);
}

/* A country code's plus, and the zeros that a postal code starts with, are no formatting. */
static gboolean lost_its_start(const char *typed, const char *found)
{
    return (matches("^\\+(\\d\\D*){7}", typed) && strchr(found, '+') == NULL) ||
           (matches("^0\\d{2,}$", typed) && matches("^[1-9]\\d*$", found));
}

/* A phone or card number, an amount, a date or a code. */
static gboolean code_agrees(const char *typed, const char *found, gboolean whole)
{
    static const char grouping[] = "[\\s()/+]|(?<=.)-";
    g_autofree char *wanted = replace(g_strdup(typed), grouping, "");
    g_autofree char *held = replace(g_strdup(found), grouping, "");
    g_autofree char *national =
        replace(replace(g_strdup(found), "^\\+\\d{1,3}\\b", ""), grouping, "");
    if (whole && (same_parts(typed, found) || (*typed != '+' && g_str_equal(wanted, national))))
        return TRUE;
    double wanted_amount = 0, held_amount = 0;
    if (whole && read_amount(wanted, &wanted_amount) && read_amount(held, &held_amount))
        return wanted_amount == held_amount;
    return ends_with_formatted(held, wanted, whole);
}

gboolean read_back_agrees(const char *typed, const char *found, ReadBack how)
{
    g_autofree char *wanted = fold(typed, how), *held = fold(found, how);
    gboolean whole = !(how & READ_APPENDED);
    if (matches("\\d", typed) && !matches("[\\p{Ll}@\\n]", typed) &&
        !(whole && lost_its_start(wanted, held)) && code_agrees(wanted, held, whole))
        return TRUE;
    /* A one-line field drops line breaks, and an editor may indent. */
    g_autofree char *joined = replace(g_strdup(wanted), "\\s*[\\r\\n]\\s*", "");
    if (!matches("^[-+]?[\\d.,]+$", joined) && ends_with_formatted(held, joined, whole))
        return TRUE;
    g_autofree char *drawn = replace(g_strdup(held), "\\s", "");
    g_autofree char *all = replace(g_strdup(wanted), "\\s", "");
    return (how & READ_DRAWN) && strlen(drawn) >= FEWEST_DRAWN_CHARACTERS &&
           g_str_has_suffix(all, drawn);
}
