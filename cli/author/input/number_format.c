#include "cli/author/input/number_format.h"

#include <string.h>

#include "cli/author/text.h"

#define LONGEST_CODE 255
#define DAY_SECONDS 86400
#define LAST_DAY 2958465 /* 31 December 9999 */
#define LITERAL "\"[^\"]*\"|[\\\\_*].|\\[(?![hms]+\\])[^]]*\\]"

static const char *built_in(guint64 id)
{
    /* 14 and 22 follow the reader's region, so they get the order that no one can mistake. */
    static const char *const codes[] = {
        [1] = "0",
        [2] = "0.00",
        [3] = "#,##0",
        [4] = "#,##0.00",
        [5] = "$#,##0;($#,##0)",
        [6] = "$#,##0;($#,##0)",
        [7] = "$#,##0.00;($#,##0.00)",
        [8] = "$#,##0.00;($#,##0.00)",
        [9] = "0%",
        [10] = "0.00%",
        [11] = "0.00E+00",
        [14] = "yyyy-mm-dd",
        [15] = "d-mmm-yy",
        [16] = "d-mmm",
        [17] = "mmm-yy",
        [18] = "h:mm AM/PM",
        [19] = "h:mm:ss AM/PM",
        [20] = "h:mm",
        [21] = "h:mm:ss",
        [22] = "yyyy-mm-dd h:mm",
        [37] = "#,##0;(#,##0)",
        [38] = "#,##0;(#,##0)",
        [39] = "#,##0.00;(#,##0.00)",
        [40] = "#,##0.00;(#,##0.00)",
        [45] = "mm:ss",
        [46] = "[h]:mm:ss",
    };
    return id < G_N_ELEMENTS(codes) && codes[id] != NULL ? codes[id] : "General";
}

static char *general(double value)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return g_strdup(g_ascii_formatd(text, sizeof text, "%.15g", value));
}

/* Copies what stands for itself at @at. Returns: where the code goes on. */
static const char *copy_literal(GString *shown, const char *at)
{
    if (*at == '"' || *at == '[') {
        gsize length = strcspn(at + 1, *at == '"' ? "\"" : "]");
        if (*at == '"')
            g_string_append_len(shown, at + 1, (gssize)length);
        else if (at[1] == '$') /* A currency, as in [$€-407]. */
            g_string_append_len(shown, at + 2, (gssize)strcspn(at + 2, "-]"));
        return at + 1 + length + (at[1 + length] != '\0');
    }
    gboolean pads = *at == '_' || *at == '*';
    at += (pads || *at == '\\') && at[1] != '\0';
    if (!pads)
        g_string_append_unichar(shown, g_utf8_get_char(at));
    return g_utf8_next_char(at);
}

static void add_date_part(GString *shown, GDateTime *time, char letter, gsize count)
{
    static const char *const months[] = {"January",   "February", "March",    "April",
                                         "May",       "June",     "July",     "August",
                                         "September", "October",  "November", "December"};
    static const char *const days[] = {"Monday", "Tuesday",  "Wednesday", "Thursday",
                                       "Friday", "Saturday", "Sunday"};
    int year = g_date_time_get_year(time), month = g_date_time_get_month(time);
    if (letter == 'y')
        g_string_append_printf(shown, "%02d", count > 2 ? year : year % 100);
    else if (count > 2)
        g_string_append_printf(shown, "%.*s", count == 3 ? 3 : 9,
                               letter == 'm' ? months[month - 1]
                                             : days[g_date_time_get_day_of_week(time) - 1]);
    else
        g_string_append_printf(shown, "%0*d", (int)count,
                               letter == 'm' ? month : g_date_time_get_day_of_month(time));
}

static char *as_date(const char *code, double value, gboolean from_1904)
{
    gint64 seconds = (gint64)(value * DAY_SECONDS + 0.5);
    /* Spreadsheets count a 29 February 1900, which never was. */
    g_autoptr(GDateTime) epoch = from_1904
                                     ? g_date_time_new_utc(1904, 1, 1, 0, 0, 0)
                                     : g_date_time_new_utc(1899, 12, value < 60 ? 31 : 30, 0, 0, 0);
    g_autoptr(GDateTime) time = g_date_time_add_days(epoch, (int)(seconds / DAY_SECONDS));
    if (time == NULL)
        return general(value);
    GString *shown = g_string_new(NULL);
    gboolean twelve_hours = text_matches(code, "AM/PM");
    gint64 hour = seconds / 3600 % 24;
    char previous = '\0';
    for (const char *at = code; *at != '\0';) {
        gboolean elapsed = text_matches(at, "^\\[[hms]+\\]");
        char letter = g_ascii_tolower(at[elapsed]);
        if (g_ascii_strncasecmp(at, "AM/PM", 5) == 0) {
            g_string_append(shown, hour < 12 ? "AM" : "PM");
            at += 5;
            continue;
        }
        if (strchr("ymdhs", letter) == NULL) {
            at = copy_literal(shown, at);
            continue;
        }
        gsize count = strspn(at + elapsed, (char[]){letter, g_ascii_toupper(letter), '\0'});
        at += count + (elapsed ? 2 : 0);
        gboolean minutes = letter == 'm' && count <= 2 &&
                           (elapsed || previous == 'h' || text_matches(at, "^\\W*s"));
        gint64 whole = seconds / (letter == 'h' ? 3600 : minutes ? 60 : 1);
        if (letter == 'h' && !elapsed)
            whole = twelve_hours ? (hour + 11) % 12 + 1 : hour;
        if (letter == 'h' || letter == 's' || minutes)
            g_string_append_printf(shown, "%0*" G_GINT64_FORMAT, (int)count,
                                   elapsed ? whole : whole % 60);
        else
            add_date_part(shown, time, letter, count);
        previous = letter;
    }
    return g_string_free(shown, FALSE);
}

static int count_of(const char *text, const char *letters)
{
    int count = 0;
    for (; *text != '\0'; text++)
        count += strchr(letters, *text) != NULL;
    return count;
}

/* @bare is @code without its literals. */
static char *as_number(const char *code, const char *bare, double value)
{
    g_autofree char *whole = g_strndup(bare, strcspn(bare, "."));
    const char *fraction = bare + strlen(whole);
    int places = count_of(whole, "0#?"), decimals = MIN(count_of(fraction, "0#?"), 30);
    g_autofree char *format = g_strdup_printf("%%.%df", decimals);
    char rounded[400];
    /* A half rounds up, also where binary leaves it just short. */
    g_ascii_formatd(rounded, sizeof rounded, format,
                    value * (strchr(bare, '%') != NULL ? 100 : 1) * (1 + 4e-16));
    gsize point = strcspn(rounded, ".");
    g_autoptr(GString) digits = g_string_new_len(rounded, *rounded == '0' ? 0 : (gssize)point);
    while ((int)digits->len < count_of(whole, "0"))
        g_string_prepend_c(digits, '0');
    char *tail = rounded + point + (decimals > 0);
    for (int last = (int)strlen(tail); last > count_of(fraction, "0") && tail[last - 1] == '0';)
        tail[--last] = '\0';

    GString *shown = g_string_new(NULL);
    gboolean grouped = text_matches(whole, "[0#?],[0#?]"), past_point = FALSE;
    int left = (int)digits->len;
    for (const char *at = code; *at != '\0';) {
        if (strchr("0#?,.", *at) == NULL) {
            at = copy_literal(shown, at);
            continue;
        }
        char mark = *at++;
        if (mark == ',')
            continue;
        places = mark == '.' ? 0 : places - 1;
        while (left > MAX(places, 0)) {
            g_string_append_c(shown, digits->str[digits->len - left--]);
            g_string_append(shown, grouped && left > 0 && left % 3 == 0 ? "," : "");
        }
        if (mark == '.')
            g_string_append_c(shown, '.');
        else if (past_point && *tail != '\0')
            g_string_append_c(shown, *tail++);
        past_point |= mark == '.';
    }
    return g_string_free(shown, FALSE);
}

char *number_format_apply(double value, guint64 id, const char *code, gboolean from_1904)
{
    code = code != NULL ? code : built_in(id);
    if (*code == '\0' || strlen(code) > LONGEST_CODE || g_str_equal(code, "General"))
        return general(value);
    g_auto(GStrv) sections = g_regex_split_simple("(?:" LITERAL ")(*SKIP)(*FAIL)|;", code, 0, 0);
    guint wanted = value < 0 ? 1 : value == 0 ? 2 : 0;
    guint chosen = wanted < g_strv_length(sections) ? wanted : 0;
    g_autofree char *bare = text_replace(sections[chosen], LITERAL, "");
    /* Conditions, exponents, fractions and scaling by thousands. */
    if (text_matches(code, "\\[[<>=]") ||
        text_matches(bare, "general|@|e[+-]|[?#]/|[0#],(?![0#?])"))
        return general(value);
    if (text_matches(bare, "[ymdhs]"))
        return value >= 0 && value <= LAST_DAY ? as_date(sections[chosen], value, from_1904)
                                               : general(value);
    g_autofree char *shown = as_number(sections[chosen], bare, ABS(value));
    return g_strconcat(value < 0 && chosen == 0 ? "-" : "", g_strstrip(shown), NULL);
}
