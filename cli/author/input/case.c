/* One case, filled in from whatever kind of document. */
#include "cli/author/input/cases.h"
#include "cli/author/input/shorthand.h"
#include "cli/author/input/test_data.h"
#include "cli/author/text.h"

#define ROLE "\\(([^)]*(?:precondition|consumer|serial|cross-feature)[^)]*)\\)"

static void set_phase(PbCase *test, const char *text)
{
    g_autofree char *role = text_group(text, ROLE), *bare = text_replace(text, ROLE "|^\\s*@", "");
    g_autofree char *name = text_replace(g_strstrip(bare), "[^\\pL\\pN_]+", "-");
    test->serial |= text_matches(role != NULL ? role : text, "^\\W*serial\\W*$");
    if (*name != '\0' && !text_matches(name, "^serial$"))
        set_textf(&test->phase, "@%s", name);
}

static void set_title(PbCase *test, const char *text)
{
    g_autofree char *line = text_line(text), *title = text_replace(line, CASE_NUMBER, "");
    g_autofree char *phase =
        text_group(title, "^((?:@[^\\s:(]+\\s*(?:\\([^)]*\\))?|\\(serial\\))):\\s*");
    if (phase != NULL)
        set_phase(test, phase);
    set_text(&test->title, g_strchug(title + (phase != NULL ? strlen(phase) + 1 : 0)));
}

PbCase *case_begin(PbModule *module, const char *title)
{
    PbCase *test = pb_case_new();
    APPEND(module, cases, test);
    set_title(test, title);
    return test;
}

static void add_step(PbCase *test, const char *text)
{
    g_auto(GStrv) steps =
        shorthand_of_step(text, test->n_steps > 0 ? test->steps[test->n_steps - 1] : "");
    for (char **step = steps; *step != NULL; step++)
        APPEND(test, steps, g_strdup(*step));
}

static void add_result(PbCase *test, const char *text)
{
    g_auto(GStrv) results = shorthand_of_result(text);
    for (char **result = results; *result != NULL; result++) {
        APPEND(test, expected, pb_expected_new());
        set_text(&test->expected[test->n_expected - 1]->text, *result);
        test->expected[test->n_expected - 1]->after = test->n_steps;
    }
}

void case_add(PbCase *test, Column column, const char *text)
{
    g_auto(GStrv) parts = text_split_steps(text, column == COLUMN_PRECONDITION &&
                                                     !g_str_has_prefix(text, UNUSED_DATA));
    if (column == COLUMN_TITLE && *test->title == '\0')
        set_title(test, text);
    if (column == COLUMN_DATA)
        test_data_add(test, text, 0);
    if (column == COLUMN_PHASE)
        set_phase(test, text);
    g_autofree char *kind = column == COLUMN_KIND ? text_slug(text, '-') : NULL;
    if (kind != NULL && text_matches(kind, "^(happy-path|negative|edge-case|validation)$"))
        set_text(&test->kind, kind);
    for (char **part = parts; *part != NULL; part++) {
        if (text_matches(*part, "^(none|n/?a|nan|-)\\.?$"))
            continue;
        if (column == COLUMN_PRECONDITION)
            APPEND(test, preconditions, g_strdup(*part));
        if (column == COLUMN_STEPS)
            add_step(test, *part);
        if (column == COLUMN_EXPECTED)
            add_result(test, *part);
    }
}
