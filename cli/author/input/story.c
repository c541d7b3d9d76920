/* A story gives a case for each of its acceptance criteria. */
#include "cli/author/input/cases.h"
#include "cli/author/text.h"

#define OUTSIDE_QUOTES "\"[^\"]*\"(*SKIP)(*FAIL)|"

void story_add_criterion(PbCase *story, const char *text)
{
    g_autofree char *bare = text_replace(
        text, "^AC[ -]?\\d+[:.)]?\\s*|\\*\\*(?=given|when|then|and)|(?<=given|when|then|and)\\*\\*",
        "");
    if (*bare == '\0')
        return;
    PbExpected *criterion = pb_expected_new();
    set_text(&criterion->text, bare);
    criterion->after = CRITERION;
    APPEND(story, expected, criterion);
}

gboolean story_is_scenario(const char *text)
{
    return text_matches(text, "^\\W*(given|when)\\b.*\\bthen\\b");
}

/* "Given A, when B, then C", "When B, C", or only C. */
static void add_clauses(PbCase *test, const char *text)
{
    const char *joint = !text_matches(text, "^(given|when) ") ? NULL
                        : story_is_scenario(text) ? OUTSIDE_QUOTES ",? (?=(?:when|then) )"
                                                  : OUTSIDE_QUOTES ", (?!and )";
    g_auto(GStrv) clauses =
        joint != NULL ? g_regex_split_simple(joint, text, G_REGEX_CASELESS, 0) : NULL;
    if (clauses == NULL || clauses[1] == NULL) {
        case_add(test, COLUMN_EXPECTED, text);
        return;
    }
    for (char **clause = clauses; *clause != NULL; clause++) {
        g_autofree char *words = text_replace(*clause, "^(given|when|then) ", "");
        /* Of several thens, only the last is the result. */
        case_add(test,
                 clause[1] == NULL                  ? COLUMN_EXPECTED
                 : text_matches(*clause, "^given ") ? COLUMN_PRECONDITION
                                                    : COLUMN_STEPS,
                 words);
    }
}

void story_split(PbModule *module, PbCase *story)
{
    g_autoptr(GPtrArray) criteria = g_ptr_array_new_with_free_func(message_free);
    gsize kept = 0;
    for (gsize i = 0; i < story->n_expected; i++) {
        if (story->expected[i]->after == CRITERION)
            g_ptr_array_add(criteria, story->expected[i]);
        else
            story->expected[kept++] = story->expected[i];
    }
    story->n_expected = kept;
    /* A phase is performed once, so its criteria stay together. */
    gboolean whole = criteria->len < 2 || story->serial || *story->phase != '\0';
    for (guint i = 0; i < criteria->len; i++) {
        const PbExpected *criterion = criteria->pdata[i];
        PbCase *test = whole ? story : message_copy(story);
        add_clauses(test, criterion->text);
        if (whole)
            continue;
        set_textf(&test->title, "%s%s%s", story->title, *story->title ? ": " : "", criterion->text);
        APPEND(module, cases, test);
    }
    if (whole)
        APPEND(module, cases, story);
    else
        message_free(story);
}
