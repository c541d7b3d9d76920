#include "agent/resolve/english/dates.h"

#include <string.h>

static const char *const months[] = {"january",   "february", "march",    "april",
                                     "may",       "june",     "july",     "august",
                                     "september", "october",  "november", "december"};

static int month_named(const char *word)
{
    for (int i = 0; i < 12 && strlen(word) >= 3; i++)
        if (g_str_has_prefix(months[i], word))
            return i + 1;
    return 0;
}

char *date_to_iso(const char *text)
{
    g_autofree char *lower = g_ascii_strdown(text, -1);
    g_auto(GStrv) words = g_strsplit_set(lower, " ,./-", -1);
    int numbers[3] = {0}, count = 0, month = 0;
    for (char **word = words; *word != NULL; word++) {
        if (**word == '\0' || g_str_equal(*word, "of") || g_str_equal(*word, "the"))
            continue;
        if (count < 3 && g_regex_match_simple("^\\d{1,4}(st|nd|rd|th)?$", *word, 0, 0))
            numbers[count++] = (int)g_ascii_strtoll(*word, NULL, 10);
        else if (month != 0 || (month = month_named(*word)) == 0)
            return NULL;
    }
    if (count != (month != 0 ? 2 : 3))
        return NULL;
    gboolean year_first = numbers[0] > 31;
    int year = numbers[year_first ? 0 : count - 1];
    int day = numbers[year_first ? count - 1 : 0];
    if (month == 0 && (year_first || day > 12 || strchr(lower, '.') != NULL)) {
        month = numbers[1];
    } else if (month == 0) {
        month = numbers[0];
        day = numbers[1];
    }
    if (year < 1000 || day > 31 || month > 12 || !g_date_valid_dmy(day, month, year))
        return NULL;
    return g_strdup_printf("%04d-%02d-%02d", year, month, day);
}

char *time_to_iso(const char *text)
{
    g_auto(GStrv) parts = g_regex_split_simple(
        "^(\\d\\d?)(?::([0-5]\\d))? ?(?:([ap])\\.?m\\.?)?()$", text, G_REGEX_CASELESS, 0);
    if (g_strv_length(parts) < 4)
        return NULL;
    int hour = (int)g_ascii_strtoll(parts[1], NULL, 10);
    if (hour > (*parts[3] != '\0' ? 12 : 23))
        return NULL;
    if (*parts[3] != '\0')
        hour = hour % 12 + (g_ascii_tolower(*parts[3]) == 'p' ? 12 : 0);
    return g_strdup_printf("%02d:%s", hour, *parts[2] != '\0' ? parts[2] : "00");
}
