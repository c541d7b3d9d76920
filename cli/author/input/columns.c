#include "cli/author/input/columns.h"

#include <string.h>

#define LONGEST_NAME 40

/* In lower case, with only their letters, and without a first "test" or "case" or a last "s". */
static const char *const names[COLUMN_COUNT] = {
    [COLUMN_ID] = " id sno no number tcid tc srno slno key ",
    [COLUMN_TITLE] = " title name scenario scenarioname case ",
    [COLUMN_SUMMARY] = " summary description objective ",
    [COLUMN_PRECONDITION] = " precondition prerequisite given setup ",
    [COLUMN_STEPS] = " step action stepaction stepdescription procedure stepstoreproduce when ",
    [COLUMN_DATA] = " data inputdata ",
    [COLUMN_EXPECTED] = " expected expectedresult expectedoutcome expectedbehavior "
                        "expectedbehaviour outcome stepexpected acceptancecriteria then ",
    [COLUMN_KIND] = " kind type ",
    [COLUMN_PHASE] = " phase workflowphase ",
};

Column column_named(const char *name)
{
    if (strlen(name) > LONGEST_NAME)
        return COLUMN_OTHER;
    g_autoptr(GString) word = g_string_new(NULL);
    for (const char *at = name; *at != '\0'; at++)
        if (g_ascii_isalnum(*at))
            g_string_append_c(word, g_ascii_tolower(*at));
    if (word->len == 0)
        return strchr(name, '#') != NULL ? COLUMN_ID : COLUMN_OTHER;
    for (int i = 0; i < 2; i++)
        if (word->len > 4 && g_str_has_prefix(word->str, i == 0 ? "test" : "case"))
            g_string_erase(word, 0, 4);
    g_string_truncate(word, word->len - (word->str[word->len - 1] == 's'));
    g_string_append_c(g_string_prepend_c(word, ' '), ' ');
    for (Column column = COLUMN_ID; column < COLUMN_COUNT; column++)
        if (strstr(names[column], word->str) != NULL)
            return column;
    return COLUMN_OTHER;
}

gboolean columns_head_cases(char *const *cells, guint count)
{
    guint named = 0;
    gboolean has_steps = FALSE;
    for (guint i = 0; i < count; i++) {
        Column column = column_named(cells[i]);
        named += column != COLUMN_OTHER;
        has_steps |= column == COLUMN_STEPS;
    }
    return has_steps && named >= 2;
}
