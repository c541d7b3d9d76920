#include "agent/resolve/text/relative_dates.h"

#include <string.h>

#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"

#define LONGEST_DATE 60
#define COUNT "(?<count>\\d{1,4}|[a-z]+) "
#define UNIT "(?<unit>day|week|month|year)"

static GDateTime *add_units(GDateTime *from, int count, const char *unit)
{
    return *unit == 'y'   ? g_date_time_add_years(from, count)
           : *unit == 'm' ? g_date_time_add_months(from, count)
                          : g_date_time_add_days(from, *unit == 'w' ? 7 * count : count);
}

static char *group(const GMatchInfo *match, const char *name)
{
    char *text = g_match_info_fetch_named(match, name);
    return text != NULL ? text : g_strdup("");
}

static GDateTime *shift(GDateTime *today, const GMatchInfo *match)
{
    g_autofree char *named = group(match, "named"), *count = group(match, "count"),
                    *unit = group(match, "unit"), *way = group(match, "way");
    int sign = key_is(way, "ago|last") ? -1 : 1;
    const char *offset = lexicon_value("near-days", named);
    const char *weekday = lexicon_value("days-of-the-week", named);
    if (offset != NULL && *way == '\0')
        return g_date_time_add_days(today, (int)g_ascii_strtoll(offset, NULL, 10));
    if (weekday != NULL && *way != '\0') {
        int ahead = sign * (*weekday - '0' - g_date_time_get_day_of_week(today));
        return g_date_time_add_days(today, sign * ((ahead + 6) % 7 + 1));
    }
    const char *number = *count == '\0' || key_is(count, "a|an") ? "1"
                         : g_ascii_isdigit(*count)               ? count
                                                                 : lexicon_value("numbers", count);
    return *unit != '\0' && number != NULL
               ? add_units(today, sign * (int)g_ascii_strtoll(number, NULL, 10), unit)
               : NULL;
}

char *date_from_relative(const char *text, const char *today)
{
    static GRegex *regex;
    if (g_once_init_enter(&regex))
        g_once_init_leave(&regex,
                          g_regex_new("^(in " COUNT UNIT "s?|" COUNT UNIT
                                      "s? (?<way>ago|from now|from today)|(?<way>next|last) " UNIT
                                      "|(?<way>next|last) (?<named>\\w+)|(?<named>[a-z ]+?))"
                                      "( at)?(?<time> \\d\\d?(:\\d\\d ?([ap]m)?| ?[ap]m))?$",
                                      G_REGEX_DUPNAMES, 0, NULL));
    if (*today == '\0' || strlen(text) > LONGEST_DATE)
        return NULL;
    g_autofree char *folded = text_fold(text, -1), *noon = g_strconcat(today, "T12:00:00Z", NULL);
    g_autoptr(GDateTime) from = g_date_time_new_from_iso8601(noon, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autoptr(GDateTime) day =
        from != NULL && g_regex_match(regex, folded, 0, &match) ? shift(from, match) : NULL;
    if (day == NULL)
        return NULL;
    g_autofree char *date = g_date_time_format(day, "%F"), *time = group(match, "time");
    return g_strconcat(date, time, NULL);
}
