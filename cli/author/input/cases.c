#include "cli/author/input/cases.h"

#include "cli/author/input/document.h"
#include "cli/author/input/test_data.h"
#include "cli/author/text.h"

#define LIST_ITEM "^(?:(?:step\\s*)?\\d{1,3}[.):]|[-*+•–])\\s+(?:\\[[ x]\\]\\s*)?(.*)"
#define WHEN_COMMA "^when (?:[^\",]|\"[^\"]*\")*, (?!and )"
#define INSTRUCTION \
    "^(?:(?:the )?user |I )?(?:go|open|navigate|visit|click|press|tap|type|enter|fill|select|choose|" \
    "set|check|verify|search|sign|log|submit|upload|hover|ensure|confirm)s?\\b"

typedef struct {
    PbModule *module;
    char *heading;  /* Of a case that has no content yet. */
    PbCase *test;   /* NULL between cases. */
    Column section; /* COLUMN_OTHER until a label says. */
    gboolean ignoring;
    PbCase *background;
    gboolean in_criteria;
} Prose;

static PbCase *current_case(Prose *prose)
{
    if (prose->test == NULL) {
        prose->test = case_begin(prose->module, prose->heading != NULL ? prose->heading : "");
        for (gsize i = 0; prose->background != NULL && i < prose->background->n_preconditions; i++)
            APPEND(prose->test, preconditions, g_strdup(prose->background->preconditions[i]));
    }
    return prose->test;
}

static void begin_heading(Prose *prose, const char *title)
{
    g_free(prose->heading);
    *prose = (Prose){prose->module, g_strdup(title), .background = prose->background};
}

static void set_positions(PbCase *test, const char *list)
{
    g_auto(GStrv) numbers = g_strsplit(list, ",", -1);
    for (gsize i = 0; i < test->n_expected && numbers[i] != NULL; i++)
        test->expected[i]->after = (guint32)g_ascii_strtoull(numbers[i], NULL, 10);
}

/* "Steps:", "**Expected Results:** it is saved" or "### Preconditions". */
static gboolean read_label(Prose *prose, const char *line, gboolean is_heading)
{
    g_autofree char *label = text_group(line, "^[*_]*(\\pL[\\pL ()-]{1,30}?)[*_]*(?::|$)");
    if (label == NULL)
        return FALSE;
    const char *rest = strstr(line, label) + strlen(label);
    rest += strspn(rest, "*_: ");
    Column column = column_named(label);
    if (text_matches(label, "^background$")) {
        message_free(prose->background);
        prose->test = prose->background = pb_case_new();
    } else if (text_matches(label, "^checked after steps$") && prose->test != NULL) {
        set_positions(prose->test, rest);
    } else if (column == COLUMN_TITLE && *rest != '\0') {
        begin_heading(prose, rest);
    } else if (column == COLUMN_KIND || column == COLUMN_PHASE ||
               (column == COLUMN_DATA && *rest != '\0')) {
        case_add(current_case(prose), column, rest);
    } else if (column >= COLUMN_PRECONDITION) {
        prose->section = column;
        prose->ignoring = FALSE;
        prose->in_criteria = text_matches(label, "criteria");
        if (prose->in_criteria)
            story_add_criterion(current_case(prose), rest);
        else
            case_add(current_case(prose), column, rest);
    } else if (column != COLUMN_OTHER ||
               text_matches(label,
                            "^(status|priority|notes?|actual results?|post-?conditions?|tags|"
                            "out of scope|feature)$")) {
        prose->ignoring = *rest == '\0' && !(is_heading && column == COLUMN_SUMMARY);
    } else {
        return FALSE;
    }
    return TRUE;
}

static gboolean read_gherkin(Prose *prose, const char *line)
{
    g_autofree char *keyword = text_group(line, "^[*_]*((?-i)Given|When|Then|And|But)[*_]* ");
    if (keyword == NULL || (text_matches(keyword, "and|but") && prose->section == COLUMN_OTHER))
        return FALSE;
    Column column = text_matches(keyword, "and|but") ? prose->section : column_named(keyword);
    gboolean begins =
        column == COLUMN_PRECONDITION || (prose->in_criteria && column == COLUMN_STEPS);
    if (begins && prose->test != NULL && prose->test->n_expected > 0)
        prose->test = NULL;
    prose->section = column;
    case_add(current_case(prose), column, strchr(line, ' ') + 1);
    return TRUE;
}

static void read_line(Prose *prose, const char *line)
{
    g_autofree char *heading = text_group(line, "^#+\\s+(.*?)[ #]*$");
    g_autofree char *item = heading == NULL ? text_group(line, LIST_ITEM) : NULL;
    const char *words = heading != NULL ? heading : item != NULL ? item : line;
    g_autofree char *bare = text_replace(words, "^\\*\\*(?=.*\\*\\*$)|(?<=.)\\*\\*$", "");
    gboolean in_numbered_list =
        item != NULL && g_ascii_isdigit(*line) && prose->section != COLUMN_OTHER;
    gboolean numbers_a_case = !in_numbered_list && text_matches(bare, CASE_NUMBER "\\S");
    gboolean is_criterion =
        prose->in_criteria && !prose->ignoring && heading == NULL && !numbers_a_case;
    if (is_criterion &&
        (story_is_scenario(words) || (item != NULL && text_matches(words, WHEN_COMMA)))) {
        story_add_criterion(current_case(prose), words);
        return;
    }
    if (!in_numbered_list && !numbers_a_case &&
        (read_label(prose, words, heading != NULL) || (!heading && read_gherkin(prose, words))))
        return;
    if (numbers_a_case || heading != NULL) {
        begin_heading(prose, bare);
    } else if (!prose->ignoring && (item != NULL || prose->section != COLUMN_OTHER) &&
               !text_matches(line, "^([-*_=]{3,}|```.*)$")) {
        if (is_criterion)
            story_add_criterion(current_case(prose), words);
        else
            case_add(current_case(prose),
                     prose->section != COLUMN_OTHER ? prose->section : COLUMN_STEPS, words);
    }
}

static void split_stories(PbModule *module, gsize first)
{
    g_autoptr(GPtrArray) stories = g_ptr_array_new();
    for (gsize i = first; i < module->n_cases; i++)
        g_ptr_array_add(stories, module->cases[i]);
    module->n_cases = first;
    for (guint i = 0; i < stories->len; i++)
        story_split(module, stories->pdata[i]);
}

/* Drops what turned out to be no case, and fills in what its author left unsaid. */
static void complete_cases(PbModule *module, gsize first)
{
    gsize kept = first;
    for (gsize i = first; i < module->n_cases; i++) {
        PbCase *test = module->cases[i];
        if (test->n_steps + test->n_expected == 0) {
            message_free(test);
            continue;
        }
        test_data_finish(test);
        if (*test->title == '\0')
            set_text(&test->title, test->n_steps > 0 ? test->steps[0] : test->expected[0]->text);
        if (*test->phase == '\0' && kept > first && !test->serial)
            set_text(&test->phase, module->cases[kept - 1]->phase);
        for (gsize j = 0; j < test->n_expected; j++)
            test->expected[j]->after *= test->expected[j]->after < test->n_steps;
        module->cases[kept++] = test;
    }
    module->n_cases = kept;
}

void cases_read(PbModule *module, const char *document)
{
    gsize first = module->n_cases;
    g_auto(GStrv) lines = g_strsplit(document, "\n", -1);
    Prose prose = {module};
    for (char **line = lines; *line != NULL;)
        line += **line == *ROW_MARK ? cases_read_table(module, line) : 1;
    /* Beside a table of cases, a list is a note unless it is labelled as steps. */
    gboolean has_tables = module->n_cases > first;
    for (char **line = lines; *line != NULL; line++) {
        prose.ignoring |= has_tables && prose.section == COLUMN_OTHER;
        if (**line != '\0' && **line != *ROW_MARK)
            read_line(&prose, *line);
    }
    g_free(prose.heading);
    message_free(prose.background);
    split_stories(module, first);
    complete_cases(module, first);
}

void cases_read_paragraphs(PbModule *module, const char *document)
{
    gsize first = module->n_cases;
    g_auto(GStrv) paragraphs = g_regex_split_simple("\\n\\n+|(?m)^#+ .*\\n", document, 0, 0);
    for (char **paragraph = paragraphs; *paragraph != NULL; paragraph++) {
        g_autofree char *title = text_group(
            *paragraph, "^\\s*((?:@[^:\\n]+:|\\(serial\\):)?(?:[^:;\"'\\n]{1,80}:(?=\\s))?)");
        g_auto(GStrv) steps = text_split_steps(strstr(*paragraph, title) + strlen(title), TRUE);
        gboolean acts = FALSE;
        for (char **step = steps; *step != NULL; step++)
            acts |= text_matches(*step, INSTRUCTION);
        if (!acts || strchr(*paragraph, *ROW_MARK) != NULL)
            continue;
        PbCase *test = case_begin(module, title);
        set_textf(&test->title, "%.*s",
                  (int)strlen(test->title) - g_str_has_suffix(test->title, ":"), test->title);
        for (char **step = steps; *step != NULL; step++)
            APPEND(test, steps, g_strdup(*step));
    }
    complete_cases(module, first);
}
