#include "cli/author/explore/case_problems.h"

#include "agent/agent.h"
#include "cli/author/text.h"
#include "cli/workspace/definitions.h"

void case_problem_add(PbCase *test, const char *problem)
{
    set_textf(&test->problem, "%s%s%s", test->problem, *test->problem != '\0' ? "\n" : "", problem);
}

char *case_problem_describe(const char *step, const PbFailure *failure)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s: %s %s", step, failure->message, failure->hint);
    for (gsize i = 0; i < failure->n_suggestions; i++)
        g_string_append_printf(text, " %s `%s`",
                               i == 0 ? "Write:" : "Or:", failure->suggestions[i]);
    return text_line(text->str);
}

void case_problems_foresee(const Authoring *authoring, PbCase *test, gsize first)
{
    if (authoring->model != NULL || first >= test->n_performed)
        return;
    g_autoptr(Definitions) definitions =
        authoring->workspace != NULL ? definitions_load(authoring->workspace, NULL) : NULL;
    for (gsize i = first; i < test->n_performed; i++) {
        const PbPerformed *step = test->performed[i];
        /* A precondition that cannot be read is assumed. */
        if (g_str_equal(step->keyword, "Given"))
            continue;
        g_autoptr(PbStepResult) reading =
            agent_read_step(step->text, definitions != NULL ? definitions->shared->phrases : NULL,
                            definitions != NULL ? definitions->shared->n_phrases : 0);
        g_autofree char *problem =
            reading->failure != NULL ? case_problem_describe(step->text, reading->failure) : NULL;
        if (problem != NULL)
            case_problem_add(test, problem);
    }
}
