#include "common/clock.h"

#include <math.h>

#include "common/error.h"

gint64 wall_clock_ms(void)
{
    return g_get_real_time() / 1000;
}

gint64 deadline_in_ms(gint64 duration_ms)
{
    return g_get_monotonic_time() + CLAMP(duration_ms, 0, G_MAXINT64 / 4000) * 1000;
}

gboolean deadline_passed(gint64 deadline_us)
{
    return g_get_monotonic_time() >= deadline_us;
}

gint64 elapsed_ms(gint64 start_us)
{
    return (g_get_monotonic_time() - start_us) / 1000;
}

static const struct {
    const char *const names[7];
    double ms;
} units[] = {
    {{"", "ms", "msec", "msecs", "millisecond", "milliseconds"}, 1},
    {{"s", "sec", "secs", "second", "seconds"}, 1e3},
    {{"m", "min", "mins", "minute", "minutes"}, 60e3},
    {{"h", "hr", "hrs", "hour", "hours"}, 3600e3},
    {{"d", "day", "days"}, 86400e3},
    {{"w", "week", "weeks"}, 7 * 86400e3},
    {{"y", "yr", "yrs", "year", "years"}, 365.25 * 86400e3},
};

gboolean duration_parse(const char *text, gint64 *duration_ms, GError **error)
{
    static GRegex *syntax;
    if (g_once_init_enter(&syntax))
        g_once_init_leave(&syntax, g_regex_new("^-?(\\d{1,15}|\\d{0,15}\\.\\d+) *[a-z]*$",
                                               G_REGEX_CASELESS, 0, NULL));
    if (g_regex_match(syntax, text, 0, NULL)) {
        char *rest = NULL;
        double number = g_ascii_strtod(text, &rest);
        g_autofree char *unit = g_strstrip(g_ascii_strdown(rest, -1));
        for (gsize i = 0; i < G_N_ELEMENTS(units); i++) {
            if (g_strv_contains(units[i].names, unit)) {
                *duration_ms = llround(CLAMP(number * units[i].ms, -1e15, 1e15));
                return TRUE;
            }
        }
    }
    return fail(error, QA_ERROR_INVALID,
                "\"%s\" is not a duration. Write one number and a unit, such as 500ms, 30s or 2m",
                text);
}

char *duration_format(gint64 duration_ms)
{
    int seconds = (int)MIN(duration_ms / 1000, G_MAXINT);
    if (duration_ms < 1000)
        return g_strdup_printf("%dms", (int)duration_ms);
    if (seconds >= 60)
        return seconds % 60 == 0 ? g_strdup_printf("%dm", seconds / 60)
                                 : g_strdup_printf("%dm %ds", seconds / 60, seconds % 60);
    int tenths = (int)(duration_ms % 1000 / 100);
    return tenths == 0 ? g_strdup_printf("%ds", seconds)
                       : g_strdup_printf("%d.%ds", seconds, tenths);
}
