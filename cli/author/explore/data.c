#include "cli/author/explore/data.h"

#include "cli/author/text.h"
#include "common/names.h"

#define DATE "date"
#define AMOUNT "amount"
#define DAYS_AHEAD 30
#define UNIQUE_LENGTH 12
/* In place of a number of digits: what {{unique}} gives. */
#define UNIQUE (-1)

/* The first that fits decides. testDataGenerator.js makes such values too, with digits. */
static const struct {
    const char *fields, *start;
    int digits;
    const char *end;
} shapes[] = {
    {"^" UNIQUE_KEY "$", "", UNIQUE, ""},
    {"email", "user", UNIQUE, "@example.com"},
    {"phone", "2025", 6, ""},
    {"company.*name|name.*company", "Maple Works ", UNIQUE, ""},
    {"username", "user", UNIQUE, ""},
    {"name", "Robin Maple", UNIQUE, ""},
    {"catchphrase", "Simply better ", UNIQUE, ""},
    {"address|street", "", 3, " Maple Street"},
    {"city", "Mapleton", 0, ""},
    {"zip|postal", "", 5, ""},
    {"country", "Canada", 0, ""},
    {"state", "Oregon", 0, ""},
    {"website|url", "https://example.com/", UNIQUE, ""},
    {"description|comment", "A short note about maple ", UNIQUE, ""},
    {"id|number|code", "", 8, ""},
    {"tag", "", 6, ""},
    {"date", DATE},
    {"amount|price|quantity", AMOUNT},
    {"", "maple", UNIQUE, ""},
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
    if (shapes[shape].digits == UNIQUE) {
        g_autofree char *unique = random_name("u");
        return g_strdup_printf("%s%.*s%s", shapes[shape].start, UNIQUE_LENGTH, unique,
                               shapes[shape].end);
    }
    int least = least_with(shapes[shape].digits);
    return shapes[shape].digits == 0
               ? g_strdup(shapes[shape].start)
               : g_strdup_printf("%s%d%s", shapes[shape].start,
                                 g_random_int_range(least, least * 10), shapes[shape].end);
}

char *data_template(const char *key, guint earlier)
{
    gsize shape = shape_of(key);
    if (g_str_equal(shapes[shape].start, AMOUNT))
        return g_strdup("{{runJS:\"1 + Math.random() * 1000 | 0\"}}");
    if (g_str_equal(shapes[shape].start, DATE))
        return g_strdup_printf("{{date:in %d days}}", DAYS_AHEAD);
    GString *text = g_string_new(shapes[shape].start);
    if (shapes[shape].digits == UNIQUE)
        g_string_append_printf(text, "{{unique}}%.0u", earlier);
    else if (shapes[shape].digits > 0)
        g_string_append_printf(text, "{{runJS:\"1e%1$d + Math.random() * 9e%1$d | 0\"}}",
                               shapes[shape].digits - 1);
    return g_string_free(g_string_append(text, shapes[shape].end), FALSE);
}
