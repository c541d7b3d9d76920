/* The ways in which test managers put a whole script into one cell. */
#include "cli/author/input/cases.h"
#include "cli/author/input/html.h"
#include "cli/author/input/test_data.h"
#include "cli/author/text.h"
#include "common/json.h"

static void add_step(PbCase *test, const char *action, const char *data, const char *expected)
{
    g_autofree char *steps = html_to_lines(action), *values = html_to_lines(data),
                    *results = html_to_lines(expected);
    gsize first = test->n_steps;
    case_add(test, COLUMN_STEPS, steps);
    case_add(test, COLUMN_EXPECTED, results);
    if (*values != '\0')
        test_data_add(test, values, first);
}

static const char *text_for(json_t *step, Column column)
{
    const char *text = json_string_value(record_member(step, column));
    return text != NULL ? text : "";
}

/* Xray: [{"fields": {"Action": …, "Data": …, "Expected Result": …}}] */
static gboolean add_json(PbCase *test, const char *text)
{
    g_autoptr(json_t) steps = *text == '[' ? json_parse(text, strlen(text), NULL) : NULL;
    for (gsize i = 0; i < json_array_size(steps); i++) {
        json_t *step = json_array_get(steps, i);
        add_step(test,
                 json_is_string(step) ? json_string_value(step) : text_for(step, COLUMN_STEPS),
                 text_for(step, COLUMN_DATA), text_for(step, COLUMN_EXPECTED));
    }
    return steps != NULL;
}

static gboolean add_gherkin(PbCase *test, const char *text)
{
    if (!text_matches(text, "(?s-i)^(Given|When) .*\\nThen "))
        return FALSE;
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    Column column = COLUMN_STEPS;
    for (char **line = lines; *line != NULL; line++) {
        g_autofree char *keyword = text_group(*line, "^(Given|When|Then|And|But) ");
        if (keyword != NULL && !text_matches(keyword, "and|but"))
            column = column_named(keyword);
        case_add(test, column, *line + (keyword != NULL ? strlen(keyword) : 0));
    }
    return TRUE;
}

/* Moves @at past the item of that number. Returns: (transfer full): "" if it is not next. */
static char *take_item(const char **at, guint number)
{
    g_autofree char *mark = g_strdup_printf("%u.", number);
    if (!g_str_has_prefix(*at, mark))
        return g_strdup("");
    const char *start = *at + strlen(mark), *end = start;
    for (; (end = strchr(end, '\n')) != NULL; end++) {
        char *after = NULL;
        if (g_ascii_strtoull(end + 1, &after, 10) > number && g_ascii_isdigit(end[1]) &&
            *after == '.' && !g_ascii_isdigit(after[1]))
            break;
    }
    *at = end != NULL ? end + 1 : start + strlen(start);
    return g_strndup(start, *at - start);
}

void case_add_script(PbCase *test, const char *steps, const char *data, const char *expected,
                     gboolean paired)
{
    gsize first = test->n_steps;
    for (guint number = 1; paired && (number > 1 || g_str_has_prefix(steps, "1. ")); number++) {
        g_autofree char *action = take_item(&steps, number);
        if (*action == '\0')
            break;
        g_autofree char *result = take_item(&expected, number);
        add_step(test, action, "", result);
    }
    if (add_json(test, steps) || add_gherkin(test, steps))
        steps = "";
    if (test->n_steps == first) {
        add_step(test, steps, data, expected);
        return;
    }
    add_step(test, steps, "", expected);
    test_data_add(test, data, first);
}
