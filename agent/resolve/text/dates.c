#include "agent/resolve/text/dates.h"

#include <string.h>

#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"

#define LONGEST_MOMENT 60

static int number_of(const char *digits)
{
    return (int)g_ascii_strtoll(digits, NULL, 10);
}

/* Blanks the time in @text. Returns: FALSE if it is none that a clock shows. */
static gboolean take_time(char *text, Moment *moment)
{
    static GRegex *clock;
    if (g_once_init_enter(&clock))
        g_once_init_leave(&clock,
                          g_regex_new("(?:(?<=\\d)t|(?<![\\w:/.-]))(\\d\\d?)(?=:| ?[ap]\\.?m\\b)"
                                      "(?::([0-5]\\d))?(?::\\d\\d)? ?(?:([ap])\\.?m\\b\\.?)?",
                                      0, 0, NULL));
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(clock, text, 0, &match))
        return TRUE;
    g_autofree char *hour = g_match_info_fetch(match, 1), *minute = g_match_info_fetch(match, 2),
                    *half = g_match_info_fetch(match, 3);
    gboolean has_half = half != NULL && *half != '\0';
    moment->hour = number_of(hour);
    moment->minute = minute != NULL ? number_of(minute) : 0;
    if (moment->hour > (has_half ? 12 : 23))
        return FALSE;
    if (has_half)
        moment->hour = moment->hour % 12 + (*half == 'p' ? 12 : 0);
    int start = 0, end = 0;
    g_match_info_fetch_pos(match, 0, &start, &end);
    memset(text + start, ' ', end - start);
    return TRUE;
}

static MomentReading place_figures(const int *numbers, gboolean dotted, DateOrder order,
                                   Moment *moment)
{
    gboolean year_first = numbers[0] > 31;
    gboolean day_first =
        numbers[0] > 12 || (numbers[1] <= 12 && (dotted || order == DATE_DAY_FIRST));
    moment->year = numbers[year_first ? 0 : 2];
    moment->month = numbers[year_first || day_first ? 1 : 0];
    moment->day = numbers[year_first ? 2 : day_first ? 0 : 1];
    return !day_first && order == DATE_ORDER_UNKNOWN && moment->day <= 12 &&
                   moment->day != moment->month
               ? MOMENT_AMBIGUOUS
               : MOMENT_READ;
}

MomentReading moment_read(const char *text, DateOrder order, Moment *moment)
{
    *moment = (Moment){.hour = -1};
    if (strlen(text) > LONGEST_MOMENT || strpbrk(text, "0123456789") == NULL)
        return MOMENT_NONE;
    g_autofree char *lower = text_fold(text, -1);
    if (!take_time(lower, moment))
        return MOMENT_NONE;
    g_auto(GStrv) words = g_strsplit_set(lower, " ,./-", -1);
    int numbers[3] = {0}, count = 0;
    for (char **word = words; *word != NULL; word++) {
        gsize digits = strspn(*word, "0123456789");
        const char *month = lexicon_value("months", *word);
        if (digits > 0 && digits <= 4 && count < 3 &&
            ((*word)[digits] == '\0' || key_is(*word + digits, "st|nd|rd|th")))
            numbers[count++] = number_of(*word);
        else if (month != NULL && moment->month == 0)
            moment->month = number_of(month);
        else if (**word != '\0' && !lexicon_has("date-fillers", *word))
            return MOMENT_NONE;
    }
    MomentReading reading = MOMENT_READ;
    if (moment->month == 0 && count == 0)
        return moment->hour >= 0 ? MOMENT_READ : MOMENT_NONE;
    if (moment->month == 0 && count == 3) {
        reading = place_figures(numbers, strchr(lower, '.') != NULL, order, moment);
    } else if (moment->month == 0 && count == 2 && numbers[0] > 999 && strchr(lower, '-') != NULL) {
        moment->year = numbers[0];
        moment->month = numbers[1];
    } else if (moment->month != 0 && count > 0 && count < 3) {
        for (int i = 0; i < count; i++)
            *(numbers[i] > 31 || moment->day != 0 ? &moment->year : &moment->day) = numbers[i];
    } else {
        return MOMENT_NONE;
    }
    gboolean valid = (moment->year == 0 ? count == 1 : moment->year >= 1000) && moment->day <= 31 &&
                     moment->month <= 12 &&
                     g_date_valid_dmy(MAX(moment->day, 1), moment->month,
                                      moment->year != 0 ? moment->year : 2024);
    return valid ? reading : MOMENT_NONE;
}

DateOrder date_order_of_language(const char *tag)
{
    g_autofree char *lower = g_strdelimit(g_ascii_strdown(tag, -1), "_", '-');
    if (lexicon_has("month-first-languages", lower))
        return DATE_MONTH_FIRST;
    if (lexicon_has("day-first-languages", lower))
        return DATE_DAY_FIRST;
    lower[strcspn(lower, "-")] = '\0';
    return lexicon_has("day-first-languages", lower) ? DATE_DAY_FIRST : DATE_ORDER_UNKNOWN;
}

DateOrder date_order_of_sample(const char *sample)
{
    g_autofree char *lower = g_ascii_strdown(sample, -1);
    const char *day = strstr(lower, "dd"), *month = strstr(lower, "mm");
    if (day != NULL && month != NULL && *lower != 'y')
        return day < month ? DATE_DAY_FIRST : DATE_MONTH_FIRST;
    Moment moment;
    if (!g_regex_match_simple("^\\d\\d?[/.-]\\d\\d?[/.-]\\d{4}", lower, 0, 0) ||
        moment_read(lower, DATE_ORDER_UNKNOWN, &moment) != MOMENT_READ ||
        moment.day == moment.month)
        return DATE_ORDER_UNKNOWN;
    return number_of(lower) == moment.day ? DATE_DAY_FIRST : DATE_MONTH_FIRST;
}

char *moment_write_like(Moment moment, const char *sample, DateOrder order)
{
    g_auto(GStrv) parts = g_regex_split_simple(
        "^(yyyy|\\d{4}|dd|mm|\\d\\d?)([/.-])(?:mm|dd|\\d\\d?)\\2(yyyy|\\d{4}|dd|\\d\\d?)$", sample,
        G_REGEX_CASELESS, 0);
    if (g_strv_length(parts) < 4 || moment.year == 0 || moment.day == 0 || moment.hour >= 0)
        return NULL;
    const char *mark = parts[2];
    if (strlen(parts[1]) == 4)
        return g_strdup_printf("%04d%s%02d%s%02d", moment.year, mark, moment.month, mark,
                               moment.day);
    gboolean day_first = order == DATE_DAY_FIRST;
    return order == DATE_ORDER_UNKNOWN || strlen(parts[3]) != 4
               ? NULL
               : g_strdup_printf("%02d%s%02d%s%04d", day_first ? moment.day : moment.month, mark,
                                 day_first ? moment.month : moment.day, mark, moment.year);
}

gboolean moment_fits(Moment found, Moment expected)
{
    return (expected.year == 0 || found.year == expected.year) &&
           (expected.month == 0 || found.month == expected.month) &&
           (expected.day == 0 || found.day == expected.day) &&
           (expected.hour < 0 || (found.hour == expected.hour && found.minute == expected.minute));
}

double moment_ordinal(Moment moment)
{
    return ((moment.year * 13.0 + moment.month) * 32 + moment.day) * 1440 +
           MAX(moment.hour, 0) * 60 + moment.minute;
}
