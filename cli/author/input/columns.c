#include "cli/author/input/columns.h"

#include <string.h>

#define LONGEST_NAME 60

/* In lower case, with only their letters, and without a first "custom field", "test" or
 * "case" or a last "s". The long ones are TestRail's, Zephyr's and Xray's. */
static const char *const names[COLUMN_COUNT] = {
    [COLUMN_ID] = " id sno no number tcid tc srno slno key issuekey issueid identifier ",
    [COLUMN_TITLE] = " title name scenario scenarioname case ",
    [COLUMN_SUMMARY] = " summary description objective ",
    [COLUMN_PRECONDITION] = " precondition prerequisite given setup precond ",
    [COLUMN_STEPS] =
        " step action stepaction stepdescription procedure stepstoreproduce when "
        "stepsstep stepsseparated manualteststep scriptstepbystepstep scriptplaintext scriptbdd "
        "gherkindef gherkindefinition ",
    [COLUMN_DATA] = " data inputdata stepdata scriptstepbysteptestdata ",
    [COLUMN_EXPECTED] = " expected expectedresult expectedoutcome expectedbehavior "
                        "expectedbehaviour outcome stepexpected acceptancecriteria then "
                        "stepsexpectedresult stepexpectedresult scriptstepbystepexpectedresult ",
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
    static const char *const prefixes[] = {"customfield", "custom", "test", "case"};
    for (gsize i = 0; i < G_N_ELEMENTS(prefixes); i++)
        if (word->len > strlen(prefixes[i]) && g_str_has_prefix(word->str, prefixes[i]))
            g_string_erase(word, 0, (gssize)strlen(prefixes[i]));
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
