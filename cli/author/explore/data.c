#include "cli/author/explore/data.h"

#include "cli/author/text.h"

#define DATE "date"
#define AMOUNT "amount"
#define DAYS_AHEAD 30

/* The first that fits decides. testDataGenerator.js makes values of the same shapes. */
static const struct {
    const char *fields, *start;
    int digits;
    const char *end;
} shapes[] = {
    {"email", "user", 6, "@example.com"},
    {"phone", "2025", 6, ""},
    {"company.*name|name.*company", "Maple Works ", 6, ""},
    {"username", "user", 6, ""},
    {"name", "Robin Maple", 6, ""},
    {"catchphrase", "Simply better ", 6, ""},
    {"address|street", "", 3, " Maple Street"},
    {"city", "Mapleton", 0, ""},
    {"zip|postal", "", 5, ""},
    {"country", "Canada", 0, ""},
    {"state", "Oregon", 0, ""},
    {"website|url", "https://example.com/", 6, ""},
    {"description|comment", "A short note about maple ", 6, ""},
    {"id|number|code", "", 8, ""},
    {"tag", "", 6, ""},
    {"date", DATE},
    {"amount|price|quantity", AMOUNT},
    {"", "maple", 6, ""},
};

static gsize shape_of(const char *key)
{
    gsize index = 0;
    while (!text_matches(key, shapes[index].fields))
        index++;
    return index;
}

static int least_with(int digits)
{
    return digits <= 1 ? 1 : 10 * least_with(digits - 1);
}

char *data_generate(const char *key)
{
    gsize shape = shape_of(key);
    if (g_str_equal(shapes[shape].start, AMOUNT))
        return g_strdup_printf("%d", g_random_int_range(101, 1001));
    if (g_str_equal(shapes[shape].start, DATE)) {
        g_autoptr(GDateTime) now = g_date_time_new_now_utc();
        g_autoptr(GDateTime) later = g_date_time_add_days(now, DAYS_AHEAD);
        return g_date_time_format(later, "%F");
    }
    int least = least_with(shapes[shape].digits);
    return shapes[shape].digits == 0
               ? g_strdup(shapes[shape].start)
               : g_strdup_printf("%s%d%s", shapes[shape].start,
                                 g_random_int_range(least, least * 10), shapes[shape].end);
}

char *data_script(const char *key)
{
    gsize shape = shape_of(key);
    if (g_str_equal(shapes[shape].start, AMOUNT))
        return g_strdup("1 + Math.random() * 1000 | 0");
    if (g_str_equal(shapes[shape].start, DATE))
        return g_strdup_printf("new Date(Date.now() + %d * 864e5).toISOString().slice(0, 10)",
                               DAYS_AHEAD);
    GString *script = g_string_new(NULL);
    g_string_printf(script, "'%s'", shapes[shape].start);
    if (shapes[shape].digits > 0)
        g_string_append_printf(script, " + (1e%1$d + Math.random() * 9e%1$d | 0)",
                               shapes[shape].digits - 1);
    if (*shapes[shape].end != '\0')
        g_string_append_printf(script, " + '%s'", shapes[shape].end);
    return g_string_free(script, FALSE);
}
